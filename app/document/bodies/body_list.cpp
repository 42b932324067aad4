#include "document/bodies/body_list.hpp"

#include <charconv>
#include <format>
#include <iterator>
#include <limits>
#include <stdexcept>
#include <utility>

namespace choque::model {

NumberedName parse_numbered_name(const std::string& name) {
    if (const std::size_t separator_index = name.rfind(' '); separator_index != std::string::npos) {
        const char* end = name.data() + name.size();
        std::uint32_t number = 0;
        const auto parse_result = std::from_chars(name.data() + separator_index + 1, end, number);
        if (parse_result.ec == std::errc{} && parse_result.ptr == end) {
            return {name.substr(0, separator_index), number};
        }
    }
    return {name};
}

BodyList::BodyList(std::vector<io::SceneBody> bodies) {
    for (io::SceneBody& body : bodies) {
        toggle_slot(allocate_slot(std::move(body)));
    }
}

std::vector<io::SceneBody> BodyList::copy_bodies() const {
    std::vector<io::SceneBody> copies;
    copies.reserve(size());
    for (Slot slot = 0; slot < get_slot_count(); ++slot) {
        if (slots_.contains(slot)) {
            copies.push_back(bodies_[slot]);
        }
    }
    return copies;
}

std::optional<std::size_t> BodyList::find_player_index() const {
    return player_slots_.empty() ? std::nullopt : std::optional(get_index(*player_slots_.begin()));
}

std::uint64_t BodyList::get_max_name_number(const std::string& stem) const {
    const auto end = names_.upper_bound({stem, std::numeric_limits<std::uint64_t>::max()});
    return end != names_.begin() && std::prev(end)->stem == stem ? std::prev(end)->number : 0;
}

Slot BodyList::get_slot(std::size_t index) const {
    if (index >= size()) {
        throw std::out_of_range(
            std::format("get_slot: index is {}; expected less than {}", index, size()));
    }
    return slots_.get_slot(index);
}

Slot BodyList::allocate_slot(io::SceneBody body) {
    bodies_.push_back(std::move(body));
    return get_slot_count() - 1;
}

void BodyList::toggle_slot(Slot slot) {
    const bool is_restored = !slots_.contains(slot);
    slots_.set_membership(slot, is_restored);
    is_restored ? add_to_indexes(slot) : remove_from_indexes(slot);
}

void BodyList::swap_body(Slot slot, io::SceneBody& body) {
    if (body.name == bodies_[slot].name && body.player == bodies_[slot].player) {
        std::swap(bodies_[slot], body);
        return;
    }
    remove_from_indexes(slot);
    std::swap(bodies_[slot], body);
    add_to_indexes(slot);
}

void BodyList::add_to_indexes(Slot slot) {
    // Names mostly ascend, so the hint saves the search when a scene is opened.
    names_.insert(names_.end(), parse_numbered_name(bodies_[slot].name));
    if (bodies_[slot].player) {
        player_slots_.insert(slot);
    }
}

void BodyList::remove_from_indexes(Slot slot) {
    names_.erase(names_.find(parse_numbered_name(bodies_[slot].name)));
    player_slots_.erase(slot);
}

} // namespace choque::model
