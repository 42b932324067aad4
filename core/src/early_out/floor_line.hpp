#pragma once

#include "sweep/contact_probes.hpp"

namespace choque::detail {

/// Subpixels around a walker's path that its probes and rounding can reach.
inline constexpr std::int32_t slope_margin = 2 * probe_distance;

/// The line of a sloped floor edge, as an obstacle for a box or circle. Offsets are in world
/// coordinates, relative to the body's start position.
template <ShapeType Type>
class FloorLine {
public:
    /// `origin` is the top-left corner of the bounds of the polygon that has `edge`.
    FloorLine(const Rect& bounds, Point origin, const HullEdge& edge, UpFrame frame)
        : bounds_(bounds), origin_(origin), edge_(edge), frame_(frame),
          start_height_(dot((is_circle ? get_shape().get_position()
                                       : get_leading_corner(bounds, edge.normal)) -
                                origin,
                            edge.normal) -
                        edge.line_offset) {}

    [[nodiscard]] bool is_outside(Point offset) const {
        return is_circle ? !is_below_radius(get_height(offset), edge_, get_shape().get_radius())
                         : get_height(offset) >= 0;
    }
    /// Requires that the body is outside at `offset` and not at `offset + displacement`.
    [[nodiscard]] Impact compute_impact(Point offset, Point displacement) const {
        const std::int64_t approach_rate = -dot(displacement, edge_.normal);
        return {is_circle ? compute_face_time(edge_, get_height(offset), get_shape().get_radius(),
                                              approach_rate)
                          : Fraction{get_height(offset), approach_rate},
                edge_.unit_normal, ContactFeature::face};
    }
    /// Returns true if probe_floor() finds the line at `offset`, which must be outside.
    [[nodiscard]] bool is_near(Point offset) const {
        if constexpr (!is_circle) {
            return get_height(offset + frame_.get_down(contact_tolerance)) <= 0;
        }
        const Point displacement = frame_.get_down(probe_distance);
        return !is_outside(offset + frame_.get_down(1)) ||
               (!is_outside(offset + displacement) &&
                is_within_probe(compute_impact(offset, displacement).time, contact_tolerance));
    }
    [[nodiscard]] bool is_standing() const { return is_outside({0, 0}) && is_near({0, 0}); }
    /// Returns what compute_stop_offset() finds for `impact`.
    [[nodiscard]] Point find_stop(Point offset, Point displacement, const Impact& impact) const {
        return impact.time.numerator == 0
                   ? Point{0, 0}
                   : find_rounded_stop(displacement, impact, displacement, frame_,
                                       [&](Point stop) { return is_outside(offset + stop); });
    }

    /// Returns the point of the body that touches the line, within one subpixel.
    [[nodiscard]] Point get_contact_point() const {
        return is_circle ? get_shape().get_position() -
                               truncate_to_point(edge_.unit_normal * get_shape().get_radius())
                         : get_leading_corner(bounds_, edge_.normal);
    }
    /// Returns the bounds of `rect` as it follows the line from the lateral offset `min_x` to
    /// `max_x`, with `slope_margin` added.
    [[nodiscard]] Rect compute_run_area(const Rect& rect, std::int64_t min_x,
                                        std::int64_t max_x) const {
        const Vec2 normal = frame_.to_local(edge_.unit_normal);
        const double gradient = -normal.x / normal.y;
        const auto translate_along_line = [&](std::int64_t x) {
            return rect.translate_by(frame_.to_world(
                Point{x, static_cast<std::int64_t>(static_cast<double>(x) * gradient)}));
        };
        return translate_along_line(min_x)
            .compute_union(translate_along_line(max_x))
            .expand_by(slope_margin);
    }
    /// Returns the area that the contact point covers during such a run.
    [[nodiscard]] Rect compute_contact_area(std::int64_t min_x, std::int64_t max_x) const {
        return compute_run_area(make_rect(get_contact_point(), {0, 0}), min_x, max_x);
    }
    /// Returns true if the body cannot touch `shape` during the run of `contact_area`.
    [[nodiscard]] bool is_hidden(const FixedShapeView& shape, const Rect& contact_area) const {
        return !shape.bounds.overlaps_rect(contact_area) && is_behind_line(shape);
    }
    /// Returns a lateral distance within which compute_run_area() of the body stays clear of
    /// `obstacle`. It is negative if there is none.
    [[nodiscard]] std::int64_t measure_free_run(const Rect& obstacle) const {
        const Rect body = frame_.to_local(bounds_).expand_by(slope_margin);
        const Rect other = frame_.to_local(obstacle);
        const Vec2 normal = frame_.to_local(edge_.unit_normal);
        const std::int64_t gap_x = std::max(other.left - body.right, body.left - other.right);
        const double gap_y = std::max(other.top - body.bottom, body.top - other.bottom);
        return std::max(gap_x,
                        static_cast<std::int64_t>(gap_y * std::fabs(normal.y / normal.x)) - 1);
    }

private:
    static constexpr bool is_circle = Type == ShapeType::circle;

    [[nodiscard]] FixedShapeView get_shape() const { return {bounds_, Type}; }
    [[nodiscard]] std::int64_t get_height(Point offset) const {
        return start_height_ + dot(offset, edge_.normal);
    }
    [[nodiscard]] bool is_behind_line(const FixedShapeView& shape) const {
        const Rect bounds = shape.bounds.translate_by(-origin_);
        if (shape.type != ShapeType::polygon) {
            return dot(get_leading_corner(bounds, -edge_.normal), edge_.normal) <=
                   edge_.line_offset;
        }
        const std::int64_t max_height =
            edge_.line_offset - dot(bounds.get_top_left(), edge_.normal);
        return std::ranges::all_of(
            *shape.hull, [&](Point vertex) { return dot(vertex, edge_.normal) <= max_height; });
    }

    Rect bounds_;
    Point origin_;
    const HullEdge& edge_;
    UpFrame frame_;
    std::int64_t start_height_;
};

} // namespace choque::detail
