#pragma once

#include "document/bodies/slot_set.hpp"

#include <choque/io/scene.hpp>

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace choque::model {

/// A body name split into stem and number: "coin 3" is ("coin", 3) and "coin" is ("coin", 1).
struct NumberedName {
    std::string stem;
    std::uint64_t number = 1;

    auto operator<=>(const NumberedName&) const = default;
};

/// Splits `name` at its last space if a number follows.
[[nodiscard]] NumberedName parse_numbered_name(const std::string& name);

/// The bodies of the edited scene, in file order. A removed body stays in its slot, so no edit
/// moves another body, and undo restores the order.
class BodyList {
public:
    /// Stores `bodies[i]` in slot `i`.
    explicit BodyList(std::vector<io::SceneBody> bodies = {});

    /// Returns the number of bodies that are not removed. Only those have an index.
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// Returns the body at `index`, which must be below size().
    [[nodiscard]] const io::SceneBody& operator[](std::size_t index) const {
        return bodies_[slots_.get_slot(index)];
    }
    /// As operator[], but throws std::out_of_range for an invalid `index`.
    [[nodiscard]] const io::SceneBody& at(std::size_t index) const {
        return bodies_[get_slot(index)];
    }
    /// Returns the last body, which must exist.
    [[nodiscard]] const io::SceneBody& back() const { return (*this)[size() - 1]; }
    /// Returns copies of all bodies.
    [[nodiscard]] std::vector<io::SceneBody> copy_bodies() const;
    /// Returns the index of the first keyboard-controlled body.
    [[nodiscard]] std::optional<std::size_t> find_player_index() const;
    /// Returns the highest number among the names with `stem`, or 0 if there is no such name.
    [[nodiscard]] std::uint64_t get_max_name_number(const std::string& stem) const;

    /// Returns the number of slots, those of removed bodies included.
    [[nodiscard]] Slot get_slot_count() const { return Slot(bodies_.size()); }
    /// Returns the slot of the body at `index`. Throws std::out_of_range for an invalid `index`.
    [[nodiscard]] Slot get_slot(std::size_t index) const;
    /// Returns the index that the body in `slot` has, or would have if it were restored.
    [[nodiscard]] std::size_t get_index(Slot slot) const { return slots_.get_index(slot); }
    /// Returns the body in `slot`, or null if it is removed.
    [[nodiscard]] const io::SceneBody* find_body(Slot slot) const {
        return slots_.contains(slot) ? &bodies_[slot] : nullptr;
    }

    /// Stores `body` in a new last slot, as removed, and returns that slot.
    Slot allocate_slot(io::SceneBody body);
    /// Restores the body in `slot` if it is removed, and otherwise removes it.
    void toggle_slot(Slot slot);
    /// Exchanges `body` with the body in `slot`, which must not be removed.
    void swap_body(Slot slot, io::SceneBody& body);

private:
    void add_to_indexes(Slot slot);
    void remove_from_indexes(Slot slot);

    std::deque<io::SceneBody> bodies_; // By slot.
    SlotSet slots_;                    // Of the bodies that are not removed.
    std::set<Slot> player_slots_;
    std::multiset<NumberedName> names_;
};

} // namespace choque::model
