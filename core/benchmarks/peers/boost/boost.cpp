#include "peers/movers.hpp"
#include "peers/peers.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace choque::bench {
namespace {

namespace geometry = boost::geometry;

/// Boost's R-tree, bulk-loaded, with up to `NodeCapacity` entries per node.
template <std::size_t NodeCapacity>
class RTree {
public:
    struct Settings {};

    RTree(const std::vector<Bounds>& boxes, Settings /*settings*/)
        : boxes_(boxes), tree_(make_values(boxes)) {}

    void update_box(std::uint32_t box_index, const Bounds& old_bounds) {
        tree_.remove(Value{to_boost_box(old_bounds), box_index});
        tree_.insert(Value{to_boost_box(boxes_[box_index]), box_index});
    }

    template <class Visitor>
    void query_overlaps(const Bounds& bounds, Visitor visitor) const {
        // Boost treats touching boxes as intersecting. An inset of half the scenes' 1/16 px grid
        // compensates.
        constexpr float inset = 1.0F / 32;
        const BoostBox inset_box = to_boost_box(
            {bounds.left + inset, bounds.top + inset, bounds.right - inset, bounds.bottom - inset});
        tree_.query(geometry::index::intersects(inset_box),
                    boost::make_function_output_iterator(
                        [&](const Value& value) { visitor(value.second); }));
    }

private:
    using BoostBox =
        geometry::model::box<geometry::model::point<float, 2, geometry::cs::cartesian>>;
    using Value = std::pair<BoostBox, std::uint32_t>;

    static BoostBox to_boost_box(const Bounds& box) {
        return {{box.left, box.top}, {box.right, box.bottom}};
    }
    static std::vector<Value> make_values(const std::vector<Bounds>& boxes) {
        std::vector<Value> values;
        values.reserve(boxes.size());
        for (std::uint32_t box_index = 0; box_index < boxes.size(); ++box_index) {
            values.emplace_back(to_boost_box(boxes[box_index]), box_index);
        }
        return values;
    }

    const std::vector<Bounds>& boxes_;
    geometry::index::rtree<Value, geometry::index::quadratic<NodeCapacity>> tree_;
};

template <std::size_t NodeCapacity>
ImplementationFactory make_region_factory(const RegionScene& scene) {
    return make_factory<PeerRegionQueries<RTree<NodeCapacity>>>(
        "Boost", "R-tree, packed, nodes of " + std::to_string(NodeCapacity), scene,
        typename RTree<NodeCapacity>::Settings{});
}

} // namespace

void register_boost(const RegionScene& scene, std::vector<ImplementationFactory>& factories) {
    factories.insert(factories.end(),
                     {make_region_factory<8>(scene), make_region_factory<16>(scene)});
}

void register_boost(const MoveScene& scene, std::vector<ImplementationFactory>& factories) {
    if (scene.body_type != MoveScene::BodyType::circles) {
        const RTree<8>::Settings settings;
        factories.push_back(make_factory<PeerBoxMover<RTree<8>>>(
            "Boost", "R-tree, packed, and a clamp per axis", scene, settings, settings));
    }
}

} // namespace choque::bench
