#include "tools/path_tool.hpp"

#include <cmath>
#include <format>

namespace choque::model {
namespace {

class WaypointGesture : public Gesture {
public:
    WaypointGesture(ToolContext context, const PointerState& pointer, std::size_t body_index,
                    const PathHandle& handle)
        : context_(context), body_index_(body_index), handle_(handle),
          press_position_(pointer.position),
          path_(decode_path(context.workspace.document.get_scene().bodies[body_index])) {
        if (handle.is_insertion) {
            path_.insert_waypoint(handle.waypoint_index, handle.offset);
        }
        context.workspace.document.begin_transaction(handle.is_insertion ? "Add waypoint"
                                                                         : "Move waypoint");
    }

    void handle_move(const PointerState& pointer) override {
        has_started_ = has_started_ || !context_.is_click(press_position_, pointer.position);
        if (has_started_) {
            write_offset(handle_.offset + pointer.position - press_position_);
        }
    }
    void handle_release(const PointerState& /*pointer*/) override {
        if (!has_started_ && handle_.is_insertion) {
            write_offset(handle_.offset);
        }
    }
    [[nodiscard]] Preview get_preview() const override {
        const Vec2 offset = path_.waypoints[handle_.waypoint_index].offset;
        return {.label = std::format("({:g}, {:g})", offset.x, offset.y)};
    }
    [[nodiscard]] bool blocks_simulation() const override { return true; }

private:
    void write_offset(Vec2 offset) {
        path_.waypoints[handle_.waypoint_index].offset = round_waypoint_offset(context_, offset);
        io::SceneBody body = context_.workspace.document.get_scene().bodies[body_index_];
        encode_path(path_, body);
        context_.workspace.document.set_body(body_index_, std::move(body));
    }

    ToolContext context_;
    std::size_t body_index_;
    PathHandle handle_;
    Vec2 press_position_;
    Path path_;
    bool has_started_ = false;
};

} // namespace

std::optional<std::size_t> get_path_body_index(const Workspace& workspace) {
    const auto indices = workspace.selection.get_indices();
    if (indices.size() != 1) {
        return std::nullopt;
    }
    const io::SceneBody& body = workspace.document.get_scene().bodies[indices[0]];
    const bool is_static =
        std::holds_alternative<Polygon>(body.shape) && body.options.kind == Kind::solid;
    return is_static ? std::nullopt : std::optional(indices[0]);
}

std::vector<PathHandle> get_path_handles(ToolContext context) {
    const auto body_index = get_path_body_index(context.workspace);
    if (!body_index || !context.options.can_edit_level || context.options.tool != Tool::select) {
        return {};
    }
    const io::SceneBody& body = context.workspace.document.get_scene().bodies[*body_index];
    const Path path = decode_path(body);
    const std::size_t waypoint_count = path.waypoints.size();
    if (waypoint_count > max_editable_waypoint_count) {
        return {};
    }
    const Vec2 start = get_shape_center(body.shape);
    std::vector<PathHandle> handles;
    for (std::size_t index = 1; index < waypoint_count; ++index) {
        handles.push_back(
            {index, path.waypoints[index].offset, start + path.waypoints[index].offset});
    }
    for (std::size_t index = 1;
         index <= path.get_segment_count() && waypoint_count < max_editable_waypoint_count;
         ++index) {
        const Vec2 from = path.waypoints[index - 1].offset;
        const Vec2 to = path.waypoints[index % waypoint_count].offset;
        const Vec2 midpoint = (from + to) * 0.5;
        // A body that passes the midpoint must stay draggable.
        if (length(to - from) > 8 * context.get_pick_radius() &&
            !contains(context.workspace.get_current_shape(*body_index), start + midpoint)) {
            handles.push_back({index, midpoint, start + midpoint, true});
        }
    }
    return handles;
}

std::optional<PathHandle> find_path_handle_at(ToolContext context, Vec2 point) {
    for (const PathHandle& handle : get_path_handles(context)) {
        if (length(handle.position - point) <= 1.5 * context.get_pick_radius()) {
            return handle;
        }
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> begin_waypoint_gesture(ToolContext context, const PointerState& pointer,
                                                const PathHandle& handle) {
    return std::make_unique<WaypointGesture>(
        context, pointer, context.workspace.selection.get_indices().front(), handle);
}

void edit_path(io::SceneBody& body, const std::function<void(Path&)>& mutator) {
    Path path = decode_path(body);
    mutator(path);
    encode_path(path, body);
}

Vec2 round_waypoint_offset(ToolContext context, Vec2 offset) {
    const Vec2 increment = context.options.snap_mode == SnapMode::tiles
                               ? context.get_active_tile_map().tile_size()
                               : Vec2{1, 1};
    return round_to_multiple(offset, increment);
}

} // namespace choque::model
