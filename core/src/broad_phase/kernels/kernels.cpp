#include "broad_phase/kernels/kernels.hpp"

#include "broad_phase/swept_bounds.hpp"

// Highway 1.0.3 rejects -march=native on a recent CPU unless the AVX3_DL target is enabled.
#if defined(__AVX512VBMI2__) && !defined(HWY_WANT_AVX3_DL)
#define HWY_WANT_AVX3_DL
#endif

// The kernels keep vectors in structs, which scalable vector types do not allow.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

// Highway compiles this file once per instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad_phase/kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

// Each header depends on the ones before it.
#include "broad_phase/kernels/simd_helpers_inl.hpp"

#include "broad_phase/kernels/binning_inl.hpp"
#include "broad_phase/kernels/search_inl.hpp"
#include "broad_phase/kernels/sort_inl.hpp"

#include "broad_phase/kernels/cast_inl.hpp"
#include "broad_phase/kernels/large_body_inl.hpp"
#include "broad_phase/kernels/pairs_inl.hpp"

namespace choque::detail {
namespace HWY_NAMESPACE {

const Kernels* get_kernel_table() {
    static constexpr Kernels table{.assign_keys = assign_keys,
                                   .fill_columns = fill_columns,
                                   .scan_bodies = scan_bodies,
                                   .find_overlaps = find_overlaps,
                                   .query_aabb = query_aabb,
                                   .query_each_aabb = query_each_aabb,
                                   .find_cast_candidates = find_cast_candidates,
                                   .find_ray_candidates = find_ray_candidates,
                                   .find_swept_overlaps = find_swept_overlaps,
                                   .sort_results = sort_results,
                                   .find_level_pairs = find_level_pairs,
                                   .find_later_overlaps = find_later_overlaps,
                                   .look_up_large_bodies = look_up_large_bodies,
                                   .process_large_body = process_large_body,
                                   .merge_pairs = merge_pairs,
                                   .write_body_pairs = write_body_pairs};
    return &table;
}

} // namespace HWY_NAMESPACE

#if HWY_ONCE
HWY_EXPORT(get_kernel_table);

const Kernels& get_best_kernels() { return *HWY_DYNAMIC_DISPATCH(get_kernel_table)(); }
#endif

} // namespace choque::detail
