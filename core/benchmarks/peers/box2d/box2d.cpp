#include "peers/movers.hpp"
#include "peers/peers.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_dynamic_tree.h>

#include <array>
#include <numeric>

namespace choque::bench {
namespace {

b2Vec2 to_b2(Vec2 vector) { return {static_cast<float>(vector.x), static_cast<float>(vector.y)}; }
b2AABB to_b2(const Bounds& box) { return {{box.left, box.top}, {box.right, box.bottom}}; }

/// Box2D's dynamic tree over a list of boxes.
class Box2dTree {
public:
    struct Settings {
        float margin = 0; ///< Pixels around each box within which it moves without a tree update.
    };

    Box2dTree(const std::vector<Bounds>& boxes, Settings settings)
        : boxes_(boxes), margin_(settings.margin), proxies_(boxes.size()) {
        // Random insertion order produces the best tree.
        std::vector<std::uint32_t> insertion_order(boxes.size());
        std::iota(insertion_order.begin(), insertion_order.end(), 0U);
        std::shuffle(insertion_order.begin(), insertion_order.end(), std::mt19937{1});
        for (const std::uint32_t box_index : insertion_order) {
            insert_box(box_index, boxes[box_index]);
        }
    }

    void insert_box(std::uint32_t box_index, const Bounds& bounds) {
        const b2AABB fat_aabb = to_b2({bounds.left - margin_, bounds.top - margin_,
                                       bounds.right + margin_, bounds.bottom + margin_});
        proxies_[box_index] = tree_.CreateProxy(fat_aabb, const_cast<Bounds*>(&boxes_[box_index]));
    }
    void remove_box(std::uint32_t box_index) { tree_.DestroyProxy(proxies_[box_index]); }
    [[nodiscard]] const b2AABB& get_fat_aabb(std::uint32_t box_index) const {
        return tree_.GetFatAABB(proxies_[box_index]);
    }
    void update_box(std::uint32_t box_index, const Bounds& /*before*/) {
        if (!get_fat_aabb(box_index).Contains(to_b2(boxes_[box_index]))) {
            remove_box(box_index);
            insert_box(box_index, boxes_[box_index]);
        }
    }

    template <class Visitor>
    void query_fat_aabbs(const b2AABB& bounds, Visitor visitor) const {
        Callback<Visitor> callback{*this, visitor};
        tree_.Query(&callback, bounds);
    }
    template <class Visitor>
    void query_overlaps(const Bounds& bounds, Visitor visitor) const {
        query_fat_aabbs(to_b2(bounds), [&](std::uint32_t box_index) {
            if (boxes_[box_index].overlaps(bounds)) {
                visitor(box_index);
            }
        });
    }
    template <class Visitor>
    void query_ray(Vec2 origin, Vec2 displacement, Visitor visitor) const {
        Callback<Visitor> callback{*this, visitor};
        tree_.RayCast(&callback, {to_b2(origin), to_b2(origin + displacement), 1});
    }

private:
    template <class Visitor>
    struct Callback {
        bool QueryCallback(int32 proxy) {
            visitor(owner.get_box_index(proxy));
            return true;
        }
        float RayCastCallback(const b2RayCastInput& /*input*/, int32 proxy) {
            return static_cast<float>(visitor(owner.get_box_index(proxy)));
        }

        const Box2dTree& owner;
        Visitor& visitor;
    };

    [[nodiscard]] std::uint32_t get_box_index(int32 proxy) const {
        const auto* box_bounds = static_cast<const Bounds*>(tree_.GetUserData(proxy));
        return static_cast<std::uint32_t>(box_bounds - boxes_.data());
    }

    const std::vector<Bounds>& boxes_;
    float margin_;
    std::vector<int32> proxies_;
    b2DynamicTree tree_;
};

/// Boxes are enlarged by their velocity, and pairs of fat AABBs are cached between frames. Only a
/// box that leaves its fat AABB updates the tree.
class FatAabbPairs final : public PeerPairs {
public:
    FatAabbPairs(const PairsScene& scene, int lookahead_frame_count)
        : PeerPairs(scene), lookahead_frame_count_(lookahead_frame_count), tree_(boxes_, {}),
          fat_aabbs_(boxes_.size()), dirty_states_(boxes_.size(), 1),
          dirty_indices_(boxes_.size()) {
        std::iota(dirty_indices_.begin(), dirty_indices_.end(), 0U);
        // Initial margins are staggered, so that they do not all expire in the same frame.
        for (std::size_t mover_index = 0; mover_index < scene.mover_indices.size(); ++mover_index) {
            const auto initial_frame_count =
                static_cast<double>(mover_index % lookahead_frame_count + 1);
            update_fat_aabb(scene.mover_indices[mover_index],
                            scene.frames[0].velocities[mover_index] * initial_frame_count);
        }
    }

    void run_step(std::size_t frame) override {
        load_positions(frame);
        for (std::size_t mover_index = 0; mover_index < scene_.mover_indices.size();
             ++mover_index) {
            const std::uint32_t box_index = scene_.mover_indices[mover_index];
            if (!fat_aabbs_[box_index].Contains(to_b2(boxes_[box_index]))) {
                update_fat_aabb(box_index, scene_.frames[frame].velocities[mover_index] *
                                               lookahead_frame_count_);
            }
        }
        update_candidates();
        pairs_.resize(candidates_.size());
        std::size_t pair_count = 0;
        for (const IndexPair pair : candidates_) {
            pairs_[pair_count] = pair;
            pair_count += boxes_[pair.a].overlaps(boxes_[pair.b]) ? 1 : 0;
        }
        pairs_.resize(pair_count);
    }

private:
    void update_fat_aabb(std::uint32_t box_index, Vec2 predicted_displacement) {
        tree_.remove_box(box_index);
        tree_.insert_box(box_index,
                         boxes_[box_index].expand_by_displacement(predicted_displacement));
        fat_aabbs_[box_index] = tree_.get_fat_aabb(box_index);
        if (std::exchange(dirty_states_[box_index], 1) == 0) {
            dirty_indices_.push_back(box_index);
        }
    }

    void update_candidates() {
        std::erase_if(candidates_, [&](IndexPair pair) {
            return (dirty_states_[pair.a] | dirty_states_[pair.b]) != 0;
        });
        for (const std::uint32_t box_index : dirty_indices_) {
            dirty_states_[box_index] =
                2; // A pair of two dirty boxes is added only by the box processed second.
            tree_.query_fat_aabbs(tree_.get_fat_aabb(box_index), [&](std::uint32_t other_index) {
                if (other_index != box_index && dirty_states_[other_index] != 1) {
                    candidates_.push_back({box_index, other_index});
                }
            });
        }
        for (const std::uint32_t box_index : dirty_indices_) {
            dirty_states_[box_index] = 0;
        }
        dirty_indices_.clear();
    }

    int lookahead_frame_count_;
    Box2dTree tree_;
    std::vector<b2AABB> fat_aabbs_;
    std::vector<std::uint8_t> dirty_states_;
    std::vector<std::uint32_t> dirty_indices_;
    std::vector<IndexPair> candidates_;
};

class ShapeCast {
public:
    explicit ShapeCast(const std::vector<Bounds>& walls) : walls_(walls) {}

    [[nodiscard]] CircleHit cast_circle(std::uint32_t wall_index, Vec2 origin, double radius,
                                        Vec2 displacement) const {
        // Coordinates are relative to the circle, because far from the origin float precision is
        // below Box2D's tolerance.
        const b2AABB box = to_b2(walls_[wall_index]);
        const b2Vec2 min_corner = box.lowerBound - to_b2(origin);
        const b2Vec2 max_corner = box.upperBound - to_b2(origin);
        const std::array<b2Vec2, 4> corners{
            {min_corner, {max_corner.x, min_corner.y}, max_corner, {min_corner.x, max_corner.y}}};
        b2ShapeCastInput input;
        input.proxyA.Set(corners.data(), 4, 0);
        input.proxyB.Set(&b2Vec2_zero, 1, static_cast<float>(radius));
        input.transformA.SetIdentity();
        input.transformB.SetIdentity();
        input.translationB = to_b2(displacement);
        b2ShapeCastOutput output;
        if (!b2ShapeCast(&output, &input)) {
            return {};
        }
        return {output.lambda, {output.normal.x, output.normal.y}};
    }

private:
    const std::vector<Bounds>& walls_;
};

} // namespace

void register_box2d(const PairsScene& scene, std::vector<ImplementationFactory>& factories) {
    for (const int lookahead_frame_count : {32, 64, 128}) {
        // A tree of a million boxes is slow to build, so only one configuration runs.
        if (lookahead_frame_count == 64 || scene.layout.boxes.size() < 1'000'000) {
            const std::string configuration =
                "tree, padded by " + std::to_string(lookahead_frame_count) + " frames";
            factories.push_back(
                make_factory<FatAabbPairs>("Box2D", configuration, scene, lookahead_frame_count));
        }
    }
}

void register_box2d(const RegionScene& scene, std::vector<ImplementationFactory>& factories) {
    const Box2dTree::Settings settings{scene.moves.empty() ? 0.0F : 12.0F};
    factories.push_back(
        make_factory<PeerRegionQueries<Box2dTree>>("Box2D", "tree", scene, settings));
}

void register_box2d(const CastScene& scene, std::vector<ImplementationFactory>& factories) {
    factories.push_back(
        scene.radius == 0
            ? make_factory<PeerRayCasts<Box2dTree>>("Box2D", "tree", scene, Box2dTree::Settings{})
            : make_factory<PeerCircleCasts<Box2dTree, ShapeCast>>("Box2D", "tree and shape cast",
                                                                  scene, Box2dTree::Settings{}));
}

void register_box2d(const MoveScene& scene, std::vector<ImplementationFactory>& factories) {
    factories.push_back(scene.body_type == MoveScene::BodyType::circles
                            ? make_factory<PeerCircleMover<Box2dTree, ShapeCast>>(
                                  "Box2D", "tree and shape cast", scene, Box2dTree::Settings{})
                            : make_factory<PeerBoxMover<Box2dTree>>(
                                  "Box2D", "tree and a clamp per axis", scene,
                                  Box2dTree::Settings{}, Box2dTree::Settings{20}));
}

} // namespace choque::bench
