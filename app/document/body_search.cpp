#include "document/body_search.hpp"

#include <utility>

namespace choque::model {

void BodySearch::set_text(std::string text) {
    text_ = std::move(text);
    on_scene_replaced();
}

void BodySearch::on_scene_replaced() {
    matching_slots_ = {};
    for (Slot slot = 0; slot < bodies_.get_slot_count(); ++slot) {
        on_slot_changed(slot);
    }
}

void BodySearch::on_slot_changed(Slot slot) {
    const io::SceneBody* body = bodies_.find_body(slot);
    matching_slots_.set_membership(slot, body != nullptr && body->name.contains(text_));
}

} // namespace choque::model
