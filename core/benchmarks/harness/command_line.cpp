#include "harness/command_line.hpp"

#include "harness/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>

#include <charconv>
#include <cstdio>
#include <format>
#include <optional>
#include <print>
#include <string_view>

namespace choque::bench {
namespace {

constexpr const char* usage = R"(Usage: choque_bench [--quick] [--seed N] [--only TEXT] [--no-peers]
Times Choque beside other libraries and hand-written code, and checks that their outputs match.
  --quick      5 rounds of each workload, not 15
  --seed N     another set of scenes (default 1)
  --only TEXT  only the workloads with TEXT in their name; may be repeated
  --no-peers   Choque alone, for profiling
)";

struct Settings {
    int round_count = 15;
    std::uint32_t seed = 1;
    std::vector<std::string_view> name_filters;
    bool should_run_peers = true;
};

std::optional<Settings> parse_arguments(const std::vector<std::string_view>& arguments) {
    Settings settings;
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const bool has_value = argument + 1 != arguments.end();
        if (*argument == "--quick") {
            settings.round_count = 5;
        } else if (*argument == "--no-peers") {
            settings.should_run_peers = false;
        } else if (*argument == "--only" && has_value) {
            settings.name_filters.push_back(*++argument);
        } else if (*argument == "--seed" && has_value) {
            ++argument;
            const char* end = argument->data() + argument->size();
            const auto parse_result = std::from_chars(argument->data(), end, settings.seed);
            if (parse_result.ec != std::errc{} || parse_result.ptr != end) {
                return std::nullopt;
            }
        } else {
            return std::nullopt;
        }
    }
    return settings;
}

std::string format_time(double seconds) {
    return seconds < 1e-5 ? std::format("{:.1f} ns", seconds * 1e9)
                          : std::format("{:.4g} ms", seconds * 1e3);
}

bool is_selected(const Workload& workload, const Settings& settings) {
    return settings.name_filters.empty() ||
           std::ranges::any_of(settings.name_filters,
                               [&](std::string_view text) { return workload.name.contains(text); });
}

struct WorkloadResult {
    std::string name;
    std::vector<TimingResult> timings;
};

WorkloadResult run_workload(const Workload& workload, const Settings& settings) {
    BenchmarkCase benchmark_case = workload.make_case(settings.seed);
    if (!settings.should_run_peers) {
        benchmark_case.factories.resize(1);
    }
    const std::vector<TimingResult> timings =
        run_benchmark_case(benchmark_case, settings.round_count);
    std::print("{}", workload.name);
    if (workload.max_cost_ratio != 0 && timings.size() > 1) {
        std::print(": {:.2f} times {}; the limit is {}", timings[0].seconds / timings[1].seconds,
                   timings[1].library, workload.max_cost_ratio);
    }
    std::print("\n");
    for (const TimingResult& timing : timings) {
        std::println("  {:>12}  {} {}{}", format_time(timing.seconds), timing.library,
                     timing.configuration, timing.has_matching_output ? "" : "  OUTPUT DIFFERS");
    }
    std::fflush(stdout);
    return {workload.name, timings};
}

void print_row(const WorkloadResult& result) {
    const std::vector<TimingResult>& timings = result.timings;
    std::print("{}\t{}", result.name, format_time(timings[0].seconds));
    const auto fastest_peer =
        std::ranges::min_element(timings.begin() + 1, timings.end(), {}, &TimingResult::seconds);
    if (fastest_peer != timings.end()) {
        std::print("\t{}\t{}\t{:.3f}", fastest_peer->library, format_time(fastest_peer->seconds),
                   fastest_peer->seconds / timings[0].seconds);
    }
    std::print("\n");
}

int run_groups(const std::vector<WorkloadGroup>& groups, const Settings& settings) {
    std::println("CPU time of one thread, median of {} rounds, seed {}", settings.round_count,
                 settings.seed);
    std::vector<WorkloadResult> results;
    for (const WorkloadGroup& group : groups) {
        bool has_title = false;
        for (const Workload& workload : group.workloads) {
            if (is_selected(workload, settings)) {
                if (!std::exchange(has_title, true)) {
                    std::println("\n# {}", group.title);
                }
                results.push_back(run_workload(workload, settings));
            }
        }
    }
    if (results.empty()) {
        std::println(stderr, "choque_bench: --only matches no workload's name");
        return 2;
    }
    // Only this table has tabs, so that a script can select its rows.
    std::println("\nWorkloads: name, Choque, fastest peer or reference, its time, peer / Choque");
    bool do_all_outputs_match = true;
    for (const WorkloadResult& result : results) {
        print_row(result);
        do_all_outputs_match &=
            std::ranges::all_of(result.timings, &TimingResult::has_matching_output);
    }
    if (!do_all_outputs_match) {
        std::println(stderr, "choque_bench: some outputs differ; see OUTPUT DIFFERS above");
        return 1;
    }
    return 0;
}

} // namespace

int run_command_line(int argc, char** argv, const std::vector<WorkloadGroup>& groups) {
    const std::optional<Settings> settings = parse_arguments({argv + 1, argv + argc});
    if (!settings) {
        const bool is_help_requested = std::string_view(argv[1]) == "--help";
        std::fputs(usage, is_help_requested ? stdout : stderr);
        return is_help_requested ? 0 : 2;
    }
    int benchmark_argc = 1;
    benchmark::Initialize(&benchmark_argc, argv);
    return run_groups(groups, *settings);
}

} // namespace choque::bench
