#pragma once

#include "scenes/layouts.hpp"

#include <cstdint>
#include <vector>

// The input of the game workloads, shared by Choque and the hand-written baseline.
namespace choque::bench {

enum class TileType : std::uint8_t { empty, solid, ascending, descending };

/// 256 x 128 tiles: 16 floors, with a wall every 64 columns.
class Level {
public:
    static constexpr int column_count = 256;
    static constexpr int row_count = 128;
    static constexpr int floor_count = 16;
    static constexpr int tile_size = 16;  ///< Pixels.
    static constexpr int hill_period = 8; ///< Columns.
    static constexpr int hill_column = 2; ///< Of a hill's left end, within its period.

    /// If `has_hills`, each floor has a hill 4 tiles wide and 2 high every `hill_period` columns.
    explicit Level(bool has_hills);

    /// Returns the y of the surface of floor `floor_index`, in pixels.
    static double get_floor_y(int floor_index) { return (8 * floor_index + 7) * tile_size; }
    /// Cells outside the level are solid.
    [[nodiscard]] TileType get_tile(int column, int row) const {
        return column < 0 || column >= column_count || row < 0 || row >= row_count
                   ? TileType::solid
                   : tiles_[row * column_count + column];
    }

private:
    std::vector<TileType> tiles_;
};

inline constexpr Vec2 actor_size{12, 14};
inline constexpr Vec2 bullet_size{4, 4};
inline constexpr Vec2 coin_size{8, 8};
inline constexpr Vec2 platform_size{32, 4};
inline constexpr double gravity = 0.25; ///< Pixels per frame squared.

/// A top-left corner in pixels, and a velocity in pixels per frame.
struct Spawn {
    Vec2 position;
    Vec2 velocity;
};

/// The number of each kind of entity.
struct EntityCounts {
    std::size_t actors = 0;
    std::size_t bullets = 0;
    std::size_t coins = 0;
    std::size_t platforms = 0;
};

/// The start state of a game. The first actor is the player.
struct GameSetup {
    /// Actors start `altitude` pixels above a floor, spread evenly, at 1 to 2 px per frame.
    GameSetup(bool has_hills, EntityCounts counts, double altitude, std::uint32_t seed);

    Level level;
    std::vector<Spawn> actors;
    std::vector<Spawn> bullets; ///< A bullet respawns with these values.
    std::vector<Vec2> coins;
    std::vector<Vec2> platforms;
};

/// Returns the displacement of every platform in frame `frame_index`.
inline Vec2 get_platform_displacement(std::size_t frame_index) {
    return {frame_index % 64 < 32 ? 0.75 : -0.75, 0};
}

} // namespace choque::bench
