#include "movement/triggers.hpp"

#include "sweep/trace_writer.hpp"

#include <limits>
#include <optional>

namespace choque::detail {
namespace {

// Times are measured in segments: 1.5 is the midpoint of the second segment.
constexpr double previous_move_time = -2;
constexpr double move_start_time = -1;
constexpr double after_move_time = std::numeric_limits<double>::infinity();
constexpr double min_interval_duration =
    0x1p-36; // Orders the exit of a tangential overlap after its entry.

/// A time interval during which the path is inside one trigger shape.
struct TriggerInterval {
    Target target;
    double enter_time;
    double exit_time;
};

using TriggerIntervals = SmallVector<TriggerInterval, 64>;

struct TimedEvent {
    double time;
    EventType type;
    Target target;
};

/// Returns the displacement of body `index` in the same move as the body of `context`, or nullopt
/// if the sweep of body `index` reports their events.
std::optional<Point> find_partner_offset(const SweepContext& context, std::uint32_t index) {
    const PositionOverrides* overrides = context.get_overrides();
    if (overrides == nullptr) [[likely]] {
        return Point{0, 0};
    }
    const Point offset = overrides->get_offset(index);
    const bool has_priority =
        context.get_body_index() == overrides->root_index ||
        (index != overrides->root_index && (is_zero(offset) || context.get_body_index() < index));
    return has_priority ? std::optional(offset) : std::nullopt;
}

template <class Visitor>
void for_each_trigger_tile(const SweepContext& context, const Rect& area, Visitor&& visitor) {
    const WorldData& data = context.get_world_data();
    const Layers mask = data.bodies.attributes[context.get_body_index()].mask;
    for (std::size_t map_index = 0; map_index < data.maps.size(); ++map_index) {
        const TileStore& tiles = get_tile_store(data.maps[map_index]);
        if ((tiles.kinds->trigger_layers & mask) == 0) {
            continue;
        }
        tiles.for_each_tile(tiles.get_cell_range(area), [&](Cell cell, Tile tile) {
            const TileKind& kind = tiles.kinds->kinds[tile];
            const Target target{{}, cell, static_cast<std::uint16_t>(map_index), tile};
            if (kind.trigger && (kind.layers & mask) != 0 && context.get_options().filter(target)) {
                tiles.for_each_shape(cell, tile, [&](const FixedShapeView& shape_view) {
                    visitor(target, shape_view, Point{0, 0});
                });
            }
        });
    }
}

/// Calls `visitor(target, start_shape, displacement)` for each shape near `area` that can form a
/// trigger overlap with the moving body.
template <class Visitor>
void for_each_trigger_candidate(const SweepContext& context, const Rect& area, Visitor&& visitor) {
    const WorldData& data = context.get_world_data();
    const BodyTable& bodies = data.bodies;
    const std::uint32_t body_index = context.get_body_index();
    const BodyAttributes& attributes = bodies.attributes[body_index];
    const bool is_trigger = attributes.kind == Kind::trigger;
    if (!is_trigger) {
        for_each_trigger_tile(context, area, visitor);
    }
    const LayerUsageCounts& partner_counts =
        is_trigger ? bodies.solid_layer_counts : bodies.trigger_layer_counts;
    const Layers overlap_layers = bodies.get_overlap_layers(body_index);
    if ((partner_counts.get_used_layers() & attributes.mask) == 0 && overlap_layers == 0 &&
        bodies.get_extra(body_index).trigger_overlaps.empty()) {
        return;
    }
    const PositionOverrides* overrides = context.get_overrides();
    BodyIndices indices;
    const Rect query_area = area.expand_by(overrides != nullptr ? overrides->max_offset : 0);
    if (bodies.layerless_body_count != 0 && bodies.overlap_mask_counts.get_used_layers() != 0) {
        // Through an overlap_mask, a body that no grid lists can form a pair.
        data.broad_phase.collect_overlapping_bodies(bodies, query_area, indices);
    } else {
        // A solid reuses the grid of its collisions. A platform has none, and must not start one of
        // all solids.
        const bool is_plain_platform = attributes.kind == Kind::platform && overlap_layers == 0;
        data.collect_visible_bodies(body_index,
                                    is_plain_platform
                                        ? VisibleLayers{0, attributes.mask}
                                        : VisibleLayers::from_body(bodies, body_index),
                                    query_area, indices);
    }
    for (const std::uint32_t index : indices) {
        if (index == body_index || !is_trigger_pair(bodies, body_index, index)) {
            continue;
        }
        const Target target{.body = bodies.get_id(index)};
        // A body on no layer is invisible to other bodies, so only its own move starts an overlap.
        const bool is_visible = bodies.attributes[index].layers != 0 ||
                                bodies.get_extra(body_index).trigger_overlaps.contains(target);
        if (const std::optional<Point> offset = find_partner_offset(context, index);
            offset && is_visible && context.get_options().filter(target)) {
            visitor(target, bodies.get_shape(index), *offset);
        }
    }
}

/// Returns the part of the sweep of `body` by `displacement`, as times from 0 to 1, during which it
/// is inside `shape`. The interval is unbounded on a side where the sweep starts or ends inside.
std::optional<TriggerInterval> sweep_trigger_shape(const FixedShapeView& body, Point displacement,
                                                   const FixedShapeView& shape) {
    Impact impact;
    const SweepStatus outcome = sweep_shape(body, displacement, shape, impact);
    if (outcome == SweepStatus::miss) {
        return std::nullopt;
    }
    TriggerInterval interval{{},
                             outcome == SweepStatus::hit ? impact.time.to_double()
                                                         : -after_move_time,
                             after_move_time};
    if (const FixedShapeView end_body = body.translate_by(displacement);
        !shapes_overlap(end_body, shape)) {
        interval.exit_time = sweep_shape(end_body, -displacement, shape, impact) == SweepStatus::hit
                                 ? 1 - impact.time.to_double()
                                 : 0;
    }
    return interval;
}

void find_trigger_intervals(const SweepContext& context, std::span<const Vec2> path,
                            TriggerIntervals& intervals) {
    const FixedShapeView shape =
        context.get_world_data().bodies.get_shape(context.get_body_index());
    const auto segment_count = static_cast<std::int64_t>(path.size()) - 1;
    for (std::int64_t segment = 0; segment < segment_count; ++segment) {
        const FixedShapeView body =
            shape.translate_by(to_subpixels(path[segment]) - shape.get_position());
        const Point displacement = to_subpixels(path[segment + 1]) - body.get_position();
        const auto start_time = static_cast<double>(segment);
        const auto add_interval = [&](const Target& target, const FixedShapeView& start_shape,
                                      Point offset) {
            // A partner that is displaced too covers an equal part of its offset in each segment.
            const auto get_offset_at = [&](std::int64_t index) {
                return is_zero(offset) ? offset
                                       : Point{offset.x * index / segment_count,
                                               offset.y * index / segment_count};
            };
            const std::optional<TriggerInterval> interval = sweep_trigger_shape(
                body, displacement - get_offset_at(segment + 1) + get_offset_at(segment),
                start_shape.translate_by(get_offset_at(segment)));
            if (!interval) {
                return;
            }
            const double enter_time = std::max(start_time + interval->enter_time,
                                               segment == 0 ? move_start_time : start_time);
            const double exit_time =
                interval->exit_time == after_move_time && segment + 1 < segment_count
                    ? start_time + 1
                    : std::max(start_time + interval->exit_time,
                               enter_time + min_interval_duration);
            intervals.push_back({target, enter_time, exit_time});
        };
        for_each_sweep_interval(body.bounds, displacement,
                                [&](const Rect& area, Fraction /*fraction*/) {
                                    for_each_trigger_candidate(context, area, add_interval);
                                    return true;
                                });
    }
}

/// Merges the overlapping intervals of each trigger and emits events at their endpoints.
void merge_intervals_into_events(TriggerIntervals& intervals, SmallVector<TimedEvent, 32>& events) {
    std::sort(intervals.begin(), intervals.end(),
              [](const TriggerInterval& a, const TriggerInterval& b) {
                  if (strip_cell(a.target) != strip_cell(b.target)) {
                      return is_target_before(strip_cell(a.target), strip_cell(b.target));
                  }
                  return a.enter_time != b.enter_time ? a.enter_time < b.enter_time
                                                      : is_target_before(a.target, b.target);
              });
    for (const TriggerInterval* interval = intervals.begin(); interval != intervals.end();) {
        const TriggerInterval* const first_interval = interval;
        const TriggerInterval* last_interval = interval;
        for (++interval;
             interval != intervals.end() && interval->enter_time <= last_interval->exit_time &&
             strip_cell(interval->target) == strip_cell(first_interval->target);
             ++interval) {
            last_interval =
                interval->exit_time > last_interval->exit_time ? interval : last_interval;
        }
        if (first_interval->enter_time != previous_move_time) {
            events.push_back(
                {first_interval->enter_time, EventType::enter, first_interval->target});
        }
        if (last_interval->exit_time != after_move_time) {
            events.push_back({last_interval->exit_time, EventType::exit, last_interval->target});
        }
    }
    std::sort(events.begin(), events.end(), [](const TimedEvent& a, const TimedEvent& b) {
        if (a.time != b.time || a.type != b.type) {
            return a.time != b.time ? a.time < b.time : a.type == EventType::exit;
        }
        return is_target_before(a.target, b.target);
    });
}

void trace_trigger_event(const SweepContext& context, std::span<const Vec2> path,
                         const TimedEvent& event) {
    Trace& trace = *context.get_trace();
    const WorldData& data = context.get_world_data();
    const double time = std::clamp(event.time, 0.0, static_cast<double>(path.size() - 1));
    const std::size_t segment_index = std::min(static_cast<std::size_t>(time), path.size() - 2);
    const Target& target = event.target;
    Step& trace_event = set_event_target(
        trace,
        append_trace_event(trace,
                           event.type == EventType::enter ? StepKind::enter : StepKind::exit),
        target,
        target.body ? data.bodies.bounds[target.body.index]
                    : get_tile_store(data.maps[target.map]).get_cell_rect(target.cell));
    trace_event.position = path[segment_index] + (path[segment_index + 1] - path[segment_index]) *
                                                     (time - static_cast<double>(segment_index));
    trace_event.to = trace_event.position;
    trace_event.by = {};
    if (target.body && data.bodies.attributes[target.body.index].kind != Kind::trigger &&
        data.bodies.attributes[context.get_body_index()].kind != Kind::trigger) {
        trace_event.reason = Reason::overlap_mask;
    }
}

} // namespace

void sweep_triggers(const SweepContext& context, std::span<const Vec2> path, MoveResult& result) {
    const BodyTable& bodies = context.get_world_data().bodies;
    TriggerIntervals intervals;
    for (const Target& overlapped_trigger :
         bodies.get_extra(context.get_body_index()).trigger_overlaps.get_sorted_list()) {
        if (!overlapped_trigger.body ||
            find_partner_offset(context, overlapped_trigger.body.index)) {
            intervals.push_back({overlapped_trigger, previous_move_time, move_start_time});
        }
    }
    find_trigger_intervals(context, path, intervals);
    SmallVector<TimedEvent, 32> events;
    merge_intervals_into_events(intervals, events);
    for (const TimedEvent& event : events) {
        result.events.push_back(
            {event.type, bodies.get_id(context.get_body_index()), event.target});
        if (context.get_trace() != nullptr) {
            trace_trigger_event(context, path, event);
        }
    }
}

void find_overlapped_triggers(const SweepContext& context, std::vector<Target>& targets) {
    const FixedShapeView body = context.get_world_data().bodies.get_shape(context.get_body_index());
    targets.clear();
    for_each_trigger_candidate(
        context, body.bounds,
        [&](const Target& target, const FixedShapeView& shape, Point /*offset*/) {
            if (shapes_overlap(body, shape)) {
                targets.push_back(target);
            }
        });
    // Keeps the first cell of each tile kind.
    std::ranges::sort(targets, [](const Target& a, const Target& b) {
        return strip_cell(a) == strip_cell(b) ? is_target_before(a, b)
                                              : is_target_before(strip_cell(a), strip_cell(b));
    });
    const auto duplicates = std::ranges::unique(targets, {}, strip_cell);
    targets.erase(duplicates.begin(), duplicates.end());
    std::ranges::sort(targets, is_target_before);
}

} // namespace choque::detail
