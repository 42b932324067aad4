#include "harness/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace choque::bench {
namespace {

/// A peer slower than the fastest peer by this factor is dropped, to save time.
constexpr double max_slowdown_factor = 2.5;

struct ImplementationRun {
    std::shared_ptr<Implementation> implementation;
    std::vector<double> round_seconds = {};
    bool has_matching_output = true;
};

class CpuTimeReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        seconds = runs.front().cpu_accumulated_time;
    }

    double seconds = 0;
};

double measure_round(Implementation& implementation, const Scene& scene) {
    const auto run_steps = [&implementation](benchmark::State& state) {
        for (std::size_t index = 0; state.KeepRunning(); ++index) {
            implementation.run_step(index);
        }
    };
    benchmark::RegisterBenchmark("round", run_steps)
        ->Iterations(static_cast<benchmark::IterationCount>(scene.step_count));
    CpuTimeReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    return reporter.seconds / static_cast<double>(scene.step_count * scene.operation_count);
}

bool do_outputs_match(const OutputValues& expected, const OutputValues& actual,
                      const MatchCriteria& criteria) {
    if (expected.size() != actual.size()) {
        return false;
    }
    double match_count = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        match_count += std::abs(expected[index] - actual[index]) <= criteria.tolerance ? 1 : 0;
    }
    return match_count >= criteria.min_match_fraction * static_cast<double>(expected.size());
}

void compare_outputs(std::vector<ImplementationRun>& runs, const MatchCriteria& criteria) {
    const OutputValues expected = runs.front().implementation->get_output();
    for (ImplementationRun& run : runs) {
        if (run.implementation &&
            !do_outputs_match(expected, run.implementation->get_output(), criteria)) {
            run.has_matching_output = false;
        }
    }
}

double get_min_time(const ImplementationRun& run) {
    return *std::min_element(run.round_seconds.begin(), run.round_seconds.end());
}

void drop_slow_peers(std::vector<ImplementationRun>& runs) {
    double best_time = std::numeric_limits<double>::infinity();
    for (std::size_t peer_index = 1; peer_index < runs.size(); ++peer_index) {
        best_time = std::min(best_time, get_min_time(runs[peer_index]));
    }
    for (std::size_t peer_index = 1; peer_index < runs.size(); ++peer_index) {
        if (get_min_time(runs[peer_index]) > max_slowdown_factor * best_time) {
            runs[peer_index].implementation.reset();
        }
    }
}

double compute_median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[(values.size() - 1) / 2];
}

} // namespace

std::vector<TimingResult> run_benchmark_case(const BenchmarkCase& benchmark_case, int round_count) {
    Scene& scene = *benchmark_case.scene;
    std::vector<ImplementationRun> runs;
    scene.prepare_round();
    for (const ImplementationFactory& factory : benchmark_case.factories) {
        runs.push_back({factory.create_implementation()});
        // An untimed warm-up triggers lazy initialization.
        runs.back().implementation->run_step(0);
    }
    compare_outputs(runs, scene.match_criteria);

    for (int round_index = 0; round_index < round_count; ++round_index) {
        scene.prepare_round();
        for (ImplementationRun& run : runs) {
            if (run.implementation) {
                run.round_seconds.push_back(measure_round(*run.implementation, scene));
            }
        }
        if (!scene.match_criteria.is_first_step_only) {
            compare_outputs(runs, scene.match_criteria);
        }
        if (round_index > 0) {
            drop_slow_peers(runs);
        }
    }

    std::vector<TimingResult> timings;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const ImplementationFactory& factory = benchmark_case.factories[index];
        timings.push_back({factory.library, factory.configuration,
                           compute_median(runs[index].round_seconds),
                           runs[index].has_matching_output});
    }
    return timings;
}

} // namespace choque::bench
