#pragma once

#include "support/random_generator.hpp"

namespace choque::testing {

/// `all` adds bodies that push, carry, crush and sense others, and every up direction.
enum class FeatureSet : std::uint8_t { basic, all };

/// An enclosed world, generated from a seed, with every type of tile, obstacle and moving body.
struct RandomWorldFixture {
    static constexpr int column_count = 20;
    static constexpr int row_count = 16;

    explicit RandomWorldFixture(std::uint64_t seed, Vec2 world_origin = {},
                                FeatureSet features = FeatureSet::basic)
        : rng(seed), origin(world_origin) {
        generate_tiles();
        for (int i = 0; i < 8; ++i) {
            const OneWay one_way = rng.is_one_in(4) ? OneWay(rng.generate_int(1, 4)) : OneWay::none;
            world.add(rng.generate_shape(generate_position(), 30), {.one_way = one_way});
        }
        for (int i = 0; i < 3; ++i) {
            world.add(rng.generate_shape(generate_position(), 30), {.kind = Kind::trigger});
        }
        for (int i = 0; i < 10; ++i) {
            const BodyOptions options = generate_body_options(i);
            moving_bodies.push_back(
                world.add(rng.generate_box_or_circle(generate_position(), 20), options));
        }
        if (features == FeatureSet::all) {
            add_interacting_bodies();
        }
        velocities.resize(moving_bodies.size());
    }

    /// Returns the next displacement of moving body `body_index`. Its velocity changes with
    /// probability 1/6.
    Vec2 generate_displacement(std::size_t body_index) {
        Vec2& velocity = velocities[body_index];
        if (rng.is_one_in(6)) {
            const int max_speed = rng.pick_value({1, 4, 4, 12, 40, 400});
            const Vec2 random_velocity = rng.generate_point(-max_speed, max_speed);
            velocity = rng.pick_value<Vec2>({random_velocity,
                                             random_velocity,
                                             {random_velocity.x, random_velocity.x},
                                             {random_velocity.x, 0},
                                             {0, random_velocity.y}});
        }
        // Platforms and triggers ignore walls, so return them to the center when they move too far.
        const Vec2 center =
            origin + Vec2{tile_size.x * column_count / 2, tile_size.y * row_count / 2};
        const Vec2 offset_to_center = center - world.position(moving_bodies[body_index]);
        return std::abs(offset_to_center.x) + std::abs(offset_to_center.y) >
                       tile_size.x * column_count
                   ? offset_to_center
                   : velocity;
    }

    RandomGenerator rng;
    Vec2 origin;
    Vec2 tile_size;
    World world;
    std::vector<BodyId> moving_bodies;
    std::vector<Vec2> velocities;

private:
    Vec2 generate_position() {
        return origin + Vec2{rng.generate_pixels(20, int(tile_size.x) * (column_count - 2)),
                             rng.generate_pixels(20, int(tile_size.y) * (row_count - 2))};
    }

    BodyOptions generate_body_options(int body_index) {
        if (body_index == 0) {
            return {.kind = Kind::platform, .one_way = rng.pick_value({OneWay::none, OneWay::up})};
        }
        if (body_index == 1) {
            return {.kind = Kind::trigger};
        }
        if (body_index < 6) {
            return {.walker = Walker{rng.pick_value({30.0, 50.0, 70.0}), rng.generate_pixels(0, 4),
                                     rng.generate_pixels(0, 4), rng.generate_pixels(0, 4),
                                     rng.is_one_in(4)}};
        }
        return {.response = rng.pick_value(
                    {Response::slide, Response::slide, Response::bounce, Response::touch})};
    }

    void add_interacting_bodies() {
        for (int i = 0; i < 2; ++i) {
            const BodyOptions options{.kind = Kind::platform,
                                      .one_way = rng.is_one_in(4) ? OneWay(rng.generate_int(1, 4))
                                                                  : OneWay::none,
                                      .continues_on_crush = rng.is_one_in(4)};
            moving_bodies.push_back(
                world.add(rng.generate_shape(generate_position(), 60), options));
        }
        for (int i = 0; i < 10; ++i) {
            BodyOptions options{.pushable = !rng.is_one_in(3), .carries_riders = rng.is_one_in(2)};
            if (rng.is_one_in(2)) {
                options.walker = generate_body_options(2).walker;
                options.walker->up_direction = up_directions[rng.generate_int(0, 3)];
                options.walker->stops_at_ceilings = rng.is_one_in(2);
            }
            // These do not block each other, and each pair with an overlap_mask gives events.
            if (i < 4) {
                constexpr Layers sensed_layer = 2;
                options.layers = sensed_layer;
                options.mask = i < 2 ? all_layers : ~sensed_layer;
                options.overlap_mask = i < 2 ? sensed_layer : 0;
            }
            moving_bodies.push_back(
                world.add(rng.generate_box_or_circle(generate_position(), 24), options));
        }
    }

    void generate_tiles() {
        tile_size = rng.pick_value<Vec2>({{16, 15}, {16, 16}, {8, 8}, {32, 20}});
        const auto [w, h] = tile_size;
        TileMap tiles(tile_size, origin);
        for (const TileKind& kind : {
                 TileKind{.polygons = {{{{0, h}, {w, 0}, {w, h}}}}},
                 TileKind{.polygons = {{{{0, h}, {w, h / 2}, {w, h}}}}},
                 TileKind{.polygons = {{{{0, h / 2}, {w, h / 2}, {w, h}, {0, h}}}}},
                 TileKind{.one_way = OneWay::up},
             }) {
            for (int flip = 0; flip < 8; ++flip) {
                tiles.add_kind(
                    flipped(kind, tile_size, {(flip & 1) != 0, (flip & 2) != 0, flip > 3}));
            }
        }
        const Tile trigger_tile = tiles.add_kind({.name = "water", .trigger = true});
        const int inverse_density = rng.pick_value({4, 8, 20});
        const int last_kind = rng.pick_value<int>({solid_tile, trigger_tile, trigger_tile});
        for (int row = 0; row < row_count; ++row) {
            for (int column = 0; column < column_count; ++column) {
                if (row % (row_count - 1) == 0 || column % (column_count - 1) == 0) {
                    tiles.set({column, row}, solid_tile);
                } else if (rng.is_one_in(inverse_density)) {
                    tiles.set({column, row}, Tile(rng.generate_int(1, last_kind)));
                } else if (rng.is_one_in(12)) {
                    tiles.set({column, row}, trigger_tile);
                }
            }
        }
        world.set_tiles(tiles);
    }
};

} // namespace choque::testing
