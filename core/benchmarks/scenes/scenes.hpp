#pragma once

#include "harness/benchmark_case.hpp"
#include "scenes/layouts.hpp"

#include <optional>

// The five tasks that the implementations run.
namespace choque::bench {

/// A count and an order-independent checksum of values.
class ResultChecksum {
public:
    void add_value(std::uint32_t value) {
        ++count_;
        sum_ += value;
    }
    void add_pair(std::uint32_t a, std::uint32_t b) {
        add_value((a * 2654435761U) ^ (b * 2654435761U));
    }
    [[nodiscard]] OutputValues get_output() const { return {1.0 * count_, 1.0 * sum_}; }

private:
    std::uint32_t count_ = 0;
    std::uint32_t sum_ = 0;
};

/// Each step is a frame: apply the new positions and list every overlapping pair.
struct PairsScene final : Scene {
    /// One in `change_ratio` boxes changes. It moves up to 2 px per axis or, if `should_replace`,
    /// is removed and added again.
    PairsScene(Layout initial_layout, std::size_t frames_per_round, std::uint32_t change_ratio,
               bool should_replace, RandomGenerator random);
    void prepare_round() override;

    Layout layout;
    bool replaces_boxes;
    std::vector<std::uint32_t> mover_indices;
    struct Frame {
        std::vector<Vec2> positions;  ///< One per mover.
        std::vector<Vec2> velocities; ///< One per mover, for peers that use fat AABBs.
    };
    std::vector<Frame> frames;

private:
    void advance_frame();

    Frame current_frame_;
    RandomGenerator random_;
};

/// Each operation lists the boxes that overlap a 64 x 64 region.
struct RegionScene final : Scene {
    /// If `has_moves`, a box first moves up to 6 px per axis, and the region is centered on it.
    RegionScene(Layout initial_layout, bool has_moves, RandomGenerator random);
    void prepare_round() override;

    Layout layout;
    std::vector<Box> regions;
    struct Move {
        std::uint32_t box_index;
        Vec2 position;
    };
    std::vector<Move> moves; ///< One per region, or empty.

private:
    std::vector<Box> current_boxes_;
    RandomGenerator random_;
};

/// Each operation computes the distance that a ray or a circle travels before its first hit.
struct CastScene final : Scene {
    std::optional<TileGrid> tile_grid; ///< If set, Choque uses these tiles instead of `boxes`.
    std::vector<Box> boxes;
    double radius = 0;       ///< Pixels; 0 for a ray.
    bool uses_moves = false; ///< Choque moves a body that stops at its first contact.
    struct Cast {
        Vec2 origin;
        Vec2 displacement;
    };
    std::vector<Cast> casts;
};

/// Each step is a frame in which 10,000 bodies slide through the cave, up to 6 px per axis.
struct MoveScene final : Scene {
    enum class BodyType { boxes, circles, colliding_boxes };
    static constexpr Vec2 box_size{12, 14};
    static constexpr double radius = 6;

    MoveScene(BodyType kind, RandomGenerator random);
    void prepare_round() override;

    BodyType body_type;
    TileGrid tile_grid;
    std::vector<Box> walls;
    std::vector<Vec2> start_positions; ///< Top-left corners of boxes, or centers of circles.
    std::vector<std::vector<Vec2>> frame_displacements;

private:
    RandomGenerator random_;
};

} // namespace choque::bench
