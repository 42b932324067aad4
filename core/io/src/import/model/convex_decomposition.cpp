#include "import/model/convex_decomposition.hpp"

#include <choque/limits.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>

// Ear clipping triangulates the polygon. Each triangle is merged with the parts across its
// diagonals while the result stays convex (Hertel-Mehlhorn).
namespace choque::io {
namespace {

/// A vertex in subpixels. Integer coordinates make every predicate exact.
struct SubpixelVertex {
    std::int64_t x;
    std::int64_t y;

    bool operator==(const SubpixelVertex&) const = default;
};

/// Positive if a, b, c are in clockwise order in screen coordinates.
std::int64_t compute_orientation(SubpixelVertex a, SubpixelVertex b, SubpixelVertex c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool is_self_intersecting(const std::vector<SubpixelVertex>& vertices) {
    const auto are_on_opposite_sides = [](SubpixelVertex a, SubpixelVertex b, SubpixelVertex c,
                                          SubpixelVertex d) {
        const std::int64_t orientation_c = compute_orientation(a, b, c);
        const std::int64_t orientation_d = compute_orientation(a, b, d);
        return (orientation_c < 0 && orientation_d > 0) || (orientation_c > 0 && orientation_d < 0);
    };
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const SubpixelVertex a = vertices[i];
        const SubpixelVertex b = vertices[(i + 1) % vertices.size()];
        for (std::size_t j = 1; j < i; ++j) {
            if (are_on_opposite_sides(a, b, vertices[j - 1], vertices[j]) &&
                are_on_opposite_sides(vertices[j - 1], vertices[j], a, b)) {
                return true;
            }
        }
    }
    return false;
}

class EarClipper {
public:
    /// `vertices` must be in clockwise order.
    explicit EarClipper(std::vector<SubpixelVertex> vertices)
        : vertices_(std::move(vertices)), vertex_ring_(vertices_.size()) {
        std::iota(vertex_ring_.begin(), vertex_ring_.end(), 0);
    }

    std::vector<Polygon> decompose() {
        std::size_t rejected_count = 0;
        for (std::size_t ring_index = 0; vertex_ring_.size() >= 3;
             ring_index = (ring_index + 1) % vertex_ring_.size()) {
            const std::size_t a =
                vertex_ring_[(ring_index + vertex_ring_.size() - 1) % vertex_ring_.size()];
            const std::size_t b = vertex_ring_[ring_index];
            const std::size_t c = vertex_ring_[(ring_index + 1) % vertex_ring_.size()];
            const std::int64_t orientation =
                compute_orientation(vertices_[a], vertices_[b], vertices_[c]);
            if (orientation < 0 ||
                (orientation > 0 &&
                 contains_other_vertex(vertices_[a], vertices_[b], vertices_[c]))) {
                if (++rejected_count > vertex_ring_.size()) {
                    return {};
                }
                continue;
            }
            if (orientation > 0) {
                add_triangle(a, b, c);
            }
            vertex_ring_.erase(vertex_ring_.begin() + std::ptrdiff_t(ring_index));
            ring_index += vertex_ring_.size() -
                          2; // Go back one vertex: the previous vertex may now be an ear.
            rejected_count = 0;
        }
        return build_polygons();
    }

private:
    /// Vertex indices of a convex part, from one end of its last diagonal to the other.
    using VertexChain = std::vector<std::size_t>;

    [[nodiscard]] bool contains_other_vertex(SubpixelVertex a, SubpixelVertex b,
                                             SubpixelVertex c) const {
        return std::any_of(vertex_ring_.begin(), vertex_ring_.end(), [&](std::size_t index) {
            const SubpixelVertex p = vertices_[index];
            return compute_orientation(c, a, p) >= 0 && compute_orientation(a, b, p) >= 0 &&
                   compute_orientation(b, c, p) >= 0 && p != a && p != b && p != c;
        });
    }

    [[nodiscard]] bool is_convex(const VertexChain& chain) const {
        const auto get_vertex = [&](std::size_t index) {
            return vertices_[chain[index % chain.size()]];
        };
        for (std::size_t index = 0; index < chain.size(); ++index) {
            if (compute_orientation(get_vertex(index), get_vertex(index + 1),
                                    get_vertex(index + 2)) < 0) {
                return false;
            }
        }
        return chain.size() <= limits::max_polygon_point_count;
    }

    void add_triangle(std::size_t a, std::size_t b, std::size_t c) {
        VertexChain chain{a, b, c};
        for (const std::pair<std::size_t, std::size_t>& edge : {std::pair(a, b), std::pair(b, c)}) {
            const auto neighbor = parts_by_diagonal_.find(edge);
            if (neighbor == parts_by_diagonal_.end()) {
                continue;
            }
            VertexChain merged_chain = chain;
            merged_chain.insert(std::find(merged_chain.begin(), merged_chain.end(), edge.second),
                                neighbor->second.begin() + 1, neighbor->second.end() - 1);
            if (is_convex(merged_chain)) {
                chain = std::move(merged_chain);
                parts_by_diagonal_.erase(neighbor);
            }
        }
        parts_by_diagonal_[{a, c}] = std::move(chain);
    }

    [[nodiscard]] std::vector<Polygon> build_polygons() const {
        std::vector<Polygon> polygons;
        for (const auto& [diagonal, chain] : parts_by_diagonal_) {
            Polygon& polygon = polygons.emplace_back();
            for (const std::size_t index : chain) {
                polygon.points.push_back(
                    Vec2{double(vertices_[index].x), double(vertices_[index].y)} *
                    (1.0 / limits::subpixels_per_pixel));
            }
        }
        return polygons;
    }

    std::vector<SubpixelVertex> vertices_;
    std::vector<std::size_t> vertex_ring_; ///< Indices of the vertices not yet clipped.
    std::map<std::pair<std::size_t, std::size_t>, VertexChain> parts_by_diagonal_;
};

} // namespace

std::vector<Polygon> decompose_polygon(const std::vector<Vec2>& points) {
    constexpr std::size_t max_point_count = 10'000;
    std::vector<SubpixelVertex> vertices;
    double signed_area = 0;
    for (const Vec2 point : points) {
        vertices.push_back({std::int64_t(point.x * limits::subpixels_per_pixel),
                            std::int64_t(point.y * limits::subpixels_per_pixel)});
        if (vertices.size() > 2) {
            signed_area += double(compute_orientation(
                vertices.front(), vertices[vertices.size() - 2], vertices.back()));
        }
    }
    if (vertices.size() > max_point_count || is_self_intersecting(vertices)) {
        return {};
    }
    if (signed_area < 0) {
        std::reverse(vertices.begin(), vertices.end());
    }
    return EarClipper(std::move(vertices)).decompose();
}

} // namespace choque::io
