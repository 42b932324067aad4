#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace choque::bench {

/// The values that an implementation computed in its last step.
using OutputValues = std::vector<double>;

/// One library, in one configuration, running one scene.
class Implementation {
public:
    virtual ~Implementation() = default;
    /// Runs step `step_index` of the round. Only this function is timed.
    virtual void run_step(std::size_t step_index) = 0;
    /// Returns the output of the last step.
    [[nodiscard]] virtual OutputValues get_output() const = 0;
};

/// Creates an Implementation on demand.
struct ImplementationFactory {
    std::string library;
    std::string configuration;
    std::function<std::shared_ptr<Implementation>()> create_implementation;
};

/// Returns a factory that constructs a `Type` from `scene` and `settings`. `scene` must outlive it.
template <class Type, class Scene, class... Settings>
ImplementationFactory make_factory(std::string library, std::string configuration,
                                   const Scene& scene, Settings... settings) {
    return {std::move(library), std::move(configuration),
            [&scene, settings...] { return std::make_shared<Type>(scene, settings...); }};
}

/// The criteria for two outputs to match.
struct MatchCriteria {
    double tolerance = 0;          ///< Maximum difference between two values.
    double min_match_fraction = 1; ///< Fraction of values that must be within `tolerance`.
    /// Movers that resolve a corner differently diverge permanently.
    bool is_first_step_only = false;
};

/// The input shared by all implementations.
class Scene {
public:
    virtual ~Scene() = default;
    /// Generates the input for the next `step_count` steps.
    virtual void prepare_round() {}

    std::size_t step_count = 1;      ///< Per round.
    std::size_t operation_count = 1; ///< Per step. Times are reported per operation.
    MatchCriteria match_criteria;
};

/// A scene and the implementations that run it. Choque is the first factory.
struct BenchmarkCase {
    std::unique_ptr<Scene> scene;
    std::vector<ImplementationFactory> factories;
};

/// A named benchmark case, generated from a seed.
struct Workload {
    std::string name;
    std::function<BenchmarkCase(std::uint32_t seed)> make_case;
    /// The target for Choque's time divided by that of the second implementation; 0 for none.
    double max_cost_ratio = 0;
};

/// Workloads that are reported together.
struct WorkloadGroup {
    std::string title;
    std::vector<Workload> workloads;
};

} // namespace choque::bench
