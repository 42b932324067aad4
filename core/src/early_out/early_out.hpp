#pragma once

#include "early_out/clearance_search.hpp"
#include "early_out/slope_move.hpp"
#include "early_out/straight_move.hpp"

#include <choque/resolver.hpp>

namespace choque::detail {

/// Returns true if `options` allow an early-out at all.
inline bool allows_early_out(const MoveOptions& options) {
    return options.trace == nullptr &&
           (options.resolver == nullptr || options.resolver == &resolvers::exact());
}

/// Returns `visitor(std::type_identity<Move>())`, for the class of the moves within `clearance`.
template <class Visitor>
auto visit_move_type(const Clearance& clearance, Visitor visitor) {
    using std::type_identity;
    switch (clearance.floor_type) {
    case FloorType::none:
        return visitor(type_identity<StraightMove<FloorType::none>>());
    case FloorType::tiles:
        return visitor(type_identity<StraightMove<FloorType::tiles>>());
    case FloorType::box_body:
        return visitor(type_identity<StraightMove<FloorType::box_body>>());
    case FloorType::slope:
        break;
    }
    return clearance.radius == 0 ? visitor(type_identity<SlopeMove<ShapeType::box>>())
                                 : visitor(type_identity<SlopeMove<ShapeType::circle>>());
}

enum class EarlyOutStatus : std::uint8_t {
    complete,
    stale,   ///< The clearance does not cover the move, but a new one may.
    blocked, ///< The move needs the general path.
};

/// Writes the whole result of `request` if `clearance` and the nearby bodies prove it. Otherwise
/// leaves `result` unchanged. `options` must allow an early-out.
EarlyOutStatus try_early_out(const WorldData& data, const QuantizedMove& request,
                             const Clearance& clearance, const MoveOptions& options,
                             MoveResult& result);

} // namespace choque::detail
