#pragma once

#include <choque/move.hpp>

#include <compare>

namespace choque {

/// Selects the targets of a query.
struct QueryOptions {
    Layers mask = all_layers; ///< Only targets on one of these layers.
    bool triggers = false;    ///< Includes triggers.
    BodyId ignore = {};       ///< A body to exclude, such as the querying body.
    TargetFilter filter = {}; ///< Applied to the remaining targets.
};

/// An intersection of a ray or shape cast. A cast that starts inside the target has a zero
/// `fraction` and `normal`.
struct Hit {
    double fraction = 0; ///< Fraction of the displacement before the hit, from 0 to 1.
    Vec2 position;       ///< The ray's end, or the cast shape's position, at the hit; pixels.
    Vec2 point;          ///< Contact point, in pixels.
    Vec2 normal;         ///< Unit vector out of `target`.
    Target target;       ///< What was hit.

    bool operator==(const Hit&) const = default;
};

/// Two bodies that overlap; `a` has the lower index.
struct BodyPair {
    BodyId a;
    BodyId b;

    auto operator<=>(const BodyPair&) const = default;
};

/// An occupied broad-phase cell, for drawing.
struct BroadPhaseCell {
    Box box;                      ///< Pixels.
    std::uint32_t body_count = 0; ///< Number of bodies binned in the cell.
};

/// How World::overlapping_pairs found its pairs. The result does not depend on it.
enum class PairStrategy : std::uint8_t {
    brute_force,     ///< Up to 32 bodies: every pair is tested.
    dense,           ///< Few bodies, or most overlap: every pair is tested with SIMD.
    grid,            ///< Each body is tested against its neighbors in the grid.
    large_body,      ///< The same, but bodies look up the few large ones that cover them.
    incremental,     ///< Few bodies changed: the pairs of the others are reused.
    candidate_cache, ///< Slow bodies of varied sizes: nearby pairs are reused and retested.
    layer_groups,    ///< Most overlaps are masked out: one grid per layers and mask.
};

/// Statistics of one World::overlapping_pairs call.
struct PairCounts {
    std::uint64_t test_count = 0;                      ///< Bounding boxes compared.
    std::uint64_t pair_count = 0;                      ///< Pairs found.
    PairStrategy strategy = PairStrategy::brute_force; ///< The algorithm that was selected.
};

} // namespace choque
