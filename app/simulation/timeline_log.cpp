#include "simulation/timeline_log.hpp"

#include <choque/geometry.hpp>
#include <choque/limits.hpp>

#include <cmath>

namespace choque::simulation {
namespace {

// Normals within about 25 degrees count as one surface, so sliding along a curve is one contact.
constexpr double same_surface_min_dot = 0.9;

void add_sample(Trajectory& trajectory, int frame, Vec2 from, Vec2 to) {
    const auto make_sample = [](int sample_frame, Vec2 position) {
        return PositionSample{sample_frame,
                              static_cast<std::int32_t>(position.x * limits::subpixels_per_pixel),
                              static_cast<std::int32_t>(position.y * limits::subpixels_per_pixel)};
    };
    if (trajectory.empty()) {
        trajectory.push_back(make_sample(frame - 1, from));
    }
    if (trajectory.back().frame == frame) {
        trajectory.pop_back();
    }
    trajectory.push_back(make_sample(frame, to));
}

std::uint32_t compute_reason_mask(const Trace& trace) {
    std::uint32_t reason_mask = 0;
    for (const Correction& correction : trace.corrections) {
        reason_mask |= 1U << static_cast<unsigned>(correction.reason);
    }
    return reason_mask;
}

template <class List>
void erase_after_frame(List& list, int frame) {
    while (!list.empty() && list.back().frame > frame) {
        list.pop_back();
    }
}

} // namespace

Vec2 PositionSample::get_position() const {
    return Vec2{1.0 * x, 1.0 * y} * (1.0 / limits::subpixels_per_pixel);
}

Trajectory::const_iterator find_sample(const Trajectory& trajectory, int frame) {
    const auto next_sample = find_frame_range(trajectory, frame, frame).second;
    return next_sample == trajectory.begin() ? next_sample : next_sample - 1;
}

void TimelineLog::add_move(int frame, const Trace& trace) {
    BodyLog& body_log = body_logs_[trace.body];
    add_sample(body_log.trajectory, frame, trace.from, trace.result.position);
    for (const CarriedBody& carried_body : trace.result.carried) {
        add_sample(body_logs_[carried_body.body].trajectory, frame, carried_body.from,
                   carried_body.to);
    }
    add_contacts(frame, trace, body_log);
    set_latest_move(trace);
    for (const Event& event : trace.result.events) {
        const MarkerKind kind =
            event.type == EventType::crush ? MarkerKind::crush : MarkerKind::trigger;
        markers_.push_back({frame, kind, false, event.body, event.other});
        events_.add_event({frame, frame, event.body, event.other, std::nullopt, event.type});
    }
}

void TimelineLog::add_contacts(int frame, const Trace& trace, const BodyLog& body_log) {
    const Contact* new_contact = nullptr;
    for (const Contact& contact : trace.result.contacts) {
        bool is_continuation = false;
        bool is_repeated = false;
        for (const Contact& previous_contact : body_log.contacts) {
            const bool is_same_surface =
                dot(previous_contact.normal, contact.normal) > same_surface_min_dot;
            is_continuation = is_continuation || is_same_surface;
            is_repeated =
                is_repeated || (is_same_surface && previous_contact.target == contact.target);
        }
        if (!is_repeated) {
            markers_.push_back(
                {frame, MarkerKind::contact, is_continuation, trace.body, contact.target});
        }
        new_contact = is_continuation ? new_contact : &contact;
    }
    const std::uint32_t reason_mask = compute_reason_mask(trace);
    if ((reason_mask & ~body_log.correction_reason_mask) != 0 ||
        (reason_mask != 0 && new_contact != nullptr)) {
        markers_.push_back({frame, MarkerKind::snap, false, trace.body,
                            new_contact != nullptr ? new_contact->target : Target{}});
    }
}

void TimelineLog::set_latest_move(const Trace& trace) {
    BodyLog& body_log = body_logs_[trace.body];
    body_log.contacts.assign(trace.result.contacts.begin(), trace.result.contacts.end());
    body_log.correction_reason_mask = compute_reason_mask(trace);
}

void TimelineLog::add_fault(const LoggedFault& fault) {
    faults_.push_back(fault);
    events_.add_event({fault.frame, fault.frame, fault.body, fault.fault.target, fault.fault});
    markers_.push_back({fault.frame, MarkerKind::fault, false, fault.body, fault.fault.target});
}

std::map<BodyId, Trajectory> TimelineLog::truncate_after(int frame) {
    std::map<BodyId, Trajectory> removed_trajectories;
    for (auto& [body, body_log] : body_logs_) {
        if (!body_log.trajectory.empty() && body_log.trajectory.back().frame > frame) {
            removed_trajectories.emplace(body, Trajectory(find_sample(body_log.trajectory, frame),
                                                          body_log.trajectory.cend()));
            erase_after_frame(body_log.trajectory, frame);
            body_log.contacts.clear();
            body_log.correction_reason_mask = 0;
        }
    }
    erase_after_frame(markers_, frame);
    erase_after_frame(faults_, frame);
    events_.truncate_after(frame);
    errors_.erase(errors_.upper_bound(frame), errors_.end());
    if (first_unresolved_frame_ > frame) {
        first_unresolved_frame_.reset();
    }
    return removed_trajectories;
}

const Trajectory* TimelineLog::find_trajectory(BodyId body) const {
    const auto iterator = body_logs_.find(body);
    return iterator != body_logs_.end() && !iterator->second.trajectory.empty()
               ? &iterator->second.trajectory
               : nullptr;
}

const std::string* TimelineLog::find_error(int frame) const {
    const auto iterator = errors_.find(frame);
    return iterator != errors_.end() ? &iterator->second : nullptr;
}

} // namespace choque::simulation
