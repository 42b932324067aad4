#include "simulation/event_log.hpp"

#include <algorithm>
#include <utility>

namespace choque::simulation {

bool EventFilter::accepts_run(const EventRun& run) const {
    return categories[std::to_underlying(run.get_category())] &&
           (!body || run.body == body || run.target.body == body);
}

EventLog::RunKey EventLog::make_key(const EventRun& run) {
    // A body that stays in a wall passes from tile to tile, so a fault's target is ignored.
    if (run.fault) {
        return {run.body, true, std::to_underlying(run.fault->kind), {}, empty_tile};
    }
    return {run.body, false, std::to_underlying(run.type), run.target.body, run.target.tile};
}

void EventLog::add_event(const EventRun& event) {
    const auto [entry, is_new] = last_index_by_key_.try_emplace(make_key(event));
    if (!is_new && runs_[entry->second].last_frame + 1 >= event.first_frame) {
        runs_[entry->second].last_frame = event.last_frame;
    } else {
        entry->second = runs_.size();
        runs_.push_back(event);
    }
}

void EventLog::truncate_after(int frame) {
    runs_.erase(std::ranges::upper_bound(runs_, frame, {}, &EventRun::first_frame), runs_.end());
    last_index_by_key_.clear();
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        runs_[index].last_frame = std::min(runs_[index].last_frame, frame);
        last_index_by_key_[make_key(runs_[index])] = index;
    }
}

std::optional<std::size_t>
EventLog::find_adjacent_run(const EventFilter& filter, Direction direction, int frame,
                            std::optional<std::size_t> selected_index) const {
    const auto frame_runs = std::ranges::equal_range(runs_, frame, {}, &EventRun::first_frame);
    const std::ptrdiff_t increment = direction == Direction::forward ? 1 : -1;
    std::ptrdiff_t index = direction == Direction::forward ? frame_runs.end() - runs_.begin()
                                                           : frame_runs.begin() - runs_.begin() - 1;
    if (selected_index && *selected_index < runs_.size() &&
        runs_[*selected_index].first_frame == frame) {
        index = static_cast<std::ptrdiff_t>(*selected_index) + increment;
    }
    for (; index >= 0 && index < std::ssize(runs_); index += increment) {
        if (filter.accepts_run(runs_[index])) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace choque::simulation
