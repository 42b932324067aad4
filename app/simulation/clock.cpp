#include "simulation/clock.hpp"

#include <chrono>
#include <format>
#include <utility>

namespace choque::simulation {
namespace {

// After a stall, excess time is dropped, because simulating it would cause another stall.
constexpr double max_accumulated_ticks = 4;
// The maximum time per rendered frame spent on re-simulation.
constexpr std::chrono::milliseconds resimulation_time_budget{8};

std::string format_pause_reason(const History& history, const Marker& marker) {
    const Simulation& simulation = history.get_simulation();
    std::string text = std::format(
        "Paused at frame {}: {} of {}", history.get_source().get_frame_label(marker.frame),
        marker_names[std::to_underlying(marker.kind)], simulation.get_body_name(marker.body));
    if (marker.target.is_tile()) {
        return std::format("{} at tile ({}, {})", text, marker.target.cell.column,
                           marker.target.cell.row);
    }
    return marker.target.body ? text + " at " + simulation.get_body_name(marker.target.body) : text;
}

} // namespace

Clock::Clock(History& history, ResolverComparison& comparison)
    : history_(history), comparison_(comparison) {
    history.add_observer(*this);
}

void Clock::on_source_loaded() {
    breakpoints = {};
    loop_range_.reset();
    is_following_source_ = false;
}

void Clock::advance_frame(Input input, bool should_branch) {
    input.controlled_body = history_.get_traced_body();
    const int previous_frame = history_.get_current_frame();
    if (loop_range_ && !should_branch && previous_frame >= loop_range_->second) {
        history_.seek_to_frame(loop_range_->first);
    } else if (previous_frame < history_.get_last_frame() && !should_branch) {
        history_.seek_to_frame(previous_frame + 1);
    } else if (history_.get_source().is_interactive()) {
        loop_range_.reset();
        history_.append_frame({input});
    }
    const int frame = history_.get_current_frame();
    if (const std::string* error = history_.get_log().find_error(frame)) {
        pause_reason_ = "Paused: " + *error;
        is_paused_ = true;
    } else if (const Marker* marker =
                   breakpoints.find_triggering_marker(history_.get_log(), frame)) {
        pause_reason_ = format_pause_reason(history_, *marker);
        is_paused_ = true;
    }
}

bool Clock::has_pending_tick(Input input) const {
    input.controlled_body = history_.get_traced_body();
    return !is_paused_ && !history_.is_seeking() &&
           (history_.get_current_frame() < history_.get_last_frame() || loop_range_ ||
            (history_.get_source().is_interactive() &&
             history_.get_game().needs_tick(history_.get_scene_instance(), input)));
}

bool Clock::simulate_pending_frames() {
    const auto deadline = std::chrono::steady_clock::now() + resimulation_time_budget;
    bool has_simulated = false;
    do {
        if (history_.get_last_logged_frame() < history_.get_last_frame()) {
            history_.log_next_frame();
        } else if (comparison_.has_pending_frames()) {
            comparison_.simulate_next_frame();
        } else {
            break;
        }
        has_simulated = true;
    } while (std::chrono::steady_clock::now() < deadline);
    return has_simulated;
}

void Clock::advance_to_newest_frame(const Input& input) {
    const auto deadline = std::chrono::steady_clock::now() + 2 * resimulation_time_budget;
    while (has_pending_tick(input) && std::chrono::steady_clock::now() < deadline) {
        advance_frame(input, false);
    }
}

bool Clock::advance_time(double elapsed_seconds, const Input& input) {
    is_following_source_ =
        history_.get_source().is_live() && !is_paused_ && !loop_range_ && time_scale_ >= 1 &&
        (is_following_source_ || history_.get_current_frame() == history_.get_last_frame());
    history_.fetch_source_frames();
    const std::uint64_t previous_revision = history_.get_revision();
    if (is_following_source_) {
        advance_to_newest_frame(input);
    }
    const double max_ticks = history_.get_game().is_recordable()
                                 ? max_accumulated_ticks * std::max(time_scale_, 1.0)
                                 : 1;
    // After an idle period exactly one tick runs immediately, regardless of `elapsed_seconds`.
    tick_accumulator_ =
        is_idle_ ? 1
                 : std::min(tick_accumulator_ + elapsed_seconds * time_scale_ * ticks_per_second,
                            max_ticks);
    for (; tick_accumulator_ >= 1 && has_pending_tick(input); --tick_accumulator_) {
        // A key press discards the later recorded frames and resumes live input.
        advance_frame(input, input.is_any_key_pressed() && history_.get_source().is_interactive());
    }
    is_idle_ = !has_pending_tick(input);
    is_following_source_ = is_following_source();
    const bool has_simulated = !history_.is_seeking() && simulate_pending_frames();
    return has_simulated || history_.get_revision() != previous_revision;
}

bool Clock::has_pending_work(const Input& input) const {
    const int last_frame =
        std::max(history_.get_last_frame(), history_.get_source().get_frame_count());
    return has_pending_tick(input) || history_.get_last_logged_frame() < last_frame ||
           comparison_.has_pending_frames();
}

void Clock::step_frame(const Input& input) {
    is_paused_ = true;
    advance_frame(input, false);
}

void Clock::follow_source() {
    set_paused(false);
    loop_range_.reset();
    time_scale_ = 1;
    is_following_source_ = true;
}

void Clock::set_paused(bool should_pause) {
    is_following_source_ = false;
    is_paused_ = should_pause;
    if (!should_pause) {
        pause_reason_.clear();
    }
}

void Clock::set_loop_range(std::optional<FrameRange> frame_range) {
    loop_range_.reset();
    if (frame_range) {
        const FrameRange clamped_range{std::max(frame_range->first, 0),
                                       std::min(frame_range->second, history_.get_last_frame())};
        if (clamped_range.first < clamped_range.second) {
            loop_range_ = clamped_range;
        }
    }
}

} // namespace choque::simulation
