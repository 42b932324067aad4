#include "support/random_world_fixture.hpp"
#include "walker/walker_fixture.hpp"

namespace choque::testing {
namespace {

/// Maps a world whose up direction is (0, -1) to one whose up direction is `up`.
struct Reorientation {
    [[nodiscard]] Vec2 map_vector(Vec2 vector) const {
        return Vec2{std::abs(up.y), std::abs(up.x)} * vector.x - up * vector.y;
    }
    [[nodiscard]] Shape map_shape(Shape shape) const {
        if (const Box* box = std::get_if<Box>(&shape)) {
            const Vec2 a = map_vector({box->x, box->y});
            const Vec2 b = map_vector({box->x + box->w, box->y + box->h});
            return Box{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x),
                       std::abs(a.y - b.y)};
        }
        if (Polygon* polygon = std::get_if<Polygon>(&shape)) {
            for (Vec2& point : polygon->points) {
                point = map_vector(point);
            }
            return shape;
        }
        return placed_at(shape, map_vector(get_shape_position(shape)));
    }
    [[nodiscard]] OneWay map_side(OneWay side) const {
        if (side == OneWay::none) {
            return side;
        }
        const Vec2 normal = map_vector(up_directions.at(std::to_underlying(side) - 1));
        return OneWay(1 + std::ranges::find(up_directions, normal) - up_directions.begin());
    }

    /// Returns a world with the solid tiles of `tiles` as bodies.
    [[nodiscard]] World make_world(const TileMap& tiles) const {
        World world;
        for (Cell cell; cell.row < RandomWorldFixture::row_count; ++cell.row) {
            for (cell.column = 0; cell.column < RandomWorldFixture::column_count; ++cell.column) {
                const TileKind& kind = tiles.kinds()[tiles.at(cell)];
                for (const Shape& shape : tiles.shapes_at(cell)) {
                    world.add(map_shape(shape), {.kind = kind.trigger ? Kind::trigger : Kind::solid,
                                                 .one_way = map_side(kind.one_way)});
                }
            }
        }
        return world;
    }

    Vec2 up;
};

auto get_surface_flags(const MoveResult& result) {
    return std::tuple(result.status, result.grounded, result.on_ceiling, result.on_left_wall,
                      result.on_right_wall, result.bumped_targets.size());
}

TEST(UpDirection, ReorientedLevelGivesReorientedResults) {
    for (int seed = 0; seed < 60; ++seed) {
        RandomWorldFixture fixture(seed);
        RandomGenerator& rng = fixture.rng;
        const Reorientation reorientation{up_directions.at(1 + seed % 3)};
        World world = Reorientation{up_directions[0]}.make_world(fixture.world.tiles());
        World mapped_world = reorientation.make_world(fixture.world.tiles());
        const Shape shape = fixture.world.shape(fixture.moving_bodies.back());
        if (!world.can_fit(shape)) {
            continue;
        }
        Walker walker{.snap = rng.generate_pixels(0, 4),
                      .step_up = rng.generate_pixels(0, 9),
                      .corner = rng.generate_pixels(0, 4),
                      .stops_at_ceilings = rng.is_one_in(2)};
        const BodyId body = world.add(shape, {.walker = walker});
        walker.up_direction = reorientation.up;
        mapped_world.add(reorientation.map_shape(shape), {.walker = walker});
        Vec2 velocity;
        for (int move_index = 0; move_index < 200; ++move_index) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", move " << move_index);
            velocity = rng.is_one_in(8) ? rng.generate_point(-8, 8) + Vec2{0, 3} : velocity;
            const Vec2 mapped_start = mapped_world.position(body);
            const Vec2 mapped_velocity = reorientation.map_vector(velocity);
            const MoveResult result = world.move(body, velocity);
            const MoveResult mapped_result = mapped_world.move(body, mapped_velocity);
            ASSERT_EQ(get_shape_position(reorientation.map_shape(world.shape(body))),
                      mapped_result.position);
            ASSERT_EQ(get_surface_flags(result), get_surface_flags(mapped_result));
            if (move_index % 4 == 0) {
                const std::optional<Fault> fault =
                    validate_move(mapped_world, body, mapped_start, mapped_velocity, mapped_result);
                ASSERT_FALSE(fault) << describe(*fault);
            }
        }
    }
}

} // namespace
} // namespace choque::testing
