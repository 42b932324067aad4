#include "platform/events.hpp"

#include <GLFW/glfw3.h>

namespace choque::platform {

#ifdef __APPLE__
const Modifiers command_modifier = GLFW_MOD_SUPER;
#else
const Modifiers command_modifier = GLFW_MOD_CONTROL;
#endif

std::vector<Event> EventQueue::pop_batch() {
    const auto can_share_batch = [](Event::Type first_type, Event::Type next_type) {
        const bool is_accumulating =
            first_type == Event::Type::pointer_move || first_type == Event::Type::wheel;
        return is_accumulating ? next_type == first_type : next_type == Event::Type::character;
    };
    std::vector<Event> batch;
    while (!events_.empty() &&
           (batch.empty() || can_share_batch(batch.front().type, events_.front().type))) {
        batch.push_back(std::move(events_.front()));
        events_.pop_front();
    }
    return batch;
}

} // namespace choque::platform
