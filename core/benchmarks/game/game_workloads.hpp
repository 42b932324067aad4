#pragma once

#include "harness/benchmark_case.hpp"

namespace choque::bench {

/// Returns the workloads that need no peer library. Each compares Choque with hand-written code, or
/// with Choque itself on a simpler input.
std::vector<WorkloadGroup> make_game_groups();

} // namespace choque::bench
