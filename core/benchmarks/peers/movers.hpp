#pragma once

#include "peers/queries.hpp"

// Movers that are generic over a peer's index, because no peer provides a mover.
namespace choque::bench {

/// Runs one query for the entire move, then clamps along x and along y.
template <class Index>
class PeerBoxMover final : public Implementation {
public:
    /// `body_settings` configures the index of the bodies, used if they collide with each other.
    PeerBoxMover(const MoveScene& scene, typename Index::Settings wall_settings,
                 typename Index::Settings body_settings)
        : scene_(scene), walls_(Bounds::from_boxes(scene.walls)),
          wall_index_(walls_, wall_settings) {
        for (const Vec2 start : scene.start_positions) {
            bodies_.push_back(
                Bounds::from_box({start.x, start.y, MoveScene::box_size.x, MoveScene::box_size.y}));
        }
        if (scene.body_type == MoveScene::BodyType::colliding_boxes) {
            body_index_.emplace(bodies_, body_settings);
        }
    }

    void run_step(std::size_t frame) override {
        for (std::uint32_t body_index = 0; body_index < bodies_.size(); ++body_index) {
            move_body(body_index, scene_.frame_displacements[frame][body_index]);
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        OutputValues positions;
        for (const Bounds& body : bodies_) {
            positions.insert(positions.end(), {body.left, body.top});
        }
        return positions;
    }

private:
    void move_body(std::uint32_t body_index, Vec2 displacement) {
        const Bounds old_bounds = bodies_[body_index];
        const Bounds swept_bounds = old_bounds.expand_by_displacement(displacement);
        nearby_bounds_.clear();
        wall_index_.query_overlaps(swept_bounds, [&](std::uint32_t wall_id) {
            nearby_bounds_.push_back(walls_[wall_id]);
        });
        if (body_index_) {
            body_index_->query_overlaps(swept_bounds, [&](std::uint32_t other_index) {
                if (other_index != body_index) {
                    nearby_bounds_.push_back(bodies_[other_index]);
                }
            });
        }
        clamp_axis<&Bounds::left, &Bounds::right>(bodies_[body_index], {displacement.x, 0});
        clamp_axis<&Bounds::top, &Bounds::bottom>(bodies_[body_index], {0, displacement.y});
        if (body_index_) {
            body_index_->update_box(body_index, old_bounds);
        }
    }

    template <float Bounds::* MinEdge, float Bounds::* MaxEdge>
    void clamp_axis(Bounds& box, Vec2 axis_displacement) const {
        const Bounds swept_bounds = box.expand_by_displacement(axis_displacement);
        auto distance = static_cast<float>(axis_displacement.x + axis_displacement.y);
        for (const Bounds& other : nearby_bounds_) {
            if (swept_bounds.overlaps(other)) {
                distance = distance > 0 ? std::min(distance, other.*MinEdge - box.*MaxEdge)
                                        : std::max(distance, other.*MaxEdge - box.*MinEdge);
            }
        }
        box.*MinEdge += distance;
        box.*MaxEdge += distance;
    }

    const MoveScene& scene_;
    std::vector<Bounds> walls_;
    std::vector<Bounds> bodies_;
    Index wall_index_;
    std::optional<Index> body_index_;
    std::vector<Bounds> nearby_bounds_;
};

/// The first hit of a circle against a wall.
struct CircleHit {
    double fraction = 1;
    Vec2 normal;
};

/// Casts circles with a peer's `Index` and `Caster`. `Caster` is constructed from the walls and
/// provides `CircleHit cast_circle(wall_index, origin, radius, displacement)`.
template <class Index, class Caster>
class CircleCastQuery {
public:
    CircleCastQuery(const std::vector<Box>& walls, typename Index::Settings settings)
        : walls_(Bounds::from_boxes(walls)), index_(walls_, settings), caster_(walls_) {}

    /// Splits a long cast into intervals, because the bounding box of a long diagonal contains too
    /// many walls.
    CircleHit find_first_hit(Vec2 origin, double radius, Vec2 displacement) {
        const double interval_count =
            std::ceil(std::max(std::abs(displacement.x), std::abs(displacement.y)) / 96);
        CircleHit closest_hit;
        for (double interval_index = 0; interval_index < interval_count * closest_hit.fraction;
             ++interval_index) {
            const Vec2 position = origin + displacement * (interval_index / interval_count);
            const Bounds circle = Bounds::from_box(
                {position.x - radius, position.y - radius, 2 * radius, 2 * radius});
            index_.query_overlaps(
                circle.expand_by_displacement(displacement * (1 / interval_count)),
                [&](std::uint32_t wall_index) {
                    const CircleHit hit =
                        caster_.cast_circle(wall_index, origin, radius, displacement);
                    closest_hit = hit.fraction < closest_hit.fraction ? hit : closest_hit;
                });
        }
        return closest_hit;
    }

private:
    std::vector<Bounds> walls_;
    Index index_;
    Caster caster_;
};

template <class Index, class Caster>
class PeerCircleCasts final : public Implementation {
public:
    PeerCircleCasts(const CastScene& scene, typename Index::Settings settings)
        : scene_(scene), cast_query_(scene.boxes, settings), fractions_(scene.operation_count) {}

    void run_step(std::size_t /*index*/) override {
        for (std::size_t index = 0; index < scene_.operation_count; ++index) {
            const CastScene::Cast& cast = scene_.casts[index];
            fractions_[index] =
                cast_query_.find_first_hit(cast.origin, scene_.radius, cast.displacement).fraction;
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        return compute_distances(scene_, fractions_);
    }

private:
    const CastScene& scene_;
    CircleCastQuery<Index, Caster> cast_query_;
    OutputValues fractions_;
};

/// Casts, stops `skin_width` from the surface, and slides, for up to three iterations.
template <class Index, class Caster>
class PeerCircleMover final : public Implementation {
public:
    PeerCircleMover(const MoveScene& scene, typename Index::Settings settings)
        : scene_(scene), cast_query_(scene.walls, settings), centers_(scene.start_positions) {}

    void run_step(std::size_t frame) override {
        for (std::size_t body_index = 0; body_index < centers_.size(); ++body_index) {
            slide_circle(centers_[body_index], scene_.frame_displacements[frame][body_index]);
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        OutputValues positions;
        for (const Vec2 center : centers_) {
            positions.insert(positions.end(), {center.x, center.y});
        }
        return positions;
    }

private:
    void slide_circle(Vec2& center, Vec2 displacement) {
        constexpr double skin_width = 0.03;
        for (int iteration = 0; iteration < 3; ++iteration) {
            const CircleHit hit =
                cast_query_.find_first_hit(center, MoveScene::radius, displacement);
            center = center + displacement * hit.fraction + hit.normal * skin_width;
            if (hit.fraction == 1) {
                return;
            }
            displacement = displacement * (1 - hit.fraction);
            displacement = displacement - hit.normal * (displacement.x * hit.normal.x +
                                                        displacement.y * hit.normal.y);
        }
    }

    const MoveScene& scene_;
    CircleCastQuery<Index, Caster> cast_query_;
    std::vector<Vec2> centers_;
};

} // namespace choque::bench
