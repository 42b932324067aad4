#include <choque/choque.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <string_view>

namespace choque {
namespace {

void expect_error(const std::function<void()>& function, ErrorCode expected_code,
                  std::string_view expected_prefix) {
    try {
        function();
        ADD_FAILURE() << "no Error was thrown; expected " << expected_prefix;
    } catch (const Error& error) {
        EXPECT_EQ(std::string_view(error.what()).substr(0, expected_prefix.size()),
                  expected_prefix);
        EXPECT_EQ(error.get_code(), expected_code) << error.what();
    }
}

TEST(Errors, NameTheFunctionTheParameterAndTheValue) {
    using enum ErrorCode;
    World world;
    const BodyId box = world.add(Box{1'999'000, 0, 8, 8});
    const BodyId polygon = world.add(Polygon{{{0, 0}, {4, 4}}});
    const std::array bodies{box, BodyId{7, 1}};
    const std::array positions{Vec2{}, Vec2{}};
    expect_error([&] { world.add(Box{0, 0, -1, 5}); }, invalid_argument,
                 "add: shape is Box{0, 0, -1, 5}: a size is not");
    expect_error([&] { world.set_options(box, {.walker = Walker{.snap = -2}}); }, invalid_argument,
                 "set_options: options.walker.snap is -2; expected a value in [0, 16384]");
    expect_error([&] { world.remove({7, 1}); }, stale_handle,
                 "remove: body is {index 7, generation 1}");
    expect_error([&] { world.move(box, {100'000, 0}); }, invalid_argument,
                 "move: displacement is (100000, 0); expected components in [-16384, 16384] px");
    expect_error([&] { world.move(box, {2000, 0}); }, limit_exceeded,
                 "move: the resulting bounding box is Box{2001000, 0, 8, 8}");
    expect_error([&] { world.move(polygon, {}); }, invalid_operation,
                 "move: body is {index 1, generation 1}, a polygon");
    expect_error([&] { world.set_position(box, {INFINITY, 1}); }, invalid_argument,
                 "set_position: position is (inf, 1)");
    expect_error([&] { world.set_positions(bodies, {}); }, invalid_argument,
                 "set_positions: bodies.size() is 2 but positions.size() is 0");
    expect_error([&] { world.set_positions(bodies, positions); }, stale_handle,
                 "set_positions: entry 1");
    expect_error([&] { world.set_tile({0, 0}, 9); }, invalid_argument, "set_tile: tile is 9");
    expect_error([&] { world.set_tile({0, 0}, 1, 3); }, invalid_argument,
                 "set_tile: map_index is 3");
    expect_error([&] { world.set_tile({200'000, 0}, 1); }, limit_exceeded,
                 "set_tile: cell is (column 200000, row 0)");
    expect_error([&] { world.restore({}); }, invalid_argument, "restore: snapshot is empty");
    expect_error([] { TileMap({0, 16}); }, invalid_argument, "TileMap: tile_size is (0, 16)");
    WorldState state = world.state();
    state.bodies[1].shape = Circle{0, 0, 0};
    expect_error([&] { world = World(state); }, invalid_argument,
                 "World: state.bodies[1]: shape is Circle{0, 0, 0}");
}

} // namespace
} // namespace choque
