#pragma once

#include "early_out/quantized_move.hpp"

namespace choque::detail {

/// A move within a Clearance that has no floor or a level one: one straight segment.
template <FloorType Floor>
class StraightMove {
public:
    /// Returns a superset of get_probed_area() and of compute_rider_area().
    static Rect estimate_probed_area(const Rect& bounds, Vec2 displacement,
                                     const Clearance& /*clearance*/) {
        return bounds.compute_swept_bounds(estimate_displacement(displacement))
            .expand_by(probe_distance + max_estimate_error);
    }

    StraightMove(const WorldData& data, const QuantizedMove& request, const Clearance& clearance,
                 UpFrame frame)
        : data_(data), clearance_(clearance), frame_(frame),
          start_bounds_(data.bodies.bounds[request.body_index]),
          fall_distance_(frame.to_local(request.get_displacement()).y),
          segment_(has_floor ? frame.get_lateral(frame.to_local(request.get_displacement()).x)
                             : request.get_displacement()) {}

    /// Returns true if the clearance covers the move.
    [[nodiscard]] bool is_covered() const {
        return clearance_.positions.contains_move(start_bounds_, segment_) &&
               (!has_floor || fall_distance_ >= 0);
    }

    /// Returns the area that the move and its probes cover.
    [[nodiscard]] Rect get_probed_area() const {
        return start_bounds_.compute_swept_bounds(segment_).expand_by(probe_distance);
    }
    /// Returns true if the floor keeps the body from touching `shape`.
    static bool is_hidden(const FixedShapeView& /*shape*/) { return false; }

    /// Writes the result, without events, and returns the body's net displacement.
    std::optional<Point> write_result(MoveResult& result) const {
        const Vec2 start =
            to_pixels(start_bounds_.get_top_left() + Point{clearance_.radius, clearance_.radius});
        const Vec2 end = Floor != FloorType::none && frame_.get_lateral().x != 0
                             ? Vec2{start.x + to_pixels(segment_).x, start.y}
                             : start + to_pixels(segment_);
        result.path.push_back(start);
        result.path.push_back(end);
        result.position = end;
        if constexpr (has_floor) {
            write_floor(result);
        }
        return segment_;
    }

private:
    static constexpr bool has_floor = Floor != FloorType::none;

    /// The contact with the floor body, or with the floor tile under the center of the body.
    struct FloorContact {
        std::int64_t doubled_x; ///< Of the contact point, in local coordinates.
        Cell cell;
    };

    void write_floor(MoveResult& result) const {
        const Rect bounds = frame_.to_local(start_bounds_);
        const auto make_contact = [bottom = bounds.bottom, frame = frame_,
                                   &floor = clearance_.floor](FloorContact contact) {
            const Point doubled_point{contact.doubled_x, 2 * std::int64_t{bottom}};
            return Contact{to_vec2(frame.get_down(-1)),
                           to_vec2(frame.to_world(doubled_point)) * (pixels_per_subpixel / 2),
                           {Floor == FloorType::tiles ? BodyId{} : floor.body, contact.cell,
                            floor.map, floor.tile}};
        };
        const bool is_walker = clearance_.is_walker;
        const std::int64_t end_offset = frame_.to_local(segment_).x;
        const FloorContact start_contact = find_floor_contact(bounds.left, bounds.right);
        const FloorContact end_contact =
            is_walker && end_offset != 0
                ? find_floor_contact(bounds.left + end_offset, bounds.right + end_offset)
                : start_contact;
        result.grounded = true;
        if (fall_distance_ > 0) {
            result.contacts.push_back(make_contact(start_contact));
        }
        if (is_walker) {
            result.floor.emplace(make_contact(end_contact));
        }
    }

    /// `left` and `right` are the local sides of the body.
    [[nodiscard]] FloorContact find_floor_contact(std::int64_t left, std::int64_t right) const {
        const Target& floor = clearance_.floor;
        const auto compute_doubled_x = [&](std::int64_t floor_left, std::int64_t floor_right) {
            return clearance_.radius != 0
                       ? left + right
                       : std::max(left, floor_left) + std::min(right, floor_right);
        };
        if constexpr (Floor == FloorType::box_body) {
            const Rect floor_bounds = frame_.to_local(data_.bodies.bounds[floor.body.index]);
            return {compute_doubled_x(floor_bounds.left, floor_bounds.right), {}};
        } else {
            const TileStore& tiles = get_tile_store(data_.maps[floor.map]);
            const bool is_along_row = frame_.get_lateral().x != 0;
            const TileAxis& axis = is_along_row ? tiles.columns : tiles.rows;
            const std::int32_t cell = axis.find_cell((left + right - 1) >> 1);
            const std::int64_t cell_start = axis.get_cell_start(cell);
            return {compute_doubled_x(cell_start, cell_start + axis.get_cell_size()),
                    is_along_row ? Cell{cell, floor.cell.row} : Cell{floor.cell.column, cell}};
        }
    }

    const WorldData& data_;
    const Clearance& clearance_;
    UpFrame frame_;
    Rect start_bounds_;
    std::int64_t fall_distance_; ///< The downward component of the request.
    Point segment_;
};

} // namespace choque::detail
