#include "resolvers/neighbors.hpp"
#include "sweep/trace_writer.hpp"

#include <choque/resolver.hpp>
#include <choque/world.hpp>

// The four stages of the tile collision lesson. Their defects are intentional.
namespace choque {
namespace detail {
namespace {

enum class TeachingStage : std::uint8_t { none, overlap, predict, snap };

/// The state of one move by a teaching resolver.
class TeachingMove {
public:
    TeachingMove(const MoveRequest& request, TeachingStage stage, MoveResult& result)
        : context_(get_world_data(request.world), request.body.index, request.options),
          stage_(stage), result_(result),
          start_shape_(context_.get_world_data().bodies.get_shape(request.body.index)),
          current_shape_(start_shape_), displacement_(to_subpixels(request.by)) {}

    void resolve_move() {
        for (std::size_t map_index = 0;
             stage_ != TeachingStage::none && map_index < context_.get_world_data().maps.size();
             ++map_index) {
            const TileStore& tiles = get_tile_store(context_.get_world_data().maps[map_index]);
            const Cell center = get_center_cell(tiles, start_shape_.bounds);
            for (const int keypad_number : keypad_order) {
                const Cell cell = get_keypad_cell(center, keypad_number);
                neighbor_ = {
                    {tiles.get_cell_rect(cell)},
                    {{}, cell, static_cast<std::uint16_t>(map_index), tiles.get_tile(cell)},
                    OneWay::none};
                resolve_neighbor(tiles.kinds->kinds[neighbor_.target.tile]);
            }
        }
        result_.position = to_pixels(current_shape_.get_position() + displacement_);
    }

private:
    void resolve_neighbor(const TileKind& kind) {
        if (!neighbor_.target.is_tile()) {
            append_event(StepKind::empty_block);
        } else if (const Reason reason = context_.get_skip_reason(neighbor_.target, kind.layers,
                                                                  kind.trigger, kind.one_way);
                   reason != Reason::none) {
            append_event(StepKind::skip).reason = reason;
        } else if (stage_ == TeachingStage::overlap) {
            if (test_overlap(StepKind::test_now, {0, 0})) {
                cancel_displacement();
            }
        } else if (test_overlap(StepKind::test_predicted, displacement_)) {
            if (test_overlap(StepKind::test_y, {0, displacement_.y}) && displacement_.y != 0) {
                block_axis({0, displacement_.y > 0 ? -1 : 1});
            }
            if (test_overlap(StepKind::test_x, {displacement_.x, 0}) && displacement_.x != 0) {
                block_axis({displacement_.x > 0 ? -1 : 1, 0});
            }
        }
    }

    /// Tests from the start position: a snap does not update the position that later tests use.
    bool test_overlap(StepKind kind, Point offset) {
        const Rect a = start_shape_.bounds.translate_by(offset);
        const Rect& b = neighbor_.shape.bounds;
        Step& trace_event = append_event(kind);
        trace_event.to = to_pixels(start_shape_.get_position() + offset);
        trace_event.overlap = to_pixels(Point{std::min(a.right - b.left, b.right - a.left),
                                              std::min(a.bottom - b.top, b.bottom - a.top)});
        trace_event.hit = a.overlaps_rect(b);
        return trace_event.hit;
    }

    void cancel_displacement() {
        const MinkowskiDifference minkowski({start_shape_.bounds}, neighbor_.shape);
        add_contact(find_closest_feature(minkowski, {0, 0}).normal);
        displacement_ = {0, 0};
        append_event(StepKind::cancel);
    }

    void block_axis(Point normal) {
        const Rect& a = current_shape_.bounds;
        const Rect& b = neighbor_.shape.bounds;
        const Point predicted_position = current_shape_.get_position() + displacement_;
        if (stage_ == TeachingStage::snap) {
            const Point snap_offset{normal.x < 0 ? b.left - a.right : b.right - a.left,
                                    normal.y < 0 ? b.top - a.bottom : b.bottom - a.top};
            current_shape_ = current_shape_.translate_by(normal.x != 0 ? Point{snap_offset.x, 0}
                                                                       : Point{0, snap_offset.y});
        }
        (normal.x != 0 ? displacement_.x : displacement_.y) = 0;
        add_contact(to_vec2(normal));
        Step& trace_event =
            append_event(stage_ == TeachingStage::snap ? StepKind::snap : StepKind::cancel);
        trace_event.normal = to_vec2(normal);
        trace_event.to = to_pixels(current_shape_.get_position());
        if (context_.get_trace() != nullptr) {
            context_.get_trace()->corrections.push_back(
                {Reason::flush, to_pixels(predicted_position),
                 to_pixels(current_shape_.get_position() + displacement_)});
        }
    }

    /// The contact point lies on the face of `neighbor_`, even if the body stops before it.
    void add_contact(Vec2 normal) {
        const Rect& neighbor_bounds = neighbor_.shape.bounds;
        Vec2 point = compute_contact_point({current_shape_.bounds}, {}, neighbor_.shape, normal);
        if (normal.x != 0) {
            point.x = normal.x < 0 ? neighbor_bounds.left : neighbor_bounds.right;
        } else {
            point.y = normal.y < 0 ? neighbor_bounds.top : neighbor_bounds.bottom;
        }
        result_.contacts.push_back({normal, point * pixels_per_subpixel, neighbor_.target});
    }

    /// Appends and returns a trace event for `neighbor_`. Returns `discarded_event_` if there is no
    /// trace.
    Step& append_event(StepKind kind) {
        Trace* trace = context_.get_trace();
        return trace == nullptr
                   ? discarded_event_
                   : set_event_target(
                         *trace, append_trace_event(*trace, kind, current_shape_, displacement_),
                         neighbor_.target, neighbor_.shape.bounds);
    }

    SweepContext context_;
    TeachingStage stage_;
    MoveResult& result_;
    FixedShapeView start_shape_;
    FixedShapeView current_shape_;
    Point displacement_;
    Collider neighbor_{};
    Step discarded_event_;
};

class TeachingResolver final : public Resolver {
public:
    TeachingResolver(std::string_view name, TeachingStage stage) : name_(name), stage_(stage) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    void resolve(const MoveRequest& request, MoveResult& result) const override {
        TeachingMove(request, stage_, result).resolve_move();
    }

private:
    std::string_view name_;
    TeachingStage stage_;
};

} // namespace
} // namespace detail

const Resolver& resolvers::none() {
    static const detail::TeachingResolver resolver("none", detail::TeachingStage::none);
    return resolver;
}

const Resolver& resolvers::overlap() {
    static const detail::TeachingResolver resolver("overlap", detail::TeachingStage::overlap);
    return resolver;
}

const Resolver& resolvers::predict() {
    static const detail::TeachingResolver resolver("predict", detail::TeachingStage::predict);
    return resolver;
}

const Resolver& resolvers::snap() {
    static const detail::TeachingResolver resolver("snap", detail::TeachingStage::snap);
    return resolver;
}

} // namespace choque
