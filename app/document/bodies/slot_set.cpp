#include "document/bodies/slot_set.hpp"

#include <algorithm>
#include <bit>

namespace choque::model {
namespace {

std::size_t get_node_width(std::size_t node) { return node & (~node + 1); }

} // namespace

Slot SlotSet::get_slot(std::size_t index) const {
    std::size_t node = 0;
    for (std::size_t width = std::bit_floor(is_member_.size()); width > 0; width /= 2) {
        if (node + width < node_counts_.size() && node_counts_[node + width] <= index) {
            node += width;
            index -= node_counts_[node];
        }
    }
    return Slot(node);
}

std::size_t SlotSet::get_index(Slot slot) const {
    std::size_t index = 0;
    for (std::size_t node = std::min<std::size_t>(slot, is_member_.size()); node > 0;
         node -= get_node_width(node)) {
        index += node_counts_[node];
    }
    return index;
}

void SlotSet::set_membership(Slot slot, bool is_member) {
    if (contains(slot) == is_member) {
        return;
    }
    while (is_member_.size() <= slot) {
        append_slot();
    }
    is_member_[slot] = is_member;
    is_member ? ++member_count_ : --member_count_;
    for (std::size_t node = slot + std::size_t{1}; node < node_counts_.size();
         node += get_node_width(node)) {
        is_member ? ++node_counts_[node] : --node_counts_[node];
    }
}

void SlotSet::append_slot() {
    const std::size_t node = node_counts_.size();
    std::uint32_t count = 0;
    for (std::size_t width = 1; width < get_node_width(node); width *= 2) {
        count += node_counts_[node - width];
    }
    node_counts_.push_back(count);
    is_member_.push_back(false);
}

} // namespace choque::model
