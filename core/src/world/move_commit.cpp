#include "world/move_commit.hpp"

#include "movement/triggers.hpp"

namespace choque::detail {

[[gnu::noinline]] void commit_side_effects(WorldData& data, const MoveResult& result,
                                           const RideUpdates& ride_updates) {
    BodyTable& bodies = data.bodies;
    for (const RideUpdate& update : ride_updates) {
        bodies.get_mutable_extra(update.body_index).ride = update.state;
        data.mark_moved(update.body_index);
    }
    for (const CarriedBody& carried_body : result.carried) {
        Rect& bounds = bodies.bounds[carried_body.body.index];
        bounds = bounds.translate_by(to_subpixels(carried_body.to - carried_body.from));
        data.mark_moved(carried_body.body.index);
    }
    for (const Event& event : result.events) {
        if (event.type != EventType::crush) {
            bodies.set_trigger_overlap(event.body.index, strip_cell(event.other),
                                       event.type == EventType::enter);
        }
    }
}

void commit_general_move(WorldData& data, const QuantizedMove& request, const Rect& end_bounds,
                         const MoveResult& result, const RideUpdates& ride_updates) {
    commit_position(data, request, end_bounds);
    if (result.status == Status::pushed_out) [[unlikely]] {
        data.bodies.set_growth_origin(request.body_index, std::nullopt);
    }
    if (!result.carried.empty() || !result.events.empty() || !ride_updates.empty()) [[unlikely]] {
        commit_side_effects(data, result, ride_updates);
    }
}

} // namespace choque::detail
