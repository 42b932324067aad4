#pragma once

#include <choque/io/scene.hpp>

#include <random>

namespace choque::bench {

/// Creates a walled room of 128 x 128 tiles with pillars, and `body_count` boxes and circles with
/// looping random moves.
inline io::Scene make_room_scene(int body_count) {
    constexpr int side_tile_count = 128;
    std::mt19937 random(1);
    const auto sample_range = [&](double min_value, double max_value) {
        return std::uniform_real_distribution(min_value, max_value)(random);
    };
    io::Scene scene;
    TileMap& tiles = scene.tile_maps[0] = TileMap({16, 16});
    for (int row = 0; row < side_tile_count; ++row) {
        for (int column = 0; column < side_tile_count; ++column) {
            const bool is_wall =
                row % (side_tile_count - 1) == 0 || column % (side_tile_count - 1) == 0;
            if (is_wall || (column % 3 != 1 && random() % 4 == 0)) {
                tiles.set({column, row}, solid_tile);
            }
        }
    }
    for (int body_index = 0; body_index < body_count; ++body_index) {
        const double x = 16 + 48 * (body_index % 40);
        const double y = 16 + 48 * (body_index / 40); // NOLINT(bugprone-integer-division): a row
        io::SceneBody body{"body " + std::to_string(body_index),
                           body_index % 2 == 0 ? Shape(Box{x, y, 12, 14})
                                               : Shape(Circle{x + 8, y + 8, 6})};
        body.loop = true;
        for (int move_index = 0; move_index < 200; ++move_index) {
            body.moves.push_back(
                {{sample_range(-6, 6), sample_range(-6, 6)}, std::int64_t(sample_range(5, 40))});
        }
        scene.bodies.push_back(std::move(body));
    }
    return scene;
}

} // namespace choque::bench
