#pragma once

#include "bodies/body_table.hpp"
#include "broad_phase/kernels/cast_candidates.hpp"
#include "broad_phase/kernels/large_body_lists.hpp"
#include "broad_phase/result_batch.hpp"

#include <span>

namespace choque::detail {

/// The SIMD loops. Each has one source that is compiled for every vector width.
struct Kernels {
    /// Writes the key of each rectangle to `keys`, or `spatial_hash.key_count` if it is larger than
    /// a cell. Returns the statistics of the rectangles that fit.
    AabbStatistics (*assign_keys)(std::span<const Rect> rects, const SpatialHash& spatial_hash,
                                  std::uint32_t* keys);
    /// Gathers each slot's AABB from `bounds` and writes the padding. Set `should_bypass_cache` if
    /// the columns exceed the cache, so that they do not evict `bounds`.
    void (*fill_columns)(const Rect* bounds, const SortedAabbArrays& arrays,
                         bool should_bypass_cache);
    /// Adds each live body that overlaps `area` to `batch`, in index order, by testing all of them.
    void (*scan_bodies)(const BodyTable& bodies, const Rect& area, ResultBatch& batch);
    /// Adds each entry that overlaps `area` to `batch`, exactly once.
    void (*find_overlaps)(const SortedAabbArrays& arrays, const Rect& area, ResultBatch& batch);
    /// Like find_overlaps, but also writes `batch.query_body` as each payload and counts the tests.
    decltype(find_overlaps) query_aabb;
    /// Calls query_aabb for each entry of `query_arrays`, expanded by `margin`.
    void (*query_each_aabb)(const SortedAabbArrays& arrays, const SortedAabbArrays& query_arrays,
                            std::int32_t margin, ResultBatch& batch);
    /// Collects the candidates in the next few cells along `displacement`, for a mover whose
    /// top-left corner has reached `position`.
    void (*find_cast_candidates)(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                                 const Point& displacement, Point position,
                                 CastCandidates& candidates);
    /// A faster find_cast_candidates for a mover of zero size.
    decltype(find_cast_candidates) find_ray_candidates;
    /// Adds the slot of each entry in `area` that the swept mover may intersect, with possible
    /// false positives. Each payload is a float: a lower bound on the time of impact.
    void (*find_swept_overlaps)(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                                Point displacement, const Rect& area, ResultBatch& batch);
    /// Sorts the results of `batch` but not its payloads.
    void (*sort_results)(ResultBatch& batch);
    /// Finds each overlapping pair once, except pairs between the last key and the first. Requires
    /// that no entry has moved since packing.
    void (*find_level_pairs)(const SortedAabbArrays& arrays, ResultBatch& batch);
    /// Writes the entries after `slot` that overlap it to `results`, in slot order, and returns
    /// their count. May write one vector more.
    std::size_t (*find_later_overlaps)(const SortedAabbArrays& arrays, std::uint32_t slot,
                                       PackedBodyId* results);
    /// Looks up the large bodies that overlap each live body in [first, end), a range with no large
    /// body in it. Writes the pairs with higher-index large bodies to `higher_pairs`. For each
    /// lower-index one, writes its marker plus the body's offset from `first` to `markers`.
    LargeBodyLookupResult (*look_up_large_bodies)(const BodyTable& bodies, std::uint32_t first,
                                                  std::uint32_t end, const LargeBodyLists& lists,
                                                  PairColumns higher_pairs, std::uint32_t* markers);
    /// Adds the marker of each lower-index large body that overlaps `large_body` to `batch`, once.
    /// Then replaces the id of `large_body` in `lists` with `marker`.
    void (*process_large_body)(const Rect& bounds, PackedBodyId large_body, std::uint32_t marker,
                               const LargeBodyLists& lists, ResultBatch& batch);
    /// Writes `sorted_pairs`, merged in order with the other pairs whose first id is less than
    /// `limit`.
    void (*merge_pairs)(PairColumns sorted_pairs, std::size_t count, PackedBodyId limit,
                        PairMergeState& merge_state);
    /// Writes the pair of `first_id` with each of `second_ids`.
    void (*write_body_pairs)(PackedBodyId first_id, std::span<const PackedBodyId> second_ids,
                             BodyPair* output);
};

/// Returns the kernels for the widest vectors that the CPU supports.
const Kernels& get_best_kernels();

} // namespace choque::detail
