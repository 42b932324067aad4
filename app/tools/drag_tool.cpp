#include "document/shape_edits.hpp"
#include "tools/gesture.hpp"

#include <algorithm>

namespace choque::model {
namespace {

/// A larger selection moves without collision, as with Shift, because tracing that many moves would
/// lag behind the pointer.
constexpr std::size_t max_resolved_body_count = 256;

/// Moves the selection with the pointer, through the resolver or without collision.
class DragGesture : public Gesture {
public:
    DragGesture(ToolContext context, const PointerState& pointer, std::size_t index)
        : context_(context), body_index_(index), press_position_(pointer.position) {
        if (!pointer.is_shift_pressed && !pointer.is_ctrl_pressed &&
            !get_workspace().selection.contains(index)) {
            get_workspace().selection.set_indices({index});
        }
    }

    void handle_move(const PointerState& pointer) override {
        if (dragged_bodies_.empty() && context_.is_click(press_position_, pointer.position)) {
            return;
        }
        if (dragged_bodies_.empty()) {
            start_dragging();
        }
        displacement_ =
            context_.compute_drag_position(anchor_, pointer.position - press_position_) - anchor_;
        if (pointer.is_shift_pressed || dragged_bodies_.size() > max_resolved_body_count) {
            for (const DraggedBody& dragged_body : dragged_bodies_) {
                place_dragged_body(dragged_body);
            }
        } else {
            resolve_moves();
        }
    }

    void handle_release(const PointerState& pointer) override {
        if (dragged_bodies_.empty() && (pointer.is_shift_pressed || pointer.is_ctrl_pressed)) {
            get_workspace().selection.toggle_index(body_index_);
        } else if (dragged_bodies_.empty()) {
            get_workspace().selection.set_indices({body_index_});
        }
    }

    [[nodiscard]] Preview get_preview() const override {
        Preview result;
        for (std::size_t i = 0; i < std::min(dragged_bodies_.size(), max_resolved_body_count);
             ++i) {
            const Shape target_shape =
                translate_shape(dragged_bodies_[i].initial_shape, displacement_);
            if (get_shape_position(target_shape) !=
                get_shape_position(get_workspace().get_current_shape(dragged_bodies_[i].index))) {
                result.outlines.push_back(target_shape);
            }
        }
        return result;
    }

    [[nodiscard]] bool blocks_simulation() const override { return true; }

private:
    struct DraggedBody {
        std::size_t index;
        Shape initial_shape;
        Vec2 route_offset; // How far along its route a scripted body is. The route moves with it.
    };

    [[nodiscard]] Workspace& get_workspace() const { return context_.workspace; }

    void start_dragging() {
        if (!get_workspace().selection.contains(body_index_)) {
            get_workspace().selection.set_indices({body_index_});
        }

        get_workspace().document.begin_transaction("Move");
        for (const std::size_t index : get_workspace().selection.get_indices()) {
            const bool is_scripted =
                !get_workspace().document.get_scene().bodies[index].moves.empty();
            dragged_bodies_.push_back(
                {index, get_workspace().get_current_shape(index),
                 is_scripted ? get_workspace().get_play_offset(index) : Vec2{}});
        }
        const Box box = get_shape_bounds(get_workspace().get_current_shape(body_index_));
        anchor_ = {box.x, box.y};
    }

    void resolve_moves() {
        // Move the leading bodies first, so that the selected bodies do not block each other.
        const Box primary_bounds = get_shape_bounds(get_workspace().get_current_shape(body_index_));
        const Vec2 direction = anchor_ + displacement_ - Vec2{primary_bounds.x, primary_bounds.y};
        std::ranges::stable_sort(dragged_bodies_, {}, [direction](const DraggedBody& dragged_body) {
            return -dot(get_shape_center(dragged_body.initial_shape), direction);
        });
        for (const DraggedBody& dragged_body : dragged_bodies_) {
            move_dragged_body(dragged_body);
        }
        get_workspace().sync_simulation();
    }

    void place_dragged_body(const DraggedBody& dragged_body) {
        get_workspace().set_shape(
            dragged_body.index,
            translate_shape(dragged_body.initial_shape, displacement_ - dragged_body.route_offset));
    }

    void move_dragged_body(const DraggedBody& dragged_body) {
        Workspace& workspace = get_workspace();
        workspace.sync_simulation();
        const World& world = workspace.history.get_world();
        const BodyId body = workspace.binding.get_body_id(dragged_body.index);
        if (std::holds_alternative<Polygon>(dragged_body.initial_shape) || !body ||
            simulation::exceeds_trace_limit(world, body)) {
            place_dragged_body(dragged_body);
            return;
        }
        const Vec2 displacement =
            get_shape_position(dragged_body.initial_shape) + displacement_ - world.position(body);
        if (displacement != Vec2{}) {
            workspace.drag_body(dragged_body.index, clamp_to_move_limit(displacement),
                                context_.options.drop_through);
        }
    }

    ToolContext context_;
    std::size_t body_index_;
    Vec2 press_position_;
    Vec2
        anchor_; // The initial top-left corner of the clicked body; snapping applies to this point.
    Vec2 displacement_;
    std::vector<DraggedBody> dragged_bodies_;
};

} // namespace

std::unique_ptr<Gesture> begin_drag_gesture(ToolContext context, const PointerState& pointer,
                                            std::size_t index) {
    return std::make_unique<DragGesture>(context, pointer, index);
}

} // namespace choque::model
