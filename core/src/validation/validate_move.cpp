#include <choque/format.hpp>
#include <choque/validation.hpp>

#include "math/argument_checks.hpp"
#include "narrow_phase/fixed_shape.hpp"
#include "validation/obstacle_cache.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

namespace choque {
namespace {

// Pixels. For a move region up to this size, one query fetches all obstacles.
constexpr double max_prefetch_size = 256;

void check_validation_arguments(const ObservedMove& move, double tolerance) {
    if (std::holds_alternative<Polygon>(move.shape)) {
        detail::throw_argument_error("validate_move: move.shape", detail::format_shape(move.shape),
                                     "a box or a circle");
    }
    detail::to_checked_shape(move.shape, "validate_move: move.shape");
    detail::to_checked_shape(placed_at(move.shape, move.to), "validate_move: the shape at move.to");
    const Vec2 displacement = move.displacement.value_or(Vec2{});
    if (!std::isfinite(displacement.x + displacement.y)) {
        detail::throw_argument_error("validate_move: move.displacement",
                                     detail::format_vector(displacement), "finite components");
    }
    if (tolerance < 0 || !detail::is_within_range(tolerance, limits::max_displacement)) {
        detail::throw_argument_error("validate_move: tolerance", format_decimal(tolerance) + " px",
                                     "a value in [0, " + std::to_string(limits::max_displacement) +
                                         "]");
    }
}

} // namespace

std::optional<Fault> validate_move(const World& world, const ObservedMove& move, double tolerance) {
    check_validation_arguments(move, tolerance);
    validation::ObstacleCache obstacle_cache(world, move, tolerance);
    const auto move_region =
        validation::Region::from_points(obstacle_cache.start, move.to)
            .expand_to_point(obstacle_cache.start + move.displacement.value_or(Vec2{}))
            .expand_by(obstacle_cache.tolerance);
    if (validation::compute_length(move_region.max_corner - move_region.min_corner) <
        max_prefetch_size) {
        obstacle_cache.query_obstacles(move_region);
    }
    if (obstacle_cache.find_penetration_fault(obstacle_cache.start)) {
        return std::nullopt;
    }
    if (const auto fault = obstacle_cache.find_penetration_fault(move.to)) {
        return fault;
    }
    if (!has_valid_path(obstacle_cache)) {
        return obstacle_cache.find_tunneling_fault(obstacle_cache.start, move.to);
    }
    return find_overshoot_fault(obstacle_cache).or_else([&] {
        return find_stop_fault(obstacle_cache);
    });
}

std::optional<Fault> validate_move(const World& world, BodyId body, Vec2 start_position,
                                   Vec2 displacement, const MoveResult& result,
                                   const MoveOptions& options) {
    // A body that the move displaced is an obstacle at neither its old nor its new position.
    const auto is_obstacle = [&](const Target& target) {
        return options.filter(target) &&
               !std::ranges::contains(result.carried, target.body, &CarriedBody::body);
    };
    const ObservedMove move{
        .shape = placed_at(world.shape(body), start_position),
        .to = result.position,
        // With any other status, the resolver itself reports that the move is incomplete.
        // A displaced body may have stopped the move.
        .displacement = result.status == Status::ok && result.carried.empty()
                            ? std::optional(displacement)
                            : std::nullopt,
        .body = body,
        .options = world.options(body),
        .drop_through = options.drop_through,
        .filter = is_obstacle,
        .path = {result.path.begin(), result.path.size()},
        .contacts = {result.contacts.begin(), result.contacts.size()},
    };
    return move.options.kind == Kind::solid ? validate_move(world, move) : std::nullopt;
}

std::optional<Fault> validate_position(const World& world, const Shape& shape, Layers mask,
                                       double tolerance, BodyId ignored_body) {
    const ObservedMove move{.shape = shape,
                            .to = get_shape_position(shape),
                            .body = ignored_body,
                            .options = {.mask = mask}};
    check_validation_arguments(move, tolerance);
    return validation::ObstacleCache(world, move, tolerance).find_penetration_fault(move.to);
}

std::string describe(const Fault& fault, std::string_view body_name) {
    const Target& target = fault.target;
    std::string name(target.body ? body_name : "");
    if (target.is_tile()) {
        name = "tile (" + std::to_string(target.cell.column) + ", " +
               std::to_string(target.cell.row) + ")";
    } else if (name.empty() && target.body) {
        name = "body " + std::to_string(target.body.index);
    }
    const std::string depth_text = format_decimal(std::round(fault.depth * 1000) / 1000) + " px";
    switch (fault.kind) {
    case FaultKind::inside:
        return "ended " + depth_text + " inside " + name;
    case FaultKind::through:
        return "passed through " + name + ", " + depth_text + " deep";
    case FaultKind::gap:
        return "stopped " + depth_text + " short of " + name;
    case FaultKind::overshoot:
        return "moved " + depth_text + " farther than its displacement explains";
    case FaultKind::snag:
        break;
    }
    return "lost " + depth_text + " of its move " +
           (name.empty() ? "with nothing in the way" : "to " + name + ", which was not in the way");
}

} // namespace choque
