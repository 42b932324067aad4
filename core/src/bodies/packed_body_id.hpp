#pragma once

#include <choque/body.hpp>
#include <choque/limits.hpp>

namespace choque::detail {

/// A body's index in the high bits and its BodyTable::simple_generations entry in the low byte, so
/// that a simple body's BodyId needs no memory access. Packed IDs sort in index order.
using PackedBodyId = std::uint32_t;

inline constexpr int packed_index_shift = 8;
/// Greater than every valid PackedBodyId, in signed comparisons too.
inline constexpr PackedBodyId invalid_packed_id = ~0U >> 1U;
static_assert(limits::max_body_count <= invalid_packed_id >> packed_index_shift);

constexpr std::uint32_t unpack_body_index(PackedBodyId packed_id) {
    return packed_id >> packed_index_shift;
}
/// Returns the BodyId of a simple body; for any other body the generation is 0.
constexpr BodyId unpack_body_id(PackedBodyId packed_id) {
    return {unpack_body_index(packed_id), packed_id & ((1U << packed_index_shift) - 1)};
}

} // namespace choque::detail
