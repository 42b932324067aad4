#include "world/general_move.hpp"

#include "movement/exact_move.hpp"
#include "movement/triggers.hpp"
#include "sweep/contact_probes.hpp"
#include "world/trace_lifecycle.hpp"

#include <choque/resolver.hpp>

namespace choque::detail {
namespace {

/// Runs a resolver other than `exact`, then completes and validates `result`. Returns the shape at
/// its end position.
[[gnu::noinline]] FixedShapeView run_custom_resolver(const World& world,
                                                     const SweepContext& context,
                                                     Point displacement, MoveResult& result) {
    const FixedShapeView start_shape =
        get_world_data(world).bodies.get_shape(context.get_body_index());
    const Vec2 from = to_pixels(start_shape.get_position());
    result.position = from;
    context.get_options().resolver->resolve(
        {world, get_world_data(world).bodies.get_id(context.get_body_index()), from,
         to_pixels(displacement), context.get_options()},
        result);
    const auto reported_path = result.path;
    result.path.clear();
    result.path.push_back(from);
    const auto append_path_point = [&](Vec2 point) {
        point = to_pixels(to_checked_point(point, "move: a position in the resolver's result"));
        if (point != result.path.back()) {
            result.path.push_back(point);
        }
    };
    std::for_each(reported_path.begin(), reported_path.end(), append_path_point);
    append_path_point(result.position);
    result.events.clear();
    result.carried.clear();
    return start_shape.translate_by(to_subpixels(result.position) - start_shape.get_position());
}

void update_surface_contacts(MoveState& state) {
    SweepContext& context = state.context;
    MoveResult& result = state.result;
    if (!context.get_body_extra().walker) {
        result.grounded = probe_floor(context, state.body).has_hit;
        return;
    }
    const SweepResult& floor_result = state.find_floor();
    result.grounded = floor_result.has_hit;
    if (floor_result.has_hit) {
        result.floor.emplace(make_floor_contact(context, state.body, floor_result));
    }
    if (may_touch_wall_or_ceiling(context, state.body)) {
        result.on_ceiling = probe_side(context, state.body, {0, -1}).has_value();
        result.on_left_wall = probe_side(context, state.body, {-1, 0}).has_value();
        result.on_right_wall = probe_side(context, state.body, {1, 0}).has_value();
        result.on_wall = result.on_left_wall || result.on_right_wall;
    }
}

/// Returns true if the search for colliders has already shown that the move causes no event.
bool is_path_free_of_triggers(const MoveState& state) {
    const SweepContext& context = state.context;
    const BodyTable& bodies = context.get_world_data().bodies;
    if (context.get_overrides() != nullptr || !context.get_body_extra().trigger_overlaps.empty() ||
        bodies.get_overlap_layers(context.get_body_index()) != 0 ||
        bodies.attributes[context.get_body_index()].kind != Kind::solid) {
        return false;
    }
    return std::ranges::all_of(state.result.path, [&](Vec2 point) {
        const Point offset =
            truncate_to_point((point - state.result.position) * limits::subpixels_per_pixel);
        return context.is_free_of_triggers(state.body.bounds.translate_by(offset));
    });
}

/// Adds everything to the result that follows from the path. Returns the body's end bounds.
Rect complete_move(MoveState& move_state) {
    SweepContext& context = move_state.context;
    const WorldData& data = context.get_world_data();
    const FixedShapeView& body = move_state.body;
    MoveResult& result = move_state.result;
    validate_rect(body.bounds, move_function_name);
    result.position = to_pixels(body.get_position());
    if (result.path.size() == 1) {
        result.path.push_back(to_pixels(body.get_position()));
    }
    if (data.bodies.attributes[context.get_body_index()].kind == Kind::solid) {
        update_surface_contacts(move_state);
    }
    if (can_emit_trigger_events(data, context.get_body_index()) &&
        !is_path_free_of_triggers(move_state)) {
        sweep_triggers(context, {result.path.begin(), result.path.size()}, result);
    }
    if (context.get_trace() != nullptr) [[unlikely]] {
        end_trace(context, body, result);
    }
    return body.bounds;
}

/// Resolves a move again, this time together with the bodies that it carries and pushes.
[[gnu::noinline]] Rect resolve_group_move(const WorldData& data, const QuantizedMove& request,
                                          const MoveOptions& options, MoveResult& result,
                                          RideUpdates& ride_updates) {
    BodyGroup group(data, {request.body_index, request.get_displacement()}, options);
    SweepContext context(data, request.body_index, options, &group);
    if (options.trace != nullptr) {
        begin_trace(context, request.get_displacement());
    }
    result = MoveResult();
    MoveState move_state(context, data.bodies.get_shape(request.body_index),
                         request.get_displacement(), result);
    execute_group_move(group, move_state, ride_updates);
    return complete_move(move_state);
}

} // namespace

[[gnu::noinline, gnu::flatten]] Rect resolve_move(const World& world, const QuantizedMove& request,
                                                  const MoveOptions& options, MoveResult& result,
                                                  RideUpdates& ride_updates) {
    const WorldData& data = get_world_data(world);
    const bool is_solid = data.bodies.attributes[request.body_index].kind == Kind::solid;
    SweepContext context(data, request.body_index, options);
    if (options.trace != nullptr) [[unlikely]] {
        begin_trace(context, request.get_displacement());
    }
    MoveState move_state(context, data.bodies.get_shape(request.body_index),
                         request.get_displacement(), result);
    if (options.resolver != nullptr && is_solid && options.resolver != &resolvers::exact()) {
        result.path.clear();
        move_state.body = run_custom_resolver(world, context, request.get_displacement(), result);
    } else {
        execute_exact_move(move_state);
        if (may_move_other_bodies(move_state)) [[unlikely]] {
            return resolve_group_move(data, request, options, result, ride_updates);
        }
    }
    return complete_move(move_state);
}

} // namespace choque::detail
