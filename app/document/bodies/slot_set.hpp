#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace choque::model {

/// A body's position in the storage of a BodyList. Unlike its index, it does not change when other
/// bodies are removed or restored. Slots ascend in file order.
using Slot = std::uint32_t;

/// A set of slots that converts between a member and its index among the members, in logarithmic
/// time.
class SlotSet {
public:
    /// Returns the number of members.
    [[nodiscard]] std::size_t size() const { return member_count_; }
    /// Returns whether `slot` is a member.
    [[nodiscard]] bool contains(Slot slot) const {
        return slot < is_member_.size() && is_member_[slot];
    }
    /// Returns the member at `index` in ascending order. Requires `index < size()`.
    [[nodiscard]] Slot get_slot(std::size_t index) const;
    /// Returns the number of members below `slot`, which is its index if it is a member.
    [[nodiscard]] std::size_t get_index(Slot slot) const;

    /// Inserts `slot` if `is_member`, and otherwise erases it.
    void set_membership(Slot slot, bool is_member);

private:
    void append_slot();

    std::vector<bool> is_member_;
    // A Fenwick tree: node n counts the members in [n - get_node_width(n), n). Node 0 is unused.
    std::vector<std::uint32_t> node_counts_{0};
    std::size_t member_count_ = 0;
};

} // namespace choque::model
