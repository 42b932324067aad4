#include "game/level.hpp"

namespace choque::bench {

Level::Level(bool has_hills) : tiles_(std::size_t{column_count} * row_count) {
    for (int row = 0; row < row_count; ++row) {
        for (int column = 0; column < column_count; ++column) {
            TileType& tile = tiles_[row * column_count + column];
            const int height = 7 - row % 8; // In tiles above the floor.
            const int hill_offset = column % hill_period - hill_column;
            const bool is_under_slope =
                has_hills && height == 1 && (hill_offset == 1 || hill_offset == 2);
            if (height == 0 || column % 64 == 0 || column == column_count - 1 || is_under_slope) {
                tile = TileType::solid;
            } else if (has_hills && hill_offset == height - 1 && height <= 2) {
                tile = TileType::ascending;
            } else if (has_hills && hill_offset == 4 - height && height <= 2) {
                tile = TileType::descending;
            }
        }
    }
}

GameSetup::GameSetup(bool has_hills, EntityCounts counts, double altitude, std::uint32_t seed)
    : level(has_hills) {
    RandomGenerator random(seed);
    // Returns a point on the flat part of a floor, between two hills and away from the walls.
    const auto get_floor_point = [](std::size_t index) {
        const auto column = static_cast<double>(index / Level::floor_count % 16 * 16 + 6);
        return Vec2{column * Level::tile_size + 2,
                    Level::get_floor_y(static_cast<int>(index % Level::floor_count))};
    };
    const auto sample_air_point = [&](double min_altitude, double max_altitude) {
        return get_floor_point(random.sample_index(256)) +
               Vec2{random.sample_range(0, 64), -random.sample_range(min_altitude, max_altitude)};
    };
    for (std::size_t index = 0; index < counts.actors; ++index) {
        const double speed = (1 + random.sample_unit()) * (random.sample_index(2) == 0 ? 1 : -1);
        actors.push_back({get_floor_point(index) - Vec2{0, actor_size.y + altitude}, {speed, 0}});
    }
    for (std::size_t index = 0; index < counts.bullets; ++index) {
        bullets.push_back(
            {sample_air_point(56, 96), random.sample_direction(4 + 4 * random.sample_unit())});
    }
    for (std::size_t index = 0; index < counts.coins; ++index) {
        coins.push_back(sample_air_point(12, 48));
    }
    for (std::size_t index = 0; index < counts.platforms; ++index) {
        platforms.push_back(sample_air_point(56, 80));
    }
}

} // namespace choque::bench
