#include "ui/timeline/navigator.hpp"

#include <cmath>

namespace choque::ui {

void TimelineNavigator::seek_to_frame(int frame) {
    constexpr double max_offset_fraction = 0.45; // Of the view, from its center.
    editor_.handle_release();
    selected_event_index_.reset();
    workspace_.clock.set_paused(true);
    workspace_.history.seek_to_frame(frame);
    if (const BodyId body = workspace_.inspection.get_watched_body()) {
        model::Camera& camera = workspace_.camera;
        const Vec2 position = get_shape_center(workspace_.history.get_world().shape(body));
        const Vec2 offset = (position - camera.center) * camera.zoom;
        if (std::abs(offset.x) > max_offset_fraction * camera.viewport.w ||
            std::abs(offset.y) > max_offset_fraction * camera.viewport.h) {
            camera.center = position;
        }
    }
}

void TimelineNavigator::seek_to_event(std::size_t index) {
    const simulation::EventRun run = workspace_.history.get_log().get_events().get_runs().at(index);
    if (!lists_only_watched_body) {
        workspace_.inspection.set_watched_body(run.body);
    }
    seek_to_frame(run.first_frame);
    selected_event_index_ = index;
}

void TimelineNavigator::seek_to_adjacent_event(simulation::Direction direction) {
    if (const auto index = find_adjacent_event(direction)) {
        seek_to_event(*index);
    }
}

std::optional<std::size_t>
TimelineNavigator::find_adjacent_event(simulation::Direction direction) const {
    return workspace_.history.get_log().get_events().find_adjacent_run(
        get_event_filter(), direction, workspace_.history.get_current_frame(),
        selected_event_index_);
}

simulation::EventFilter TimelineNavigator::get_event_filter() const {
    return {listed_categories,
            lists_only_watched_body ? workspace_.inspection.get_watched_body() : BodyId{}};
}

} // namespace choque::ui
