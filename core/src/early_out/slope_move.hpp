#pragma once

#include "early_out/floor_line.hpp"
#include "early_out/quantized_move.hpp"
#include "movement/character_corrections.hpp"

namespace choque::detail {

/// A walker's move along the sloped edge of a Clearance. Nothing else can be touched, so each sweep
/// of move_character() is a test against one line. The interface is that of StraightMove.
template <ShapeType Type>
class SlopeMove {
public:
    /// Returns a superset of get_probed_area(), for the default up direction.
    static Rect estimate_probed_area(const Rect& bounds, Vec2 displacement,
                                     const Clearance& clearance) {
        const Vec2 normal = clearance.floor_edge->unit_normal;
        const double gradient = -normal.x / normal.y;
        const auto margin =
            static_cast<std::int32_t>(max_estimate_error * (1 + std::fabs(gradient)));
        return bounds
            .compute_swept_bounds(
                estimate_displacement({displacement.x, displacement.x * gradient}))
            .expand_by(slope_margin + margin);
    }

    SlopeMove(const WorldData& data, const QuantizedMove& request, const Clearance& clearance,
              UpFrame frame)
        : bodies_(data.bodies), clearance_(clearance), index_(request.body_index),
          request_(request.get_displacement()), frame_(frame), bounds_(data.bodies.bounds[index_]),
          line_(bounds_, {clearance.floor_left, clearance.floor_top}, *clearance.floor_edge,
                frame) {}

    [[nodiscard]] bool is_covered() const {
        return clearance_.positions.contains_move(bounds_, frame_.get_lateral(get_request_x())) &&
               frame_.to_local(request_).y >= 0 && line_.is_standing();
    }
    [[nodiscard]] Rect get_probed_area() const {
        return line_.compute_run_area(bounds_, 0, get_request_x());
    }
    [[nodiscard]] bool is_hidden(const FixedShapeView& shape) const {
        return line_.is_hidden(shape, line_.compute_contact_area(0, get_request_x()));
    }

    /// Returns nothing, with `result` unchanged, if rounding would leave the body inside the floor.
    std::optional<Point> write_result(MoveResult& result) const {
        Point stop_offset = request_;
        Point offset = request_;
        bool has_walked_on_slope = false;
        if (!line_.is_outside(request_)) {
            const Impact impact = line_.compute_impact({0, 0}, request_);
            const Vec2 exact_stop = to_vec2(request_) * impact.time.to_double();
            stop_offset = line_.find_stop({0, 0}, request_, impact);
            has_walked_on_slope =
                (get_request_x() - frame_.to_local(stop_offset).x) * get_request_x() > 0;
            offset = has_walked_on_slope
                         ? frame_.to_world(compute_surface_point(frame_.to_local(exact_stop),
                                                                 frame_.to_local(impact.normal),
                                                                 get_request_x()))
                         : stop_offset;
            if (!line_.is_outside(offset)) {
                return std::nullopt;
            }
            result.contacts.push_back(make_floor_contact({0, 0}, exact_stop, impact.normal));
        }
        const bool is_on_floor = line_.is_near(offset);
        const Point end_offset =
            is_on_floor ? offset : offset + compute_snap(offset, has_walked_on_slope);
        if (is_on_floor || line_.is_near(end_offset)) {
            const Point probe = frame_.get_down(probe_distance);
            const Impact impact = line_.compute_impact(end_offset, probe);
            result.grounded = true;
            result.floor.emplace(make_floor_contact(
                end_offset, to_vec2(probe) * impact.time.to_double(), impact.normal));
        }
        write_path(stop_offset, offset, end_offset, result);
        return end_offset;
    }

private:
    [[nodiscard]] std::int64_t get_request_x() const { return frame_.to_local(request_).x; }
    [[nodiscard]] FixedShapeView get_shape() const { return {bounds_, Type}; }

    [[nodiscard]] Contact make_floor_contact(Point offset, Vec2 exact_stop, Vec2 normal) const {
        const Target& floor = clearance_.floor;
        return {normal,
                compute_leading_point(get_shape().translate_by(offset), exact_stop, normal) *
                    pixels_per_subpixel,
                {floor.body, floor.cell, floor.map, floor.tile}};
    }

    [[nodiscard]] Point compute_snap(Point offset, bool has_walked_on_slope) const {
        const std::int64_t max_distance = compute_snap_distance(*bodies_.get_extra(index_).walker,
                                                                get_shape(), has_walked_on_slope);
        const Point displacement = frame_.get_down(max_distance + 1);
        if (max_distance == 0 || line_.is_outside(offset + displacement)) {
            return {0, 0};
        }
        const Point stop_offset =
            line_.find_stop(offset, displacement, line_.compute_impact(offset, displacement));
        return frame_.to_local(stop_offset).y <= max_distance ? stop_offset : Point{0, 0};
    }

    void write_path(Point stop_offset, Point offset, Point end_offset, MoveResult& result) const {
        const Point start = get_shape().get_position();
        const Vec2 end = to_pixels(start + end_offset);
        result.position = end;
        result.path.push_back(to_pixels(start));
        if (!is_zero(stop_offset) && stop_offset != offset) {
            result.path.push_back(to_pixels(start + stop_offset));
        }
        if (offset != end_offset && (!is_zero(offset) || !is_zero(stop_offset))) {
            result.path.push_back(to_pixels(start + offset));
        }
        result.path.push_back(end);
    }

    const BodyTable& bodies_;
    const Clearance& clearance_;
    std::uint32_t index_;
    Point request_;
    UpFrame frame_;
    Rect bounds_;
    FloorLine<Type> line_;
};

} // namespace choque::detail
