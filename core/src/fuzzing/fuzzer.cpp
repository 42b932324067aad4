#include <choque/hunt.hpp>

#include "fuzzing/move_generator.hpp"
#include "fuzzing/tile_list.hpp"
#include "math/argument_checks.hpp"

#include <choque/error.hpp>
#include <choque/format.hpp>
#include <choque/limits.hpp>

#include <cmath>
#include <deque>
#include <map>

namespace choque {
namespace {

// Several candidates per fault kind are minimized, because the shortest move does not always
// minimize to the smallest case.
constexpr std::size_t max_candidates_per_kind = 6;
// In a level with almost no free space for the body, sampling stops after this many samples per
// requested move.
constexpr std::int64_t max_samples_per_move = 8;
constexpr std::int64_t progress_report_interval = 128;
// Moves are announced to the resolver this far ahead of their test.
constexpr std::size_t max_prefetched_move_count = 512;

double compute_manhattan_length(Vec2 displacement) {
    return std::abs(displacement.x) + std::abs(displacement.y);
}

bool is_tile_only_resolver(const Resolver& resolver) {
    return &resolver != &resolvers::exact() &&
           resolvers::find_by_name(resolver.name()) == &resolver;
}

auto compute_case_size(const MoveTestCase& test_case) {
    std::size_t solid_count = test_case.other_bodies.size();
    for (const TileMap& map : test_case.tile_maps) {
        solid_count += map.filled();
    }
    const bool is_fractional = compute_manhattan_length(test_case.displacement) !=
                               std::round(compute_manhattan_length(test_case.displacement));
    return std::tuple(solid_count, is_fractional, compute_manhattan_length(test_case.displacement));
}

class Fuzzer {
public:
    Fuzzer(World world, const Resolver& resolver, BodyId body)
        : world_(std::move(world)), resolver_(resolver), body_(body ? body : add_tile_sized_body()),
          shape_(world_.shape(body_)), options_(world_.options(body_)) {
        if (options_.kind != Kind::solid || std::holds_alternative<Polygon>(shape_)) {
            detail::throw_argument_error(
                "hunt: options.body",
                detail::format_body_id(body_) +
                    (options_.kind == Kind::solid ? ", a polygon" : ", a trigger or platform"),
                "a solid box or circle");
        }
        if (is_tile_only_resolver(resolver) && world_.tiles().filled() > 0) {
            for (const BodyId other_body : world_.bodies()) {
                if (other_body != body_) {
                    world_.remove(other_body);
                }
            }
        }
    }

    HuntResult run_trials(const HuntOptions& options) && {
        fuzzing::MoveGenerator generator(world_, body_, options.speed, options.seed);
        for (std::int64_t sample_count = 0;
             generator.has_solids() && result_.tried < options.moves &&
             sample_count / max_samples_per_move < options.moves;
             ++sample_count) {
            const auto completed_count =
                static_cast<double>(std::max(result_.tried, sample_count / max_samples_per_move));
            if (sample_count % progress_report_interval == 0 && options.progress &&
                !options.progress(completed_count / static_cast<double>(options.moves))) {
                result_.tried -= std::ssize(prefetched_moves_);
                prefetched_moves_.clear();
                break;
            }
            const auto [start_position, displacement] = generator.generate_move();
            prefetch_move(start_position, displacement);
            if (prefetched_moves_.size() > max_prefetched_move_count) {
                test_next_move();
            }
        }
        while (!prefetched_moves_.empty()) {
            test_next_move();
        }
        for (const auto& [cell, fault_count] : fault_histogram_) {
            result_.heat.push_back({world_.tiles().cell_box(cell), fault_count});
        }
        for (const FailureCandidates& candidates : failure_candidates_) {
            store_smallest_counterexample(candidates);
        }
        return std::move(result_);
    }

private:
    // Start positions and displacements: integer-pixel displacements first, then by increasing
    // length.
    using FailureCandidates = std::multimap<std::pair<bool, double>, std::pair<Vec2, Vec2>>;

    BodyId add_tile_sized_body() {
        const Vec2 size = world_.tiles().tile_size();
        return world_.add(Box{0, 0, size.x, size.y});
    }

    bool is_valid_start(Vec2 start_position, Vec2 displacement) {
        const Box box = get_shape_bounds(placed_at(shape_, start_position));
        const double max_extent = std::max(std::abs(box.x) + box.w, std::abs(box.y) + box.h);
        if (max_extent + 2 * compute_manhattan_length(displacement) >= limits::max_coordinate) {
            return false;
        }
        world_.query(placed_at(shape_, start_position), query_results_,
                     {.mask = options_.mask, .ignore = body_});
        return query_results_.empty();
    }

    void prefetch_move(Vec2 start_position, Vec2 displacement) {
        if (displacement == Vec2{} || !is_valid_start(start_position, displacement)) {
            return;
        }
        ++result_.tried;
        prefetched_moves_.emplace_back(start_position, displacement);
        resolver_.prefetch_move({world_, body_, start_position, displacement, MoveOptions{}});
    }

    void test_next_move() {
        const auto [start_position, displacement] = prefetched_moves_.front();
        prefetched_moves_.pop_front();
        world_.set_position(body_, start_position);
        const MoveResult result = world_.preview(body_, displacement, {.resolver = &resolver_});
        const auto fault = validate_move(world_, body_, start_position, displacement, result);
        if (!fault) {
            return;
        }
        const auto kind_index = static_cast<std::size_t>(fault->kind);
        ++result_.faults[kind_index];
        ++fault_histogram_[world_.tiles().cell_at(
            get_shape_center(placed_at(shape_, start_position)))];
        FailureCandidates& candidates = failure_candidates_[kind_index];
        const double length = compute_manhattan_length(displacement);
        candidates.emplace(std::pair(length != std::round(length), length),
                           std::pair(start_position, displacement));
        if (candidates.size() > max_candidates_per_kind) {
            candidates.erase(std::prev(candidates.end()));
        }
    }

    void store_smallest_counterexample(const FailureCandidates& candidates) {
        std::optional<Catch> smallest_counterexample;
        for (const auto& [sort_key, candidate] : candidates) {
            MoveTestCase test_case = minimize_test_case(
                extract_test_case(world_, body_, candidate.first, candidate.second), resolver_);
            const TestCaseResult outcome = run_test_case(test_case, resolver_);
            if (outcome.fault &&
                (!smallest_counterexample ||
                 compute_case_size(test_case) < compute_case_size(smallest_counterexample->move))) {
                smallest_counterexample = {std::move(test_case), outcome.position, *outcome.fault};
            }
        }
        if (smallest_counterexample) {
            result_.catches.push_back(std::move(*smallest_counterexample));
        }
    }

    World world_;
    const Resolver& resolver_;
    BodyId body_;
    Shape shape_;
    BodyOptions options_;
    HuntResult result_;
    std::deque<std::pair<Vec2, Vec2>> prefetched_moves_; // Start positions and displacements.
    std::map<Cell, std::int64_t> fault_histogram_;
    std::array<FailureCandidates, fault_names.size()> failure_candidates_;
    std::vector<Target> query_results_;
};

} // namespace

HuntResult hunt(const World& world, const Resolver& resolver, const HuntOptions& options) {
    if (!(options.speed >= 1.0 / limits::subpixels_per_pixel && options.speed <= 1024)) {
        detail::throw_argument_error("hunt: options.speed", format_decimal(options.speed) + " px",
                                     "a value in [1/256, 1024]");
    }
    if (options.moves < 1) {
        detail::throw_argument_error("hunt: options.moves", std::to_string(options.moves),
                                     "at least 1");
    }
    return Fuzzer(world, resolver, options.body).run_trials(options);
}

} // namespace choque
