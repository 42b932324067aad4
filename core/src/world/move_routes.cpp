#include "world/move_routes.hpp"

#include "early_out/early_out.hpp"
#include "early_out/known_bodies.hpp"
#include "world/general_move.hpp"
#include "world/move_commit.hpp"

// Each route is the same pipeline: quantize, early-out, general path, commit. A body's cached
// clearance selects the route that omits the most tests. A route that cannot prove a move passes it
// to a more general one in tail position, so that the common case spills no register.
namespace choque::detail {
namespace {

/// Returns what the body stands on after a move, unless that is a full tile.
Target find_floor_hint(const WorldData& data, const MoveResult& result) {
    if (!result.grounded || (!result.floor && result.contacts.empty())) {
        return {};
    }
    const Target& floor = result.floor ? result.floor->target : result.contacts.front().target;
    const bool is_full_tile =
        floor.is_tile() &&
        get_tile_store(data.maps[floor.map]).kinds->kinds[floor.tile].polygons.empty();
    return is_full_tile ? Target{} : floor;
}

/// Resolves and commits a move to which no early-out applies.
[[gnu::noinline, gnu::flatten]] void execute_general_move(World& world,
                                                          const QuantizedMove& request,
                                                          const MoveOptions& options,
                                                          MoveResult& result) {
    WorldData& data = WorldAccess::get_mutable_data(world);
    RideUpdates ride_updates;
    const Rect end_bounds = resolve_move(world, request, options, result, ride_updates);
    commit_general_move(data, request, end_bounds, result, ride_updates);
    // Another resolver may report any target.
    if (allows_early_out(options)) {
        data.bodies.clearances.set_floor_hint(request.body_index, find_floor_hint(data, result));
    }
}

/// Takes the general path for a valid `body`.
[[gnu::noinline, gnu::flatten]] MoveResult
execute_blocked_move(World& world, BodyId body, const MoveOptions& options, double x, double y) {
    const QuantizedMove request = quantize_move(get_world_data(world).bodies, body.index, {x, y});
    MoveResult result;
    execute_general_move(world, request, options, result);
    return result;
}

const Clearance* renew_clearance(WorldData& data, BodyId body, const QuantizedMove& request);
[[gnu::noinline]] MoveResult execute_uncached_move(World& world, BodyId body,
                                                   const MoveOptions& options, double x, double y);

/// The route that handles every clearance and all options.
[[gnu::noinline, gnu::flatten]] MoveResult execute_checked_move(World& world, BodyId body,
                                                                const MoveOptions& options,
                                                                const Clearance& clearance,
                                                                double x, double y) {
    WorldData& data = WorldAccess::get_mutable_data(world);
    const QuantizedMove request = quantize_move(data.bodies, body.index, {x, y});
    MoveResult result;
    EarlyOutStatus status = allows_early_out(options)
                                ? try_early_out(data, request, clearance, options, result)
                                : EarlyOutStatus::blocked;
    if (status == EarlyOutStatus::stale) {
        if (const Clearance* const new_clearance = renew_clearance(data, body, request)) {
            status = try_early_out(data, request, *new_clearance, options, result);
        }
    }
    if (status != EarlyOutStatus::complete) {
        execute_general_move(world, request, options, result);
        return result;
    }
    commit_offset(
        data, request,
        truncate_to_point((result.position - result.path.front()) * limits::subpixels_per_pixel));
    if (!result.events.empty()) [[unlikely]] {
        commit_side_effects(data, result, {});
    }
    return result;
}

template <class Move>
MoveResult complete_simple_move(World& world, const QuantizedMove& request,
                                const MoveOptions& options, const Move& move) {
    MoveResult result;
    if (const std::optional<Point> offset = move.write_result(result)) [[likely]] {
        commit_offset(WorldAccess::get_mutable_data(world), request, *offset);
    } else {
        execute_general_move(world, auto(request), options, result);
    }
    return result;
}

/// The route for plain options, the default up direction, and no other body near.
template <class Move>
[[gnu::noinline, gnu::flatten]] MoveResult
execute_simple_move(World& world, BodyId body, const MoveOptions& options,
                    const Clearance& clearance, double x, double y) {
    const WorldData& data = get_world_data(world);
    const QuantizedMove request = quantize_move(data.bodies, body.index, {x, y});
    const Move move(data, request, clearance, UpFrame());
    if (!move.is_covered()) [[unlikely]] {
        return execute_uncached_move(world, body, options, x, y);
    }
    return complete_simple_move(world, request, options, move);
}

/// The route that searches for other bodies, and continues with execute_simple_move() if it finds
/// only known ones. Unless `IsGeneral`, there are no known bodies, and a long move takes the other
/// instance.
template <class Move, bool IsGeneral>
[[gnu::noinline, gnu::flatten]] MoveResult
execute_searched_move(World& world, BodyId body, const MoveOptions& options,
                      const Clearance& clearance, double x, double y) {
    const BodyTable& bodies = get_world_data(world).bodies;
    if (IsGeneral && has_stale_known_body(bodies, clearance)) [[unlikely]] {
        return execute_uncached_move(world, body, options, x, y);
    }
    if (!(std::fabs(x) + std::fabs(y) <= limits::max_displacement)) [[unlikely]] {
        return execute_checked_move(world, body, options, clearance, x, y);
    }
    const Rect area = Move::estimate_probed_area(bodies.bounds[body.index], {x, y}, clearance);
    const auto is_unknown_body = [index = body.index, &clearance](std::uint32_t other_index) {
        return other_index != index && !(IsGeneral && is_known_body(clearance, other_index));
    };
    if (!IsGeneral && !clearance.grid->is_small_area(area)) [[unlikely]] {
        return execute_searched_move<Move, true>(world, body, options, clearance, x, y);
    }
    if (IsGeneral ? !stays_inside_partners(bodies, body.index, clearance, area) ||
                        clearance.grid->find_overlap(bodies, area, is_unknown_body)
                  : clearance.grid->find_small_overlap(bodies, area, is_unknown_body))
        [[unlikely]] {
        // Otherwise every body in the grid blocks the move.
        return clearance.floor_type == FloorType::slope ||
                       bodies.can_overlap_other_body(body.index) || is_carrier(bodies, body.index)
                   ? execute_checked_move(world, body, options, clearance, x, y)
                   : execute_blocked_move(world, body, options, x, y);
    }
    return execute_simple_move<Move>(world, body, options, clearance, x, y);
}

void select_route(const WorldData& data, std::uint32_t index, Clearance& clearance) {
    const BodyTable& bodies = data.bodies;
    const bool carries_riders = is_carrier(bodies, index);
    const bool needs_search =
        bodies.can_meet_other_body(index) || clearance.known_body_count != 0 || carries_riders;
    clearance.grid = needs_search ? data.find_grid(index) : nullptr;
    clearance.route_version = data.get_route_version();
    if (clearance.needs_trigger_sweep || bodies.get_extra(index).up_direction.y >= 0 ||
        (needs_search && clearance.grid == nullptr) ||
        (carries_riders && (clearance.floor_type == FloorType::slope ||
                            clearance.known_body_count != 0 || bodies.layerless_body_count != 0)))
        [[unlikely]] {
        clearance.route = execute_checked_move;
        return;
    }
    clearance.route =
        visit_move_type(clearance, [&]<class Move>(std::type_identity<Move> /*type*/) {
            if (!needs_search) {
                return execute_simple_move<Move>;
            }
            return clearance.known_body_count == 0 ? execute_searched_move<Move, false>
                                                   : execute_searched_move<Move, true>;
        });
}

/// Returns a new cached clearance that covers `request`, or null.
const Clearance* renew_clearance(WorldData& data, BodyId body, const QuantizedMove& request) {
    Clearance* const clearance =
        data.bodies.clearances.renew_clearance(body, [&](Clearance& new_clearance) {
            return find_clearance(data, request, new_clearance);
        });
    if (clearance != nullptr) {
        select_route(data, body.index, *clearance);
    }
    return clearance;
}

MoveResult dispatch_move(World& world, BodyId body, const MoveOptions& options,
                         const Clearance& clearance, double x, double y) {
    if (options.trace != nullptr || options.resolver != nullptr || options.filter ||
        (options.drop_through && clearance.is_floor_one_way)) [[unlikely]] {
        return execute_checked_move(world, body, options, clearance, x, y);
    }
    return clearance.route(world, body, options, clearance, x, y);
}

[[gnu::flatten]] MoveResult execute_uncached_move(World& world, BodyId body,
                                                  const MoveOptions& options, double x, double y) {
    WorldData& data = WorldAccess::get_mutable_data(world);
    const QuantizedMove request = quantize_move(
        data.bodies, get_checked_movable_index(data.bodies, body, move_function_name), {x, y});
    // A new clearance covers the move, so its route does not return here.
    if (const Clearance* const clearance =
            allows_early_out(options) ? renew_clearance(data, body, request) : nullptr) {
        return dispatch_move(world, body, options, *clearance, x, y);
    }
    return execute_blocked_move(world, body, options, x, y);
}

[[gnu::noinline, gnu::flatten]] MoveResult execute_rerouted_move(World& world, BodyId body,
                                                                 const MoveOptions& options,
                                                                 Clearance& clearance, double x,
                                                                 double y) {
    select_route(get_world_data(world), body.index, clearance);
    return dispatch_move(world, body, options, clearance, x, y);
}

} // namespace

MoveResult execute_move(World& world, BodyId body, const MoveOptions& options, double x, double y) {
    WorldData& data = WorldAccess::get_mutable_data(world);
    // Only a live body that can move has a clearance.
    Clearance* const clearance = data.bodies.clearances.find_clearance(body);
    if (clearance == nullptr) [[unlikely]] {
        return execute_uncached_move(world, body, options, x, y);
    }
    if (clearance->route_version != data.get_route_version()) [[unlikely]] {
        return execute_rerouted_move(world, body, options, *clearance, x, y);
    }
    return dispatch_move(world, body, options, *clearance, x, y);
}

} // namespace choque::detail
