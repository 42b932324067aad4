#include "broad_phase/masked/masked_grid_set.hpp"

namespace choque::detail {

const MaskedGrid* MaskedGridSet::try_build_grid(const BodyTable& bodies,
                                                VisibleLayers layers) const {
    // A grid takes more memory per body than all the rest of a world.
    constexpr std::size_t max_body_count = 1 << 18;
    // A world that is copied or teleported for a few moves would not recover the cost of a grid.
    constexpr std::size_t bodies_per_miss = 64;
    const std::size_t index_count = bodies.bounds.size();
    if (index_count > max_body_count ||
        miss_count_.fetch_add(1, std::memory_order_relaxed) < index_count / bodies_per_miss) {
        return nullptr;
    }
    const std::lock_guard lock(mutex_);
    for (const Slot& slot : slots_) { // Another thread may have built it.
        if (slot.key.load(std::memory_order_relaxed) == layers.get_key()) {
            return slot.grid.get();
        }
    }
    const auto slot_index = static_cast<std::size_t>(std::countr_one(valid_slot_bits_));
    if (slot_index == slot_count) {
        return nullptr;
    }
    Slot& slot = slots_[slot_index];
    if (!slot.grid) {
        slot.grid = std::make_unique<MaskedGrid>();
    }
    slot.grid->rebuild_grid(bodies, layers);
    memberships_.resize(index_count);
    for (std::uint32_t index = 0; index < index_count; ++index) {
        memberships_[index] |=
            static_cast<std::uint16_t>(unsigned{slot.grid->is_member(index)} << slot_index);
    }
    valid_slot_bits_ |= 1U << slot_index;
    ++version_;
    slot.key.store(layers.get_key(), std::memory_order_release);
    return slot.grid.get();
}

void MaskedGridSet::update_grids(const BodyTable& bodies, std::uint32_t index, unsigned slot_bits) {
    try {
        if (index >= memberships_.size()) {
            memberships_.resize(index + 1);
        }
        for (slot_bits &= valid_slot_bits_; slot_bits != 0; slot_bits &= slot_bits - 1) {
            const int slot_index = std::countr_zero(slot_bits);
            MaskedGrid& grid = *slots_[slot_index].grid;
            memberships_[index] =
                static_cast<std::uint16_t>((memberships_[index] & ~(1U << slot_index)) |
                                           unsigned{grid.update_body(bodies, index)} << slot_index);
            if (grid.needs_rebuild()) [[unlikely]] {
                discard_grid(slot_index);
            }
        }
    } catch (...) {
        mark_all_changed();
        throw;
    }
}

void MaskedGridSet::discard_grid(int slot_index) {
    slots_[slot_index].key.store(0, std::memory_order_relaxed);
    valid_slot_bits_ &= ~(1U << slot_index);
    ++version_;
    for (std::uint16_t& membership_bits : memberships_) {
        membership_bits &= static_cast<std::uint16_t>(valid_slot_bits_);
    }
}

void MaskedGridSet::mark_all_changed() {
    memberships_.clear();
    while (valid_slot_bits_ != 0) {
        discard_grid(std::countr_zero(valid_slot_bits_));
    }
    miss_count_.store(0, std::memory_order_relaxed);
}

} // namespace choque::detail
