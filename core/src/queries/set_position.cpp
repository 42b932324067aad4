#include "world_data/world_data.hpp"

#include <choque/world.hpp>

#include <format>

namespace choque::detail {
namespace {

/// `position` must be within the coordinate limits.
Rect compute_bounds_at(const FixedShapeView& fixed_shape, Vec2 position) {
    return fixed_shape.bounds.translate_by(to_subpixels(position) - fixed_shape.get_position());
}

Rect validate_new_bounds(const BodyTable& bodies, BodyId body, Vec2 position) {
    const FixedShapeView fixed_shape =
        bodies.get_shape(bodies.get_checked_index(body, "set_position"));
    to_checked_point(position, "set_position: position");
    return validate_rect(compute_bounds_at(fixed_shape, position), "set_position");
}

/// Returns whether all handles are live and all positions are far enough inside the limits for any
/// body to fit.
bool can_skip_validation(const BodyTable& table, std::span<const BodyId> bodies,
                         std::span<const Vec2> positions, bool& has_circle) {
    const double safe_coordinate_limit =
        limits::max_coordinate - 1 - table.max_side_length * pixels_per_subpixel;
    const std::span simple_generations = table.simple_generations;
    unsigned shape_type_bits = 0;
    for (std::size_t entry_index = 0; entry_index < bodies.size(); ++entry_index) {
        const BodyId body = bodies[entry_index];
        if (!is_within_range(positions[entry_index], safe_coordinate_limit)) [[unlikely]] {
            return false;
        }
        if (body.index >= simple_generations.size() ||
            simple_generations[body.index] != body.generation || !body) {
            if (!table.contains(body)) [[unlikely]] {
                return false;
            }
            shape_type_bits |= static_cast<unsigned>(table.attributes[body.index].type);
        }
    }
    has_circle = shape_type_bits != static_cast<unsigned>(ShapeType::box);
    return true;
}

/// Rounds the positions in blocks, so that compilers vectorize the loop.
template <bool HasCircle>
void write_positions(BodyTable& table, std::span<const BodyId> bodies,
                     std::span<const Vec2> positions) {
    constexpr std::size_t block_size = 128;
    std::array<std::array<std::int32_t, 2>, block_size> subpixel_positions;
    Rect* const bounds = table.bounds.data();
    for (std::size_t block_start = 0; block_start < bodies.size(); block_start += block_size) {
        const std::size_t count = std::min(block_size, bodies.size() - block_start);
        for (std::size_t entry_index = 0; entry_index < count; ++entry_index) {
            const Vec2 scaled_position =
                positions[block_start + entry_index] * limits::subpixels_per_pixel;
            subpixel_positions[entry_index] = {round_to_nearest<std::int32_t>(scaled_position.x),
                                               round_to_nearest<std::int32_t>(scaled_position.y)};
        }
        for (std::size_t entry_index = 0; entry_index < count; ++entry_index) {
            const std::uint32_t index = bodies[block_start + entry_index].index;
            const FixedShapeView fixed_shape{bounds[index], HasCircle ? table.attributes[index].type
                                                                      : ShapeType::box};
            const std::int32_t left = subpixel_positions[entry_index][0] - fixed_shape.get_radius();
            const std::int32_t top = subpixel_positions[entry_index][1] - fixed_shape.get_radius();
            bounds[index] = {left, top, left + (fixed_shape.bounds.right - fixed_shape.bounds.left),
                             top + (fixed_shape.bounds.bottom - fixed_shape.bounds.top)};
        }
    }
}

} // namespace
} // namespace choque::detail

namespace choque {

void World::set_position(BodyId body, Vec2 position) {
    const detail::Rect bounds = detail::validate_new_bounds(data_->bodies, body, position);
    data_->bodies.bounds[body.index] = bounds;
    data_->mark_moved(body.index);
    if (observer_ != nullptr) {
        observer_->on_position_changed(body, position);
    }
}

void World::set_positions(std::span<const BodyId> bodies, std::span<const Vec2> positions) {
    if (bodies.size() != positions.size()) {
        throw Error(std::format("set_positions: bodies.size() is {} but positions.size() is {}",
                                bodies.size(), positions.size()));
    }
    detail::BodyTable& table = data_->bodies;
    bool has_circle = false;
    if (observer_ == nullptr && detail::can_skip_validation(table, bodies, positions, has_circle)) {
        (has_circle ? detail::write_positions<true> : detail::write_positions<false>)(table, bodies,
                                                                                      positions);
        data_->mark_moved(bodies);
        return;
    }
    for (std::size_t entry_index = 0; entry_index < bodies.size(); ++entry_index) {
        try {
            detail::validate_new_bounds(table, bodies[entry_index], positions[entry_index]);
        } catch (const Error& error) {
            throw Error(std::format("set_positions: entry {}: {}", entry_index, error.what()),
                        error.get_code());
        }
    }
    for (std::size_t entry_index = 0; entry_index < bodies.size(); ++entry_index) {
        set_position(bodies[entry_index], positions[entry_index]);
    }
}

} // namespace choque
