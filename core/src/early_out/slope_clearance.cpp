#include "early_out/clearance_search.hpp"
#include "early_out/floor_line.hpp"

namespace choque::detail {
namespace {

/// Finds the sloped edge that a walker stands on, and how far it can follow that edge.
template <ShapeType Type>
class SlopeSearch {
public:
    SlopeSearch(const WorldData& data, const QuantizedMove& request, Clearance& clearance)
        : data_(data), extra_(data.bodies.get_extra(request.body_index)),
          body_{data.bodies.bounds[request.body_index], Type},
          filter_{.mask = data.bodies.attributes[request.body_index].mask},
          frame_(extra_.up_direction), request_x_(frame_.to_local(request.get_displacement()).x),
          clearance_(clearance) {}

    bool try_target(const Target& target) {
        if (target.body) {
            return try_collider({data_.bodies.get_shape(target.body.index), target,
                                 data_.bodies.attributes[target.body.index].one_way});
        }
        if (target.map >= data_.maps.size()) {
            return false;
        }
        const TileStore& tiles = get_tile_store(data_.maps[target.map]);
        if (tiles.get_tile(target.cell) != target.tile) {
            return false;
        }
        const TileKind& kind = tiles.kinds->kinds[target.tile];
        return filter_.get_skip_reason(kind.layers, kind.trigger, kind.one_way) == Reason::none &&
               std::ranges::any_of(tiles.kinds->shapes[target.tile], [&](const FixedShape& shape) {
                   return try_collider({shape.translate_by(tiles.get_cell_origin(target.cell)),
                                        target, kind.one_way});
               });
    }

private:
    bool try_collider(const Collider& floor) {
        if (floor.shape.type != ShapeType::polygon ||
            !floor.shape.bounds.overlaps_rect(body_.bounds) ||
            !blocks_fall(floor.one_way, frame_)) {
            return false;
        }
        const ConvexHull& hull = *floor.shape.hull;
        for (EdgeMask edges = hull.find_sloped_edges(body_.bounds.left - floor.shape.bounds.left,
                                                     body_.bounds.get_size().x - body_.get_radius(),
                                                     body_.get_radius());
             edges != 0; edges &= edges - 1) {
            if (const HullEdge& edge = hull.get_first_edge(edges);
                is_floor_normal(extra_, edge.unit_normal) && try_edge(floor, edge)) {
                clearance_.floor_type = FloorType::slope;
                clearance_.floor = floor.target;
                clearance_.floor_left = floor.shape.bounds.left;
                clearance_.floor_top = floor.shape.bounds.top;
                clearance_.floor_edge = &edge;
                clearance_.is_floor_one_way = floor.one_way != OneWay::none;
                return true;
            }
        }
        return false;
    }

    bool try_edge(const Collider& floor, const HullEdge& edge) {
        const Point origin = floor.shape.bounds.get_top_left();
        const FloorLine<Type> line(body_.bounds, origin, edge, frame_);
        // The lateral offsets at which the contact point is clear of the ends of the edge.
        const std::int64_t start_x =
            frame_.to_local(origin + edge.start - line.get_contact_point()).x;
        const std::int64_t end_x = start_x + frame_.to_local(edge.get_direction()).x;
        const std::int64_t min_x = std::min(start_x, end_x) + slope_margin;
        const std::int64_t max_x = std::max(start_x, end_x) - slope_margin;
        const auto [min_request_x, max_request_x] = std::minmax({request_x_, std::int64_t{0}});
        if (min_request_x < min_x || max_request_x > max_x || !line.is_standing()) {
            return false;
        }
        // A longer run lasts for more moves. It ends before the next tile touches the margins.
        constexpr std::int64_t max_run = 32 * limits::subpixels_per_pixel;
        constexpr std::int64_t end_inset = limits::subpixels_per_pixel / 8;
        return try_run(
                   floor, line,
                   request_x_ > 0 ? 0 : std::min(std::max(min_x + end_inset, -max_run), request_x_),
                   request_x_ < 0 ? 0
                                  : std::max(std::min(max_x - end_inset, max_run), request_x_)) ||
               try_run(floor, line, min_request_x, max_request_x);
    }

    /// Shortens the run between two lateral offsets until the body can touch no other tile. Returns
    /// true if it still covers the request.
    [[gnu::noinline]] bool try_run(const Collider& floor, const FloorLine<Type>& line,
                                   const std::int64_t min_x, const std::int64_t max_x) {
        const Rect area = line.compute_run_area(body_.bounds, min_x, max_x);
        if (!area.is_within_limits()) {
            return false;
        }
        const Rect contact_area = line.compute_contact_area(min_x, max_x);
        std::int64_t max_distance = std::max(-min_x, max_x);
        clearance_.needs_trigger_sweep = false;
        for (std::size_t map_index = 0; map_index < data_.maps.size(); ++map_index) {
            const TileStore& tiles = get_tile_store(data_.maps[map_index]);
            tiles.for_each_tile(tiles.get_cell_range(area), [&](Cell cell, Tile tile) {
                const TileKind& kind = tiles.kinds->kinds[tile];
                const Reason reason =
                    filter_.get_skip_reason(kind.layers, kind.trigger, kind.one_way);
                clearance_.needs_trigger_sweep |= reason == Reason::trigger;
                if (reason != Reason::none) {
                    return;
                }
                const bool is_floor_tile = cell == floor.target.cell &&
                                           map_index == floor.target.map && floor.target.is_tile();
                tiles.for_each_shape(cell, tile, [&](const FixedShapeView& shape) {
                    if (!(is_floor_tile && shape.hull == floor.shape.hull) &&
                        shape.bounds.overlaps_rect(area) && !line.is_hidden(shape, contact_area)) {
                        max_distance = std::min(max_distance, line.measure_free_run(shape.bounds));
                    }
                });
            });
        }
        if (max_distance < std::abs(request_x_)) {
            return false;
        }
        // Each move tests the height against the line, so the range has only the lateral limits.
        const Rect bounds = frame_.to_local(body_.bounds);
        clearance_.positions = {
            frame_.to_world(
                Rect{bounds.left + static_cast<std::int32_t>(std::max(min_x, -max_distance)),
                     -max_subpixel_coordinate,
                     bounds.right + static_cast<std::int32_t>(std::min(max_x, max_distance)),
                     max_subpixel_coordinate}),
            body_.bounds};
        return true;
    }

    const WorldData& data_;
    const BodyExtraData& extra_;
    FixedShapeView body_;
    LayerFilter filter_;
    UpFrame frame_;
    std::int64_t request_x_;
    Clearance& clearance_;
};

} // namespace

[[gnu::noinline, gnu::flatten]] bool find_slope_clearance(const WorldData& data,
                                                          const QuantizedMove& request,
                                                          const Target& floor,
                                                          Clearance& clearance) {
    return clearance.radius == 0
               ? SlopeSearch<ShapeType::box>(data, request, clearance).try_target(floor)
               : SlopeSearch<ShapeType::circle>(data, request, clearance).try_target(floor);
}

} // namespace choque::detail
