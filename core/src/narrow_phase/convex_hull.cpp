#include "narrow_phase/convex_hull.hpp"

#include <utility>

namespace choque::detail {

ConvexHull::ConvexHull(std::vector<Point> vertices)
    : has_few_edges_(vertices.size() <= 4), vertices_(std::move(vertices)) {
    const std::int64_t width = std::ranges::max(vertices_, {}, &Point::x).x;
    column_shift_ = std::bit_width(static_cast<std::uint64_t>(width / column_count));
    last_column_ = width >> column_shift_;
    for (const Point normal : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
        const auto find_end = [&](std::int64_t sign) {
            const Point axis{sign * std::abs(normal.y), sign * std::abs(normal.x)};
            const Point vertex = std::ranges::max(vertices_, {}, [&](Point point) {
                return std::pair(dot(point, normal), dot(point, axis));
            });
            return static_cast<std::int32_t>(sign * dot(vertex, axis));
        };
        side_intervals_.at(find_side(to_vec2(normal))) = {find_end(-1), find_end(1)};
    }
    edges_.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        const Point start = vertices_[index];
        const Point end_point = vertices_[(index + 1) % size()];
        const Point normal = compute_outward_normal(start, end_point);
        const double length = compute_length(to_vec2(normal));
        edges_.push_back({start, normal, dot(start, normal), normalize_vector(to_vec2(normal)),
                          length, static_cast<std::int64_t>(length)});
        const EdgeMask edge = EdgeMask{1} << index;
        if (normal.x != 0 && normal.y != 0) {
            (normal.x < 0 ? left_slopes_ : right_slopes_) |= edge;
        }
        const std::size_t first_column = find_column(std::min(start.x, end_point.x));
        const std::size_t final_column = find_column(std::max(start.x, end_point.x));
        for (std::size_t column = 0; column < column_count; ++column) {
            edges_up_to_column_[column] |= column >= first_column ? edge : 0;
            edges_from_column_[column] |= column <= final_column ? edge : 0;
        }
    }
}

} // namespace choque::detail
