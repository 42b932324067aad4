#pragma once

#include "document/document.hpp"

#include <optional>
#include <span>
#include <vector>

namespace choque::model {

/// The selected bodies, as indices into the scene. The indices are updated when bodies are inserted
/// or removed.
class Selection : public DocumentObserver {
public:
    /// Returns the indices in ascending order.
    [[nodiscard]] std::span<const std::size_t> get_indices() const { return indices_; }
    /// Returns the most recently selected body, which the inspector shows.
    [[nodiscard]] std::optional<std::size_t> get_primary_index() const;
    /// Returns whether the body at `index` is selected.
    [[nodiscard]] bool contains(std::size_t index) const;
    /// Returns whether no body is selected.
    [[nodiscard]] bool empty() const { return indices_.empty(); }

    /// Replaces the selection with `indices`, in any order. The last one becomes primary.
    void set_indices(std::vector<std::size_t> indices);
    /// Adds `index` to the selection, or removes it if present.
    void toggle_index(std::size_t index);
    /// Deselects all bodies.
    void clear() { indices_.clear(); }

    void on_scene_replaced() override { clear(); }
    void on_bodies_inserted(std::span<const std::size_t> inserted_indices) override;
    void on_bodies_removed(std::span<const std::size_t> removed_indices) override;

private:
    std::vector<std::size_t> indices_;
    std::size_t primary_index_ = 0;
};

} // namespace choque::model
