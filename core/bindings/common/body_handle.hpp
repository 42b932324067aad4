#pragma once

#include <choque/body.hpp>
#include <choque/limits.hpp>

#include <cstdint>

// Other languages see a BodyId as one integer. The index takes only the bits that it needs, so a
// Lua number holds the handle exactly for 2^31 reuses of an index.
namespace choque::bindings {

inline constexpr unsigned body_index_bit_count = 22;
inline constexpr std::uint32_t body_index_mask = (1U << body_index_bit_count) - 1;
static_assert(limits::max_body_count <= body_index_mask);

constexpr std::uint64_t encode_body_id(BodyId body) {
    return std::uint64_t{body.generation} << body_index_bit_count | body.index;
}

/// Returns the null handle if encode_body_id() cannot return `handle`.
constexpr BodyId decode_body_id(std::uint64_t handle) {
    const std::uint64_t generation = handle >> body_index_bit_count;
    return {static_cast<std::uint32_t>(handle) & body_index_mask,
            generation <= UINT32_MAX ? static_cast<std::uint32_t>(generation) : 0};
}

/// Returns the handle of scene body `index` in the world that io::make_world returns.
constexpr std::uint64_t encode_scene_body_id(std::size_t index) {
    return encode_body_id({static_cast<std::uint32_t>(index), 1});
}

} // namespace choque::bindings
