#pragma once

#include <cstdint>

namespace choque::detail {

/// Combines `value` into `hash`. Uses only integer arithmetic, so it is platform-independent.
template <class Value>
constexpr std::uint64_t combine_hash(std::uint64_t hash, Value value) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    hash = (hash + static_cast<std::uint64_t>(value) + 1) * golden_ratio;
    hash = (hash ^ (hash >> 31U)) * golden_ratio;
    return hash ^ (hash >> 29U);
}

template <class Value, class... Rest>
constexpr std::uint64_t combine_hash(std::uint64_t hash, Value value, Rest... rest) {
    return combine_hash(combine_hash(hash, value), rest...);
}

} // namespace choque::detail
