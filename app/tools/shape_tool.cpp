#include "document/shape_edits.hpp"
#include "tools/body_edits.hpp"
#include "tools/gesture.hpp"

#include <algorithm>

namespace choque::model {
namespace {

/// Draws a box, a circle or a segment. A click creates one with the size of a tile.
class ShapeGesture : public Gesture {
public:
    ShapeGesture(ToolContext context, const PointerState& pointer)
        : context_(context), tool_(context.options.tool), press_position_(pointer.position),
          current_position_(pointer.position) {}

    void handle_move(const PointerState& pointer) override { current_position_ = pointer.position; }
    void handle_release(const PointerState& /*pointer*/) override {
        const char* name =
            tool_ == Tool::box ? "box" : (tool_ == Tool::circle ? "circle" : "segment");
        add_bodies_with_unique_names(context_.workspace,
                                     {{name, make_shape(), {.kind = context_.options.kind}}});
        context_.options.tool = Tool::select;
    }
    [[nodiscard]] Preview get_preview() const override {
        return {.outlines = {make_shape()}, .label = format_shape_size(make_shape())};
    }

private:
    [[nodiscard]] Shape make_shape() const {
        Shape dragged_shape = make_shape_between(context_.snap_point(press_position_),
                                                 context_.snap_point(current_position_));
        if (!context_.is_click(press_position_, current_position_) &&
            problem_with(dragged_shape) == nullptr) {
            return dragged_shape;
        }
        const Vec2 size = context_.get_active_tile_map().tile_size();
        if (tool_ == Tool::circle) {
            const Vec2 center = context_.snap_point(press_position_);
            return Circle{center.x, center.y, std::min(size.x, size.y) / 2};
        }
        const Vec2 extent{size.x, tool_ == Tool::box ? size.y : 0};
        const Vec2 corner = context_.snap_point(press_position_ - extent * 0.5);
        return make_shape_between(corner, corner + extent);
    }

    [[nodiscard]] Shape make_shape_between(Vec2 from, Vec2 to) const {
        if (tool_ == Tool::circle) {
            return Circle{from.x, from.y, context_.round_displacement({length(to - from), 0}).x};
        }
        return tool_ == Tool::box ? Shape(make_box_from_corners(from, to))
                                  : Shape(Polygon{{from, to}});
    }

    ToolContext context_;
    Tool tool_;
    Vec2 press_position_;
    Vec2 current_position_;
};

} // namespace

std::unique_ptr<Gesture> begin_shape_gesture(ToolContext context, const PointerState& pointer) {
    return std::make_unique<ShapeGesture>(context, pointer);
}

} // namespace choque::model
