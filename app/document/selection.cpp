#include "document/selection.hpp"

#include <algorithm>

namespace choque::model {

std::optional<std::size_t> Selection::get_primary_index() const {
    if (indices_.empty()) {
        return std::nullopt;
    }
    return contains(primary_index_) ? primary_index_ : indices_.back();
}

bool Selection::contains(std::size_t index) const {
    return std::ranges::binary_search(indices_, index);
}

void Selection::set_indices(std::vector<std::size_t> indices) {
    primary_index_ = indices.empty() ? 0 : indices.back();
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    indices_ = std::move(indices);
}

void Selection::toggle_index(std::size_t index) {
    if (std::erase(indices_, index) == 0) {
        indices_.insert(std::ranges::lower_bound(indices_, index), index);
        primary_index_ = index;
    }
}

// Select bodies that were added, duplicated or restored by undo, since the user usually edits them
// next.
void Selection::on_bodies_inserted(std::span<const std::size_t> inserted_indices) {
    set_indices({inserted_indices.begin(), inserted_indices.end()});
}

void Selection::on_bodies_removed(std::span<const std::size_t> removed_indices) {
    std::erase_if(indices_, [&](std::size_t index) {
        return std::ranges::binary_search(removed_indices, index);
    });
    for (std::size_t& index : indices_) {
        index -=
            std::size_t(std::ranges::lower_bound(removed_indices, index) - removed_indices.begin());
    }
}

} // namespace choque::model
