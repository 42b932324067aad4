// The tools that query the world without modifying it: probes and queries.
#include "document/shape_edits.hpp"
#include "tools/body_edits.hpp"
#include "tools/gesture.hpp"

namespace choque::model {
namespace {

/// Sets a body's probe to the pointer's displacement since the press, or moves the probe's tip if
/// that was grabbed. A displacement near zero removes the probe.
class ProbeGesture : public Gesture {
public:
    ProbeGesture(ToolContext context, const PointerState& pointer, std::size_t index)
        : context_(context), body_index_(index), press_position_(pointer.position) {
        if (find_probe_at(context, pointer.position) == index) {
            initial_probe_ =
                context.workspace.document.get_scene().bodies[index].probe.value_or(Vec2{});
        }
        context.workspace.selection.set_indices({index});
        context.workspace.document.begin_transaction("Probe");
    }

    void handle_move(const PointerState& pointer) override {
        has_started_ = has_started_ || !context_.is_click(press_position_, pointer.position);
        if (!has_started_) {
            return;
        }
        const Vec2 displacement = context_.round_displacement(
            clamp_to_move_limit(initial_probe_ + pointer.position - press_position_));
        io::SceneBody body = context_.workspace.document.get_scene().bodies[body_index_];
        body.probe =
            context_.is_click({}, displacement) ? std::nullopt : std::optional(displacement);
        context_.workspace.document.set_body(body_index_, std::move(body));
    }

private:
    ToolContext context_;
    std::size_t body_index_;
    Vec2 press_position_;
    Vec2 initial_probe_;
    bool has_started_ = false;
};

/// Defines a query. A click makes an overlap query, and a drag makes a ray or shape cast.
class QueryGesture : public Gesture {
public:
    QueryGesture(ToolContext context, const PointerState& pointer)
        : context_(context), query_(context.options.query) {
        const auto& existing_query = context.workspace.document.get_scene().query;
        const auto is_near_pointer = [&](Vec2 point) {
            return length(point - pointer.position) < context.get_pick_radius();
        };
        if (existing_query &&
            (is_near_pointer(existing_query->origin + existing_query->displacement) ||
             is_near_pointer(existing_query->origin))) {
            query_ = *existing_query;
            is_moving_start_ =
                !is_near_pointer(existing_query->origin + existing_query->displacement);
        } else {
            query_.origin = context.snap_point(pointer.position);
        }
        end_point_ = query_.origin + query_.displacement;
        context.workspace.document.begin_transaction("Query");
    }

    void handle_move(const PointerState& pointer) override {
        (is_moving_start_ ? query_.origin : end_point_) = context_.snap_point(pointer.position);
        const bool is_stationary = context_.is_click(query_.origin, end_point_);
        query_.displacement =
            is_stationary
                ? Vec2{}
                : context_.round_displacement(clamp_to_move_limit(end_point_ - query_.origin));
        Settings settings = context_.workspace.document.get_settings();
        settings.query = query_;
        context_.workspace.document.set_settings(std::move(settings));
    }

private:
    ToolContext context_;
    io::SceneQuery query_;
    Vec2 end_point_;
    bool is_moving_start_ = false;
};

} // namespace

std::optional<std::size_t> find_probe_at(ToolContext context, Vec2 point) {
    const Workspace& workspace = context.workspace;
    const auto index = workspace.binding.find_body_index(workspace.inspection.get_watched_body());
    if (!index) {
        return std::nullopt;
    }
    const auto& probe = context.workspace.document.get_scene().bodies[*index].probe;
    // Ignore an endpoint near the center, because it would prevent dragging the body.
    if (!probe ||
        (context.options.tool != Tool::probe && length(*probe) < 2 * context.get_pick_radius())) {
        return std::nullopt;
    }
    const Vec2 probe_end = get_shape_center(context.workspace.get_current_shape(*index)) + *probe;
    return length(probe_end - point) <= context.get_pick_radius() ? index : std::nullopt;
}

std::unique_ptr<Gesture> begin_probe_gesture(ToolContext context, const PointerState& pointer) {
    const Workspace& workspace = context.workspace;
    auto index = find_probe_at(context, pointer.position);
    index = index
                ? index
                : find_body_at(context.workspace, pointer.position, context.get_pick_radius() / 2);
    index =
        index ? index : workspace.binding.find_body_index(workspace.inspection.get_watched_body());
    return index ? std::make_unique<ProbeGesture>(context, pointer, *index) : nullptr;
}

std::unique_ptr<Gesture> begin_query_gesture(ToolContext context, const PointerState& pointer) {
    return std::make_unique<QueryGesture>(context, pointer);
}

} // namespace choque::model
