#include "world/trace_lifecycle.hpp"

#include "resolvers/neighbors.hpp"
#include "sweep/contact_probes.hpp"
#include "sweep/trace_writer.hpp"

#include <choque/resolver.hpp>

namespace choque::detail {
namespace {

void trace_neighbors(const SweepContext& context, const FixedShapeView& body, Trace& trace) {
    const TileStore& tiles = get_tile_store(context.get_world_data().maps.front());
    trace.cell = get_center_cell(tiles, body.bounds);
    trace.cell_box = to_pixels(tiles.get_cell_rect(trace.cell));
    for (std::size_t index = 0; index < keypad_order.size(); ++index) {
        const Cell cell = get_keypad_cell(trace.cell, keypad_order[index]);
        const Tile tile = tiles.get_tile(cell);
        const bool is_solid = tile != empty_tile && !tiles.kinds->kinds[tile].trigger;
        trace.neighbours[index] = {keypad_order[index], cell, to_pixels(tiles.get_cell_rect(cell)),
                                   is_solid ? NeighborState::solid : NeighborState::empty};
    }
}

AxisProbe probe_axis(const SweepContext& move_context, const FixedShapeView& body,
                     Point displacement) {
    SweepContext context(move_context.get_world_data(), move_context.get_body_index(),
                         move_context.get_options());
    const SweepContext::TraceSuppressor trace_suppressor(context);
    const FixedShapeView probe_shape = body.translate_by(displacement);
    return {to_pixels(probe_shape.get_position()),
            std::ranges::any_of(context.query_colliders(probe_shape.bounds),
                                [&](const Collider& collider) {
                                    Impact impact;
                                    return shapes_overlap(probe_shape, collider.shape) &&
                                           sweep_collider(body, displacement, collider, impact) !=
                                               SweepStatus::miss;
                                })};
}

} // namespace

[[gnu::noinline]] void begin_trace(const SweepContext& context, Point displacement) {
    Trace& trace = *context.get_trace();
    const FixedShapeView body = context.get_world_data().bodies.get_shape(context.get_body_index());
    const Resolver* resolver = context.get_options().resolver;
    trace.resolver = (resolver != nullptr ? *resolver : resolvers::exact()).name();
    trace.body = context.get_world_data().bodies.get_id(context.get_body_index());
    trace.shape = to_pixel_shape(body);
    trace.from = to_pixels(body.get_position());
    trace.by = to_pixels(displacement);
    trace.predicted = trace.from + trace.by;
    trace.center = get_shape_center(trace.shape);
    trace_neighbors(context, body, trace);
    trace.x_only = probe_axis(context, body, {displacement.x, 0});
    trace.y_only = probe_axis(context, body, {0, displacement.y});
    trace.swept.clear();
    trace.steps.clear();
    trace.corrections.clear();
}

[[gnu::noinline]] void end_trace(SweepContext& context, const FixedShapeView& body,
                                 const MoveResult& result) {
    Trace& trace = *context.get_trace();
    if (context.get_world_data().bodies.attributes[context.get_body_index()].kind == Kind::solid) {
        const SweepResult floor_result = probe_floor(context, body);
        Step& trace_event = append_trace_event(trace, StepKind::ground, body, {0, 0});
        if (floor_result.has_hit) {
            set_event_target(trace, trace_event, floor_result.collider.target,
                             floor_result.collider.shape.bounds)
                .hit = true;
            trace_event.normal = floor_result.get_normal();
            trace_event.point = make_floor_contact(context, body, floor_result).point;
            trace_event.reason =
                is_floor(context, body, floor_result) ? Reason::none : Reason::wedged;
        }
    }
    append_trace_event(trace, StepKind::finish, body, {0, 0});
    for (const Contact& contact : result.contacts) {
        for (NeighborCell& neighbor : trace.neighbours) {
            const Target& target = contact.target;
            if (target.is_tile() && target.map == 0 && target.cell == neighbor.cell) {
                neighbor.state = NeighborState::hit;
            }
        }
    }
    trace.result = result;
}

} // namespace choque::detail
