#include "peers/bounds.hpp"
#include "peers/peers.hpp"

#include <CGAL/box_intersection_d.h>

#include <array>

namespace choque::bench {
namespace {

/// A box in the layout that CGAL's default traits read: 20 bytes, with `box_index` as its id.
struct CgalBox {
    using NT = float;
    using ID = std::size_t;

    static int dimension() { return 2; }
    [[nodiscard]] float min_coord(int axis) const { return min_corner[axis]; }
    [[nodiscard]] float max_coord(int axis) const { return max_corner[axis]; }
    [[nodiscard]] std::size_t id() const { return box_index; }

    std::array<float, 2> min_corner, max_corner;
    std::uint32_t box_index;
};

class CgalPairs final : public PeerPairs {
public:
    CgalPairs(const PairsScene& scene, int cutoff)
        : PeerPairs(scene), cutoff_(cutoff), cgal_boxes_(boxes_.size()) {
        for (std::uint32_t box_index = 0; box_index < cgal_boxes_.size(); ++box_index) {
            cgal_boxes_[box_index].box_index = box_index;
        }
    }

    void run_step(std::size_t frame) override {
        load_positions(frame);
        // `cgal_boxes_` keeps the order from the previous CGAL call, which is nearly sorted.
        for (CgalBox& cgal_box : cgal_boxes_) {
            const Bounds& box = boxes_[cgal_box.box_index];
            cgal_box = {{box.left, box.top}, {box.right, box.bottom}, cgal_box.box_index};
        }
        pairs_.clear();
        const auto add_pair = [this](const CgalBox& a, const CgalBox& b) {
            pairs_.push_back({a.box_index, b.box_index});
        };
        CGAL::box_self_intersection_d(cgal_boxes_.begin(), cgal_boxes_.end(), add_pair,
                                      std::ptrdiff_t{cutoff_}, CGAL::Box_intersection_d::HALF_OPEN);
    }

private:
    int cutoff_;
    std::vector<CgalBox> cgal_boxes_;
};

} // namespace

void register_cgal(const PairsScene& scene, std::vector<ImplementationFactory>& factories) {
    for (const int cutoff : {300, 1500, 5000}) {
        const std::string configuration = "box intersection, cutoff " + std::to_string(cutoff);
        factories.push_back(make_factory<CgalPairs>("CGAL", configuration, scene, cutoff));
    }
}

} // namespace choque::bench
