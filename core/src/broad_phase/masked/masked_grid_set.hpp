#pragma once

#include "broad_phase/masked/masked_grid.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace choque::detail {

/// One MaskedGrid for each VisibleLayers that moves use, built on demand. Const member functions
/// are thread-safe.
class MaskedGridSet {
public:
    /// Returns the grid for `layers`, which must accept some body. Returns null if the caller
    /// should use the broad phase instead: there are too many bodies or masks, or too few queries
    /// so far to pay for a grid.
    [[nodiscard]] const MaskedGrid* find_grid(const BodyTable& bodies, VisibleLayers layers) const {
        for (const Slot& slot : slots_) {
            if (slot.key.load(std::memory_order_acquire) == layers.get_key()) [[likely]] {
                return slot.grid.get();
            }
        }
        return try_build_grid(bodies, layers);
    }

    /// Call after the position of body `index` changed.
    void mark_moved(const BodyTable& bodies, std::uint32_t index) {
        if (valid_slot_bits_ == 0) {
            return;
        }
        for (unsigned bits = memberships_[index]; bits != 0; bits &= bits - 1) {
            if (!slots_[std::countr_zero(bits)].grid->covers_bounds(index, bodies.bounds[index]))
                [[unlikely]] {
                update_grids(bodies, index, 1U << std::countr_zero(bits));
            }
        }
    }
    /// Call after body `index` was added or removed, or its shape or options changed.
    void mark_changed(const BodyTable& bodies, std::uint32_t index) {
        if (valid_slot_bits_ == 0) {
            return;
        }
        unsigned slot_bits = index < memberships_.size() ? memberships_[index] : valid_slot_bits_;
        for (unsigned bits = valid_slot_bits_; bits != 0; bits &= bits - 1) {
            const int slot_index = std::countr_zero(bits);
            slot_bits |= unsigned{slots_[slot_index].grid->accepts_body(bodies.attributes[index])}
                         << slot_index;
        }
        if (slot_bits != 0) {
            update_grids(bodies, index, slot_bits);
        }
    }
    [[nodiscard]] bool has_grid() const { return valid_slot_bits_ != 0; }
    /// Returns the number of times that a grid was built or discarded.
    [[nodiscard]] std::uint32_t get_version() const { return version_; }
    /// Discards every grid.
    void mark_all_changed();

private:
    static constexpr std::size_t slot_count = 16;

    struct Slot {
        std::atomic<std::uint64_t> key = 0; ///< VisibleLayers::get_key(), or 0 if not valid.
        std::unique_ptr<MaskedGrid> grid;
    };

    const MaskedGrid* try_build_grid(const BodyTable& bodies, VisibleLayers layers) const;
    void update_grids(const BodyTable& bodies, std::uint32_t index, unsigned slot_bits);
    void discard_grid(int slot_index);

    mutable std::array<Slot, slot_count> slots_;
    mutable unsigned valid_slot_bits_ = 0;
    mutable std::uint32_t version_ = 0;
    /// For each body, one bit per valid grid that contains it. Empty while there is no such grid.
    mutable std::vector<std::uint16_t> memberships_;
    mutable std::atomic<std::size_t> miss_count_ = 0; ///< Since every grid was discarded.
    mutable std::mutex mutex_;
};

} // namespace choque::detail
