#include "document/shape_edits.hpp"
#include "tools/body_edits.hpp"
#include "tools/gesture.hpp"
#include "tools/path_tool.hpp"

#include <algorithm>

namespace choque::model {
namespace {

class MarqueeGesture : public Gesture {
public:
    MarqueeGesture(ToolContext context, const PointerState& pointer)
        : context_(context), press_position_(pointer.position),
          current_position_(pointer.position) {}

    void handle_move(const PointerState& pointer) override { current_position_ = pointer.position; }
    void handle_release(const PointerState& pointer) override {
        Selection& selection = context_.workspace.selection;
        std::vector<std::size_t> indices = find_bodies_in_area(
            context_.workspace, make_box_from_corners(press_position_, current_position_));
        if (pointer.is_shift_pressed || pointer.is_ctrl_pressed) {
            indices.insert(indices.begin(), selection.get_indices().begin(),
                           selection.get_indices().end());
        }
        selection.set_indices(std::move(indices));
    }
    [[nodiscard]] Preview get_preview() const override {
        return {.area = make_box_from_corners(press_position_, current_position_)};
    }

private:
    ToolContext context_;
    Vec2 press_position_;
    Vec2 current_position_;
};

class ResizeGesture : public Gesture {
public:
    ResizeGesture(ToolContext context, const PointerState& pointer, std::size_t handle_index)
        : context_(context), body_index_(context.workspace.selection.get_indices().front()),
          handle_index_(handle_index), press_position_(pointer.position),
          initial_shape_(context.workspace.get_current_shape(body_index_)),
          play_offset_(context.workspace.get_play_offset(body_index_)) {}

    void handle_move(const PointerState& pointer) override {
        if (!has_started_ && context_.is_click(press_position_, pointer.position)) {
            return;
        }
        Workspace& workspace = context_.workspace;
        if (!std::exchange(has_started_, true)) {
            workspace.document.begin_transaction("Resize");
        }
        const Vec2 point = context_.compute_drag_position(
            get_resize_handles(initial_shape_)[handle_index_], pointer.position - press_position_);
        const Shape shape =
            round_shape_to_subpixels(move_resize_handle(initial_shape_, handle_index_, point));
        // An intermediate shape may be degenerate or concave; the body then keeps its last valid
        // shape.
        if (problem_with(shape) == nullptr) {
            workspace.set_shape(body_index_, translate_shape(shape, Vec2{} - play_offset_));
        }
    }
    [[nodiscard]] Preview get_preview() const override {
        return {.label = format_shape_size(context_.workspace.get_current_shape(body_index_))};
    }
    [[nodiscard]] bool blocks_simulation() const override { return true; }

private:
    ToolContext context_;
    std::size_t body_index_;
    std::size_t handle_index_;
    Vec2 press_position_;
    Shape initial_shape_;
    Vec2 play_offset_;
    bool has_started_ = false;
};

/// Moves the spawn marker of a body, without collision.
class SpawnGesture : public Gesture {
public:
    SpawnGesture(ToolContext context, const PointerState& pointer, std::size_t index)
        : context_(context), body_index_(index), press_position_(pointer.position),
          initial_shape_(context.workspace.document.get_scene().bodies[index].shape) {
        context.workspace.selection.set_indices({index});
        context.workspace.document.begin_transaction("Move spawn");
    }

    void handle_move(const PointerState& pointer) override {
        has_started_ = has_started_ || !context_.is_click(press_position_, pointer.position);
        if (has_started_) {
            const Box bounds = get_shape_bounds(initial_shape_);
            const Vec2 corner{bounds.x, bounds.y};
            const Vec2 target =
                context_.compute_drag_position(corner, pointer.position - press_position_);
            context_.workspace.set_shape(body_index_,
                                         translate_shape(initial_shape_, target - corner));
        }
    }
    [[nodiscard]] bool blocks_simulation() const override { return true; }

private:
    ToolContext context_;
    std::size_t body_index_;
    Vec2 press_position_;
    Shape initial_shape_;
    bool has_started_ = false;
};

// A body that appears later in a stream or a recording is not in the scene, so a click can only
// watch it. Returns whether one is at `point`.
bool watch_logged_body_at(ToolContext context, Vec2 point) {
    Workspace& workspace = context.workspace;
    const BodyId body = find_world_body_at(workspace, point, context.get_pick_radius() / 2);
    if (workspace.history.get_source().is_interactive() || !body ||
        workspace.binding.find_body_index(body)) {
        return false;
    }
    workspace.selection.clear();
    workspace.inspection.set_watched_body(body);
    return true;
}

} // namespace

std::optional<std::size_t> find_handle_at(ToolContext context, Vec2 point) {
    if (context.workspace.selection.get_indices().size() != 1) {
        return std::nullopt;
    }
    const Shape shape =
        context.workspace.get_current_shape(context.workspace.selection.get_indices().front());
    const Box box = get_shape_bounds(shape);
    // Reduce the pick radius inside a small body, so that part of it can always be dragged.
    double max_distance = context.get_pick_radius();
    if (contains(shape, point)) {
        max_distance = std::min(max_distance, std::min(box.w, box.h) / 6);
    }
    const std::vector<Vec2> handles = get_resize_handles(shape);
    const auto get_distance_to_point = [point](Vec2 handle) { return length(handle - point); };
    const auto nearest_handle = std::ranges::min_element(handles, {}, get_distance_to_point);
    if (get_distance_to_point(*nearest_handle) > max_distance) {
        return std::nullopt;
    }
    return nearest_handle - handles.begin();
}

std::unique_ptr<Gesture> begin_select_gesture(ToolContext context, const PointerState& pointer) {
    if (find_probe_at(context, pointer.position)) {
        return begin_probe_gesture(context, pointer);
    }
    if (const auto path_handle = find_path_handle_at(context, pointer.position)) {
        return begin_waypoint_gesture(context, pointer, *path_handle);
    }
    if (const auto handle_index = find_handle_at(context, pointer.position)) {
        return std::make_unique<ResizeGesture>(context, pointer, *handle_index);
    }
    if (watch_logged_body_at(context, pointer.position)) {
        return nullptr;
    }
    if (const auto index =
            find_body_at(context.workspace, pointer.position, context.get_pick_radius() / 2)) {
        return begin_drag_gesture(context, pointer, *index);
    }
    if (context.options.shows_spawn_markers) {
        for (const std::size_t index : context.workspace.find_spawn_marker_indices()) {
            if (contains(context.workspace.document.get_scene().bodies[index].shape,
                         pointer.position)) {
                return std::make_unique<SpawnGesture>(context, pointer, index);
            }
        }
    }
    return std::make_unique<MarqueeGesture>(context, pointer);
}

} // namespace choque::model
