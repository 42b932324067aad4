#include "scenes/games/common.hpp"

#include <algorithm>
#include <format>

namespace choque::scenes {

BodyId find_first_movable_body(const World& world, const std::vector<BodyId>& bodies) {
    const auto iterator = std::find_if(bodies.begin(), bodies.end(), [&](BodyId body) {
        return !std::holds_alternative<Polygon>(world.shape(body));
    });
    return iterator == bodies.end() ? BodyId{} : *iterator;
}

bool has_tag(const simulation::SceneInstance& scene_instance, BodyId body, std::string_view tag) {
    const io::SceneBody* scene_body =
        scene_instance.get_world().contains(body) ? scene_instance.find_scene_body(body) : nullptr;
    return scene_body != nullptr && scene_body->tag == tag;
}

std::optional<Box> compute_arena_bounds(const World& world, int inset) {
    const std::optional<CellRange> cells = world.tiles().extent();
    if (!cells) {
        return std::nullopt;
    }
    const Box first_cell_box = world.tiles().cell_box(cells->first);
    const double column_count = cells->last.column - cells->first.column + 1 - 2 * inset;
    const double row_count = cells->last.row - cells->first.row + 1 - 2 * inset;
    return Box{first_cell_box.x + inset * first_cell_box.w,
               first_cell_box.y + inset * first_cell_box.h,
               std::max(column_count, 1.0) * first_cell_box.w,
               std::max(row_count, 1.0) * first_cell_box.h};
}

bool is_in_arena(const World& world, Vec2 point) {
    const std::optional<Box> arena = compute_arena_bounds(world);
    return arena && contains(*arena, point);
}

std::string format_score(int score, std::size_t remaining_count) {
    if (remaining_count == 0) {
        return score == 0 ? "" : std::format("Score {}: all coins collected", score);
    }
    return std::format("Score {} of {}", score, score + remaining_count);
}

MoveResult move_ball(simulation::SceneInstance& scene_instance, BodyId ball, Vec2& velocity) {
    MoveResult result = scene_instance.move_body(ball, velocity);
    for (const Contact& contact : result.contacts) {
        velocity = reflect(velocity, contact.normal);
    }
    return result;
}

Vec2 compute_return_direction(const Box& paddle_bounds, Vec2 paddle_normal, Vec2 ball_position) {
    const Vec2 tangent{paddle_normal.y, -paddle_normal.x};
    const double half_length = (paddle_normal.x == 0 ? paddle_bounds.w : paddle_bounds.h) / 2;
    const double center_offset =
        dot(ball_position - get_shape_center(paddle_bounds), tangent) / half_length;
    const Vec2 direction = paddle_normal + tangent * (1.2 * std::clamp(center_offset, -1.0, 1.0));
    return direction * (1 / length(direction));
}

} // namespace choque::scenes
