#include "early_out/clearance_search.hpp"

#include "early_out/known_bodies.hpp"
#include "movement/triggers.hpp"

namespace choque::detail {
namespace {

/// Returns true if `floor` is a body that a move along it leaves unchanged.
bool is_inert_floor_body(const BodyTable& bodies, std::uint32_t index, BodyId floor) {
    return bodies.contains(floor) && floor.index != index &&
           is_obstacle(bodies, index, floor.index) && !bodies.motions[floor.index].is_pushable &&
           !(is_carrier(bodies, index) && is_movable_body(bodies, floor.index));
}

/// For a body that stays on top of the box body `floor`.
bool find_box_clearance(const WorldData& data, const QuantizedMove& request, BodyId floor,
                        Clearance& clearance, std::size_t& trigger_tile_count) {
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = request.body_index;
    const UpFrame frame(bodies.get_extra(index).up_direction);
    const Rect bounds = frame.to_local(bodies.bounds[index]);
    const Rect floor_bounds = frame.to_local(bodies.bounds[floor.index]);
    // A box needs part of its bottom on the floor, and a circle its center.
    const auto max_overhang = static_cast<std::int32_t>(
        (clearance.radius != 0 ? clearance.radius : bounds.get_size().x) - probe_distance);
    const Rect region{floor_bounds.left - max_overhang, bounds.top,
                      floor_bounds.right + max_overhang, floor_bounds.top};
    const std::int64_t lateral_distance = frame.to_local(request.get_displacement()).x;
    if (bounds.bottom != floor_bounds.top ||
        !region.contains_rect(bounds.compute_swept_bounds({lateral_distance, 0})) ||
        !blocks_fall(bodies.attributes[floor.index].one_way, frame) ||
        !find_tile_clearance(data, index, frame.get_lateral(lateral_distance), false, clearance,
                             trigger_tile_count)) {
        return false;
    }
    clearance.positions.clip_to({frame.to_world(region), bodies.bounds[index]});
    clearance.floor_type = FloorType::box_body;
    clearance.floor = {.body = floor};
    clearance.floor_left = bodies.bounds[floor.index].left;
    clearance.floor_top = bodies.bounds[floor.index].top;
    clearance.is_floor_one_way = bodies.attributes[floor.index].one_way != OneWay::none;
    return true;
}

/// For a body on `floor`, which is a body or a tile with polygons.
[[gnu::noinline]] bool find_hinted_clearance(const WorldData& data, const QuantizedMove& request,
                                             const Target& floor, Clearance& clearance,
                                             std::size_t& trigger_tile_count) {
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = request.body_index;
    if (dot(request.get_displacement(), bodies.get_extra(index).up_direction) > 0 ||
        !follows_floor(bodies, index) ||
        (floor.body && !is_inert_floor_body(bodies, index, floor.body))) {
        return false;
    }
    if (floor.body) {
        clearance.has_floor_body = true;
        clearance.known_bodies[clearance.known_body_count++] = floor.body.index;
    }
    return floor.body && bodies.attributes[floor.body.index].type == ShapeType::box
               ? find_box_clearance(data, request, floor.body, clearance, trigger_tile_count)
               : clearance.is_walker && find_slope_clearance(data, request, floor, clearance);
}

/// Adds the partners of the trigger overlaps of body `index` to the known bodies, and returns their
/// count.
[[gnu::noinline]] std::size_t add_partners(const BodyTable& bodies, std::uint32_t index,
                                           Clearance& clearance) {
    const std::size_t first_position = clearance.known_body_count;
    const TargetSet& overlaps = bodies.get_extra(index).trigger_overlaps;
    if (overlaps.size() > 2 * Clearance::max_known_body_count) {
        return 0;
    }
    for (const Target& target : overlaps.get_sorted_list()) {
        if (target.body && clearance.known_body_count < Clearance::max_known_body_count &&
            is_trigger_pair(bodies, index, target.body.index) &&
            !is_obstacle(bodies, index, target.body.index)) {
            clearance.known_bodies[clearance.known_body_count++] = target.body.index;
        }
    }
    return clearance.known_body_count - first_position;
}

} // namespace

[[gnu::flatten]] bool find_clearance(const WorldData& data, const QuantizedMove& request,
                                     Clearance& clearance) {
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = request.body_index;
    const BodyExtraData& extra = bodies.get_extra(index);
    if (bodies.attributes[index].kind != Kind::solid) {
        return false;
    }
    clearance.radius = bodies.get_shape(index).get_radius();
    clearance.floor_type = FloorType::none;
    clearance.is_walker = extra.walker.has_value();
    clearance.needs_trigger_sweep = false;
    clearance.has_floor_body = false;
    clearance.is_floor_one_way = false;
    clearance.known_body_count = 0;
    std::size_t trigger_tile_count = 0;
    const Target& hint = bodies.clearances.get_floor_hint(index);
    if (hint.body || hint.is_tile()
            ? !find_hinted_clearance(data, request, hint, clearance, trigger_tile_count)
            : !find_tile_clearance(data, index, request.get_displacement(), true, clearance,
                                   trigger_tile_count)) {
        return false;
    }
    if (!extra.trigger_overlaps.empty()) [[unlikely]] {
        clearance.needs_trigger_sweep |=
            extra.trigger_overlaps.size() !=
            trigger_tile_count + add_partners(bodies, index, clearance);
    }
    clearance.known_version_sum = sum_known_versions(bodies, clearance);
    return true;
}

} // namespace choque::detail
