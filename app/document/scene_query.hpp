#pragma once

#include <choque/io/scene.hpp>

#include <optional>
#include <vector>

namespace choque::model {

/// The result of a scene's query.
struct QueryResult {
    std::vector<Hit> hits;                   ///< Hits of a ray or cast, nearest first.
    std::optional<bool> has_any_hit;         ///< Set for a ray with RayHits::any.
    std::vector<Target> overlapping_targets; ///< Set for a query with zero displacement.
};

/// Returns the circle or box of `query` at its start position.
[[nodiscard]] Shape make_query_shape(const io::SceneQuery& query);
/// Runs `query` on `world`. Throws Error if it exceeds the limits.
[[nodiscard]] QueryResult run_query(const World& world, const io::SceneQuery& query);

} // namespace choque::model
