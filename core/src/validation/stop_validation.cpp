// Checks that an obstacle accounts for a move that ended short of its requested displacement.
#include "validation/obstacle_cache.hpp"

#include <array>

namespace choque::validation {
namespace {

// Pixels. A face is tested this far from its endpoints, so that an occluding neighbor has nonzero
// depth there.
constexpr double face_margin = 1e-4;
constexpr double curve_margin = 0.01; // Radians.
// A normal with a component below this value counts as axis-aligned.
constexpr double axis_normal_epsilon = 1e-3;
constexpr int samples_per_corner = 16;
// Pixels. The stop of a longer move is not validated.
constexpr double max_validated_length = 2048;

bool is_oblique(Vec2 normal) {
    return std::abs(normal.x) > axis_normal_epsilon && std::abs(normal.y) > axis_normal_epsilon;
}

// Returns the part of a segment inside `region`, as fractions of its length.
std::optional<std::array<double, 2>> clip_segment(Vec2 start_point, Vec2 displacement,
                                                  const Region& region) {
    double start_fraction = 0;
    double end_fraction = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double min_offset = region.min_corner.*axis - start_point.*axis;
        const double max_offset = region.max_corner.*axis - start_point.*axis;
        if (displacement.*axis != 0) {
            start_fraction = std::max(start_fraction, std::min(min_offset / displacement.*axis,
                                                               max_offset / displacement.*axis));
            end_fraction = std::min(end_fraction, std::max(min_offset / displacement.*axis,
                                                           max_offset / displacement.*axis));
        } else if (min_offset > 0 || max_offset < 0) {
            return std::nullopt;
        }
    }
    return start_fraction <= end_fraction ? std::optional(std::array{start_fraction, end_fraction})
                                          : std::nullopt;
}

class StopValidator {
public:
    explicit StopValidator(ObstacleCache& obstacle_cache)
        : obstacle_cache_(obstacle_cache), move_(obstacle_cache.move),
          displacement_(*move_.displacement), visited_region_(compute_visited_region()),
          obstacles_(obstacle_cache.query_obstacles(
              visited_region_.expand_to_point(obstacle_cache.start + displacement_))) {}

    [[nodiscard]] std::optional<Fault> find_fault() const {
        for (const Vec2 direction : get_axis_directions()) {
            if (compute_lost_distance(direction) > 0 &&
                !find_opposing_face(direction, visited_region_) && !is_blocked_at_end(direction) &&
                !is_deflected()) {
                return classify_fault(direction);
            }
        }
        return find_false_contact();
    }

private:
    [[nodiscard]] std::array<Vec2, 2> get_axis_directions() const {
        return {Vec2{displacement_.x < 0 ? -1.0 : 1.0, 0},
                Vec2{0, displacement_.y < 0 ? -1.0 : 1.0}};
    }

    // Returns the requested pixels not traveled along `direction`, or 0 if they are within the
    // tolerance.
    [[nodiscard]] double compute_lost_distance(Vec2 direction) const {
        const double requested_distance = dot_product(displacement_, direction);
        const double lost_distance =
            requested_distance -
            std::max(0.0, dot_product(move_.to - obstacle_cache_.start, direction));
        return lost_distance > 2 * obstacle_cache_.tolerance + move_.rounding_tolerance
                   ? lost_distance
                   : 0;
    }

    // Returns the bounds of all positions that the body may have occupied, for either axis order.
    [[nodiscard]] Region compute_visited_region() const {
        Region region = Region::from_points(obstacle_cache_.start, move_.to);
        for (const Vec2 waypoint : move_.path) {
            region = region.expand_to_point(waypoint);
        }
        return region.expand_by(obstacle_cache_.tolerance);
    }

    [[nodiscard]] bool is_exposed(Vec2 point) const {
        return std::none_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& obstacle) {
            return obstacle.open_direction == Vec2{} &&
                   obstacle.bounds.expand_by(-distance_epsilon).contains_point(point) &&
                   obstacle.compute_depth(point) > distance_epsilon;
        });
    }

    // Returns true if another solid adjoins `obstacle` at `corner` and covers `point` on its arc.
    [[nodiscard]] bool is_covered_corner(const Obstacle& obstacle, Vec2 corner, Vec2 point) const {
        const auto* circle = std::get_if<Circle>(&move_.shape);
        const bool is_corner = circle != nullptr && obstacle.radius == circle->r;
        return is_corner &&
               std::any_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& other) {
                   return other.open_direction == Vec2{} &&
                          other.compute_depth(corner) > other.radius - distance_epsilon &&
                          other.compute_depth(point) > distance_epsilon;
               });
    }

    [[nodiscard]] static bool can_block(const Obstacle& obstacle, Vec2 normal) {
        return obstacle.open_direction == Vec2{} ||
               dot_product(normal, obstacle.open_direction) > 0;
    }

    // Returns true if part of `edge` lies in `region` and is not occluded by another solid.
    [[nodiscard]] bool is_face_exposed(const Obstacle& obstacle, const Edge& edge,
                                       const Region& region) const {
        const Vec2 margin = normalize_vector(edge.end - edge.start) * face_margin;
        const Vec2 start_point = edge.start + edge.normal * obstacle.radius + margin;
        const Vec2 edge_vector = edge.end - edge.start - margin * 2;
        const auto clipped_range = clip_segment(start_point, edge_vector, region);
        if (!clipped_range || !can_block(obstacle, edge.normal)) {
            return false;
        }
        const auto [start_fraction, end_fraction] = *clipped_range;
        return is_exposed(start_point + edge_vector * start_fraction) ||
               is_exposed(start_point + edge_vector * end_fraction) ||
               is_exposed(start_point + edge_vector * ((start_fraction + end_fraction) / 2)) ||
               has_exposed_gap(start_point, edge_vector, start_fraction, end_fraction);
    }

    // A face may be exposed only in a narrow gap, which then starts at the boundary of another
    // obstacle.
    [[nodiscard]] bool has_exposed_gap(Vec2 start_point, Vec2 edge_vector, double start_fraction,
                                       double end_fraction) const {
        return std::any_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& other) {
            const auto entry_hit =
                other.intersect_path(start_point + edge_vector * start_fraction,
                                     start_point + edge_vector * end_fraction, 0);
            const auto exit_hit =
                other.intersect_path(start_point + edge_vector * end_fraction,
                                     start_point + edge_vector * start_fraction, 0);
            return (entry_hit &&
                    is_exposed(start_point +
                               edge_vector * (start_fraction + (end_fraction - start_fraction) *
                                                                   entry_hit->time))) ||
                   (exit_hit &&
                    is_exposed(start_point +
                               edge_vector * (end_fraction +
                                              (start_fraction - end_fraction) * exit_hit->time)));
        });
    }

    // Finds the nearest axis-aligned face in `region` that opposes `direction`.
    [[nodiscard]] std::optional<Fault> find_opposing_face(Vec2 direction,
                                                          const Region& region) const {
        std::optional<Fault> nearest_fault;
        for (const Obstacle& obstacle : obstacles_) {
            for (const Edge& edge : obstacle.edges) {
                if (dot_product(edge.normal, direction) >= 0 || is_oblique(edge.normal) ||
                    !obstacle.bounds.intersects_region(region)) {
                    continue;
                }
                const double gap = dot_product(edge.start - move_.to, direction) - obstacle.radius;
                if ((!nearest_fault || gap < nearest_fault->depth) &&
                    is_face_exposed(obstacle, edge, region)) {
                    nearest_fault = make_fault(FaultKind::gap, obstacle, gap, move_.to);
                }
            }
        }
        return nearest_fault;
    }

    // In a gap of the body's own size, a solid can block at a single point.
    [[nodiscard]] bool is_blocked_at_end(Vec2 direction) const {
        return is_exposed(move_.to) &&
               find_first_hit(move_.to, direction * obstacle_cache_.tolerance).first != nullptr;
    }

    // Returns the first obstacle that the straight displacement hits, and the intersection.
    [[nodiscard]] std::pair<const Obstacle*, PathIntersection>
    find_first_hit(Vec2 start_point, Vec2 displacement) const {
        std::pair<const Obstacle*, PathIntersection> first_hit{nullptr, {1}};
        for (const Obstacle& obstacle : obstacles_) {
            const auto entry_hit =
                obstacle.intersect_path(start_point, start_point + displacement, distance_epsilon);
            if (entry_hit && entry_hit->time < first_hit.second.time &&
                can_block(obstacle, entry_hit->normal)) {
                first_hit = {&obstacle, *entry_hit};
            }
        }
        return first_hit;
    }

    // Returns true if a surface deflected the move. Correct resolvers may then differ on the end
    // position.
    [[nodiscard]] bool is_deflected() const {
        const auto [hit_obstacle, entry_hit] = find_first_hit(obstacle_cache_.start, displacement_);
        const double progress =
            dot_product(move_.to - obstacle_cache_.start, normalize_vector(displacement_));
        const bool has_reached_hit =
            hit_obstacle != nullptr && progress >= entry_hit.time * compute_length(displacement_) -
                                                       2 * obstacle_cache_.tolerance;
        if (move_.options.response != Response::slide) {
            const auto [horizontal_direction, vertical_direction] = get_axis_directions();
            if ((hit_obstacle != nullptr && move_.options.response == Response::bounce) ||
                has_reached_hit || find_opposing_face(horizontal_direction, visited_region_) ||
                find_opposing_face(vertical_direction, visited_region_)) {
                return true;
            }
        }
        return (has_reached_hit && is_oblique(entry_hit.normal)) ||
               std::any_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& obstacle) {
                   return obstacle.bounds.intersects_region(visited_region_) &&
                          (has_touched_slope(obstacle) || has_touched_arc(obstacle));
               });
    }

    [[nodiscard]] bool has_touched_slope(const Obstacle& obstacle) const {
        return std::any_of(obstacle.edges.begin(), obstacle.edges.end(), [&](const Edge& edge) {
            return is_oblique(edge.normal) && is_face_exposed(obstacle, edge, visited_region_);
        });
    }

    [[nodiscard]] bool has_touched_arc(const Obstacle& obstacle) const {
        if (obstacle.radius == 0) {
            return false;
        }
        bool has_touched = false;
        const auto test_arc_point = [&](Vec2 corner, Vec2 outward_normal) {
            if (has_touched ||
                !visited_region_.contains_point(corner + outward_normal * obstacle.radius)) {
                return;
            }
            // As with a face, the junction of an arc and a face is tested with a small offset to
            // each side.
            for (const double angle_offset : {-curve_margin, curve_margin}) {
                const Vec2 normal = normalize_vector(
                    outward_normal + Vec2{-outward_normal.y, outward_normal.x} * angle_offset);
                const Vec2 point = corner + normal * obstacle.radius;
                has_touched =
                    has_touched || (can_block(obstacle, normal) &&
                                    std::abs(obstacle.compute_depth(point)) < distance_epsilon &&
                                    !is_covered_corner(obstacle, corner, point));
            }
        };
        obstacle.for_each_arc_sample(samples_per_corner, test_arc_point);
        const Vec2 start_point = obstacle_cache_.start;
        for (const Edge& edge : obstacle.edges) {
            const auto test_toward_position = [&](Vec2 position) {
                test_arc_point(edge.end, normalize_vector(position - edge.end));
            };
            for (const Vec2 position :
                 {start_point, move_.to, Vec2{start_point.x, move_.to.y},
                  Vec2{move_.to.x, start_point.y}, visited_region_.clamp_point(edge.end)}) {
                test_toward_position(position);
            }
            std::for_each(move_.path.begin(), move_.path.end(), test_toward_position);
        }
        return has_touched;
    }

    [[nodiscard]] Fault classify_fault(Vec2 direction) const {
        const double lost_distance = compute_lost_distance(direction);
        const Vec2 remainder = direction * lost_distance;
        const auto face_fault =
            find_opposing_face(direction, Region::from_points(obstacle_cache_.start, move_.to)
                                              .expand_to_point(move_.to + remainder));
        if (face_fault && face_fault->depth < lost_distance - face_margin) {
            return *face_fault;
        }
        for (const Vec2 probe_displacement :
             {remainder, obstacle_cache_.start + displacement_ - move_.to}) {
            const auto [hit_obstacle, entry_hit] = find_first_hit(move_.to, probe_displacement);
            const double gap = entry_hit.time * compute_length(probe_displacement);
            if (hit_obstacle != nullptr && is_oblique(entry_hit.normal) &&
                gap > obstacle_cache_.tolerance) {
                return make_fault(FaultKind::gap, *hit_obstacle, gap, move_.to);
            }
        }
        const Obstacle* seam_obstacle = find_seam_obstacle(direction);
        return seam_obstacle != nullptr
                   ? make_fault(FaultKind::snag, *seam_obstacle, lost_distance, move_.to)
                   : Fault{.kind = FaultKind::snag, .depth = lost_distance, .position = move_.to};
    }

    // Finds the usual cause of a snag: a solid that the requested end position penetrates, with a
    // face occluded by a neighbor exactly where the body stopped.
    [[nodiscard]] const Obstacle* find_seam_obstacle(Vec2 direction) const {
        for (const Obstacle& obstacle : obstacles_) {
            const auto is_flush = [&](const Edge& edge) {
                const double gap = dot_product(edge.start - move_.to, direction) - obstacle.radius;
                return edge.normal == -direction && std::abs(gap) <= obstacle_cache_.tolerance;
            };
            if (obstacle.compute_depth(obstacle_cache_.start + displacement_) > distance_epsilon &&
                std::any_of(obstacle.edges.begin(), obstacle.edges.end(), is_flush)) {
                return &obstacle;
            }
        }
        return nullptr;
    }

    // A box blocked on one axis and then on the other touches the second solid at its end position.
    // If that solid does not block there, the resolver tested a stale position.
    [[nodiscard]] std::optional<Fault> find_false_contact() const {
        const std::span<const Contact> contacts = move_.contacts;
        if (contacts.size() != 2 || move_.options.walker ||
            move_.options.response != Response::slide || is_oblique(contacts[0].normal) ||
            dot_product(contacts[0].normal, contacts[1].normal) != 0) {
            return std::nullopt;
        }
        const Vec2 direction = -contacts[1].normal;
        const Obstacle* contact_obstacle = nullptr;
        for (const Obstacle& obstacle : obstacles_) {
            if (obstacle.radius > 0 ||
                obstacle.intersect_path(move_.to, move_.to + direction, distance_epsilon)) {
                return std::nullopt;
            }
            contact_obstacle = obstacle.target == contacts[1].target ? &obstacle : contact_obstacle;
        }
        if (contact_obstacle == nullptr || compute_lost_distance(direction) == 0) {
            return std::nullopt;
        }
        return make_fault(FaultKind::snag, *contact_obstacle, compute_lost_distance(direction),
                          move_.to);
    }

    ObstacleCache& obstacle_cache_;
    const ObservedMove& move_;
    Vec2 displacement_;
    Region visited_region_;
    const std::vector<Obstacle>& obstacles_;
};

} // namespace

std::optional<Fault> find_stop_fault(ObstacleCache& obstacle_cache) {
    const ObservedMove& move = obstacle_cache.move;
    if (!move.displacement ||
        compute_length(obstacle_cache.start + *move.displacement - move.to) <=
            obstacle_cache.tolerance ||
        std::max(compute_length(*move.displacement),
                 compute_length(move.to - obstacle_cache.start)) > max_validated_length) {
        return std::nullopt;
    }
    return StopValidator(obstacle_cache).find_fault();
}

} // namespace choque::validation
