#pragma once

#include "movement/move_state.hpp"

// The geometry of one push: how far a body must go, and how it gets there.
namespace choque::detail {

/// Returns the displacement along `direction`, a unit vector, that covers at least `distance`.
Point make_push(Vec2 direction, double distance);

/// Returns true if `displacement` covers `push`, up to rounding.
bool is_push_complete(Point push, Point displacement);

/// Returns the push that takes `body` out of the way of `platform`, which moves by `displacement`;
/// zero if it is not in the way. `up_direction` is that of `body`.
Point compute_platform_push(const Collider& platform, Point displacement,
                            const FixedShapeView& body, Point up_direction);

/// The outcome of a trial move of a body that may push others.
struct PusherTrial {
    const BodyExtraData& extra;
    FixedShapeView start_shape;
    Point request;
    Point displacement; ///< How far it got.
    bool is_forced;     ///< A platform pushes it.
};

/// Returns the push that takes the body in `contact` out of the way of `pusher`, or zero.
Point compute_contact_push(const PusherTrial& pusher, const Contact& contact);

/// Moves a pushed body, preserving its displacement along the push, also on slopes. A walker also
/// steps up and shifts past corners. If `is_forced`, the body slides along almost any surface;
/// otherwise only along those within its maximum slope of the push.
void move_pushed_body(MoveState& state, bool is_forced);

} // namespace choque::detail
