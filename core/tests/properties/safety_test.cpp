#include "support/printers.hpp"
#include "support/random_world_fixture.hpp"
#include "support/reference.hpp"
#include "support/run_length.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

namespace choque::testing {
namespace {

struct ReferenceCollider {
    ReferenceShape reference_shape;
    Target target;
    bool is_trigger;
};

bool bounds_intersect(const Box& a, const Box& b) {
    return a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;
}

/// Returns the solids and triggers near `area` by brute force, as `moving_body` sees them,
/// excluding one-way colliders.
std::vector<ReferenceCollider> find_colliders(const World& world, BodyId moving_body,
                                              const Box& area) {
    std::vector<ReferenceCollider> colliders;
    const TileMap& tiles = world.tiles();
    const Cell first_cell = tiles.cell_at({area.x, area.y});
    const Cell last_cell = tiles.cell_at({area.x + area.w, area.y + area.h});
    for (Cell cell = first_cell; cell.row <= last_cell.row; ++cell.row) {
        for (cell.column = first_cell.column; cell.column <= last_cell.column; ++cell.column) {
            const TileKind& kind = tiles.kinds()[tiles.at(cell)];
            for (const Shape& shape : tiles.shapes_at(cell)) {
                if (kind.one_way == OneWay::none) {
                    colliders.push_back(
                        {ReferenceShape(shape), {.tile = tiles.at(cell)}, kind.trigger});
                }
            }
        }
    }
    const BodyOptions own_options = world.options(moving_body);
    for (const BodyId body : world.bodies()) {
        if (body == moving_body || !bounds_intersect(area, world.bounds(body))) {
            continue;
        }
        const BodyOptions options = world.options(body);
        const bool is_sensed = (own_options.overlap_mask & options.layers) != 0 ||
                               (options.overlap_mask & own_options.layers) != 0;
        if (options.one_way == OneWay::none &&
            (is_sensed || (own_options.mask & options.layers) != 0)) {
            colliders.push_back({ReferenceShape(world.shape(body)),
                                 {.body = body},
                                 is_sensed || options.kind == Kind::trigger});
        }
    }
    return colliders;
}

bool hits_solid(const World& world, BodyId moving_body, const Shape& shape, Vec2 displacement,
                int inset, std::span<const CarriedBody> ignored_bodies = {}) {
    Box area = get_shape_bounds(shape);
    area = {area.x + std::min(displacement.x, 0.0), area.y + std::min(displacement.y, 0.0),
            area.w + std::abs(displacement.x), area.h + std::abs(displacement.y)};
    const ReferenceShape swept_shape =
        displacement == Vec2{} ? ReferenceShape(shape, inset)
                               : ReferenceShape(shape, inset).compute_swept_shape(displacement);
    return std::ranges::any_of(
        find_colliders(world, moving_body, area), [&](const ReferenceCollider& collider) {
            return !collider.is_trigger &&
                   !std::ranges::contains(ignored_bodies, collider.target.body,
                                          &CarriedBody::body) &&
                   reference_overlaps(swept_shape, collider.reference_shape);
        });
}

bool is_penetrating(const World& world, BodyId body) {
    return hits_solid(world, body, world.shape(body), {}, 0);
}

void check_solid_move(World& world, BodyId body, Vec2 displacement, bool should_drop_through,
                      MoveResult& result) {
    const bool was_penetrating = is_penetrating(world, body);
    const Shape start_shape = world.shape(body);
    result = world.move(body, displacement, {.drop_through = should_drop_through});
    ASSERT_EQ(result.path.front(), get_shape_position(start_shape));
    ASSERT_EQ(result.path.back(), world.position(body));
    if (result.status == Status::stuck) {
        ASSERT_TRUE(was_penetrating);
        ASSERT_EQ(result.position, get_shape_position(start_shape));
        return;
    }
    if (result.status != Status::gave_up || world.options(body).response != Response::bounce) {
        ASSERT_EQ(result.status, was_penetrating ? Status::pushed_out : Status::ok);
    }
    ASSERT_FALSE(is_penetrating(world, body)) << "ends inside at " << result.position;
    // Path vertices are rounded to subpixels, so a segment may deviate from the exact line by one
    // subpixel.
    for (std::size_t segment_index = was_penetrating ? 2 : 1; segment_index < result.path.size();
         ++segment_index) {
        const Vec2 start_position = result.path[segment_index - 1];
        ASSERT_FALSE(hits_solid(world, body, placed_at(start_shape, start_position),
                                result.path[segment_index] - start_position, 1, result.carried))
            << "passes through a solid from " << start_position << " to "
            << result.path[segment_index];
    }
}

void check_platform_move(World& world, BodyId platform, Vec2 displacement, MoveResult& result) {
    const Vec2 start_position = world.position(platform);
    result = world.move(platform, displacement);
    const bool has_stopped = result.position != start_position + displacement;
    const bool has_crushed = std::ranges::contains(result.events, EventType::crush, &Event::type);
    ASSERT_EQ(result.status, has_crushed ? Status::crushing : Status::ok);
    ASSERT_EQ(has_stopped, has_crushed && !world.options(platform).continues_on_crush);
    ASSERT_FALSE(has_crushed && world.options(platform).one_way != OneWay::none);
}

/// Checks a move, and that it leaves no other body inside a solid or beyond the walls.
void check_move(RandomWorldFixture& fixture, BodyId body, Vec2 displacement) {
    World& world = fixture.world;
    const BodyOptions options = world.options(body);
    const bool should_drop_through = fixture.rng.is_one_in(20);
    if (options.kind == Kind::solid &&
        world.preview(body, displacement, {.drop_through = should_drop_through}).carried.empty()) {
        MoveResult result;
        check_solid_move(world, body, displacement, should_drop_through, result);
        return;
    }
    const World world_before = world;
    MoveResult result;
    if (options.kind == Kind::solid) {
        check_solid_move(world, body, displacement, should_drop_through, result);
    } else {
        check_platform_move(world, body, displacement, result);
    }
    const Box room{fixture.origin.x + 1, fixture.origin.y + 1,
                   fixture.tile_size.x * RandomWorldFixture::column_count - 2,
                   fixture.tile_size.y * RandomWorldFixture::row_count - 2};
    for (const BodyId other : fixture.moving_bodies) {
        const BodyOptions other_options = world.options(other);
        const bool is_carried = std::ranges::contains(result.carried, other, &CarriedBody::body);
        ASSERT_TRUE(other == body || is_carried ||
                    world.position(other) == world_before.position(other));
        const bool is_movable =
            other_options.movable || other_options.pushable || other_options.walker;
        const bool is_crushed =
            options.continues_on_crush &&
            std::ranges::contains(result.events, Event{EventType::crush, body, {.body = other}});
        if (other_options.kind != Kind::solid || is_crushed ||
            !(is_carried || (is_movable && options.kind == Kind::platform)) ||
            is_penetrating(world_before, other)) {
            continue;
        }
        ASSERT_FALSE(is_penetrating(world, other)) << "left body " << other.index << " inside";
        ASSERT_EQ(bounds_intersect(room, world.bounds(other)),
                  bounds_intersect(room, world_before.bounds(other)))
            << "moved body " << other.index << " through a wall";
    }
}

// Set CHOQUE_MOVES=100000000 for the extended run.
TEST(Safety, NoMovePenetratesOrTunnelsThroughSolid) {
    const long long total_move_count = get_run_length("CHOQUE_MOVES", 100'000);
    constexpr int moves_per_scene = 2'000;
    for (long long seed = 0; seed < total_move_count / moves_per_scene; ++seed) {
        const double offset = std::array{0.0, -200.0, -1'990'000.0, 1'990'000.0}[seed % 4];
        RandomWorldFixture fixture(seed, {offset, -offset},
                                   seed / 4 % 4 == 3 ? FeatureSet::basic : FeatureSet::all);
        for (int move_count = 0, iteration = 0; move_count < moves_per_scene; ++iteration) {
            const std::size_t body_index = iteration % fixture.moving_bodies.size();
            const BodyId body = fixture.moving_bodies[body_index];
            const Vec2 start_position = fixture.world.position(body);
            const Vec2 displacement = fixture.generate_displacement(body_index);
            const Kind kind = fixture.world.options(body).kind;
            if (kind != Kind::trigger) {
                check_move(fixture, body, displacement);
            }
            move_count += static_cast<int>(kind == Kind::solid);
            ASSERT_FALSE(HasFailure())
                << "seed " << seed << ", turn " << iteration << ", mover " << body_index << " from "
                << start_position << " by " << displacement;
        }
    }
}

TEST(Safety, EnterAndExitEventsAlternateAndMatchOverlaps) {
    using TriggerOverlap = std::tuple<std::uint32_t, std::uint32_t, Tile>;
    const auto make_trigger_overlap = [](BodyId body, const Target& other) -> TriggerOverlap {
        return other.is_tile() ? TriggerOverlap{body.index, 0, other.tile}
                               : TriggerOverlap{std::min(body.index, other.body.index),
                                                std::max(body.index, other.body.index), 0};
    };
    int event_count = 0;
    for (int seed = 0; seed < 20; ++seed) {
        RandomWorldFixture fixture(seed, {-150, -100}, FeatureSet::all);
        std::set<TriggerOverlap> active_overlaps;
        for (std::size_t iteration = 0; iteration < 1'000; ++iteration) {
            const std::size_t body_index = iteration % fixture.moving_bodies.size();
            const BodyId body = fixture.moving_bodies[body_index];
            for (const Event& event :
                 fixture.world.move(body, fixture.generate_displacement(body_index)).events) {
                const TriggerOverlap trigger_overlap =
                    make_trigger_overlap(event.body, event.other);
                ASSERT_TRUE(event.type == EventType::crush ||
                            (event.type == EventType::enter
                                 ? active_overlaps.insert(trigger_overlap).second
                                 : active_overlaps.erase(trigger_overlap) == 1));
                ++event_count;
            }
            if (fixture.world.options(body).kind != Kind::solid) {
                continue;
            }
            std::set<TriggerOverlap> expected;
            for (const ReferenceCollider& collider :
                 find_colliders(fixture.world, body, fixture.world.bounds(body))) {
                if (collider.is_trigger &&
                    reference_overlaps(ReferenceShape(fixture.world.shape(body)),
                                       collider.reference_shape)) {
                    expected.insert(make_trigger_overlap(body, collider.target));
                }
            }
            std::set<TriggerOverlap> actual;
            std::ranges::copy_if(active_overlaps, std::inserter(actual, actual.end()),
                                 [&](TriggerOverlap trigger_overlap) {
                                     return std::get<0>(trigger_overlap) == body.index ||
                                            std::get<1>(trigger_overlap) == body.index;
                                 });
            ASSERT_EQ(actual, expected) << "seed " << seed << ", turn " << iteration;
            std::vector<Target> triggers;
            fixture.world.query_triggers(body, triggers);
            ASSERT_EQ(triggers.size(), expected.size());
            for (const Target& trigger : triggers) {
                ASSERT_TRUE(expected.contains(make_trigger_overlap(body, trigger)));
            }
        }
    }
    EXPECT_GT(event_count, 1'000);
}

TEST(Safety, RepeatedSlideNeverOscillates) {
    for (int seed = 0; seed < 400; ++seed) {
        RandomWorldFixture fixture(seed, {-100, 0});
        const Shape shape = fixture.world.shape(fixture.moving_bodies.back());
        const BodyOptions options =
            fixture.world.options(fixture.moving_bodies[seed % 2 == 0 ? 2 : 9]);
        fixture.world.remove(fixture.moving_bodies.back());
        const BodyId body = fixture.world.add(shape, {.walker = options.walker});
        const Vec2 displacement = fixture.rng.generate_point(-8, 8);
        // Revisiting a position would indicate jitter or the start of an infinite loop.
        std::vector<Vec2> positions{fixture.world.move(body, {}).position};
        for (int move_index = 0; move_index < 300; ++move_index) {
            const Vec2 position = fixture.world.move(body, displacement).position;
            if (position == positions.back()) {
                break;
            }
            ASSERT_EQ(std::ranges::count(positions, position), 0)
                << "seed " << seed << " at " << position;
            positions.push_back(position);
        }
    }
}

} // namespace
} // namespace choque::testing
