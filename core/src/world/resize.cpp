#include "sweep/contact_probes.hpp"

#include <choque/world.hpp>

#include <utility>

// Changes of a body's shape, and the test of whether a shape fits.
namespace choque {
namespace detail {
namespace {

/// Returns the shift on one axis that returns an edge of the rounded interval [`start`, `end`] to
/// the edge of [`old_start`, `old_end`] that the exact interval has within half a subpixel.
std::int64_t compute_edge_alignment(double exact_start, double exact_end, std::int32_t start,
                                    std::int32_t end, std::int32_t old_start,
                                    std::int32_t old_end) {
    constexpr double max_error = 0.5 + 1e-6;
    const double start_error = std::fabs(exact_start * limits::subpixels_per_pixel - old_start);
    const double end_error = std::fabs(exact_end * limits::subpixels_per_pixel - old_end);
    if (std::min(start_error, end_error) > max_error) {
        return 0;
    }
    return start_error <= end_error ? old_start - start : old_end - end;
}

/// A position and a size are rounded separately, so their sum can move an edge that the caller
/// meant to keep, such as the feet on a one-way floor. Returns `bounds` with such edges restored.
Rect align_kept_edges(const Box& exact, const Rect& bounds, const Rect& old_bounds) {
    const Rect aligned_bounds = bounds.translate_by(
        {compute_edge_alignment(exact.x, exact.x + exact.w, bounds.left, bounds.right,
                                old_bounds.left, old_bounds.right),
         compute_edge_alignment(exact.y, exact.y + exact.h, bounds.top, bounds.bottom,
                                old_bounds.top, old_bounds.bottom)});
    return aligned_bounds.is_within_limits() ? aligned_bounds : bounds;
}

/// Returns the value of BodyState::growth_origin after body `index` takes `new_shape`.
std::optional<Point> find_growth_origin(const WorldData& data, std::uint32_t index,
                                        const FixedShapeView& new_shape) {
    const FixedShapeView old_shape = data.bodies.get_shape(index);
    const BodyExtraData& extra = data.bodies.get_extra(index);
    if (data.bodies.attributes[index].kind != Kind::solid || new_shape.type == ShapeType::polygon ||
        !(data.bodies.motions[index].is_movable || extra.walker) ||
        !new_shape.bounds.contains_rect(make_rect(old_shape.get_center(), {1, 1}))) {
        return std::nullopt;
    }
    const MoveOptions options;
    SweepContext context(data, index, options);
    if (find_overlapping_collider(context, new_shape) == nullptr) {
        return std::nullopt;
    }
    return find_overlapping_collider(context, old_shape) == nullptr ? old_shape.get_center()
                                                                    : extra.growth_origin;
}

/// Returns `body` with the given size, and its `anchor` unchanged.
FixedShapeView compute_resized_shape(const FixedShapeView& body, Point size, Anchor anchor,
                                     UpFrame frame) {
    if (anchor == Anchor::top_left) {
        return {make_rect(body.bounds.get_top_left(), size), body.type};
    }
    const Rect old_bounds = frame.to_local(body.bounds);
    const Point local_size = frame.to_local(make_rect({0, 0}, size)).get_size();
    // Division toward zero makes a resize and its reverse cancel exactly.
    const Point shrinkage = old_bounds.get_size() - local_size;
    const std::int64_t y_offset =
        anchor == Anchor::feet ? shrinkage.y : (anchor == Anchor::center ? shrinkage.y / 2 : 0);
    return {frame.to_world(make_rect(old_bounds.get_top_left() + Point{shrinkage.x / 2, y_offset},
                                     local_size)),
            body.type};
}

/// A body that becomes wider on a sloped floor would enter that floor. Returns `resized_body`
/// raised onto it, or unchanged if the floor is level or there is no room above.
FixedShapeView raise_onto_slope(SweepContext& context, const FixedShapeView& body,
                                const FixedShapeView& resized_body) {
    const UpFrame frame = context.get_up_frame();
    const std::int64_t width_increase =
        frame.to_local(resized_body.bounds).get_size().x - frame.to_local(body.bounds).get_size().x;
    const SweepResult floor_result = probe_floor(context, body);
    if (width_increase <= 0 || !floor_result.has_hit) {
        return resized_body;
    }
    const Vec2 normal = frame.to_local(floor_result.get_normal());
    const double gradient = std::fabs(normal.x / normal.y);
    const std::int64_t max_rise =
        round_to_nearest(std::min(gradient * static_cast<double>(width_increase) / 2,
                                  double{limits::max_displacement * limits::subpixels_per_pixel})) +
        contact_tolerance;
    const FixedShapeView raised_body = resized_body.translate_by(frame.get_down(-max_rise));
    if (gradient == 0 || find_overlapping_collider(context, raised_body) != nullptr) {
        return resized_body;
    }
    return raised_body.translate_by(
        TrialSweep(context, raised_body, frame.get_down(max_rise)).stop_offset);
}

} // namespace
} // namespace detail

void World::set_shape(BodyId body, const Shape& shape) {
    const std::uint32_t index = data_->bodies.get_checked_index(body, "set_shape");
    detail::FixedShape fixed_shape = detail::to_checked_shape(shape, "set_shape: shape");
    if (fixed_shape.type != detail::ShapeType::polygon) {
        fixed_shape.bounds = detail::align_kept_edges(get_shape_bounds(shape), fixed_shape.bounds,
                                                      data_->bodies.bounds[index]);
    }
    data_->bodies.set_growth_origin(index, detail::find_growth_origin(*data_, index, fixed_shape));
    data_->bodies.set_shape(index, fixed_shape);
    data_->mark_changed(index);
    if (observer_ != nullptr) {
        observer_->on_shape_changed(body, shape);
    }
}

bool World::try_resize(BodyId body, Vec2 size, Anchor anchor, TargetFilter filter) {
    using namespace detail;
    const std::uint32_t index = data_->bodies.get_checked_index(body, "try_resize");
    const FixedShapeView old_shape = data_->bodies.get_shape(index);
    if (old_shape.type == ShapeType::polygon) {
        throw_polygon_body_error("try_resize", body);
    }
    const bool is_circle = old_shape.type == ShapeType::circle;
    const Vec2 rounded_size = is_circle ? size * 0.5 : size;
    if (!is_valid_size(rounded_size.x) || !is_valid_size(rounded_size.y) ||
        std::max(size.x, size.y) > 2.0 * limits::max_coordinate ||
        (is_circle && size.x != size.y)) {
        throw_argument_error("try_resize: size", format_vector(size),
                             is_circle ? "the same diameter twice, in [1/128, 4000000] px"
                                       : "components in [1/256, 4000000] px");
    }
    if (anchor > Anchor::top_left) {
        throw_argument_error("try_resize: anchor", std::to_string(std::to_underlying(anchor)),
                             "feet, center, head or top_left");
    }
    const MoveOptions options{.filter = filter};
    SweepContext context(*data_, index, options);
    const Point fixed_size = to_subpixels(rounded_size);
    FixedShapeView new_shape =
        compute_resized_shape(old_shape, is_circle ? fixed_size + fixed_size : fixed_size, anchor,
                              context.get_up_frame());
    validate_rect(new_shape.bounds, "try_resize");
    if (data_->bodies.attributes[index].kind == Kind::solid &&
        !old_shape.bounds.contains_rect(new_shape.bounds)) {
        if (anchor == Anchor::feet) {
            new_shape = raise_onto_slope(context, old_shape, new_shape);
        }
        if (find_overlapping_collider(context, new_shape) != nullptr) {
            return false;
        }
    }
    set_shape(body, to_pixel_shape(new_shape));
    return true;
}

bool World::can_fit(const Shape& shape, const QueryOptions& options) const {
    const detail::FixedShape fixed_shape = detail::to_checked_shape(shape, "can_fit: shape");
    detail::SweepContext context(*data_, options);
    return detail::find_overlapping_collider(context, fixed_shape) == nullptr;
}

} // namespace choque
