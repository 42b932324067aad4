#include "scenes/scenes.hpp"

namespace choque::bench {
namespace {

/// Advances `position` along one axis, reversing `velocity` at either end of the range.
void advance_with_reflection(double& position, double& velocity, double range_start,
                             double range_length) {
    if (position + velocity < range_start || position + velocity > range_start + range_length) {
        velocity = -velocity;
    }
    position += velocity;
}

} // namespace

PairsScene::PairsScene(Layout initial_layout, std::size_t frames_per_round,
                       std::uint32_t change_ratio, bool should_replace, RandomGenerator random)
    : layout(std::move(initial_layout)), replaces_boxes(should_replace), random_(random) {
    step_count = frames_per_round;
    for (std::uint32_t index = 0; index < layout.boxes.size(); ++index) {
        if (random_.sample_index(change_ratio) == 0) {
            mover_indices.push_back(index);
            current_frame_.positions.push_back({layout.boxes[index].x, layout.boxes[index].y});
            current_frame_.velocities.push_back(replaces_boxes ? Vec2{}
                                                               : random_.sample_displacement(2));
        }
    }
}

void PairsScene::prepare_round() {
    // The warm-up runs only one frame, and positions must be continuous after it.
    frames.resize(frames.empty() ? 1 : step_count);
    for (Frame& frame : frames) {
        advance_frame();
        frame = current_frame_;
    }
}

void PairsScene::advance_frame() {
    const Box& area = layout.area;
    for (std::size_t mover_index = 0; mover_index < mover_indices.size(); ++mover_index) {
        Vec2& position = current_frame_.positions[mover_index];
        if (replaces_boxes) {
            position = random_.sample_point(area);
        }
        advance_with_reflection(position.x, current_frame_.velocities[mover_index].x, area.x,
                                area.w);
        advance_with_reflection(position.y, current_frame_.velocities[mover_index].y, area.y,
                                area.h);
    }
}

RegionScene::RegionScene(Layout initial_layout, bool has_moves, RandomGenerator random)
    : layout(std::move(initial_layout)), current_boxes_(layout.boxes), random_(random) {
    operation_count = 100'000;
    regions.resize(operation_count);
    moves.resize(has_moves ? operation_count : 0);
}

void RegionScene::prepare_round() {
    for (std::size_t index = 0; index < operation_count; ++index) {
        Vec2 center = random_.sample_point(layout.area);
        if (!moves.empty()) {
            const std::uint32_t mover_index = random_.sample_index(current_boxes_.size());
            Box& box = current_boxes_[mover_index];
            center = Vec2{box.x, box.y} + random_.sample_displacement(6);
            box = {center.x, center.y, box.w, box.h};
            moves[index] = {mover_index, center};
        }
        regions[index] = {center.x - 32, center.y - 32, 64, 64};
    }
}

MoveScene::MoveScene(BodyType kind, RandomGenerator random) : body_type(kind), random_(random) {
    step_count = 20;
    operation_count = 10'000;
    // Peers keep a skin width, and those that clamp one axis at a time resolve corners differently.
    match_criteria = {0.1, 0.97, true};
    tile_grid = TileGrid::generate_cave(random_);
    walls = tile_grid.merge_into_boxes();
    start_positions = tile_grid.sample_free_positions(operation_count, box_size, random_);
    if (body_type == BodyType::circles) {
        for (Vec2& start : start_positions) {
            start = start + Vec2{radius, radius};
        }
    }
    frame_displacements.assign(step_count, std::vector<Vec2>(operation_count));
}

void MoveScene::prepare_round() {
    for (std::vector<Vec2>& frame : frame_displacements) {
        for (Vec2& displacement : frame) {
            displacement = random_.sample_displacement(6);
        }
    }
}

} // namespace choque::bench
