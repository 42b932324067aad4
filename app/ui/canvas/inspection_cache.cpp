#include "ui/canvas/inspection_cache.hpp"

#include "simulation/history.hpp"

namespace choque::ui {

void InspectionCache::refresh_results(const model::Workspace& workspace, bool should_drop_through) {
    const std::tuple cache_key(
        workspace.history.get_revision(), workspace.document.get_revision(),
        workspace.inspection.get_watched_body(), workspace.history.get_current_frame(),
        workspace.inspection.get_trace_event_index().has_value(), should_drop_through);
    if (cache_key == cache_key_) {
        return;
    }
    cache_key_ = cache_key;
    move_trace_.reset();
    debug_output_.clear();
    is_probe_ = false;
    fault_.reset();
    probe_event_index_.reset();
    query_result_ = {};
    error_message_.clear();
    try {
        refresh_move_trace(workspace, should_drop_through);
        if (const auto& query = workspace.document.get_scene().query) {
            query_result_ = model::run_query(workspace.history.get_world(), *query);
        }
    } catch (const Error& error) {
        error_message_ = error.what();
    }
}

void InspectionCache::refresh_move_trace(const model::Workspace& workspace,
                                         bool should_drop_through) {
    const BodyId body = workspace.inspection.get_watched_body();
    if (!workspace.history.get_world().contains(body)) {
        return;
    }
    if (simulation::exceeds_trace_limit(workspace.history.get_world(), body)) {
        error_message_ = "This body covers too many tiles for its moves to be shown.";
        return;
    }
    const auto index = workspace.binding.find_body_index(body);
    const auto probe = index ? workspace.document.get_scene().bodies[*index].probe : std::nullopt;
    if (probe && !workspace.inspection.get_trace_event_index()) {
        Trace trace;
        const MoveOptions options{.resolver =
                                      &workspace.history.get_scene_instance().get_resolver(),
                                  .trace = &trace,
                                  .drop_through = should_drop_through};
        const MoveResult result = workspace.history.get_world().preview(body, *probe, options);
        debug_output_ = simulation::take_debug_output(options.resolver);
        fault_ =
            validate_move(workspace.history.get_world(), body, trace.from, *probe, result, options);
        move_trace_ = std::move(trace);
        is_probe_ = true;
    } else if (const Trace* last_move_trace =
                   workspace.history.get_simulation().get_last_trace(body)) {
        // After a teleport, resize or undo, the last trace no longer matches the body's shape.
        if (workspace.inspection.get_trace_event_index() ||
            placed_at(last_move_trace->shape, last_move_trace->result.position) ==
                workspace.history.get_world().shape(body)) {
            move_trace_ = *last_move_trace;
            debug_output_ = workspace.history.get_simulation().get_debug_output(body);
            const auto [first, end] = simulation::find_frame_range(
                workspace.history.get_log().get_faults(), workspace.history.get_current_frame(),
                workspace.history.get_current_frame());
            const auto logged_fault =
                std::ranges::find(first, end, body, &simulation::LoggedFault::body);
            fault_ = logged_fault != end ? std::optional(logged_fault->fault) : std::nullopt;
        }
    }
}

std::optional<std::size_t>
InspectionCache::get_event_index(const simulation::Inspection& inspection) const {
    return is_probe_ ? probe_event_index_ : inspection.get_trace_event_index();
}

void InspectionCache::set_event_index(simulation::Inspection& inspection,
                                      std::optional<std::size_t> event_index) {
    if (is_probe_) {
        probe_event_index_ = event_index;
    } else if (event_index != inspection.get_trace_event_index()) {
        inspection.set_trace_event_index(event_index);
    }
}

overlay::BodyNameProvider make_name_provider(const simulation::History& history) {
    return [&history](BodyId body) { return history.get_simulation().get_body_name(body); };
}

} // namespace choque::ui
