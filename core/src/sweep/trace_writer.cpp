#include "sweep/trace_writer.hpp"

namespace choque::detail {

Step& append_trace_event(Trace& trace, StepKind kind, const FixedShapeView& body,
                         Point displacement) {
    return trace.steps.emplace_back(Step{.kind = kind,
                                         .position = to_pixels(body.get_position()),
                                         .by = to_pixels(displacement),
                                         .to = to_pixels(body.get_position() + displacement)});
}

Step& append_trace_event(Trace& trace, StepKind kind) {
    const Step previous_event =
        trace.steps.empty() ? Step{.position = trace.from, .by = trace.by} : trace.steps.back();
    return trace.steps.emplace_back(Step{.kind = kind,
                                         .position = previous_event.position,
                                         .by = previous_event.by,
                                         .to = previous_event.position + previous_event.by});
}

Step& set_event_target(Trace& trace, Step& trace_event, const Target& target, const Rect& bounds) {
    trace_event.target = target;
    trace_event.area = to_pixels(bounds);
    for (const NeighborCell& neighbor : trace.neighbours) {
        if (!target.body && target.map == 0 && neighbor.cell == target.cell) {
            trace_event.keypad = neighbor.keypad_number;
        }
    }
    return trace_event;
}

[[gnu::noinline]] void trace_skip(Trace& trace, const Collider& collider, Reason reason) {
    constexpr std::size_t lookback_count = 256;
    const auto recent_events =
        std::span(trace.steps).last(std::min(lookback_count, trace.steps.size()));
    if (trace.steps.size() < limits::max_trace_event_count &&
        std::ranges::none_of(recent_events, [&](const Step& trace_event) {
            return trace_event.reason == reason && trace_event.target == collider.target;
        })) {
        set_event_target(trace, append_trace_event(trace, StepKind::skip), collider.target,
                         collider.shape.bounds)
            .reason = reason;
    }
}

[[gnu::noinline]] void trace_sweep(Trace& trace, const FixedShapeView& body, Point displacement,
                                   const Collider& collider, const Impact* impact) {
    if (trace.steps.size() >= limits::max_trace_event_count) {
        return;
    }
    Step& trace_event =
        set_event_target(trace, append_trace_event(trace, StepKind::sweep, body, displacement),
                         collider.target, collider.shape.bounds);
    if (impact != nullptr) {
        trace_event.hit = true;
        trace_event.time = impact->time.to_double();
        trace_event.normal = impact->normal;
        trace_event.to = trace_event.position + trace_event.by * trace_event.time;
    }
}

[[gnu::noinline]] void trace_swept_cells(Trace& trace, const WorldData& data, const Rect& area) {
    for (const TileMap& map : data.maps) {
        const TileStore& tiles = get_tile_store(map);
        const CellRange cells = tiles.get_cell_range(area);
        trace.swept.push_back(to_pixels(
            tiles.get_cell_rect(cells.first).compute_union(tiles.get_cell_rect(cells.last))));
    }
}

void trace_correction(Trace& trace, Reason reason, const FixedShapeView& body, Point displacement) {
    Step& trace_event = append_trace_event(trace, StepKind::correct, body, displacement);
    trace_event.reason = reason;
    trace.corrections.push_back({reason, trace_event.position, trace_event.to});
}

} // namespace choque::detail
