#include <choque/overlay/correction.hpp>

#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>
#include <choque/overlay/explain.hpp>
#include <choque/resolver.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

namespace choque::overlay {
namespace {

// In pixels. `exact` can leave a gap of a few subpixels at a slope or a curve.
constexpr double max_resting_gap = 1.0 / 32;
constexpr double max_resting_depth = 1;

// "Snap" means only the correction that puts a body flush with a face.
const char* get_correction_name(const Trace& trace, Reason reason) {
    switch (reason) {
    case Reason::flush:
        return std::ranges::contains(trace.steps, StepKind::cancel, &Step::kind)
                   ? "cancelled"
                   : "snap correction";
    case Reason::depenetration:
        return "push out";
    case Reason::ground_snap:
        return "stick to floor";
    case Reason::step_up:
        return "step up";
    case Reason::corner_shift:
        return "corner shift";
    case Reason::ride:
        return "ride";
    case Reason::push:
        return "push";
    default:
        return "correction";
    }
}

// Returns the number of entries of Trace::corrections that `trace_events` produced.
std::size_t count_corrections(std::span<const Step> trace_events) {
    return static_cast<std::size_t>(std::ranges::count_if(trace_events, [](const Step& event) {
        return event.kind == StepKind::snap || event.kind == StepKind::cancel ||
               event.kind == StepKind::correct || event.kind == StepKind::respond;
    }));
}

// Returns the reason that all `parts` share, or Reason::none.
Reason find_common_reason(const Trace& trace, std::span<const Correction> parts) {
    if (parts.empty()) {
        // `overlap` and users' resolvers record no corrections.
        return trace.resolver == resolvers::overlap().name() ? Reason::flush : Reason::none;
    }
    const bool is_uniform = std::ranges::all_of(
        parts, [&](const Correction& part) { return part.reason == parts.front().reason; });
    return is_uniform ? parts.front().reason : Reason::none;
}

} // namespace

std::optional<TotalCorrection> compute_total_correction(const Trace& trace,
                                                        std::optional<std::size_t> event_index) {
    TotalCorrection total{
        .from = trace.predicted, .to = trace.result.position, .parts = trace.corrections};
    if (event_index && *event_index + 1 < trace.steps.size()) {
        const auto past_events = std::span(trace.steps).first(*event_index + 1);
        total.parts.resize(std::min(total.parts.size(), count_corrections(past_events)));
        total.to = trace.corrections.empty() ? past_events.back().position + past_events.back().by
                                             : total.from;
        for (const Correction& part : total.parts) {
            total.to = total.to + (part.to - part.from);
        }
    }
    if (total.from == total.to) {
        return std::nullopt;
    }
    std::erase_if(total.parts, [](const Correction& part) { return part.from == part.to; });
    const Reason reason = find_common_reason(trace, total.parts);
    total.label = std::format("{} {} px", get_correction_name(trace, reason),
                              format_pixels(length(total.to - total.from)));
    total.is_resting = reason == Reason::flush && !trace.result.contacts.empty() &&
                       std::ranges::all_of(trace.result.contacts, [&](const Contact& contact) {
                           return is_resting_contact(trace, contact);
                       });
    return total;
}

std::string format_correction_part(const Trace& trace, const Correction& part) {
    return std::format("{} {}", get_correction_name(trace, part.reason),
                       format_point(part.to - part.from));
}

bool is_resting_contact(const Trace& trace, const Contact& contact) {
    const Vec2 nearest_point = trace.from + compute_support_offset(trace.shape, -contact.normal);
    const bool is_walker_floor = trace.result.floor && trace.result.floor->normal == contact.normal;
    const double depth = -dot(trace.by, contact.normal);
    // A walker on a slope presses into it by up to its horizontal speed.
    const bool is_walking = is_walker_floor && contact.normal.x != 0 && contact.normal.y != 0;
    return std::abs(dot(nearest_point - contact.point, contact.normal)) <= max_resting_gap &&
           (depth < max_resting_depth || is_walking);
}

} // namespace choque::overlay
