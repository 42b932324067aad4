#include "early_out/early_out.hpp"

#include "early_out/known_bodies.hpp"
#include "group/body_group.hpp"
#include "movement/triggers.hpp"

namespace choque::detail {
namespace {

/// What the bodies near a move can do to it.
enum class Disturbance : std::uint8_t { none, events, collision };

template <class Move>
[[gnu::noinline, gnu::flatten]] Disturbance
find_disturbance(const WorldData& data, const QuantizedMove& request, const Clearance& clearance,
                 const Move move) {
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = request.body_index;
    const bool carries_riders = is_carrier(bodies, index);
    if (carries_riders && bodies.layerless_body_count != 0) {
        return Disturbance::collision;
    }
    const Rect area = carries_riders ? move.get_probed_area().compute_union(compute_rider_area(
                                           bodies.bounds[index], request.get_displacement()))
                                     : move.get_probed_area();
    Disturbance disturbance = Disturbance::none;
    data.find_visible_body(
        index, VisibleLayers::from_body(bodies, index), area, [&](std::uint32_t other_index) {
            const bool is_known = is_known_body(clearance, other_index);
            if ((carries_riders && may_affect_body(bodies, index, other_index)) ||
                (!is_known && is_obstacle(bodies, index, other_index) &&
                 !move.is_hidden(bodies.get_shape(other_index)))) {
                disturbance = Disturbance::collision;
            } else if (!is_known && is_trigger_pair(bodies, index, other_index)) {
                disturbance = Disturbance::events;
            }
            return disturbance == Disturbance::collision;
        });
    return disturbance;
}

/// Returns true if `filter` rejects a tile of the row of `floor` within `area`.
[[gnu::noinline]] bool is_floor_tile_rejected(const WorldData& data, Target floor, UpFrame frame,
                                              Rect area, const TargetFilter& filter) {
    const auto [first, last] = get_tile_store(data.maps[floor.map]).get_cell_range(area);
    const bool is_along_row = frame.get_lateral().x != 0;
    std::int32_t& position = is_along_row ? floor.cell.column : floor.cell.row;
    for (position = is_along_row ? first.column : first.row;
         position <= (is_along_row ? last.column : last.row); ++position) {
        if (!filter(floor)) {
            return true;
        }
    }
    return false;
}

/// Shapes are convex, so an overlap at both ends of a segment lasts throughout.
[[gnu::noinline]] bool may_leave_partner(const BodyTable& bodies, std::uint32_t index,
                                         const Clearance& clearance, std::span<const Vec2> path) {
    const FixedShapeView body = bodies.get_shape(index);
    return std::ranges::any_of(path, [&](Vec2 point) {
        const FixedShapeView moved_body =
            body.translate_by(to_subpixels(point) - body.get_position());
        return std::ranges::any_of(get_partners(clearance), [&](std::uint32_t other_index) {
            return !shapes_overlap(moved_body, bodies.get_shape(other_index));
        });
    });
}

[[gnu::noinline]] void append_events(const WorldData& data, std::uint32_t index,
                                     const MoveOptions& options, MoveResult& result) {
    sweep_triggers(SweepContext(data, index, options), result.path, result);
}

template <class Move>
[[gnu::noinline, gnu::flatten]] EarlyOutStatus
try_move(const WorldData& data, const QuantizedMove& request, const Clearance& clearance,
         const MoveOptions& options, MoveResult& result) {
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = request.body_index;
    const UpFrame frame(bodies.get_extra(index).up_direction);
    const Move move(data, request, clearance, frame);
    if (!move.is_covered()) {
        return EarlyOutStatus::stale;
    }
    const Disturbance disturbance = bodies.can_meet_other_body(index) || is_carrier(bodies, index)
                                        ? find_disturbance(data, request, clearance, move)
                                        : Disturbance::none;
    const bool is_floor_excluded =
        clearance.floor_type != FloorType::none &&
        ((options.drop_through && clearance.is_floor_one_way) ||
         (options.filter &&
          (clearance.floor_type == FloorType::tiles
               ? is_floor_tile_rejected(data, clearance.floor, frame,
                                        move.get_probed_area().expand_by(-probe_distance),
                                        options.filter)
               : !options.filter(clearance.floor))));
    if (disturbance == Disturbance::collision || is_floor_excluded || !move.write_result(result)) {
        return EarlyOutStatus::blocked;
    }
    if (disturbance == Disturbance::events || clearance.needs_trigger_sweep ||
        (options.filter && !bodies.get_extra(index).trigger_overlaps.empty()) ||
        (!get_partners(clearance).empty() &&
         may_leave_partner(bodies, index, clearance, result.path))) {
        append_events(data, index, options, result);
    }
    return EarlyOutStatus::complete;
}

} // namespace

EarlyOutStatus try_early_out(const WorldData& data, const QuantizedMove& request,
                             const Clearance& clearance, const MoveOptions& options,
                             MoveResult& result) {
    // First, because the edge of a stale floor may have been freed.
    if (has_stale_known_body(data.bodies, clearance)) {
        return EarlyOutStatus::stale;
    }
    return visit_move_type(clearance, [&]<class Move>(std::type_identity<Move> /*type*/) {
        return try_move<Move>(data, request, clearance, options, result);
    });
}

} // namespace choque::detail
