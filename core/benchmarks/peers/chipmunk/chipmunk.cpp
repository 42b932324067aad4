#include "peers/chipmunk/index.hpp"
#include "peers/movers.hpp"
#include "peers/peers.hpp"

#include <iterator>

namespace choque::bench {
namespace {

using Type = ChipmunkIndex::Type;
using Settings = ChipmunkIndex::Settings;

/// Static boxes have a separate index, and their pairs are computed once.
class ChipmunkPairs final : public PeerPairs {
public:
    ChipmunkPairs(const PairsScene& scene, Settings settings) : PeerPairs(scene) {
        const std::vector<std::uint32_t> all_indices =
            ChipmunkIndex::make_index_sequence(boxes_.size());
        std::vector<std::uint32_t> static_indices;
        std::set_difference(all_indices.begin(), all_indices.end(), scene.mover_indices.begin(),
                            scene.mover_indices.end(), std::back_inserter(static_indices));
        if (!static_indices.empty()) {
            static_index_.emplace(boxes_, static_indices, settings, nullptr);
            collect_pairs(*static_index_);
            static_pair_count_ = pairs_.size();
        }
        dynamic_index_.emplace(boxes_, scene.mover_indices, settings,
                               static_index_ ? &*static_index_ : nullptr);
    }

    void run_step(std::size_t frame) override {
        load_positions(frame);
        if (scene_.replaces_boxes) {
            for (const std::uint32_t box_index : scene_.mover_indices) {
                dynamic_index_->remove_box(box_index);
                dynamic_index_->insert_box(box_index);
            }
        }
        pairs_.resize(static_pair_count_);
        collect_pairs(*dynamic_index_);
    }

private:
    void collect_pairs(ChipmunkIndex& index) {
        index.for_each_pair(
            [this](std::uint32_t a, std::uint32_t b) { add_pair_if_overlapping(a, b); });
    }

    std::optional<ChipmunkIndex> static_index_;
    std::optional<ChipmunkIndex> dynamic_index_;
    std::size_t static_pair_count_ = 0;
};

/// Chipmunk's segment query with a radius, against its own box shapes.
class SegmentQueryCaster {
public:
    explicit SegmentQueryCaster(const std::vector<Bounds>& walls)
        : body_(cpBodyNewStatic(), cpBodyFree) {
        for (const Bounds& wall : walls) {
            shapes_.emplace_back(cpBoxShapeNew2(body_.get(), ChipmunkIndex::to_bb(wall), 0));
            cpShapeCacheBB(shapes_.back().get());
        }
    }

    [[nodiscard]] CircleHit cast_circle(std::uint32_t wall_index, Vec2 origin, double radius,
                                        Vec2 displacement) const {
        cpSegmentQueryInfo info;
        if (!cpShapeSegmentQuery(shapes_[wall_index].get(), {origin.x, origin.y},
                                 {origin.x + displacement.x, origin.y + displacement.y}, radius,
                                 &info)) {
            return {};
        }
        return {info.alpha, {info.normal.x, info.normal.y}};
    }

private:
    struct ShapeDeleter {
        void operator()(cpShape* shape) const { cpShapeFree(shape); }
    };
    std::unique_ptr<cpBody, void (*)(cpBody*)> body_;
    std::vector<std::unique_ptr<cpShape, ShapeDeleter>> shapes_;
};

/// Returns the configurations to measure for a query-dominated workload.
std::vector<Settings> get_query_settings() {
    return {{Type::hash, 32, 10}, {Type::hash, 64, 10}, {Type::hash, 128, 4}, {Type::tree}};
}

template <class Peer, class SceneType>
void register_configurations(const std::vector<Settings>& configurations, const std::string& method,
                             const SceneType& scene,
                             std::vector<ImplementationFactory>& factories) {
    for (const Settings& settings : configurations) {
        factories.push_back(
            make_factory<Peer>("Chipmunk", settings.format_name() + method, scene, settings));
    }
}

} // namespace

void register_chipmunk(const PairsScene& scene, std::vector<ImplementationFactory>& factories) {
    const std::vector<Box>& boxes = scene.layout.boxes;
    std::vector<Settings> configurations{{Type::hash, 32, 3}};
    if (boxes.size() < 1'000'000) {
        configurations.insert(configurations.end(), {{Type::hash, 32, 10}, {Type::hash, 64, 3}});
    }
    if (std::any_of(boxes.begin(), boxes.end(), [](const Box& box) { return box.w > 100; })) {
        configurations.push_back({Type::hash, 256, 3});
    }
    if (boxes.size() <= 20'000 && scene.mover_indices.size() == boxes.size()) {
        configurations.push_back({Type::sweep});
    }
    register_configurations<ChipmunkPairs>(configurations, "", scene, factories);
}

void register_chipmunk(const RegionScene& scene, std::vector<ImplementationFactory>& factories) {
    register_configurations<PeerRegionQueries<ChipmunkIndex>>(get_query_settings(), "", scene,
                                                              factories);
}

void register_chipmunk(const CastScene& scene, std::vector<ImplementationFactory>& factories) {
    if (scene.radius == 0) {
        register_configurations<PeerRayCasts<ChipmunkIndex>>(get_query_settings(), "", scene,
                                                             factories);
    } else {
        register_configurations<PeerCircleCasts<ChipmunkIndex, SegmentQueryCaster>>(
            get_query_settings(), ", and a thick segment query", scene, factories);
    }
}

void register_chipmunk(const MoveScene& scene, std::vector<ImplementationFactory>& factories) {
    if (scene.body_type == MoveScene::BodyType::circles) {
        register_configurations<PeerCircleMover<ChipmunkIndex, SegmentQueryCaster>>(
            get_query_settings(), ", and a thick segment query", scene, factories);
        return;
    }
    for (const Settings& settings : get_query_settings()) {
        factories.push_back(make_factory<PeerBoxMover<ChipmunkIndex>>(
            "Chipmunk", settings.format_name() + ", and a clamp per axis", scene, settings,
            settings));
    }
}

} // namespace choque::bench
