#pragma once

#include "math/units.hpp"

namespace choque::detail {

/// The uncommitted positions of the bodies that one move displaces.
class PositionOverrides {
public:
    /// Returns the displacement of body `index` so far.
    [[nodiscard]] virtual Point get_offset(std::uint32_t index) const = 0;
    /// Returns true if sweeps must ignore body `index`.
    [[nodiscard]] virtual bool is_hidden(std::uint32_t index) const = 0;

    std::uint32_t root_index = 0; ///< The body that World::move was called for.
    std::int32_t max_offset = 0;  ///< Upper bound of every displacement on either axis.

protected:
    ~PositionOverrides() = default;
};

} // namespace choque::detail
