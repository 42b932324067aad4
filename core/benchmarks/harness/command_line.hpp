#pragma once

#include "harness/benchmark_case.hpp"

namespace choque::bench {

/// Runs the workloads that the command line selects, prints their times, and returns the exit
/// status.
int run_command_line(int argc, char** argv, const std::vector<WorkloadGroup>& groups);

} // namespace choque::bench
