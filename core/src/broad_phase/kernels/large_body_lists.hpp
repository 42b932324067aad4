#pragma once

#include "broad_phase/spatial_hash.hpp"

#include <choque/query.hpp>

#include <array>
#include <span>

// Input and output types of the large-body kernels. LargeBodyPairs describes the algorithm.
namespace choque::detail {

/// A cache-line-aligned part of a cell's list of large bodies.
struct alignas(64) LargeBodyBlock {
    static constexpr std::uint32_t lane_count = SortedAabbArrays::max_lane_count;
    std::array<std::int32_t, lane_count> left, top, right, bottom;
    /// A large body's packed id until it is processed, and then its marker, which is negative.
    std::array<std::int32_t, lane_count> ids_or_markers;
};

/// For each key, the large bodies that a body binned under that key may overlap, in index order.
struct LargeBodyLists {
    static constexpr std::uint32_t max_query_body_count = 256; ///< Per lookup.

    /// A marker encodes a large body's ordinal and leaves the low bits for a query body's offset.
    static std::uint32_t encode_marker(std::uint32_t ordinal) {
        return ~ordinal * max_query_body_count;
    }
    static std::uint32_t decode_marker(std::uint32_t marker) {
        return ~marker / max_query_body_count;
    }

    /// Returns the cells that list a large body with `bounds`. If those would share keys, returns
    /// every key once instead.
    [[nodiscard]] CellBlock get_covered_cells(const Rect& bounds) const {
        const CellBlock cells = spatial_hash.get_cells_between(
            bounds.get_top_left() - max_small_body_size, {bounds.right, bounds.bottom});
        return cells.column_count > spatial_hash.stride || cells.row_count > spatial_hash.row_count
                   ? CellBlock{0, 0, spatial_hash.key_count, 1}
                   : cells;
    }
    [[nodiscard]] std::span<LargeBodyBlock> get_blocks(std::uint32_t key) const {
        return {blocks + starts[key], blocks + starts[key + 1]};
    }

    SpatialHash spatial_hash;
    Point max_small_body_size{}; ///< The max width and height of the bodies that are not large.
    const std::uint32_t* starts = nullptr; ///< The first block of each key, then the block count.
    LargeBodyBlock* blocks = nullptr;
    std::uint32_t max_list_length = 0; ///< The max number of large bodies under one key.
};

/// A cursor into parallel arrays of packed id pairs.
struct PairColumns {
    static constexpr std::size_t prefetch_distance = 256; ///< In pairs.
    /// Kernels read, write and prefetch up to this many elements past the end of any pair list.
    static constexpr std::size_t padding = prefetch_distance + 4 * SortedAabbArrays::max_lane_count;

    PairColumns operator+(std::size_t offset) const {
        return {first_ids + offset, second_ids + offset};
    }

    PackedBodyId* first_ids;
    PackedBodyId* second_ids;
};

struct LargeBodyLookupResult {
    std::size_t higher_pair_count;
    std::size_t lower_pair_count;
    std::uint64_t test_count;
    bool are_all_simple; ///< Whether all queried bodies are simple.
};

/// The cursors of a merge in progress.
struct PairMergeState {
    PairColumns other_pairs; ///< Sorted, and terminated by invalid_packed_id.
    BodyPair* output;
};

} // namespace choque::detail
