#pragma once

#include <choque/world.hpp>

namespace choque::scenes {

/// Computes the result of World::overlapping_pairs by testing every pair of bodies.
PairCounts find_pairs_brute_force(const World& world, std::vector<BodyPair>& pairs);

} // namespace choque::scenes
