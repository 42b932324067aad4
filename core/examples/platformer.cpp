// Headless platformer movement: a slope, a moving platform, a coin and a player that runs right.
#include <choque/choque.hpp>

#include <cstdio>

using namespace choque;

int main() {
    TileMap tiles = TileMap::from_rows({"00000000001", //
                                        "00000000001", //
                                        "00001111111", //
                                        "11111111111"},
                                       {16, 16});
    const Tile slope = tiles.add_kind({.polygons = {{{{0, 16}, {16, 0}, {16, 16}}}}});
    const Tile one_way_floor = tiles.add_kind({.one_way = OneWay::up});
    const Tile water = tiles.add_kind({.name = "water", .trigger = true});
    tiles.set({3, 2}, slope);
    tiles.set({6, 0}, one_way_floor);
    tiles.set({1, 2}, water);
    World world(tiles);

    const BodyId player =
        world.add(Box{0, 34, 12, 14}, {.walker = Walker{.snap = 4, .step_up = 4}});
    const BodyId platform = world.add(Box{0, 0, 32, 4}, {.kind = Kind::platform});
    const BodyId coin = world.add(Circle{100, 24, 4}, {.kind = Kind::trigger});

    Vec2 velocity;
    int coin_count = 0;
    for (int frame = 0; frame < 120; ++frame) {
        const bool should_jump = frame == 80;

        world.move(platform, {frame < 60 ? 0.5 : -0.5, 0}); // Move platforms before other bodies.

        velocity = {2, velocity.y + 0.25};
        const MoveResult result = world.move(player, velocity);
        if (result.on_ceiling && velocity.y < 0) {
            velocity.y = 0;
        }
        if (result.grounded && velocity.y >= 0) {
            velocity.y = should_jump ? -3 : 0;
        }
        for (const Event& event : result.events) {
            if (event.type == EventType::enter && event.other.body == coin) {
                world.remove(coin);
                ++coin_count;
            }
        }
    }
    std::printf("%d coin, at %g %g\n", coin_count, world.position(player).x,
                world.position(player).y);
}
