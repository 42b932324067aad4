#pragma once

#include "harness/benchmark_case.hpp"

namespace choque::bench {

/// The measurement of one implementation.
struct TimingResult {
    std::string library;
    std::string configuration;
    double seconds = 0;              ///< CPU time per operation: the median over all rounds.
    bool has_matching_output = true; ///< Compared with Choque's output.
};

/// Interleaves the implementations in each round, so that all run under the same machine load. The
/// results are in the order of `benchmark_case.factories`.
std::vector<TimingResult> run_benchmark_case(const BenchmarkCase& benchmark_case, int round_count);

} // namespace choque::bench
