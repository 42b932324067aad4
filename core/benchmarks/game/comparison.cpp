#include "game/comparison.hpp"

namespace choque::bench {
namespace {

class FunctionImplementation final : public Implementation {
public:
    explicit FunctionImplementation(std::function<void(std::size_t)> step_function)
        : step_function_(std::move(step_function)) {}

    void run_step(std::size_t step_index) override { step_function_(step_index); }
    [[nodiscard]] OutputValues get_output() const override { return {}; }

private:
    std::function<void(std::size_t)> step_function_;
};

} // namespace

Workload make_workload(const Comparison& comparison) {
    const auto make_case = [comparison](std::uint32_t seed) {
        auto scene = std::make_unique<Scene>();
        scene->step_count = comparison.step_count;
        scene->operation_count = comparison.operation_count;
        scene->match_criteria = comparison.match_criteria;
        return BenchmarkCase{
            std::move(scene),
            {{"Choque", "", std::bind_front(comparison.create_subject, seed)},
             {comparison.reference_name, "", std::bind_front(comparison.create_reference, seed)}}};
    };
    return {comparison.name, make_case, comparison.max_cost_ratio};
}

std::shared_ptr<Implementation> make_implementation(std::function<void(std::size_t)> run_step) {
    return std::make_shared<FunctionImplementation>(std::move(run_step));
}

} // namespace choque::bench
