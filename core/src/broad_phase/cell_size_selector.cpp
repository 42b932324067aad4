#include "broad_phase/cell_size_selector.hpp"

#include "math/hash.hpp"

namespace choque::detail {
namespace {

constexpr int uses_per_sample = 64;
/// The expected number of other bodies in a body's cell.
constexpr double target_cell_neighbor_count = 1.3;
/// Limits the cell size that spacing alone selects to 4,096 px.
constexpr int max_spacing_shift = 20;

/// Interleaves the bits of the top-left corner, so that the points of any one cell sort
/// contiguously.
std::uint64_t compute_morton_code(const Rect& rect) {
    const auto interleave_with_zeros = [](std::int32_t coordinate) {
        std::uint64_t bits = static_cast<std::uint32_t>(coordinate);
        bits = (bits | bits << 16U) & 0x0000FFFF0000FFFFU;
        bits = (bits | bits << 8U) & 0x00FF00FF00FF00FFU;
        bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0FU;
        bits = (bits | bits << 2U) & 0x3333333333333333U;
        return (bits | bits << 1U) & 0x5555555555555555U;
    };
    return interleave_with_zeros(rect.left) | interleave_with_zeros(rect.top) << 1U;
}

int get_bit_width(std::uint64_t value) { return 64 - std::countl_zero(value); }

} // namespace

/// Fills `samples_` with the sorted metrics of enough bodies to include some tens of close
/// neighbors.
template <class Metric>
void CellSizeSelector::sample_bodies(const BodyTable& bodies, Metric compute_metric) {
    const std::size_t index_count = bodies.bounds.size();
    const auto target_sample_count = static_cast<std::size_t>(8 * std::sqrt(sampled_body_count_));
    const std::size_t draw_count =
        std::min(index_count, target_sample_count * index_count / sampled_body_count_);
    samples_.clear();
    for (std::size_t draw_index = 0; draw_index < draw_count; ++draw_index) {
        const std::size_t index =
            draw_count == index_count ? draw_index : combine_hash(0, draw_index) % index_count;
        if (bodies.attributes[index].is_live) {
            samples_.push_back(compute_metric(bodies.bounds[index]));
        }
    }
    std::sort(samples_.begin(), samples_.end());
}

/// Fits the 98th percentile of the sizes, but at most 4 times the 25th percentile.
int CellSizeSelector::compute_size_shift() {
    if (samples_.empty()) {
        return 0;
    }
    const std::uint64_t size =
        std::min(samples_[samples_.size() * 49 / 50], 4 * samples_[samples_.size() / 4]);
    return std::min(get_bit_width(std::max<std::uint64_t>(size, 1) - 1), 30);
}

int CellSizeSelector::compute_spacing_shift() {
    samples_.erase(std::unique(samples_.begin(), samples_.end()), samples_.end());
    const auto sample_count = static_cast<double>(samples_.size());
    const auto max_shared_cell_count =
        static_cast<std::size_t>(target_cell_neighbor_count * sample_count * sample_count / 2 /
                                 static_cast<double>(sampled_body_count_));
    // For each shift, the number of adjacent samples that first share a cell at that shift.
    std::array<std::size_t, 33> merge_histogram{};
    for (std::size_t index = 1; index < samples_.size(); ++index) {
        ++merge_histogram[(get_bit_width(samples_[index] ^ samples_[index - 1]) + 1) / 2];
    }
    int shift = 0;
    for (std::size_t shared_cell_count = merge_histogram[1];
         shift < max_spacing_shift && shared_cell_count <= max_shared_cell_count;) {
        shared_cell_count += merge_histogram[++shift + 1];
    }
    return shift;
}

CellShift CellSizeSelector::select_cell_size(const BodyTable& bodies) {
    if (--remaining_use_count_ > 0 && !is_sample_stale(bodies)) {
        return shift_;
    }
    remaining_use_count_ = uses_per_sample;
    sampled_body_count_ = bodies.get_live_count();
    if (sampled_body_count_ != 0) {
        sample_bodies(bodies, compute_morton_code);
        const int spacing_shift = compute_spacing_shift();
        sample_bodies(bodies, [](const Rect& rect) { return rect.get_size().x; });
        shift_.x = std::max(spacing_shift, compute_size_shift());
        sample_bodies(bodies, [](const Rect& rect) { return rect.get_size().y; });
        shift_.y = std::max(spacing_shift, compute_size_shift());
    }
    return shift_;
}

} // namespace choque::detail
