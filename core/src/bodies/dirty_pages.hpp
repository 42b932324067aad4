#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace choque::detail {

/// The set of fixed-size pages of an array that changed since the last snapshot or restore.
template <std::size_t PageSize>
class DirtyPages {
public:
    static constexpr std::size_t page_size = PageSize;

    void mark_element(std::size_t index) { mark_page(index / page_size); }
    void mark_page(std::size_t page_index) {
        if (page_index >= is_dirty_.size() || is_dirty_[page_index] == 0) [[unlikely]] {
            add_page(page_index);
        }
    }
    /// Marks the pages of the elements in [first_index, end_index).
    void mark_range(std::size_t first_index, std::size_t end_index) {
        for (std::size_t page_index = first_index / page_size;
             first_index < end_index && page_index * page_size < end_index; ++page_index) {
            mark_page(page_index);
        }
    }

    /// In no particular order. Pages past the end of the array may be included.
    [[nodiscard]] std::span<const std::uint32_t> get_page_indices() const { return page_indices_; }
    void clear() {
        for (const std::uint32_t page_index : page_indices_) {
            is_dirty_[page_index] = 0;
        }
        page_indices_.clear();
    }

private:
    [[gnu::noinline]] void add_page(std::size_t page_index) {
        if (page_index >= is_dirty_.size()) {
            is_dirty_.resize(page_index + 1);
            // So that marking an existing page, as a move does, never allocates.
            page_indices_.reserve(is_dirty_.capacity());
        }
        page_indices_.push_back(static_cast<std::uint32_t>(page_index));
        is_dirty_[page_index] = 1;
    }

    std::vector<std::uint8_t> is_dirty_;
    std::vector<std::uint32_t> page_indices_;
};

/// The changed pages of the arrays of a BodyTable.
struct DirtyBodyPages {
    DirtyBodyPages() = default;
    /// Does not read `other`, which a concurrent snapshot may be clearing. A copied table has no
    /// snapshot to differ from.
    DirtyBodyPages(const DirtyBodyPages& /*other*/) {}
    DirtyBodyPages& operator=(const DirtyBodyPages&) = delete;
    DirtyPages<32> slots; ///< Of every array that is indexed by body.
    DirtyPages<4> extras;
    DirtyPages<256> free_indices;
};

} // namespace choque::detail
