#pragma once

#include "scenes/scenes.hpp"

#include <algorithm>

namespace choque::bench {

/// A box in the representation that the peer libraries typically use.
struct Bounds {
    float left, top, right, bottom;

    static Bounds from_box(const Box& box) {
        return {static_cast<float>(box.x), static_cast<float>(box.y),
                static_cast<float>(box.x + box.w), static_cast<float>(box.y + box.h)};
    }
    static std::vector<Bounds> from_boxes(const std::vector<Box>& boxes) {
        std::vector<Bounds> result(boxes.size());
        std::transform(boxes.begin(), boxes.end(), result.begin(),
                       [](Box box) { return from_box(box); });
        return result;
    }

    [[nodiscard]] Bounds move_to(Vec2 corner) const {
        return from_box({corner.x, corner.y, right - left, bottom - top});
    }
    /// Returns the bounds extended to cover `displacement`.
    [[nodiscard]] Bounds expand_by_displacement(Vec2 displacement) const {
        const auto x = static_cast<float>(displacement.x);
        const auto y = static_cast<float>(displacement.y);
        return {left + std::min(x, 0.0F), top + std::min(y, 0.0F), right + std::max(x, 0.0F),
                bottom + std::max(y, 0.0F)};
    }
    /// Branchless, because the branches would be unpredictable.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return static_cast<bool>(int{left < other.right} & int{other.left < right} &
                                 int{top < other.bottom} & int{other.top < bottom});
    }
};

/// The indices of two boxes, in either order.
struct IndexPair {
    std::uint32_t a, b;
};

/// Base class of the peers for a PairsScene. Unlike Choque, they are not required to sort their
/// pairs.
class PeerPairs : public Implementation {
public:
    explicit PeerPairs(const PairsScene& scene)
        : scene_(scene), boxes_(Bounds::from_boxes(scene.layout.boxes)) {}

    [[nodiscard]] OutputValues get_output() const override {
        ResultChecksum checksum;
        for (const IndexPair& pair : pairs_) {
            checksum.add_pair(pair.a, pair.b);
        }
        return checksum.get_output();
    }

protected:
    void load_positions(std::size_t frame) {
        const std::vector<Vec2>& positions = scene_.frames[frame].positions;
        for (std::size_t mover_index = 0; mover_index < positions.size(); ++mover_index) {
            Bounds& box = boxes_[scene_.mover_indices[mover_index]];
            box = box.move_to(positions[mover_index]);
        }
    }
    void add_pair_if_overlapping(std::uint32_t a, std::uint32_t b) {
        if (boxes_[a].overlaps(boxes_[b])) {
            pairs_.push_back({a, b});
        }
    }

    const PairsScene& scene_;
    std::vector<Bounds> boxes_;
    std::vector<IndexPair> pairs_;
};

} // namespace choque::bench
