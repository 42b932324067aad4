#pragma once

#include "bodies/body_table.hpp"

namespace choque::detail {

/// Returns slot `index` as serializable data.
BodyState get_body_state(const BodyTable& bodies, std::uint32_t index);

} // namespace choque::detail
