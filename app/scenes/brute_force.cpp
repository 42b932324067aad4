#include "scenes/brute_force.hpp"

#include <choque/geometry.hpp>

namespace choque::scenes {
namespace {

bool bounds_intersect(const Box& a, const Box& b) {
    // No short-circuit evaluation: a mispredicted branch costs more than three comparisons.
    return (static_cast<int>(a.x <= b.x + b.w) & static_cast<int>(b.x <= a.x + a.w) &
            static_cast<int>(a.y <= b.y + b.h) & static_cast<int>(b.y <= a.y + a.h)) != 0;
}

bool bodies_overlap(const World& world, BodyId a, BodyId b) {
    const BodyOptions options_a = world.options(a);
    const BodyOptions options_b = world.options(b);
    return ((options_a.mask & options_b.layers) != 0 || (options_b.mask & options_a.layers) != 0) &&
           overlaps(world.shape(a), world.shape(b));
}

} // namespace

PairCounts find_pairs_brute_force(const World& world, std::vector<BodyPair>& pairs) {
    const std::vector<BodyId> bodies = world.bodies();
    std::vector<Box> bounds;
    bounds.reserve(bodies.size());
    for (const BodyId body : bodies) {
        bounds.push_back(world.bounds(body));
    }
    pairs.clear();
    std::uint64_t test_count = 0;
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        const Box box = bounds[a];
        for (std::size_t b = a + 1; b < bodies.size(); ++b) {
            if (bounds_intersect(box, bounds[b]) && bodies_overlap(world, bodies[a], bodies[b])) {
                pairs.push_back({bodies[a], bodies[b]});
            }
        }
        test_count += bodies.size() - a - 1;
    }
    return {test_count, pairs.size()};
}

} // namespace choque::scenes
