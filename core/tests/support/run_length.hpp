#pragma once

#include <cstdlib>
#include <string>

namespace choque::testing {

/// Returns the number in the environment variable `name`, which sets the length of a property test.
inline long long get_run_length(const char* name, long long default_length) {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoll(text) : default_length;
}

} // namespace choque::testing
