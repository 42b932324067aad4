#include "bodies/target_set.hpp"

#include "math/hash.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace choque::detail {

bool is_target_before(const Target& a, const Target& b) {
    const auto make_sort_key = [](const Target& target) {
        return std::tuple(!target.is_tile(), target.map, target.cell.row, target.cell.column,
                          target.tile, target.body.index);
    };
    return make_sort_key(a) < make_sort_key(b);
}

TargetSet::List TargetSet::get_sorted_list() const {
    List targets;
    if (size_ != 0) {
        for (const Target& target : slots_) {
            if (target != Target{}) {
                targets.push_back(target);
            }
        }
        std::ranges::sort(targets, is_target_before);
    }
    return targets;
}

void TargetSet::insert(const Target& target) {
    if (4 * (size_ + 1) > 3 * slots_.size()) {
        rehash(std::max(min_slot_count, 2 * slots_.size()));
    }
    if (std::exchange(slots_[find_slot(target)], target) != target) {
        ++size_;
    }
}

void TargetSet::erase(const Target& target) {
    if (!contains(target)) {
        return;
    }
    // Later elements of the probe sequence shift back, so that no tombstone is needed.
    const std::size_t mask = slots_.size() - 1;
    std::size_t free_slot = find_slot(target);
    for (std::size_t slot = (free_slot + 1) & mask; slots_[slot] != Target{};
         slot = (slot + 1) & mask) {
        if (((slot - get_home_slot(slots_[slot])) & mask) >= ((slot - free_slot) & mask)) {
            slots_[std::exchange(free_slot, slot)] = slots_[slot];
        }
    }
    slots_[free_slot] = {};
    --size_;
    if (slots_.size() > min_slot_count && 8 * size_ < slots_.size()) {
        rehash(slots_.size() / 2);
    }
}

std::size_t TargetSet::get_home_slot(const Target& target) const {
    return combine_hash(target.body.index, std::uint32_t{target.map} << 16U | target.tile) &
           (slots_.size() - 1);
}

std::size_t TargetSet::find_slot(const Target& target) const {
    std::size_t slot = get_home_slot(target);
    while (slots_[slot] != target && slots_[slot] != Target{}) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
}

void TargetSet::rehash(std::size_t slot_count) {
    SmallVector<Target, 64> targets;
    for (const Target& target : slots_) {
        if (target != Target{}) {
            targets.push_back(target);
        }
    }
    slots_.clear();
    while (slots_.size() < slot_count) {
        slots_.push_back({});
    }
    for (const Target& target : targets) {
        slots_[find_slot(target)] = target;
    }
}

} // namespace choque::detail
