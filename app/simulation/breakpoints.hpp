#pragma once

#include "simulation/timeline_log.hpp"

#include <vector>

namespace choque::simulation {

/// Pauses the simulation at one kind of timeline marker.
struct Breakpoint {
    MarkerKind kind = MarkerKind::contact;
    Target target_filter =
        {}; ///< A tile, or a body as either the moving body or the target. Empty matches anything.

    /// Returns whether `marker` triggers this breakpoint.
    [[nodiscard]] bool matches_marker(const Marker& marker) const {
        if (marker.kind != kind) {
            return false;
        }
        if (target_filter.is_tile()) {
            return marker.target.is_tile() && marker.target.cell == target_filter.cell &&
                   marker.target.map == target_filter.map;
        }
        const bool is_target_body = target_filter.body && marker.target.body == target_filter.body;
        return is_target_body || (!marker.is_continuation &&
                                  (!target_filter.body || marker.body == target_filter.body));
    }

    bool operator==(const Breakpoint&) const = default;
};

/// The set of active breakpoints.
struct Breakpoints {
    std::vector<Breakpoint> entries;

    /// Returns the first marker of `frame` that triggers a breakpoint, or null.
    [[nodiscard]] const Marker* find_triggering_marker(const TimelineLog& log, int frame) const {
        const auto [first_marker, markers_end] = find_frame_range(log.get_markers(), frame, frame);
        for (auto marker = first_marker; marker != markers_end; ++marker) {
            for (const Breakpoint& breakpoint : entries) {
                if (breakpoint.matches_marker(*marker)) {
                    return &*marker;
                }
            }
        }
        return nullptr;
    }
};

} // namespace choque::simulation
