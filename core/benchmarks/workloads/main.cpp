#include "game/game_workloads.hpp"
#include "harness/command_line.hpp"
#include "peers/peers.hpp"
#include "workloads/choque_workloads.hpp"

#include <algorithm>
#include <type_traits>

namespace choque::bench {
namespace {

using LayoutGenerator = Layout (*)(std::size_t, RandomGenerator&);
using CaseFactory = std::function<BenchmarkCase(std::uint32_t)>;

/// Creates a case with Choque and every peer that supports `SceneType`.
template <class SceneType>
BenchmarkCase make_benchmark_case(std::unique_ptr<SceneType> scene) {
    std::vector<ImplementationFactory> factories{make_choque_factory(*scene)};
    register_box2d(*scene, factories);
    register_chipmunk(*scene, factories);
    if constexpr (std::is_same_v<SceneType, PairsScene>) {
        register_cgal(*scene, factories);
    } else if constexpr (!std::is_same_v<SceneType, CastScene>) {
        register_boost(*scene, factories);
    }
    return {std::move(scene), std::move(factories)};
}

CaseFactory make_pairs_workload(LayoutGenerator generate_layout, std::size_t count,
                                std::size_t frame_count, std::uint32_t change_ratio = 1,
                                bool should_replace = false) {
    return [=](std::uint32_t seed) {
        RandomGenerator random(seed);
        Layout layout = generate_layout(count, random);
        return make_benchmark_case(std::make_unique<PairsScene>(
            std::move(layout), frame_count, change_ratio, should_replace, random));
    };
}

CaseFactory make_region_workload(bool has_moves) {
    return [=](std::uint32_t seed) {
        RandomGenerator random(seed);
        Layout layout = make_uniform_layout(100'000, random);
        return make_benchmark_case(
            std::make_unique<RegionScene>(std::move(layout), has_moves, random));
    };
}

CaseFactory make_move_workload(MoveScene::BodyType body_type) {
    return [=](std::uint32_t seed) {
        return make_benchmark_case(std::make_unique<MoveScene>(body_type, RandomGenerator(seed)));
    };
}

std::unique_ptr<CastScene> make_cast_scene(std::size_t count, double radius) {
    auto scene = std::make_unique<CastScene>();
    scene->operation_count = count;
    scene->radius = radius;
    // Peers have rounding error, which is largest where a cast is tangent to a wall or a corner.
    scene->match_criteria = radius == 0 ? MatchCriteria{0.01, 0.999} : MatchCriteria{0.25, 0.99};
    return scene;
}

/// Creates `count` casts of `length` pixels in random directions, starting in empty tiles.
std::unique_ptr<CastScene> make_tile_cast_scene(const TileGrid& grid, std::size_t count,
                                                double radius, double length,
                                                RandomGenerator& random) {
    auto scene = make_cast_scene(count, radius);
    scene->tile_grid = grid;
    scene->boxes = grid.merge_into_boxes();
    for (const Vec2 corner : grid.sample_free_positions(count, {2 * radius, 2 * radius}, random)) {
        scene->casts.push_back({corner + Vec2{radius, radius}, random.sample_direction(length)});
    }
    return scene;
}

CaseFactory make_cave_cast_workload(double radius, double length) {
    return [=](std::uint32_t seed) {
        RandomGenerator random(seed);
        return make_benchmark_case(
            make_tile_cast_scene(TileGrid::generate_cave(random), 100'000, radius, length, random));
    };
}

BenchmarkCase make_long_diagonals_case(std::uint32_t seed) {
    RandomGenerator random(seed);
    auto scene = make_tile_cast_scene(TileGrid::generate_sparse(random), 5'000, 6, 4000, random);
    scene->uses_moves = true;
    for (CastScene::Cast& cast : scene->casts) {
        cast.displacement = {std::copysign(4000, cast.displacement.x),
                             std::copysign(3500, cast.displacement.y)};
    }
    return make_benchmark_case(std::move(scene));
}

BenchmarkCase make_box_rays_case(std::uint32_t seed) {
    RandomGenerator random(seed);
    const Layout layout = make_uniform_layout(100'000, random);
    auto scene = make_cast_scene(100'000, 0);
    scene->boxes = layout.boxes;
    std::generate_n(std::back_inserter(scene->casts), scene->operation_count, [&] {
        return CastScene::Cast{random.sample_point(layout.area), random.sample_direction(1000)};
    });
    return make_benchmark_case(std::move(scene));
}

std::vector<Workload> make_primary_workloads() {
    return {
        {"pairs-1k", make_pairs_workload(make_uniform_layout, 1'000, 200)},
        {"pairs-10k", make_pairs_workload(make_uniform_layout, 10'000, 32)},
        {"pairs-100k", make_pairs_workload(make_uniform_layout, 100'000, 8)},
        {"pairs-1m", make_pairs_workload(make_uniform_layout, 1'000'000, 2)},
        {"pairs-clustered", make_pairs_workload(make_clustered_layout, 100'000, 6)},
        {"pairs-mixed", make_pairs_workload(make_mixed_size_layout, 100'000, 4)},
        {"pairs-resting", make_pairs_workload(make_uniform_layout, 100'000, 24, 20)},
        {"move-box", make_move_workload(MoveScene::BodyType::boxes)},
        {"move-circle", make_move_workload(MoveScene::BodyType::circles)},
        {"move-crowd", make_move_workload(MoveScene::BodyType::colliding_boxes)},
        {"rays-tiles", make_cave_cast_workload(0, 1000)},
        {"rays-boxes", make_box_rays_case},
        {"region", make_region_workload(false)},
    };
}

/// Pathological inputs, which show whether cost is proportional to input and output size.
std::vector<Workload> make_worst_case_workloads() {
    return {
        {"one-row", make_pairs_workload(make_row_layout, 20'000, 4)},
        {"one-column", make_pairs_workload(make_column_layout, 20'000, 4)},
        {"far-clusters", make_pairs_workload(make_distant_clusters_layout, 20'000, 8)},
        {"pile", make_pairs_workload(make_overlapping_layout, 2'000, 2)},
        {"long-thin", make_pairs_workload(make_elongated_layout, 20'000, 8)},
        {"add-remove", make_pairs_workload(make_uniform_layout, 20'000, 8, 5, true)},
        {"query-each-move", make_region_workload(true)},
        {"twenty-bodies", make_pairs_workload(make_uniform_layout, 20, 5'000)},
        {"long-diagonals", make_long_diagonals_case},
        {"shape-casts", make_cave_cast_workload(6, 200)},
    };
}

} // namespace
} // namespace choque::bench

int main(int argc, char** argv) {
    using namespace choque::bench;
    std::vector<WorkloadGroup> groups{{"Beside other libraries", make_primary_workloads()},
                                      {"Worst cases", make_worst_case_workloads()}};
    groups.append_range(make_game_groups());
    return run_command_line(argc, argv, groups);
}
