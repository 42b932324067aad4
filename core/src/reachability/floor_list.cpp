// Groups reached patches into floors, and finds the floors that were not reached.
#include "reachability/box_utils.hpp"
#include "reachability/floor_graph.hpp"

#include <choque/limits.hpp>

#include <numeric>
#include <set>
#include <tuple>

namespace choque::reachability {
namespace {

// Bounds the time for a level whose few solids lie far apart.
constexpr double max_listed_cell_count = 1 << 22;

Vec2 get_feet(const Box& bounds) { return {bounds.x + bounds.w / 2, bounds.y + bounds.h}; }

auto make_target_key(const Target& target) {
    return std::tuple(target.map, target.body, target.cell);
}

void add_point(Floor& floor, const Box& bounds, const FloorPoint& point) {
    floor.bounds = floor.points.empty() ? bounds : merge_bounds(floor.bounds, bounds);
    floor.points.push_back(point);
}

// Returns the representative of each patch, among those of equal status that walking connects.
std::vector<std::uint32_t> group_patches(const FloorGraph& graph, const FrameStepper& stepper) {
    std::vector<std::uint32_t> parents(graph.patches.size());
    std::ranges::iota(parents, 0U);
    const auto find_root = [&](std::uint32_t index) {
        while (parents[index] != index) {
            index = parents[index] = parents[parents[index]];
        }
        return index;
    };
    for (std::uint32_t index = 0; index < parents.size(); ++index) {
        const FloorPatch& patch = graph.patches[index];
        for (const std::uint32_t neighbor_index : patch.neighbors) {
            const FloorPatch& neighbor = graph.patches[neighbor_index];
            if (neighbor.is_softlock == patch.is_softlock &&
                !stepper.is_scripted(neighbor.state.floor.body) &&
                !stepper.is_scripted(patch.state.floor.body)) {
                parents[find_root(neighbor_index)] = find_root(index);
            }
        }
    }
    for (std::uint32_t index = 0; index < parents.size(); ++index) {
        parents[index] = find_root(index);
    }
    return parents;
}

std::vector<Floor> list_reached_floors(const FloorGraph& graph, const FrameStepper& stepper) {
    std::vector<Floor> floors;
    std::map<std::uint32_t, std::size_t> floor_indices;
    const std::vector<std::uint32_t> roots = group_patches(graph, stepper);
    for (std::size_t index = 0; index < roots.size(); ++index) {
        const FloorPatch& patch = graph.patches[index];
        if (stepper.is_scripted(patch.state.floor.body)) {
            continue;
        }
        const auto [entry, is_new] = floor_indices.try_emplace(roots[index], floors.size());
        if (is_new) {
            floors.push_back({patch.is_softlock ? FloorStatus::softlock : FloorStatus::reached});
        }
        add_point(floors[entry->second], patch.bounds,
                  {get_feet(stepper.get_player_bounds(patch.state.position)), patch.route});
    }
    for (Floor& floor : floors) {
        std::ranges::stable_sort(floor.points, {},
                                 [](const FloorPoint& point) { return point.point.x; });
    }
    return floors;
}

// Lowers the player onto each static solid that it has not stood on, once per tile of its width.
std::vector<Box> sample_unreached_floors(const ReachProblem& problem, const FrameStepper& stepper,
                                         const FloorGraph& graph) {
    World world = problem.world;
    for (const ScriptedBody& script : problem.scripted_bodies) {
        world.remove(script.body);
    }
    std::set<decltype(make_target_key({}))> reached_solids;
    for (const FloorPatch& patch : graph.patches) {
        reached_solids.insert(make_target_key(patch.state.floor));
    }
    const QueryOptions options{.mask = world.options(problem.player).mask,
                               .ignore = problem.player};
    std::vector<Target> solids;
    world.query(problem.bounds, solids, options);
    const Box local_bounds = stepper.get_player_bounds({});
    std::vector<Box> samples;
    for (const Target& solid : solids) {
        const bool is_covered =
            solid.is_tile() &&
            world.tiles(solid.map).at({solid.cell.column, solid.cell.row - 1}) == solid_tile;
        if (is_covered || reached_solids.contains(make_target_key(solid))) {
            continue;
        }
        const Box bounds = solid.is_tile() ? world.tiles(solid.map).cell_box(solid.cell)
                                           : world.bounds(solid.body);
        const int sample_count =
            static_cast<int>(std::clamp(bounds.w / world.tiles().tile_size().x, 1.0, 1024.0));
        for (int index = 0; index < sample_count; ++index) {
            const Vec2 start = Vec2{bounds.x + bounds.w * (index + 0.5) / sample_count, bounds.y} -
                               get_feet(local_bounds);
            const Shape shape = placed_at(world.shape(problem.player), start);
            if (problem_with(shape) != nullptr || !world.can_fit(shape, options)) {
                continue;
            }
            const auto hit = world.cast(
                shape, {0, std::min<double>(bounds.h, limits::max_displacement)}, options);
            if (hit && make_target_key(hit->target) == make_target_key(solid)) {
                world.set_position(problem.player, hit->position);
                if (world.touching(problem.player).floor) {
                    samples.push_back(translate_bounds(local_bounds, hit->position));
                }
            }
        }
    }
    return samples;
}

// Chains samples from left to right while they are at most 45 degrees and 1.5 tiles apart.
void append_unreached_floors(std::vector<Box> samples, double tile_width,
                             std::vector<Floor>& floors) {
    std::ranges::stable_sort(samples, {}, &Box::x);
    std::vector<std::size_t> open_indices;
    for (const Box& sample : samples) {
        const Vec2 feet = get_feet(sample);
        const auto get_offset = [&](std::size_t index) {
            return feet - floors[index].points.back().point;
        };
        std::erase_if(open_indices,
                      [&](std::size_t index) { return get_offset(index).x > 1.5 * tile_width; });
        auto entry = std::ranges::find_if(open_indices, [&](std::size_t index) {
            return std::abs(get_offset(index).y) < get_offset(index).x * 0.99;
        });
        if (entry == open_indices.end()) {
            entry = open_indices.insert(entry, floors.size());
            floors.push_back({FloorStatus::not_reached});
        }
        add_point(floors[*entry], sample, {feet, std::nullopt});
    }
}

std::vector<Floor> list_top_down_floors(const ReachProblem& problem, const FrameStepper& stepper,
                                        const FloorGraph& graph) {
    const TileMap& map = problem.world.tiles();
    const Vec2 half_tile = map.tile_size() * 0.5;
    const Cell first = map.cell_at(Vec2{problem.bounds.x, problem.bounds.y} + half_tile);
    const Cell last = map.cell_at(
        Vec2{problem.bounds.x + problem.bounds.w, problem.bounds.y + problem.bounds.h} - half_tile);
    const QueryOptions options{.mask = problem.world.options(problem.player).mask,
                               .ignore = problem.player};
    const Vec2 local_center = get_shape_center(stepper.get_player_bounds({}));
    const Shape shape = problem.world.shape(problem.player);
    std::vector<Floor> floors;
    for (std::int32_t row = first.row; row <= last.row; ++row) {
        std::optional<FloorStatus> previous_status;
        for (std::int32_t column = first.column; column <= last.column; ++column) {
            const Box cell = map.cell_box({column, row});
            const Vec2 center = get_shape_center(cell);
            const Shape centered_shape = placed_at(shape, center - local_center);
            const auto patch = graph.find_patch({center - local_center});
            std::optional<FloorStatus> status;
            if (patch || (problem_with(centered_shape) == nullptr &&
                          problem.world.can_fit(centered_shape, options))) {
                status = patch ? FloorStatus::reached : FloorStatus::not_reached;
                if (status != previous_status) {
                    floors.push_back({*status});
                }
                add_point(floors.back(), cell, {center, patch.transform([&](std::uint32_t index) {
                                                    return graph.patches[index].route;
                                                })});
            }
            previous_status = status;
        }
    }
    return floors;
}

} // namespace

std::vector<Floor> list_floors(const ReachProblem& problem, const FrameStepper& stepper,
                               const FloorGraph& graph) {
    const Vec2 tile_size = problem.world.tiles().tile_size();
    if (problem.character.is_top_down()) {
        const double cell_count = problem.bounds.w / tile_size.x * problem.bounds.h / tile_size.y;
        return cell_count <= max_listed_cell_count ? list_top_down_floors(problem, stepper, graph)
                                                   : std::vector<Floor>{};
    }
    std::vector<Floor> floors = list_reached_floors(graph, stepper);
    append_unreached_floors(sample_unreached_floors(problem, stepper, graph), tile_size.x, floors);
    return floors;
}

} // namespace choque::reachability
