#pragma once

#include "bodies/body_table.hpp"
#include "broad_phase/spatial_hash.hpp"

namespace choque::detail {

/// Selects the cell size of the finest level from a sample of the bodies. The cell fits a typical
/// body, and grows until a body shares it with about one other body.
class CellSizeSelector {
public:
    /// Returns the cell size for `bodies`. Resamples periodically and when is_sample_stale() is
    /// true.
    CellShift select_cell_size(const BodyTable& bodies);
    /// Returns whether the body count has doubled or halved since the last sample.
    [[nodiscard]] bool is_sample_stale(const BodyTable& bodies) const {
        return bodies.get_live_count() > 2 * sampled_body_count_ ||
               2 * bodies.get_live_count() < sampled_body_count_;
    }

private:
    template <class Metric>
    void sample_bodies(const BodyTable& bodies, Metric compute_metric);
    int compute_size_shift();
    int compute_spacing_shift();

    CellShift shift_;
    std::size_t sampled_body_count_ = 0;
    int remaining_use_count_ = 0;
    std::vector<std::uint64_t> samples_;
};

} // namespace choque::detail
