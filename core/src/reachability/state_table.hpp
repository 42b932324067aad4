#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace choque::reachability {

/// Mixes `value` into a 64-bit key. Two different sequences collide too rarely to matter.
constexpr std::uint64_t combine_key(std::uint64_t key, std::uint64_t value) {
    key = (key ^ (key >> 29U) ^ value) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
    return key ^ (key >> 32U);
}

/// Returns the index of the interval of width 1 / `inverse_size` that contains `value`.
inline std::uint64_t quantize_value(double value, double inverse_size) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * inverse_size + 0x1p32));
}

/// An open-addressing hash table whose keys are already hashes.
template <class Value>
class StateTable {
public:
    /// Returns the value of `key`, and whether it was added with a default value.
    std::pair<Value&, bool> find_or_add(std::uint64_t key) {
        if (4 * size_ >= 3 * slots_.size()) {
            grow_capacity();
        }
        Slot& slot = slots_[find_slot(key | 1U)];
        const bool is_new = std::exchange(slot.key, key | 1U) == 0;
        size_ += is_new ? 1 : 0;
        return {slot.value, is_new};
    }
    /// Returns the value of `key`, or null.
    [[nodiscard]] const Value* find_value(std::uint64_t key) const {
        const Slot& slot = slots_[find_slot(key | 1U)];
        return slot.key != 0 ? &slot.value : nullptr;
    }

private:
    struct Slot {
        std::uint64_t key = 0; // Odd if the slot is in use.
        Value value = {};
    };

    [[nodiscard]] std::size_t find_slot(std::uint64_t key) const {
        std::size_t index = (key >> 1U) & (slots_.size() - 1);
        while (slots_[index].key != 0 && slots_[index].key != key) {
            index = (index + 1) & (slots_.size() - 1);
        }
        return index;
    }

    void grow_capacity() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
            if (slot.key != 0) {
                slots_[find_slot(slot.key)] = slot;
            }
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::size_t size_ = 0;
};

} // namespace choque::reachability
