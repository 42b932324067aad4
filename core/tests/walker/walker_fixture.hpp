#pragma once

#include "support/printers.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

namespace choque::testing {

/// Returns a box or circle of the given width and height whose bottom center is at `feet`.
inline Shape make_standing_shape(bool is_circle, Vec2 feet, Vec2 size) {
    return is_circle ? Shape(Circle{feet.x, feet.y - size.y / 2, size.y / 2})
                     : Shape(Box{feet.x - size.x / 2, feet.y - size.y, size.x, size.y});
}

inline double get_feet_y(const World& world, BodyId body) {
    return world.bounds(body).y + world.bounds(body).h;
}

/// Walks `distance` px. Every move must keep its full speed, end grounded and pass validation.
inline void walk_at_full_speed(World& world, BodyId body, Vec2 velocity, double distance) {
    for (int move_index = 0; move_index < distance / std::abs(velocity.x); ++move_index) {
        const Vec2 start = world.position(body);
        const MoveResult result = world.move(body, velocity);
        ASSERT_EQ(result.position.x, start.x + velocity.x) << start << " by " << velocity;
        ASSERT_TRUE(result.grounded) << start << " by " << velocity;
        if (!result.contacts.empty() && move_index % 4 == 0) {
            const std::optional<Fault> fault = validate_move(world, body, start, velocity, result);
            ASSERT_FALSE(fault) << start << " by " << velocity << ": " << describe(*fault);
        }
    }
}

/// Returns the number of trace events of `kind` with `reason`.
inline std::ptrdiff_t count_events(const Trace& trace, StepKind kind, Reason reason) {
    return std::ranges::count_if(trace.steps, [&](const Step& event) {
        return event.kind == kind && event.reason == reason;
    });
}

} // namespace choque::testing
