#pragma once

#include <array>
#include <memory>
#include <vector>

namespace choque::detail {

struct TileChunk;

/// Copy-on-write: clones the pointee if `pointer` is shared, and returns it for modification.
template <class Value>
Value& ensure_unique(std::shared_ptr<Value>& pointer) {
    if (pointer.use_count() > 1) {
        pointer = std::make_shared<Value>(*pointer);
    }
    return *pointer;
}

/// The chunks of a map by index; an empty chunk is null. Copies share pages of chunks and groups of
/// pages, so that a copy and its first edit touch few reference counts.
class ChunkDirectory {
public:
    ChunkDirectory() = default;
    explicit ChunkDirectory(std::size_t chunk_count) {
        const auto empty_page = std::make_shared<Page>();
        const auto empty_group = std::make_shared<PageGroup>();
        empty_group->fill(empty_page);
        pages_.assign(chunk_count / page_size + 1, empty_page.get());
        groups_.assign(pages_.size() / group_size + 1, empty_group);
    }

    [[nodiscard]] const std::shared_ptr<TileChunk>& get_slot(std::size_t index) const {
        return (*pages_[index / page_size])[index % page_size];
    }
    std::shared_ptr<TileChunk>& get_mutable_slot(std::size_t index) {
        const std::size_t page_index = index / page_size;
        Page& page =
            ensure_unique(ensure_unique(groups_[page_index / group_size])[page_index % group_size]);
        pages_[page_index] = &page;
        return page[index % page_size];
    }

private:
    static constexpr std::size_t page_size = 32;
    static constexpr std::size_t group_size = 16;
    using Page = std::array<std::shared_ptr<TileChunk>, page_size>;
    using PageGroup = std::array<std::shared_ptr<Page>, group_size>;

    std::vector<const Page*> pages_; ///< Owned by `groups_`, which a lookup skips.
    std::vector<std::shared_ptr<PageGroup>> groups_;
};

} // namespace choque::detail
