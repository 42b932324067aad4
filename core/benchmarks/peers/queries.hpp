#pragma once

#include "peers/bounds.hpp"

// Queries that are generic over a peer's index. An `Index` is constructed from a borrowed list of
// Bounds and its own Settings. It provides:
// - query_overlaps(bounds, visitor): calls visitor(box_index) for each overlapping box
// - query_ray(origin, displacement, visitor): the same for boxes near a ray; visitor returns the
// new maximum fraction
// - update_box(box_index, old_bounds): reindexes a box of the list that has changed
namespace choque::bench {

template <class Index>
class PeerRegionQueries final : public Implementation {
public:
    PeerRegionQueries(const RegionScene& scene, typename Index::Settings settings)
        : scene_(scene), boxes_(Bounds::from_boxes(scene.layout.boxes)), index_(boxes_, settings) {}

    void run_step(std::size_t /*index*/) override {
        checksum_ = {};
        for (std::size_t query_index = 0; query_index < scene_.operation_count; ++query_index) {
            if (!scene_.moves.empty()) {
                const RegionScene::Move& move = scene_.moves[query_index];
                const Bounds old_bounds = boxes_[move.box_index];
                boxes_[move.box_index] = old_bounds.move_to(move.position);
                index_.update_box(move.box_index, old_bounds);
            }
            query_results_.clear();
            index_.query_overlaps(
                Bounds::from_box(scene_.regions[query_index]),
                [this](std::uint32_t box_index) { query_results_.push_back(box_index); });
            for (const std::uint32_t box_index : query_results_) {
                checksum_.add_value(box_index);
            }
        }
    }
    [[nodiscard]] OutputValues get_output() const override { return checksum_.get_output(); }

private:
    const RegionScene& scene_;
    std::vector<Bounds> boxes_;
    Index index_;
    std::vector<std::uint32_t> query_results_;
    ResultChecksum checksum_;
};

/// Converts the hit fraction of each cast in `scene` to a distance.
inline OutputValues compute_distances(const CastScene& scene, OutputValues fractions) {
    for (std::size_t index = 0; index < fractions.size(); ++index) {
        fractions[index] *=
            std::hypot(scene.casts[index].displacement.x, scene.casts[index].displacement.y);
    }
    return fractions;
}

/// Runs a slab test on each candidate box from the index. Unlike Choque, it computes no normal.
template <class Index>
class PeerRayCasts final : public Implementation {
public:
    PeerRayCasts(const CastScene& scene, typename Index::Settings settings)
        : scene_(scene), boxes_(Bounds::from_boxes(scene.boxes)), index_(boxes_, settings),
          fractions_(scene.operation_count) {}

    void run_step(std::size_t /*index*/) override {
        for (std::size_t ray_index = 0; ray_index < scene_.operation_count; ++ray_index) {
            fractions_[ray_index] = find_closest_fraction(scene_.casts[ray_index].origin,
                                                          scene_.casts[ray_index].displacement);
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        return compute_distances(scene_, fractions_);
    }

private:
    double find_closest_fraction(Vec2 origin, Vec2 displacement) {
        const Vec2 inverse_displacement{1 / displacement.x, 1 / displacement.y};
        double closest_fraction = 1;
        index_.query_ray(origin, displacement, [&](std::uint32_t box_index) {
            const Bounds& box = boxes_[box_index];
            const Vec2 a{(box.left - origin.x) * inverse_displacement.x,
                         (box.top - origin.y) * inverse_displacement.y};
            const Vec2 b{(box.right - origin.x) * inverse_displacement.x,
                         (box.bottom - origin.y) * inverse_displacement.y};
            const double entry_fraction = std::max({0.0, std::min(a.x, b.x), std::min(a.y, b.y)});
            const double exit_fraction =
                std::min({closest_fraction, std::max(a.x, b.x), std::max(a.y, b.y)});
            closest_fraction = entry_fraction < exit_fraction ? entry_fraction : closest_fraction;
            return closest_fraction;
        });
        return closest_fraction;
    }

    const CastScene& scene_;
    std::vector<Bounds> boxes_;
    Index index_;
    OutputValues fractions_;
};

} // namespace choque::bench
