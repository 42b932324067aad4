// The recipes of the manual. Each plays a short scripted game and returns whether it ended as
// described.
#include <choque/choque.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

using namespace choque;

namespace {

constexpr double gravity = 0.25;

/// A floor at y = 0 with a walker on it.
struct Game {
    Game() { world.add(Box{-200, 0, 600, 16}); }

    World world;
    BodyId player = world.add(Box{0, -14, 12, 14}, {.walker = Walker{.snap = 4, .step_up = 2}});
};

bool play_crouch() {
    auto [world, player] = Game();
    world.add(Box{20, -30, 40, 20});
    for (int frame = 0; frame < 44; ++frame) {
        const bool is_down_pressed = frame < 15;

        world.try_resize(player, {12, is_down_pressed ? 8.0 : 14.0});
        const bool is_crouching = world.bounds(player).h < 14;
        world.move(player, {is_crouching ? 1.5 : 3, 1});
    }
    return world.bounds(player) == Box{72, -14, 12, 14};
}

bool play_ladder() {
    auto [world, player] = Game();
    const BodyId ladder = world.add(Box{0, -49, 12, 49}, {.kind = Kind::trigger});
    world.add(Box{-8, -48, 28, 4}, {.one_way = OneWay::up});
    std::vector<Target> triggers;
    Vec2 velocity;
    double min_y = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const double input_y = frame < 48 ? -1 : 1;

        world.query_triggers(player, triggers);
        const bool is_on_ladder = std::ranges::contains(triggers, ladder, &Target::body);
        velocity.y = is_on_ladder ? input_y : velocity.y + gravity;
        world.move(player, velocity, {.drop_through = is_on_ladder && input_y > 0});

        min_y = std::min(min_y, world.position(player).y);
    }
    return min_y == -62 && world.position(player).y == -14;
}

bool play_wall_jump() {
    auto [world, player] = Game();
    world.add(Box{-8, -400, 8, 400});
    world.add(Box{40, -400, 8, 400});
    Vec2 velocity{2, -4};
    for (int frame = 0; frame < 70; ++frame) {
        const bool is_jump_pressed = true;

        velocity.y += gravity;
        const MoveResult result = world.move(player, velocity);
        if (result.on_wall && !result.grounded) {
            velocity.y = std::min(velocity.y, 1.0); // Slides down the wall.
            if (is_jump_pressed) {
                velocity = {result.on_left_wall ? 2.0 : -2.0, -4};
            }
        }
    }
    return world.position(player).y < -150;
}

bool play_ice() {
    auto [world, player] = Game();
    TileMap tiles({16, 16}, {0, -1});
    const Tile ice = tiles.add_kind({.name = "ice"});
    for (int column = 1; column < 20; ++column) {
        tiles.set({column, 0}, ice);
    }
    world.set_tiles(tiles);
    MoveResult result;
    Vec2 velocity{0, 1};
    for (int frame = 0; frame < 60; ++frame) {
        const double input_x = frame < 20 ? 1 : 0;

        const bool is_on_ice = result.floor && result.floor->target.tile == ice;
        velocity.x += (2 * input_x - velocity.x) * (is_on_ice ? 0.02 : 0.5);
        result = world.move(player, velocity);
    }
    return velocity.x > 0.5 && world.position(player).x > 70;
}

bool play_conveyor() {
    auto [world, player] = Game();
    const BodyId belt = world.add(Box{-16, -16, 64, 16});
    world.set_position(player, {0, -30});
    const Vec2 velocity{0, 1};
    for (int frame = 0; frame < 20; ++frame) {
        const std::optional<Contact> floor = world.touching(player).floor;
        const Vec2 belt_velocity{floor && floor->target.body == belt ? 1.5 : 0, 0};
        world.move(player, velocity + belt_velocity);
    }
    return world.position(player) == Vec2{30, -30};
}

bool play_crate() {
    auto [world, player] = Game();
    world.add(Box{80, -40, 8, 40});

    const BodyId crate = world.add(Box{20, -30, 16, 16}, {.walker = Walker{}, .pushable = true});

    double fall_speed = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const Vec2 velocity{1, 1};

        fall_speed =
            world.move(crate, {0, fall_speed + gravity}).grounded ? 0 : fall_speed + gravity;
        world.move(player, velocity); // Pushes the crate, and any pushable row behind it.
    }
    return world.position(crate) == Vec2{64, -16} && world.position(player) == Vec2{52, -14};
}

bool play_gravity_flip() {
    auto [world, player] = Game();
    world.add(Box{-200, -80, 600, 16});
    MoveResult result;
    double fall_speed = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const bool is_flip_pressed = frame == 10;
        const double input_x = 1;

        BodyOptions options = world.options(player);
        Vec2& up = options.walker->up_direction;
        if (is_flip_pressed && result.grounded) {
            up = -up;
            world.set_options(player, options);
        }
        fall_speed = result.grounded ? gravity : fall_speed + gravity;
        result = world.move(player, Vec2{2 * input_x, 0} - up * fall_speed);
    }
    return result.grounded && result.position == Vec2{120, -64};
}

} // namespace

int main() {
    int failure_count = 0;
    for (const auto& [name, play_recipe] : {std::pair{"crouch", &play_crouch},
                                            {"ladder", &play_ladder},
                                            {"wall jump", &play_wall_jump},
                                            {"ice", &play_ice},
                                            {"conveyor", &play_conveyor},
                                            {"crate", &play_crate},
                                            {"gravity flip", &play_gravity_flip}}) {
        const bool has_passed = play_recipe();
        std::printf("%s: %s\n", name, has_passed ? "ok" : "FAILED");
        failure_count += has_passed ? 0 : 1;
    }
    return failure_count;
}
