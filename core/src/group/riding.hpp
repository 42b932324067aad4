#pragma once

#include "sweep/sweep_context.hpp"

// Selects the one carrier of a rider.
//
// A world has no notion of a frame, so platforms that move together arrive as separate moves, and
// between those moves the geometry is inconsistent: one platform lifts the rider off another, or
// blocks it. A RideState bridges that interval. It keeps the carrier, and the "slip" that the next
// platform with the same displacement cancels.
namespace choque::detail {

inline constexpr std::uint32_t no_carrier = ~0U;

/// The move for which carriers are selected.
struct RootMove {
    std::uint32_t body_index;
    Point request;
};

/// The carrier of a body at the start of a move.
struct RideLink {
    std::uint32_t carrier_index = no_carrier;
    Point slip = {0, 0}; ///< The part of RideState::slip that this move may cancel.
};

/// Returns true if other bodies can carry and push body `index`.
inline bool is_movable_body(const BodyTable& bodies, std::uint32_t index) {
    const BodyAttributes& attributes = bodies.attributes[index];
    const BodyMotion& motion = bodies.motions[index];
    return attributes.kind == Kind::solid && attributes.type != ShapeType::polygon &&
           (motion.is_movable || motion.is_pushable || bodies.get_extra(index).walker);
}

/// Returns true if the own moves of body `index` carry its riders.
inline bool is_carrier(const BodyTable& bodies, std::uint32_t index) {
    return bodies.attributes[index].kind == Kind::platform || bodies.motions[index].is_pushable ||
           bodies.motions[index].carries_riders;
}

/// Returns true if the masks of body `index` let body `other_index` block it.
inline bool is_blocked_by(const BodyTable& bodies, std::uint32_t index, std::uint32_t other_index) {
    const Layers layers = bodies.attributes[other_index].layers;
    return (layers & bodies.attributes[index].mask) != 0 &&
           (layers & bodies.get_extra(index).overlap_mask) == 0;
}

/// Returns true if a move of the carrier `index` can carry, push or release body `other_index`.
inline bool may_affect_body(const BodyTable& bodies, std::uint32_t index,
                            std::uint32_t other_index) {
    return is_movable_body(bodies, other_index) &&
           (bodies.attributes[index].kind == Kind::platform ||
            is_blocked_by(bodies, other_index, index) || is_blocked_by(bodies, index, other_index));
}

/// Returns true if `displacement` points straight up for body `index`.
inline bool is_lift(const BodyTable& bodies, std::uint32_t index, Point displacement) {
    const Point up_direction = bodies.get_extra(index).up_direction;
    return dot(displacement, up_direction) > 0 && cross(displacement, up_direction) == 0;
}

inline bool is_top_down_walker(const BodyTable& bodies, std::uint32_t index) {
    const std::optional<Walker>& walker = bodies.get_extra(index).walker;
    return walker && walker->top_down;
}

/// Returns the length of the longest slip that `root_move` may cancel, in subpixels.
std::int32_t compute_max_slip(const RootMove& root_move);

/// Returns true if body `index`, translated by `offset`, rests on `support`, which may be stale.
bool is_resting_on(const BodyTable& bodies, std::uint32_t index, Point offset, BodyId support);

/// Returns the carrier of the movable body `index`.
RideLink find_ride_link(const WorldData& data, std::uint32_t index, const RootMove& root_move);

/// Returns the state of body `index` after it moved by `offset` and its carrier by
/// `carrier_offset`.
RideState compute_ride_state(const BodyTable& bodies, std::uint32_t index, const RideLink& link,
                             const RootMove& root_move, Point offset, Point carrier_offset);

} // namespace choque::detail
