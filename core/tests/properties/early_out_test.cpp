#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/run_length.hpp"

#include <gtest/gtest.h>

#include <array>

// A traced move takes no early-out, so it is the reference for the untraced one.
namespace choque::testing {
namespace {

/// Two equal worlds. One makes every move with a trace, and so on the general path.
class TwinWorlds {
public:
    explicit TwinWorlds(const World& initial_world) : world(initial_world), traced_world_(world) {}

    /// Calls `edit(world)` for both. Both calls draw the same numbers from `rng`.
    template <class Edit>
    void apply_edit(RandomGenerator& rng, Edit edit) {
        const RandomGenerator initial_rng = rng;
        edit(traced_world_);
        rng = initial_rng;
        edit(world);
    }

    /// Moves `body` in both worlds, and stores the result in `expected`.
    ::testing::AssertionResult compare_move(BodyId body, Vec2 displacement,
                                            MoveOptions options = {}) {
        const MoveResult previewed = world.preview(body, displacement, options);
        const MoveResult actual = world.move(body, displacement, options);
        options.trace = &trace_;
        expected = traced_world_.move(body, displacement, options);
        if (actual != expected || previewed != expected) {
            return ::testing::AssertionFailure()
                   << (actual != expected ? "move" : "preview") << " differs";
        }
        return ++move_count_ % 8 != 0 || world.hash() == traced_world_.hash()
                   ? ::testing::AssertionSuccess()
                   : ::testing::AssertionFailure() << "hash differs";
    }

    World world;
    MoveResult expected;

private:
    World traced_world_;
    Trace trace_;
    int move_count_ = 0;
};

/// Returns the number of seeds of a test, which CHOQUE_EARLY_OUT_SEEDS overrides.
int get_seed_count() { return static_cast<int>(get_run_length("CHOQUE_EARLY_OUT_SEEDS", 100)); }

/// A level of long floors of several kinds of tile, with water, triggers and other bodies, in which
/// most moves are in open air or along a floor.
World make_floor_world(RandomGenerator& rng, Vec2 up) {
    const Vec2 tile_size = rng.pick_value<Vec2>({{16, 16}, {16, 15}, {8, 8}, {32, 20}});
    TileMap tiles(tile_size, rng.generate_point(-8, 8));
    const std::array floor_tiles{
        solid_tile,
        solid_tile,
        tiles.add_kind({.name = "ice"}),
        tiles.add_kind({.layers = 2}),
        tiles.add_kind({.one_way = OneWay(rng.generate_int(1, 4))}),
        tiles.add_kind({.polygons = {{{{0, tile_size.y}, {tile_size.x, 0}, tile_size}}}})};
    const Tile water_tile = tiles.add_kind({.trigger = true, .layers = rng.pick_value({1U, 2U})});
    Tile floor_tile = solid_tile;
    for (int level = -12; level <= 12; ++level) {
        for (int position = -20; position <= 20; ++position) {
            floor_tile = rng.is_one_in(8) ? floor_tiles.at(rng.generate_int(0, 5)) : floor_tile;
            const bool is_floor = level % 6 == 0 || rng.is_one_in(150);
            tiles.set(up.x == 0 ? Cell{position, level} : Cell{level, position},
                      is_floor ? floor_tile
                               : (position > 2 && position < 9 ? water_tile : empty_tile));
        }
    }
    World world(tiles);
    if (rng.is_one_in(4)) {
        world.set_tiles(TileMap::from_rows({"1111111"}, {9, 9}, rng.generate_point(-60, 60)), 1);
    }
    for (int count = rng.generate_int(0, 3); count > 0; --count) {
        world.add(rng.generate_box_or_circle(rng.generate_point(-120, 0), 200),
                  {.kind = Kind::trigger, .layers = rng.pick_value({1U, 2U})});
    }
    for (int count = rng.pick_value({0, 0, 6, 20}); count > 0; --count) {
        const Vec2 corner = rng.generate_point(-100, 100);
        const Vec2 size = up.x == 0 ? Vec2{80, 4} : Vec2{4, 80};
        world.add(Box{corner.x, corner.y, size.x, size.y},
                  {.kind = rng.is_one_in(3) ? Kind::platform : Kind::solid,
                   .one_way = rng.is_one_in(3) ? OneWay(rng.generate_int(1, 4)) : OneWay::none,
                   .pushable = rng.is_one_in(10)});
    }
    return world;
}

/// Hills of slope tiles, with a ceiling in places, and sometimes under water.
World make_hill_world(RandomGenerator& rng, Vec2 up) {
    const Flip flip{.horizontal = up.x > 0, .vertical = up.y > 0, .diagonal = up.x != 0};
    const auto map_cell = [&](int position, int level) {
        level = up.x + up.y > 0 ? -1 - level : level;
        return up.x == 0 ? Cell{position, level} : Cell{level, position};
    };
    TileMap tiles({16, 16});
    const auto add_slope = [&](double left_y, double right_y) {
        return tiles.add_kind(
            flipped({.polygons = {{{{0, left_y}, {16, right_y}, {16, 16}, {0, 16}}}},
                     .one_way = rng.is_one_in(8) ? OneWay::up : OneWay::none},
                    {16, 16}, flip));
    };
    TileMap water({16, 16});
    const Tile water_tile = water.add_kind({.trigger = true});
    // The height of the ground is in half tiles, downward.
    for (int position = -20, height = 1; position <= 20; ++position) {
        const int next_height =
            height + (height % 2 == 0 ? rng.generate_int(-2, 2) : rng.generate_int(-1, 1));
        const int level = std::min(height, next_height) >> 1;
        tiles.set(map_cell(position, level),
                  add_slope(8 * height - 16 * level, 8 * next_height - 16 * level));
        tiles.set(map_cell(position, level + 1), solid_tile);
        tiles.set(map_cell(position, level - 2), rng.is_one_in(12) ? solid_tile : empty_tile);
        water.set(map_cell(position, level - 1), position / 4 % 2 == 0 ? water_tile : empty_tile);
        height = next_height;
    }
    World world(tiles);
    if (rng.is_one_in(3)) {
        world.set_tiles(water, 1);
    }
    return world;
}

/// A chain of polygon bodies, some of them duplicated, one-way or mere line segments.
template <class Mapper>
World make_polygon_world(RandomGenerator& rng, Mapper map_vector, OneWay one_way) {
    World world;
    Vec2 start{-200, 0};
    for (double gradient = 0; start.x < 200;) {
        gradient = rng.is_one_in(2) ? gradient : rng.generate_pixels(-5, 5) / 4;
        const double width = rng.pick_value({4.0, 16.0, 32.0});
        const Vec2 end = start + Vec2{width, round_to_subpixel(width * gradient)};
        Polygon ground{{map_vector(start), map_vector(end)}};
        if (!rng.is_one_in(8)) {
            ground.points.push_back(map_vector(end + Vec2{0, 50}));
            ground.points.push_back(map_vector(start + Vec2{0, 50}));
        }
        for (int count = rng.is_one_in(20) ? 2 : 1; count > 0; --count) {
            world.add(ground, {.kind = Kind::platform,
                               .one_way = rng.is_one_in(10) ? one_way : OneWay::none});
        }
        if (rng.is_one_in(12)) {
            world.add(
                rng.generate_shape(map_vector(end + Vec2{0, -rng.generate_pixels(0, 30)}), 6));
        }
        start = end;
    }
    return world;
}

BodyOptions generate_mover_options(RandomGenerator& rng, Vec2 up) {
    BodyOptions options{.response =
                            rng.is_one_in(6) ? Response(rng.generate_int(1, 2)) : Response::slide,
                        .layers = rng.is_one_in(16) ? 0U : rng.pick_value({1U, 4U, 8U}),
                        .mask = rng.pick_value({1U, 3U, all_layers}),
                        .movable = true,
                        .pushable = rng.is_one_in(8),
                        .carries_riders = rng.is_one_in(8),
                        .overlap_mask = rng.is_one_in(8) ? 4U : 0U};
    if (up != up_directions[0] || rng.is_one_in(2)) {
        options.walker = Walker{.snap = rng.generate_pixels(0, 4),
                                .step_up = rng.generate_pixels(0, 4),
                                .corner = rng.generate_pixels(0, 4),
                                .top_down = rng.is_one_in(10),
                                .up_direction = up};
    }
    return options;
}

MoveOptions generate_move_options(RandomGenerator& rng) {
    static constexpr auto accepts_target = [](const Target& target) {
        return (target.cell.column + target.cell.row + target.body.index) % 5 != 0;
    };
    return {.filter = rng.is_one_in(20) ? TargetFilter(accepts_target) : TargetFilter(),
            .drop_through = rng.is_one_in(30)};
}

/// Changes a body near `body`, which may be its floor or a trigger that it is in.
void edit_nearby_body(World& world, RandomGenerator& rng, BodyId body) {
    const Box bounds = world.bounds(body);
    std::vector<Target> targets;
    world.query(Box{bounds.x - 2, bounds.y - 2, bounds.w + 4, bounds.h + 4}, targets,
                {.triggers = true});
    std::erase_if(targets, [&](const Target& target) {
        return !target.body || world.options(target.body).movable ||
               world.options(target.body).walker;
    });
    if (targets.empty()) {
        world.add(
            rng.generate_box_or_circle(world.position(body) + rng.generate_point(-20, 10), 30),
            {.kind = rng.is_one_in(4) ? Kind::solid : Kind::trigger,
             .layers = rng.pick_value({1U, 2U, 16U}),
             .mask = rng.pick_value({all_layers, 4U, 9U})});
        return;
    }
    const BodyId other = targets.at(rng.generate_int(0, static_cast<int>(targets.size()) - 1)).body;
    BodyOptions options = world.options(other);
    switch (rng.generate_int(0, 4)) {
    case 0:
        world.set_position(other, world.position(other) + rng.generate_point(-2, 2));
        break;
    case 1:
        world.set_shape(other, rng.generate_shape(world.position(other), 40));
        break;
    case 2:
        options.kind = Kind(rng.generate_int(0, 2));
        world.set_options(other, options);
        break;
    case 3:
        options.layers ^= 3U;
        world.set_options(other, options);
        break;
    default:
        world.remove(other);
    }
}

/// Changes something that a cached result for `body` may depend on.
void apply_random_edit(World& world, RandomGenerator& rng, BodyId body, const Snapshot& snapshot) {
    const Vec2 near_point = world.position(body) + rng.generate_point(-8, 20);
    switch (rng.generate_int(0, 9)) {
    case 0:
        world.restore(snapshot);
        break;
    case 1:
        world.set_position(body, near_point);
        break;
    case 2:
        world.set_shape(body, rng.generate_box_or_circle(world.position(body), 20));
        break;
    case 3: {
        TileMap tiles = world.tiles();
        tiles.set(tiles.cell_at(near_point), solid_tile);
        world.set_tiles(tiles);
        break;
    }
    case 4:
    case 5:
        world.set_tile(world.tiles().cell_at(near_point), rng.pick_value({empty_tile, solid_tile}));
        break;
    default:
        edit_nearby_body(world, rng, body);
    }
}

TEST(EarlyOuts, MatchGeneralPathOnSlopes) {
    int slope_count = 0;
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        RandomGenerator rng(seed);
        const Vec2 up = up_directions.at(std::max(rng.generate_int(-2, 3), 0));
        const auto map_vector = [&](Vec2 vector) {
            return Vec2{up.y, up.x} * vector.x - up * vector.y;
        };
        World world = seed % 2 == 0
                          ? make_hill_world(rng, up)
                          : make_polygon_world(rng, map_vector, OneWay(rng.generate_int(1, 4)));
        const Walker walker{.max_slope = rng.pick_value({30.0, 50.0, 70.0}),
                            .snap = rng.pick_value({0.0, 1.0, 8.0}),
                            .step_up = rng.pick_value({0.0, 4.0}),
                            .up_direction = up};
        const BodyId body =
            world.add(rng.generate_box_or_circle(map_vector({0, -400}), 16),
                      {.walker = walker, .movable = true, .carries_riders = rng.is_one_in(8)});
        if (rng.is_one_in(4)) {
            world.add(Box{-60, -60, 120, 120}, {.kind = Kind::trigger});
        }
        const Snapshot snapshot = world.snapshot();
        TwinWorlds twins(world);
        Vec2 velocity{0, 800};
        for (int move_index = 0; move_index < 300; ++move_index) {
            ASSERT_TRUE(twins.compare_move(body, map_vector(velocity),
                                           move_index % 100 < 70 ? MoveOptions{}
                                                                 : generate_move_options(rng)))
                << "seed " << seed << ", move " << move_index;
            const std::optional<Contact>& floor = twins.expected.floor;
            slope_count += floor && floor->normal != up ? 1 : 0;
            if (move_index % 15 == 0) {
                velocity = {rng.pick_value({0.0, subpixel, 2.0, rng.generate_pixels(-4, 4) / 3,
                                            rng.generate_pixels(-9, 9)}),
                            rng.pick_value({0.0, subpixel, 0.25, 0.25, 4.0, 60.0})};
            }
            if (rng.is_one_in(100)) {
                twins.apply_edit(
                    rng, [&](World& twin) { apply_random_edit(twin, rng, body, snapshot); });
            }
        }
    }
    EXPECT_GT(slope_count, 80 * get_seed_count());
}

TEST(EarlyOuts, FilterReceivesOnlyExistingTiles) {
    World world(TileMap::from_rows({"000", "010"}, {16, 16}));
    const BodyId body = world.add(Box{16, 0, 16, 16});
    std::vector<Cell> cells;
    const auto record_cell = [&cells](const Target& target) {
        cells.push_back(target.cell);
        return true;
    };
    EXPECT_TRUE(world.move(body, {0, 1}, {.filter = record_cell}).grounded);
    EXPECT_EQ(cells, (std::vector<Cell>{{1, 1}}));
}

TEST(EarlyOuts, MatchGeneralPath) {
    int tile_floor_count = 0;
    int body_floor_count = 0;
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        RandomGenerator rng(seed);
        const Vec2 up = up_directions.at(std::max(rng.generate_int(-2, 3), 0));
        World world = make_floor_world(rng, up);
        std::vector<std::pair<BodyId, double>> movers;
        for (int count = rng.generate_int(1, 4); count > 0; --count) {
            const BodyOptions options = generate_mover_options(rng, up);
            movers.emplace_back(
                world.add(rng.generate_box_or_circle(rng.generate_point(-60, 60), 20), options), 0);
        }
        const Snapshot snapshot = world.snapshot();
        TwinWorlds twins(world);
        for (std::size_t move_index = 0; move_index < 400; ++move_index) {
            auto& [body, speed] = movers[move_index % movers.size()];
            speed = rng.is_one_in(20) ? rng.pick_value({0.0, 2.0, rng.generate_pixels(-4, 4) / 3})
                                      : speed;
            const double fall = rng.pick_value({0.25, 0.25, 6.0, 40.0, 0.0, -subpixel, -5.0});
            if (rng.is_one_in(100)) {
                twins.apply_edit(rng, [&](World& twin) {
                    twin.set_options(body, generate_mover_options(rng, up));
                });
            }
            if (rng.is_one_in(30)) {
                twins.apply_edit(
                    rng, [&](World& twin) { apply_random_edit(twin, rng, body, snapshot); });
            }
            const MoveOptions options = generate_move_options(rng);
            ASSERT_TRUE(twins.compare_move(body, Vec2{up.y, up.x} * speed - up * fall, options))
                << "seed " << seed << ", move " << move_index;
            const MoveResult& expected = twins.expected;
            if (expected.floor && expected.path.size() == 2) {
                ++(expected.floor->target.body ? body_floor_count : tile_floor_count);
            }
            // To the move of a carrier, a rider is no ceiling.
            if (const BodyOptions body_options = twins.world.options(body);
                body_options.walker && !body_options.pushable && !body_options.carries_riders) {
                const SurfaceContacts surfaces = twins.world.touching(body);
                ASSERT_TRUE(options.filter || options.drop_through ||
                            (surfaces.floor == expected.floor &&
                             surfaces.ceiling.has_value() == expected.on_ceiling &&
                             surfaces.left.has_value() == expected.on_left_wall &&
                             surfaces.right.has_value() == expected.on_right_wall))
                    << "seed " << seed << ", move " << move_index;
            }
        }
    }
    EXPECT_GT(tile_floor_count, 30 * get_seed_count());
    EXPECT_GT(body_floor_count, 5 * get_seed_count());
}

} // namespace
} // namespace choque::testing
