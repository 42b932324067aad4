#include "early_out/early_out.hpp"
#include "sweep/contact_probes.hpp"
#include "world/general_move.hpp"
#include "world/move_routes.hpp"

#include <choque/world.hpp>

namespace choque {
namespace detail {
namespace {

[[gnu::noinline, gnu::flatten]] MoveResult execute_observed_move(World& world, BodyId body,
                                                                 const MoveOptions& user_options,
                                                                 WorldObserver& observer, double x,
                                                                 double y) {
    MoveOptions options = user_options;
    // A filter cannot be recorded, so the observer receives the targets that it rejected.
    SmallVector<Target, 32> rejected_targets;
    const auto filter_and_record = [&, filter = options.filter](const Target& target) {
        const bool is_accepted = filter(target);
        if (!is_accepted && !std::ranges::contains(rejected_targets, target)) {
            rejected_targets.push_back(target);
        }
        return is_accepted;
    };
    if (options.filter) {
        options.filter = filter_and_record;
    }
    MoveResult result = execute_move(world, body, options, x, y);
    observer.on_body_moved(
        {body, {x, y}, options.resolver, options.drop_through, rejected_targets, result});
    return result;
}

} // namespace
} // namespace detail

[[gnu::flatten]] MoveResult World::move(BodyId body, Vec2 displacement,
                                        const MoveOptions& options) {
    if (observer_ != nullptr) [[unlikely]] {
        return detail::execute_observed_move(*this, body, options, *observer_, displacement.x,
                                             displacement.y);
    }
    return detail::execute_move(*this, body, options, displacement.x, displacement.y);
}

MoveResult World::preview(BodyId body, Vec2 displacement, const MoveOptions& options) const {
    using namespace detail;
    const QuantizedMove request = quantize_move(
        data_->bodies, get_checked_movable_index(data_->bodies, body, move_function_name),
        displacement);
    MoveResult result;
    // A const call must not write the cache, so it finds its own clearance.
    if (Clearance clearance;
        !allows_early_out(options) || !find_clearance(*data_, request, clearance) ||
        try_early_out(*data_, request, clearance, options, result) != EarlyOutStatus::complete) {
        RideUpdates ride_updates;
        resolve_move(*this, request, options, result, ride_updates);
    }
    return result;
}

SurfaceContacts World::touching(BodyId body) const {
    const std::uint32_t index = detail::get_checked_movable_index(data_->bodies, body, "touching");
    const MoveOptions options;
    detail::SweepContext context(*data_, index, options);
    return detail::find_touching_surfaces(context, data_->bodies.get_shape(index));
}

} // namespace choque
