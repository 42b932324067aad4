#pragma once

#include <choque/io/scene.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace choque::io::testing {

/// Typical floating-point movement algorithms, run in a randomly generated tile map.
class ReferenceEngines {
public:
    explicit ReferenceEngines(std::uint64_t seed) : generator_(seed) {
        TileMap& tiles = level.tile_maps[0] = TileMap({16, 15}, {seed % 2 == 0 ? 0 : -4000.0, -75});
        for (int row = 0; row < 16; ++row) {
            for (int column = 0; column < 20; ++column) {
                const bool is_spawn_area = row < 4 && column < 4;
                if (row % 15 == 0 || column % 19 == 0 ||
                    (!is_spawn_area && generator_() % 6 == 0)) {
                    tiles.set({column, row}, solid_tile);
                    solids_.push_back(tiles.cell_box({column, row}));
                }
            }
        }
        size = std::array<Vec2, 3>{{{16, 15}, {12, 14}, {6.5, 20}}}[seed % 3];
        start_position = tiles.origin() + Vec2{16, 15};
    }

    double generate_uniform(double min, double max) {
        return min + (max - min) * static_cast<double>(generator_() >> 11U) * 0x1p-53;
    }

    /// Returns a velocity that changes with probability 1/8. Half are integers, to produce exact
    /// ties.
    Vec2 generate_displacement() {
        if (generator_() % 8 == 0) {
            const double max_speed = std::array{2, 4, 8, 40}[generator_() % 4];
            velocity_ = {generate_uniform(-max_speed, max_speed),
                         generate_uniform(-max_speed, max_speed)};
            if (generator_() % 2 == 0) {
                velocity_ = {std::round(velocity_.x), std::round(velocity_.y)};
            }
        }
        return velocity_;
    }

    [[nodiscard]] Vec2 move_x_then_y(Vec2 position, Vec2 displacement) const {
        return move_swept(move_swept(position, {displacement.x, 0}), {0, displacement.y});
    }
    [[nodiscard]] Vec2 move_y_then_x(Vec2 position, Vec2 displacement) const {
        return move_swept(move_swept(position, {0, displacement.y}), {displacement.x, 0});
    }
    [[nodiscard]] Vec2 move_in_substeps(Vec2 position, Vec2 displacement) const {
        for (int substep = 0; substep < 4; ++substep) {
            position = move_x_then_y(position, displacement * 0.25);
        }
        return position;
    }
    [[nodiscard]] Vec2 move_swept(Vec2 position, Vec2 displacement) const {
        while (displacement != Vec2{}) {
            Hit earliest_hit;
            for (const Box& solid : solids_) {
                const Hit hit = sweep_box(position, displacement, solid);
                earliest_hit = std::tie(hit.time, hit.is_corner) <
                                       std::tie(earliest_hit.time, earliest_hit.is_corner)
                                   ? hit
                                   : earliest_hit;
            }
            position = position + displacement * earliest_hit.time;
            displacement = displacement * (1 - earliest_hit.time);
            if (earliest_hit.axis != nullptr) {
                position.*earliest_hit.axis = earliest_hit.contact_coordinate;
                displacement.*earliest_hit.axis = 0;
            }
        }
        return position;
    }
    [[nodiscard]] double compute_penetration(Vec2 position) const {
        double max_depth = 0;
        for (const Box& solid : solids_) {
            max_depth =
                std::max(max_depth,
                         std::min({position.x + size.x - solid.x, solid.x + solid.w - position.x,
                                   position.y + size.y - solid.y, solid.y + solid.h - position.y}));
        }
        return max_depth;
    }

    Scene level;
    Vec2 size;
    Vec2 start_position;

private:
    struct Hit {
        double time = 1;
        bool is_corner = false;
        double Vec2::* axis = nullptr;
        double contact_coordinate = 0;
    };

    [[nodiscard]] Hit sweep_box(Vec2 position, Vec2 displacement, const Box& solid) const {
        const Vec2 min_corner = Vec2{solid.x, solid.y} - size;
        const Vec2 max_corner{solid.x + solid.w, solid.y + solid.h};
        Hit hit{-1};
        double exit_time = 1;
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            if (displacement.*axis == 0) {
                exit_time = position.*axis > min_corner.*axis && position.*axis < max_corner.*axis
                                ? exit_time
                                : -1;
                continue;
            }
            const double entry_coordinate =
                displacement.*axis > 0 ? min_corner.*axis : max_corner.*axis;
            const double time = (entry_coordinate - position.*axis) / displacement.*axis;
            exit_time = std::min(exit_time, (min_corner.*axis + max_corner.*axis -
                                             entry_coordinate - position.*axis) /
                                                displacement.*axis);
            hit = time >= hit.time ? Hit{time, time == hit.time, axis, entry_coordinate} : hit;
        }
        return hit.time > -1e-9 && hit.time < exit_time ? hit : Hit{};
    }

    std::mt19937_64 generator_;
    std::vector<Box> solids_;
    Vec2 velocity_;
};

} // namespace choque::io::testing
