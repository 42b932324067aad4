#pragma once

#include "bodies/packed_body_id.hpp"
#include "math/units.hpp"

#include <array>
#include <bit>
#include <vector>

namespace choque::detail {

/// A cell is 2^x subpixels wide and 2^y subpixels tall.
struct CellShift {
    int x = 0;
    int y = 0;

    [[nodiscard]] Point get_cell_size() const {
        return {std::int64_t{1} << x, std::int64_t{1} << y};
    }
};

/// A rectangular range of cells, given by its top-left cell and its size.
struct CellBlock {
    std::int64_t column;
    std::int64_t row;
    std::int64_t column_count;
    std::int64_t row_count;
};

/// Hashes the unbounded plane of cells to a power-of-two number of keys. Horizontally adjacent
/// cells have consecutive keys. Distant bodies, and rows, columns or diagonals of bodies, do not
/// cluster on any key.
struct SpatialHash {
    SpatialHash() = default;
    SpatialHash(CellShift cell_shift, std::size_t body_count)
        : shift(cell_shift),
          key_count(std::bit_ceil(std::max(static_cast<std::uint32_t>(body_count), 64U))),
          // With stride = 3 (mod 8), the vertical and both diagonal key increments share few
          // factors with `key_count`.
          stride((static_cast<std::uint32_t>(std::sqrt(key_count)) & ~7U) + 3),
          row_count(key_count / stride) {}

    [[nodiscard]] std::uint32_t wrap_key(std::uint32_t key) const { return key & (key_count - 1); }
    [[nodiscard]] std::uint32_t compute_key(std::int64_t column, std::int64_t row) const {
        return wrap_key(static_cast<std::uint32_t>(row * stride + column));
    }
    /// A rectangle is binned by its top-left corner only.
    [[nodiscard]] std::uint32_t compute_rect_key(const Rect& rect) const {
        return compute_key(rect.left >> shift.x, rect.top >> shift.y);
    }
    /// Returns the cells from the one that contains `min_point` to the one that contains
    /// `max_point`.
    [[nodiscard]] CellBlock get_cells_between(Point min_point, Point max_point) const {
        const Point first_cell{min_point.x >> shift.x, min_point.y >> shift.y};
        return {first_cell.x, first_cell.y, (max_point.x >> shift.x) - first_cell.x + 1,
                (max_point.y >> shift.y) - first_cell.y + 1};
    }

    CellShift shift;
    std::uint32_t key_count = 1;
    std::uint32_t stride = 1;    ///< Key difference between vertically adjacent cells.
    std::uint32_t row_count = 1; ///< This many rows of up to `stride` cells have unique keys.
};

/// The union and the max size of a set of AABBs.
struct AabbStatistics {
    static constexpr Rect empty_bounds{2 * max_subpixel_coordinate, 2 * max_subpixel_coordinate,
                                       -2 * max_subpixel_coordinate, -2 * max_subpixel_coordinate};

    Rect extent = empty_bounds; ///< The union of all rectangles.
    Point max_size{0, 0};       ///< The max width and the max height.

    void add_rect(const Rect& rect) {
        extent = extent.compute_union(rect);
        max_size = {std::max(max_size.x, rect.get_size().x),
                    std::max(max_size.y, rect.get_size().y)};
    }
};

/// AABBs sorted by key, as a structure of arrays. None is larger than a cell.
struct SortedAabbArrays {
    static constexpr std::uint32_t max_lane_count = 16;
    /// Each column ends with this many empty slots, so that a kernel can read past the last entry.
    static constexpr std::uint32_t padding = 32;
    /// `start_slots` ends with this many sentinels, which make a key range that wraps appear too
    /// long for the fast paths.
    static constexpr std::uint32_t start_sentinel_count = 6;
    static constexpr std::uint32_t start_sentinel = 1U << 30U;

    SpatialHash spatial_hash;
    AabbStatistics statistics;
    Point max_drift{0, 0};                ///< Max displacement of an entry since packing.
    std::uint32_t count = 0;              ///< Slot count. A vacated slot holds `empty_bounds`.
    std::uint32_t* start_slots = nullptr; ///< The first slot of each key, then `count`.
    std::int32_t* left = nullptr;         ///< Each column is cache-line aligned.
    std::int32_t* top = nullptr;
    std::int32_t* right = nullptr;
    std::int32_t* bottom = nullptr;
    PackedBodyId* packed_ids = nullptr;

    [[nodiscard]] Rect get_rect(std::uint32_t slot) const {
        return {left[slot], top[slot], right[slot], bottom[slot]};
    }
    void set_rect(std::uint32_t slot, Rect rect) const {
        left[slot] = rect.left;
        top[slot] = rect.top;
        right[slot] = rect.right;
        bottom[slot] = rect.bottom;
    }
    /// Returns the cells in which any entry that overlaps `area` is binned.
    [[nodiscard]] CellBlock get_candidate_cells(const Rect& area) const {
        return spatial_hash.get_cells_between(area.get_top_left() - statistics.max_size - max_drift,
                                              Point{area.right, area.bottom} + max_drift);
    }
};

/// Owns the coordinate columns of a SortedAabbArrays.
class AabbColumnStorage {
public:
    /// Points the columns of `arrays` to memory for `arrays.count` entries and the padding.
    void allocate_columns(SortedAabbArrays& arrays) {
        constexpr std::size_t lane_count = SortedAabbArrays::max_lane_count;
        const std::size_t line_count =
            (arrays.count + SortedAabbArrays::padding + lane_count - 1) / lane_count;
        lines_.resize(4 * line_count);
        arrays.left = reinterpret_cast<std::int32_t*>(lines_.data());
        arrays.top = arrays.left + line_count * lane_count;
        arrays.right = arrays.top + line_count * lane_count;
        arrays.bottom = arrays.right + line_count * lane_count;
    }

private:
    struct alignas(64) CacheLine {
        std::array<std::int32_t, SortedAabbArrays::max_lane_count> coordinates;
    };
    std::vector<CacheLine> lines_;
};

} // namespace choque::detail
