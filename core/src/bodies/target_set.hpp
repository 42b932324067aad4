#pragma once

#include <choque/body.hpp>
#include <choque/small_vector.hpp>

namespace choque::detail {

/// The documented result order: tiles by map, row and column, then bodies by index.
bool is_target_before(const Target& a, const Target& b);

/// A hash set of targets with linear probing. Insertion and removal take amortized constant time.
class TargetSet {
public:
    using List = SmallVector<Target, 8>;

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(const Target& target) const {
        return size_ != 0 && slots_[find_slot(target)] == target;
    }
    /// Returns the elements in the order of is_target_before().
    [[nodiscard]] List get_sorted_list() const;

    void insert(const Target& target);
    void erase(const Target& target);

    bool operator==(const TargetSet& other) const {
        return size_ == other.size_ && (size_ == 0 || get_sorted_list() == other.get_sorted_list());
    }

private:
    static constexpr std::size_t min_slot_count = 4;

    [[nodiscard]] std::size_t get_home_slot(const Target& target) const;
    /// Returns the slot that holds `target`, or else the free slot that ends its probe sequence.
    [[nodiscard]] std::size_t find_slot(const Target& target) const;
    void rehash(std::size_t slot_count);

    /// The size is zero or a power of two. A free slot holds the default Target.
    SmallVector<Target, min_slot_count> slots_;
    std::size_t size_ = 0;
};

} // namespace choque::detail
