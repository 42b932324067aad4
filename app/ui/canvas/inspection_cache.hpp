#pragma once

#include "document/scene_query.hpp"
#include "simulation/workspace.hpp"

#include <choque/overlay/explain.hpp>

#include <optional>
#include <string>
#include <tuple>

namespace choque::ui {

/// Caches the move trace and query result shared by the overlays and the inspector.
class InspectionCache {
public:
    std::optional<std::size_t> hovered_event_index; ///< The trace event hovered in the inspector.

    /// Recomputes the results if any input changed. `should_drop_through` applies to the probe.
    void refresh_results(const model::Workspace& workspace, bool should_drop_through);

    /// The trace of the watched body's probe, else of its last move, else nullptr.
    [[nodiscard]] const Trace* get_move_trace() const {
        return move_trace_ ? &*move_trace_ : nullptr;
    }
    /// What the external resolver printed during the move of get_move_trace().
    [[nodiscard]] const std::string& get_debug_output() const { return debug_output_; }
    /// True if get_move_trace() is a probe.
    [[nodiscard]] bool is_probe() const { return is_probe_; }
    /// The validation fault of the probe, or of the watched body's move in this frame.
    [[nodiscard]] const std::optional<Fault>& get_fault() const { return fault_; }
    /// The index of the trace event shown on the canvas when stepping through the trace.
    [[nodiscard]] std::optional<std::size_t>
    get_event_index(const simulation::Inspection& inspection) const;
    /// Sets the value that get_event_index() returns.
    void set_event_index(simulation::Inspection& inspection,
                         std::optional<std::size_t> event_index);
    /// The result of the scene's query.
    [[nodiscard]] const model::QueryResult& get_query_result() const { return query_result_; }
    /// Why the probe or the query failed. Empty on success.
    [[nodiscard]] const std::string& get_error_message() const { return error_message_; }

private:
    void refresh_move_trace(const model::Workspace& workspace, bool should_drop_through);

    std::tuple<std::uint64_t, std::uint64_t, BodyId, int, bool, bool> cache_key_;
    std::optional<Trace> move_trace_;
    std::string debug_output_;
    bool is_probe_ = false;
    std::optional<Fault> fault_;
    std::optional<std::size_t> probe_event_index_;
    model::QueryResult query_result_;
    std::string error_message_;
};

/// Returns a function that maps a BodyId to its display name in `simulation`.
[[nodiscard]] overlay::BodyNameProvider make_name_provider(const simulation::History& history);

} // namespace choque::ui
