#pragma once

#include "narrow_phase/shape_sweep.hpp"
#include "sweep/up_frame.hpp"

#include <tuple>

// Selects one of several simultaneous hits. Moves, casts and rays all use these rules.
namespace choque::detail {

/// Returns twice the distance from the center of `body` to `collider_bounds`, along the face with
/// `normal`.
inline std::int64_t compute_center_offset(const Rect& body, const Rect& collider_bounds,
                                          Vec2 normal) {
    const Rect& other = collider_bounds;
    const bool is_horizontal_face = std::fabs(normal.y) >= std::fabs(normal.x);
    const std::int64_t doubled_center =
        is_horizontal_face ? body.left + body.right : body.top + body.bottom;
    return std::max<std::int64_t>(
        2 * (is_horizontal_face ? other.left : other.top) - doubled_center,
        doubled_center - 2 * (is_horizontal_face ? other.right : other.bottom));
}

/// Returns the rank of a hit among simultaneous hits; the lowest is selected. A face precedes a
/// vertex, then the normal most opposed to `displacement` is first, then the collider nearest the
/// center of `body`.
inline auto compute_hit_rank(const Rect& body, Point displacement, const Rect& collider_bounds,
                             const Impact& impact) {
    return std::tuple(impact.feature, compute_dot(impact.normal, to_vec2(displacement)),
                      compute_center_offset(body, collider_bounds, impact.normal));
}

/// Returns the rank of a face that ends at the vertex that was hit; the highest supplies the
/// normal. The face most parallel to `direction` is first, then the one most like a floor or
/// ceiling.
inline auto compute_vertex_face_rank(const VertexFace& face, Point direction,
                                     UpFrame frame = UpFrame()) {
    return std::pair(compute_dot(to_vec2(direction), normalize_vector(to_vec2(face.edge))),
                     std::fabs(frame.to_local(face.normal).y));
}

} // namespace choque::detail
