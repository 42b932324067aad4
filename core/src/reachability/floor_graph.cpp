#include "reachability/floor_graph.hpp"

#include "reachability/box_utils.hpp"

namespace choque::reachability {

namespace {

// The player must be able to walk both ways within a patch. No solid fits between two positions
// that are less than its width apart, but a one-way wall does.
double select_patch_width(const ReachProblem& problem) {
    const auto is_one_way_wall = [](OneWay side) {
        return side == OneWay::left || side == OneWay::right;
    };
    const double width =
        std::min(problem.world.bounds(problem.player).w, problem.world.tiles().tile_size().x / 2);
    return has_one_way_solid(problem.world, is_one_way_wall) ? width / 16 : width;
}

} // namespace

bool has_one_way_solid(const World& world, const std::function<bool(OneWay)>& accepts_side) {
    return std::ranges::any_of(world.tile_maps(),
                               [&](const TileMap& map) {
                                   return std::ranges::any_of(map.kinds(), accepts_side,
                                                              &TileKind::one_way);
                               }) ||
           std::ranges::any_of(world.bodies(), [&](BodyId body) {
               return accepts_side(world.options(body).one_way);
           });
}

FloorGraph::FloorGraph(const ReachProblem& problem, const FrameStepper& stepper)
    : problem_(problem), stepper_(stepper), patch_width_(select_patch_width(problem)) {}

std::uint64_t FloorGraph::compute_key(const PlayerState& state) const {
    if (problem_.character.is_top_down()) {
        const Cell cell = problem_.world.tiles().cell_at(
            get_shape_center(stepper_.get_player_bounds(state.position)));
        return combine_key(combine_key(0, cell.column), cell.row);
    }
    const Target& floor = state.floor;
    const std::uint64_t key =
        combine_key(combine_key(combine_key(floor.map, floor.body ? floor.body.index + 1 : 0),
                                floor.cell.column),
                    floor.cell.row);
    return stepper_.is_scripted(floor.body)
               ? key
               : combine_key(key, quantize_value(state.position.x, 1 / patch_width_));
}

std::uint32_t FloorGraph::add_state(const PlayerState& state, std::uint32_t origin, bool is_walking,
                                    SearchObserver::RouteFactory store_route) {
    const Box bounds = stepper_.get_player_bounds(state.position);
    const auto [index, is_new] = indices_.find_or_add(compute_key(state));
    if (is_new) {
        index = static_cast<std::uint32_t>(patches.size());
        patches.push_back({state, store_route(), bounds});
    }
    FloorPatch& patch = patches[index];
    patch.bounds = merge_bounds(patch.bounds, bounds);
    if (origin != index && origin != SearchObserver::no_origin &&
        !problem_.character.is_top_down()) {
        if (!std::ranges::contains(patch.sources, origin)) {
            patch.sources.push_back(origin);
        }
        if (is_walking && !std::ranges::contains(patch.neighbors, origin)) {
            patch.neighbors.push_back(origin);
        }
    }
    return index;
}

std::optional<std::uint32_t> FloorGraph::find_patch(const PlayerState& state) const {
    const std::uint32_t* index = indices_.find_value(compute_key(state));
    return index != nullptr ? std::optional(*index) : std::nullopt;
}

void FloorGraph::mark_escape(std::uint32_t patch) {
    for (std::vector<std::uint32_t> stack{patch}; !stack.empty();) {
        FloorPatch& current = patches[stack.back()];
        stack.pop_back();
        if (!std::exchange(current.can_escape, true)) {
            current.is_softlock = false;
            stack.insert(stack.end(), current.sources.begin(), current.sources.end());
        }
    }
}

} // namespace choque::reachability
