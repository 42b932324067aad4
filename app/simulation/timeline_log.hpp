#pragma once

#include "simulation/event_log.hpp"

#include <choque/trace.hpp>
#include <choque/validation.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace choque::simulation {

/// The position of a body after a frame in which it moved.
struct PositionSample {
    int frame = 0;
    std::int32_t x = 0; ///< Subpixels.
    std::int32_t y = 0; ///< Subpixels.

    /// Returns the position in pixels.
    [[nodiscard]] Vec2 get_position() const;
};

/// One body's samples, sorted by frame. The first is its position before its first move.
using Trajectory = std::deque<PositionSample>;

/// Returns the last sample at or before `frame`, or else the first sample. `trajectory` must not be
/// empty.
[[nodiscard]] Trajectory::const_iterator find_sample(const Trajectory& trajectory, int frame);

/// The kinds of timeline marker, which are also the breakpoint conditions.
enum class MarkerKind : std::uint8_t { contact, snap, trigger, crush, fault };

/// Display names, indexed by MarkerKind.
inline constexpr std::array<const char*, 5> marker_names{"contact", "snap", "trigger", "crush",
                                                         "fault"};

/// An event that started in a frame. A persisting contact produces no further marker.
struct Marker {
    int frame = 0;
    MarkerKind kind = MarkerKind::contact;
    bool is_continuation =
        false;     ///< The body slid onto the next tile of a surface that it was already touching.
    BodyId body;   ///< The moving body.
    Target target; ///< The body or tile that it touched, if any.
};

/// A move that failed validation.
struct LoggedFault {
    int frame = 0;
    BodyId body;
    Fault fault;
};

/// Returns the iterator pair for the elements of `list`, which is sorted by frame, in [first_frame,
/// last_frame].
template <class List>
auto find_frame_range(const List& list, int first_frame, int last_frame) {
    const auto is_before_frame = [](const auto& item, int frame) { return item.frame < frame; };
    return std::pair(std::lower_bound(list.begin(), list.end(), first_frame, is_before_frame),
                     std::lower_bound(list.begin(), list.end(), last_frame + 1, is_before_frame));
}

/// The results of the simulated frames: all data that the timeline draws.
class TimelineLog {
public:
    /// Records a move. `frame` must not decrease between calls.
    void add_move(int frame, const Trace& trace);
    /// Records a fault.
    void add_fault(const LoggedFault& fault);
    /// Records the error that aborted the tick of `frame`.
    void add_error(int frame, std::string message) { errors_[frame] = std::move(message); }
    /// Records that the external resolver had no reply for a move of `frame`.
    void add_unresolved_frame(int frame) {
        first_unresolved_frame_ = first_unresolved_frame_.value_or(frame);
    }
    /// Removes all entries after `frame`, and returns each body's trajectory from `frame` onward.
    std::map<BodyId, Trajectory> truncate_after(int frame);

    /// Makes `trace` the latest move of its body after truncate_after, so that a contact that
    /// persists produces no new marker.
    void set_latest_move(const Trace& trace);

    /// Returns the trajectory of `body`, or null if it has not moved.
    [[nodiscard]] const Trajectory* find_trajectory(BodyId body) const;
    /// Returns the markers, sorted by frame.
    [[nodiscard]] const std::deque<Marker>& get_markers() const { return markers_; }
    /// Returns the faults, sorted by frame.
    [[nodiscard]] const std::deque<LoggedFault>& get_faults() const { return faults_; }
    /// Returns the faults, trigger events and crushes, merged into runs.
    [[nodiscard]] const EventLog& get_events() const { return events_; }
    /// Returns the error that aborted the tick of `frame`, or null.
    [[nodiscard]] const std::string* find_error(int frame) const;
    /// Returns the first frame with a move that the external resolver did not answer. The log is
    /// incomplete from there.
    [[nodiscard]] std::optional<int> get_first_unresolved_frame() const {
        return first_unresolved_frame_;
    }

private:
    struct BodyLog {
        Trajectory trajectory;
        std::vector<Contact> contacts; // Contacts of the latest move.
        std::uint32_t correction_reason_mask =
            0; // One bit for each correction reason of the latest move.
    };

    void add_contacts(int frame, const Trace& trace, const BodyLog& body_log);

    std::map<BodyId, BodyLog> body_logs_;
    std::deque<Marker> markers_;
    std::deque<LoggedFault> faults_;
    EventLog events_;
    std::map<int, std::string> errors_;
    std::optional<int> first_unresolved_frame_;
};

} // namespace choque::simulation
