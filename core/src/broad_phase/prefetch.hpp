#pragma once

namespace choque::detail {

/// Hints the CPU to load the cache line at `address`.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace choque::detail
