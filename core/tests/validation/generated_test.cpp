#include <choque/choque.hpp>
#include <gtest/gtest.h>

TEST(Collision, MoveIsValid) {
    using namespace choque;
    TileMap tiles(Vec2{16, 15}, Vec2{-64, -45});
    tiles.set({0, 1}, solid_tile);
    World world(tiles);
    const BodyId body = world.add(Box{-44, -30, 8, 8});
    const MoveOptions options{.resolver = &resolvers::exact()};
    const Vec2 start = world.position(body);
    const Vec2 displacement{-9, 0};

    const MoveResult result = world.move(body, displacement, options);

    const auto fault = validate_move(world, body, start, displacement, result, options);
    EXPECT_FALSE(fault) << describe(*fault);
    EXPECT_EQ(result.position, (Vec2{-48, -30}));
}
