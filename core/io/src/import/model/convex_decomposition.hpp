#pragma once

#include <choque/shapes.hpp>

#include <vector>

namespace choque::io {

/// Partitions a polygon with subpixel-aligned `points` into convex polygons without adding
/// vertices. Returns none if it self-intersects or has more than 10,000 points, which would take
/// seconds.
[[nodiscard]] std::vector<Polygon> decompose_polygon(const std::vector<Vec2>& points);

} // namespace choque::io
