#pragma once

#include "harness/benchmark_case.hpp"

#include <limits>

namespace choque::bench {

/// Creates an implementation from a seed.
using Creator = std::function<std::shared_ptr<Implementation>(std::uint32_t seed)>;

/// Two implementations whose times are compared.
struct Comparison {
    std::string name;
    Creator create_subject;
    std::string reference_name;
    Creator create_reference;
    double max_cost_ratio = 0;
    std::size_t step_count = 1;
    std::size_t operation_count = 1;
    /// By default the two run different inputs, so their outputs are not compared.
    MatchCriteria match_criteria = {.tolerance = std::numeric_limits<double>::infinity()};
};

Workload make_workload(const Comparison& comparison);

/// Returns an implementation with no output, whose step is `run_step(step_index)`.
std::shared_ptr<Implementation> make_implementation(std::function<void(std::size_t)> run_step);

/// Returns the workloads that check that a cost depends on what changes, not on what exists.
std::vector<Workload> make_scaling_workloads();

} // namespace choque::bench
