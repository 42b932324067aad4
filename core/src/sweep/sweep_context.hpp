#pragma once

#include "narrow_phase/shape_sweep.hpp"
#include "sweep/layer_filter.hpp"
#include "sweep/position_overrides.hpp"
#include "sweep/up_frame.hpp"
#include "world_data/world_data.hpp"

#include <choque/query.hpp>
#include <choque/trace.hpp>

#include <span>

namespace choque::detail {

/// Maximum distance in subpixels at which a surface counts as touching. A stop on a circle or a
/// slope is within this distance.
inline constexpr std::int32_t contact_tolerance = 2;
/// Minimum sweep length, in subpixels, that penetrates a surface at distance `contact_tolerance`.
inline constexpr std::int32_t probe_distance = contact_tolerance + 1;

/// A shape that can block a move.
struct Collider {
    FixedShapeView shape;
    Target target;
    OneWay one_way;
};

/// The colliders of the world, filtered by one moving body's mask, filter and move options.
class SweepContext {
public:
    SweepContext(const WorldData& data, std::uint32_t body_index, const MoveOptions& options,
                 const PositionOverrides* overrides = nullptr)
        : data_(data), options_(options), overrides_(overrides),
          body_extra_(data.bodies.get_extra(body_index)), body_index_(body_index),
          layer_filter_{.mask = data.bodies.attributes[body_index].mask,
                        .excludes_one_way = options.drop_through},
          target_filter_(options.filter), up_frame_(body_extra_.up_direction),
          trace_(options.trace) {}
    /// A context for a shape that is not a body. get_body_index() must not be used with it.
    SweepContext(const WorldData& data, const QueryOptions& options)
        : data_(data), options_(default_options), body_extra_(data.bodies.extras.front()),
          body_index_(data.bodies.contains(options.ignore) ? options.ignore.index : no_body_index),
          layer_filter_{.mask = options.mask, .includes_triggers = options.triggers},
          target_filter_(options.filter), is_query_(true) {}

    /// Returns a context with the same filters, whose queries do not invalidate the results of this
    /// one.
    [[nodiscard]] SweepContext make_untraced_copy() const { return {*this, nullptr}; }

    [[nodiscard]] const WorldData& get_world_data() const { return data_; }
    [[nodiscard]] const MoveOptions& get_options() const { return options_; }
    [[nodiscard]] std::uint32_t get_body_index() const { return body_index_; }
    [[nodiscard]] const BodyExtraData& get_body_extra() const { return body_extra_; }
    /// Returns the coordinate system of the moving body's up direction.
    [[nodiscard]] UpFrame get_up_frame() const { return up_frame_; }

    /// Returns a superset of the colliders whose bounds overlap `area`. Valid until the next call.
    std::span<const Collider> query_colliders(const Rect& area) {
        if (!cached_area_.contains_rect(area)) {
            collect_colliders(auto(area));
        }
        return {colliders_.begin(), colliders_.size()};
    }

    /// Returns the uncommitted positions of other bodies, or null.
    [[nodiscard]] const PositionOverrides* get_overrides() const { return overrides_; }
    /// Must be called after the overrides change.
    void clear_cache() { cached_area_ = empty_area; }

    /// Returns false if no query so far has returned a one-way collider.
    [[nodiscard]] bool has_one_way_colliders() const { return has_one_way_colliders_; }

    /// Returns true if the last query covered `area`, and skipped no trigger and no body of the
    /// `overlap_mask`.
    [[nodiscard]] bool is_free_of_triggers(const Rect& area) const {
        return !has_skipped_trigger_ && cached_area_.contains_rect(area);
    }

    /// Returns the reason that `target` cannot block this move regardless of its shape, or
    /// Reason::none.
    [[nodiscard]] Reason get_skip_reason(const Target& target, Layers layers, bool is_trigger,
                                         OneWay one_way) const {
        const Reason reason = layer_filter_.get_skip_reason(layers, is_trigger, one_way);
        return reason != Reason::none || target_filter_(target) ? reason : Reason::filter;
    }

    /// Returns the trace that receives events, or null.
    [[nodiscard]] Trace* get_trace() const { return trace_; }

    /// Disables tracing for its lifetime, so that auxiliary queries such as clearance tests add no
    /// trace events.
    class TraceSuppressor {
    public:
        explicit TraceSuppressor(SweepContext& context)
            : context_(context), saved_trace_(context.trace_) {
            context.trace_ = nullptr;
        }
        TraceSuppressor(const TraceSuppressor&) = delete;
        TraceSuppressor& operator=(const TraceSuppressor&) = delete;
        ~TraceSuppressor() { context_.trace_ = saved_trace_; }

    private:
        SweepContext& context_;
        Trace* saved_trace_;
    };

private:
    static constexpr MoveOptions default_options{};
    static constexpr Rect empty_area{max_subpixel_coordinate, max_subpixel_coordinate,
                                     -max_subpixel_coordinate, -max_subpixel_coordinate};
    static constexpr std::uint32_t no_body_index = limits::max_body_count;

    SweepContext(const SweepContext& other, Trace* trace)
        : data_(other.data_), options_(other.options_), overrides_(other.overrides_),
          body_extra_(other.body_extra_), body_index_(other.body_index_),
          layer_filter_(other.layer_filter_), target_filter_(other.target_filter_),
          up_frame_(other.up_frame_), is_query_(other.is_query_), trace_(trace) {}

    void collect_colliders(const Rect& area);
    template <bool IsPlain>
    void collect_tiles(std::uint16_t map_index);
    void collect_bodies();
    void add_or_skip_collider(const Collider& collider, Reason skip_reason, Trace* trace);

    const WorldData& data_;
    const MoveOptions& options_;
    const PositionOverrides* overrides_ = nullptr;
    const BodyExtraData& body_extra_;
    std::uint32_t body_index_;
    LayerFilter layer_filter_;
    TargetFilter target_filter_;
    UpFrame up_frame_;
    bool is_query_ = false;
    bool has_one_way_colliders_ = false;
    bool has_skipped_trigger_ = false;
    Trace* trace_ = nullptr;
    Rect cached_area_ = empty_area;
    SmallVector<Collider, 160> colliders_;
};

inline constexpr std::int64_t min_interval_length = 48 * limits::subpixels_per_pixel;

inline bool is_single_interval(Point displacement) {
    return static_cast<std::uint64_t>(displacement.x + min_interval_length) <=
               2 * min_interval_length &&
           static_cast<std::uint64_t>(displacement.y + min_interval_length) <=
               2 * min_interval_length;
}

/// Calls `visitor(area, fraction)` on consecutive areas that cover the sweep, until it returns
/// false. `fraction` is the part of the sweep covered so far. The cost of a long diagonal is thus
/// proportional to its length, not to the area of its bounding box.
template <class Visitor>
void for_each_sweep_interval(const Rect& bounds, Point displacement, Visitor&& visitor) {
    if (is_single_interval(displacement)) [[likely]] {
        visitor(bounds.compute_swept_bounds(displacement), Fraction{1, 1});
        return;
    }
    const std::int64_t sweep_length = std::max(std::abs(displacement.x), std::abs(displacement.y));
    const std::int64_t base_interval_length =
        std::max({min_interval_length, bounds.get_size().x, bounds.get_size().y});
    Point start_offset{0, 0};
    for (std::int64_t covered_length = 0; covered_length < sweep_length;) {
        // Intervals grow with distance, because a sweep with no hit so far is probably in empty
        // space.
        covered_length = std::min(
            sweep_length, covered_length + std::clamp(covered_length / 2, base_interval_length,
                                                      8 * base_interval_length));
        const Point end_offset{displacement.x * covered_length / sweep_length,
                               displacement.y * covered_length / sweep_length};
        if (!visitor(bounds.translate_by(start_offset)
                         .compute_swept_bounds(end_offset - start_offset)
                         .expand_by(1),
                     Fraction{covered_length, sweep_length})) {
            return;
        }
        start_offset = end_offset;
    }
}

} // namespace choque::detail
