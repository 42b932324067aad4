#pragma once

#include <choque/world.hpp>

#include <random>
#include <utility>
#include <vector>

namespace choque::fuzzing {

/// Generates random moves near a world's solids. Many start flush with a solid and have
/// integer-pixel displacements, because resolvers tend to fail on ties.
class MoveGenerator {
public:
    /// `world` contains `moving_body` and must outlive this object. `speed` is in pixels per axis.
    MoveGenerator(const World& world, BodyId moving_body, double speed, std::uint64_t seed);

    /// Returns true if the world has at least one solid.
    [[nodiscard]] bool has_solids() const {
        return !chunks_.empty() || !other_body_bounds_.empty();
    }
    /// Returns a start position, which may overlap a solid, and a displacement.
    std::pair<Vec2, Vec2> generate_move();

private:
    std::size_t sample_index(std::size_t count) { return random_() % count; }
    double sample_range(double min_value, double max_value, double granularity);
    double sample_start_coordinate(double solid_min, double solid_size, double body_size,
                                   double max_distance, double granularity);
    void sample_solid_batch();

    const World& world_;
    Box body_bounds_; // Relative to the body's position.
    double speed_;
    std::mt19937_64 random_;
    std::vector<std::pair<std::size_t, Cell>> chunks_; // Map index and first cell.
    std::vector<Box> other_body_bounds_;
    std::vector<Box> solid_batch_; // The solids near which the next moves are generated.
    std::size_t remaining_move_count_ = 0;
};

} // namespace choque::fuzzing
