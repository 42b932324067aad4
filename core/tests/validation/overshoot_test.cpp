#include <choque/choque.hpp>

#include <gtest/gtest.h>

namespace choque {
namespace {

// A floor with a block in column 3, and a 45-degree slope in column 7.
World make_overshoot_world() {
    TileMap tiles = TileMap::from_rows({"0", "0", "0001000011", "1111111111"}, {16, 16});
    tiles.set({7, 2}, tiles.add_kind({.polygons = {{{{0, 16}, {16, 0}, {16, 16}}}}}));
    return World(tiles);
}

std::string classify_move(const Shape& shape, Vec2 displacement, Vec2 actual,
                          const BodyOptions& options = {}) {
    const auto fault =
        validate_move(make_overshoot_world(), {.shape = shape,
                                               .to = get_shape_position(shape) + actual,
                                               .displacement = displacement,
                                               .options = options});
    return fault ? std::string(name_of(fault->kind)) : "valid";
}

TEST(Overshoot, ReportsExcessReverseAndSidewaysMotion) {
    for (const Shape& shape : {Shape(Box{8, 0, 8, 8}), Shape(Box{8, 40, 8, 8}),
                               Shape(Circle{12, 4, 4}), Shape(Circle{12, 44, 4})}) {
        EXPECT_EQ(classify_move(shape, {2, 0}, {2, 0}), "valid");
        EXPECT_EQ(classify_move(shape, {2, 0}, {2.5, 0}), "overshoot");
        EXPECT_EQ(classify_move(shape, {2, 0}, {-3, 0}), "overshoot");
        EXPECT_EQ(classify_move(shape, {2, 0}, {2, -3}), "overshoot");
        EXPECT_EQ(classify_move(shape, {0, 0}, {1, 0}), "overshoot");
    }
}

TEST(Overshoot, ReportsTeleportOntoBlockAboveStepHeight) {
    const Box box{40, 40, 8, 8};
    EXPECT_EQ(classify_move(box, {2, 0.5}, {2, -16}), "overshoot");
    EXPECT_EQ(classify_move(box, {2, 0.5}, {2, -16}, {.walker = Walker{.step_up = 8}}),
              "overshoot");
    EXPECT_EQ(classify_move(box, {2, 0.5}, {2, -16}, {.walker = Walker{.step_up = 16}}), "valid");
}

TEST(Overshoot, AcceptsSlopesAndBounces) {
    EXPECT_EQ(classify_move(Box{104, 40, 8, 8}, {3, 0.5}, {3, -3}), "valid");
    EXPECT_EQ(classify_move(Box{104, 40, 8, 8}, {3, 0.5}, {6, -6}), "overshoot");
    EXPECT_EQ(classify_move(Box{39, 40, 8, 8}, {4, 0}, {-2, 0}, {.response = Response::bounce}),
              "valid");
    EXPECT_EQ(classify_move(Box{39, 40, 8, 8}, {4, 0}, {-2, 0}), "overshoot");
}

} // namespace
} // namespace choque
