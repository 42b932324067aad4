#pragma once

#include <choque/trace.hpp>

#include <optional>
#include <string>
#include <vector>

// Summarizes how a resolver changed a move. Needs no window.
namespace choque::overlay {

/// The sum of the corrections of one move.
struct TotalCorrection {
    Vec2 from;                     ///< The predicted position, in pixels.
    Vec2 to;                       ///< The corrected position, in pixels.
    std::string label;             ///< The name and length, such as "snap correction 3 px".
    std::vector<Correction> parts; ///< The non-zero corrections, in order.
    bool is_resting = false;       ///< True if resting contacts are its only cause.
};

/// Returns the total correction of `trace` up to and including the trace event at `event_index`, or
/// of the whole move. Returns nullopt if it is zero.
[[nodiscard]] std::optional<TotalCorrection>
compute_total_correction(const Trace& trace, std::optional<std::size_t> event_index = {});

/// Formats one of TotalCorrection::parts, such as "step up (0, -4)".
[[nodiscard]] std::string format_correction_part(const Trace& trace, const Correction& part);

/// Returns true if the body touched the surface of `contact` before the move, and either walks on
/// it or presses into it by less than 1 px, as gravity does.
[[nodiscard]] bool is_resting_contact(const Trace& trace, const Contact& contact);

} // namespace choque::overlay
