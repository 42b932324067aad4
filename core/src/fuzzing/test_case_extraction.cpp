#include "fuzzing/tile_list.hpp"

#include <choque/limits.hpp>
#include <choque/move_test_case.hpp>

#include <algorithm>
#include <cmath>

namespace choque {
namespace {

// Returns bounds that cover any deflection of the move, and the 8 neighbor cells that a teaching
// resolver reads.
Box compute_reachable_bounds(const World& world, const BodyDefinition& moving_body,
                             Vec2 displacement) {
    const Box body_bounds = get_shape_bounds(moving_body.shape);
    const Vec2 tile_size = world.tiles().tile_size();
    const Walker walker = moving_body.options.walker.value_or(Walker{});
    const double max_distance =
        2 * std::sqrt(displacement.x * displacement.x + displacement.y * displacement.y) +
        walker.snap + walker.step_up + walker.corner +
        std::max({body_bounds.w, body_bounds.h, 2 * tile_size.x, 2 * tile_size.y});
    const auto clamp_coordinate = [](double pixels) {
        return std::clamp<double>(std::round(pixels), -limits::max_coordinate,
                                  limits::max_coordinate);
    };
    const Vec2 min_corner{clamp_coordinate(body_bounds.x - max_distance),
                          clamp_coordinate(body_bounds.y - max_distance)};
    return {min_corner.x, min_corner.y,
            clamp_coordinate(body_bounds.x + body_bounds.w + max_distance) - min_corner.x,
            clamp_coordinate(body_bounds.y + body_bounds.h + max_distance) - min_corner.y};
}

} // namespace

MoveTestCase extract_test_case(const World& world, BodyId body, Vec2 start_position,
                               Vec2 displacement, bool drop_through) {
    MoveTestCase test_case;
    test_case.moving_body = {placed_at(world.shape(body), start_position), world.options(body)};
    test_case.moving_body.options.movable = false;
    test_case.displacement = displacement;
    test_case.drop_through = drop_through;
    std::vector<Target> nearby_targets;
    world.query(compute_reachable_bounds(world, test_case.moving_body, displacement),
                nearby_targets, {.ignore = body});
    for (const Target& target : nearby_targets) {
        if (!target.is_tile()) {
            test_case.other_bodies.push_back(
                {world.shape(target.body), world.options(target.body)});
        }
    }
    std::erase_if(nearby_targets, [](const Target& target) { return !target.is_tile(); });
    test_case.tile_maps = fuzzing::build_tile_map_subset(world.tile_maps(), nearby_targets);
    return test_case;
}

World make_test_case_world(const MoveTestCase& test_case) {
    World world;
    for (std::size_t map_index = 0; map_index < test_case.tile_maps.size(); ++map_index) {
        world.set_tiles(test_case.tile_maps[map_index], map_index);
    }
    for (const BodyDefinition& other_body : test_case.other_bodies) {
        world.add(other_body.shape, other_body.options);
    }
    world.add(test_case.moving_body.shape, test_case.moving_body.options);
    return world;
}

TestCaseResult run_test_case(const MoveTestCase& test_case, const Resolver& resolver) {
    const World world = make_test_case_world(test_case);
    const BodyId body = world.bodies().back();
    const MoveOptions options{.resolver = &resolver, .drop_through = test_case.drop_through};
    const MoveResult result = world.preview(body, test_case.displacement, options);
    return {result.position, validate_move(world, body, world.position(body),
                                           test_case.displacement, result, options)};
}

} // namespace choque
