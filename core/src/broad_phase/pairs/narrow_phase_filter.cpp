#include "broad_phase/pairs/narrow_phase_filter.hpp"

#include "broad_phase/pairs/capacity.hpp"
#include "narrow_phase/minkowski_difference.hpp"

namespace choque::detail {

bool are_colliding(const BodyTable& bodies, std::uint32_t a, std::uint32_t b) {
    const BodyAttributes& attributes_a = bodies.attributes[a];
    const BodyAttributes& attributes_b = bodies.attributes[b];
    const bool are_both_boxes =
        attributes_a.type == ShapeType::box && attributes_b.type == ShapeType::box;
    return ((attributes_a.mask & attributes_b.layers) |
            (attributes_b.mask & attributes_a.layers)) != 0 &&
           (are_both_boxes || shapes_overlap(bodies.get_shape(a), bodies.get_shape(b)));
}

std::size_t filter_pairs(const BodyTable& bodies, std::span<BodyPair> pairs) {
    NarrowPhaseFilter narrow_phase_filter(bodies, pairs.data());
    for (const BodyPair& pair : pairs) {
        narrow_phase_filter(pair.a.index, pair.b.index);
    }
    return static_cast<std::size_t>(narrow_phase_filter.output - pairs.data());
}

PairCounts find_pairs_brute_force(const BodyTable& bodies, std::vector<BodyPair>& pairs) {
    const std::span bounds = bodies.bounds;
    std::array<std::uint16_t, max_brute_force_body_count * max_brute_force_body_count / 2>
        candidate_pairs;
    std::size_t count = 0;
    for (std::size_t a = 0; a < bounds.size(); ++a) {
        const Rect bounds_a = bounds[a];
        for (std::size_t b = a + 1; b < bounds.size(); ++b) {
            candidate_pairs[count] = static_cast<std::uint16_t>(a * max_brute_force_body_count + b);
            count += bounds_a.overlaps_rect(bounds[b]) ? 1 : 0;
        }
    }
    resize_with_headroom(pairs, count);
    NarrowPhaseFilter narrow_phase_filter(bodies, pairs.data());
    for (const std::uint16_t pair : std::span(candidate_pairs.data(), count)) {
        narrow_phase_filter(pair / max_brute_force_body_count, pair % max_brute_force_body_count);
    }
    pairs.resize(static_cast<std::size_t>(narrow_phase_filter.output - pairs.data()));
    return {bounds.size() * (bounds.size() - 1) / 2, pairs.size(), PairStrategy::brute_force};
}

} // namespace choque::detail
