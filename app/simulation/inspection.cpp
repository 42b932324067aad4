#include "simulation/inspection.hpp"

namespace choque::simulation {

Inspection::Inspection(History& history) : history_(history) { history.add_observer(*this); }

void Inspection::set_watched_body(BodyId body) {
    if (history_.get_traced_body() != body) {
        history_.set_traced_body(body);
        trace_event_index_.reset();
    }
}

BodyId Inspection::get_watched_body() const {
    const World& world = history_.get_world();
    if (world.contains(history_.get_traced_body())) {
        return history_.get_traced_body();
    }
    if (const auto players = history_.get_scene_instance().get_players(); !players.empty()) {
        return players.front();
    }
    const BodyId last_moved_body = history_.get_simulation().get_last_moved_body();
    return world.contains(last_moved_body) ? last_moved_body : BodyId{};
}

std::optional<std::size_t> Inspection::get_trace_event_index() const {
    const Trace* trace =
        trace_event_index_ ? history_.get_simulation().get_last_trace(get_watched_body()) : nullptr;
    return trace != nullptr && trace_event_index_ < trace->steps.size() ? trace_event_index_
                                                                        : std::nullopt;
}

std::vector<Vec2> Inspection::get_trail(BodyId body, std::size_t max_point_count) const {
    std::vector<Vec2> points;
    if (const Trajectory* trajectory = history_.get_log().find_trajectory(body)) {
        const auto end = find_frame_range(*trajectory, 0, history_.get_current_frame()).second;
        const auto point_count = std::min<std::size_t>(max_point_count, end - trajectory->begin());
        for (auto sample = end - static_cast<std::ptrdiff_t>(point_count); sample != end;
             ++sample) {
            points.push_back(sample->get_position());
        }
    }
    return points;
}

} // namespace choque::simulation
