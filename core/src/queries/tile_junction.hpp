#pragma once

#include "queries/query_filter.hpp"

#include <optional>

namespace choque::detail {

/// The tiles of one map that contain or touch a point, treated as one surface.
class TileJunction {
public:
    /// One shape of a tile.
    struct TileShape {
        FixedShapeView shape;
        Target target;
    };

    TileJunction(const QueryFilter& query_filter, std::uint16_t map_index, Point point,
                 bool should_include_one_way);

    /// Sorted by row, then column.
    [[nodiscard]] const SmallVector<TileShape, 8>& get_shapes() const { return shapes_; }
    /// Returns whether tiles surround the point on all sides.
    [[nodiscard]] bool is_enclosed() const;
    /// Returns the normal of the exposed face that a ray along `displacement` hits, or nullopt if
    /// no exposed face opposes it.
    [[nodiscard]] std::optional<Vec2> select_hit_normal(Point displacement) const;

private:
    template <class Visitor>
    void for_each_exposed_face(Visitor&& visitor) const;
    [[nodiscard]] bool is_covered(Point primary_offset, Point secondary_offset) const;

    Point point_;
    SmallVector<TileShape, 8> shapes_;
};

} // namespace choque::detail
