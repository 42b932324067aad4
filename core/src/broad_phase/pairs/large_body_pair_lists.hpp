#pragma once

#include "broad_phase/spatial_hash.hpp"

#include <span>
#include <vector>

namespace choque::detail {

/// A growable list of packed ids for each large body, stored as linked chunks in one pool.
class LargeBodyPairLists {
public:
    static constexpr std::uint32_t chunk_size = 64;

    /// Creates `list_count` empty lists.
    void reset_lists(std::size_t list_count);

    /// Appends one id per element of `entries`. `decode_entry(entry)` returns the list index and
    /// the packed id.
    template <class Decoder>
    void append_entries(std::span<const std::uint32_t> entries, Decoder decode_entry) {
        std::uint32_t* const list_ends = list_ends_.data();
        PackedBodyId* pool = pool_.data();
        for (const std::uint32_t entry : entries) {
            const auto [list_index, packed_id] = decode_entry(entry);
            std::uint32_t end = list_ends[list_index];
            pool[end++] = packed_id;
            if (end % chunk_size == 0) [[unlikely]] {
                end = chunk_size * add_chunk_after(end / chunk_size - 1);
                pool = pool_.data();
            }
            list_ends[list_index] = end;
        }
        size_ += entries.size();
    }

    /// The total length of all lists.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Calls `visitor(packed_ids)` for each chunk of a list. It is safe to read one vector past the
    /// end of each span.
    template <class Visitor>
    void for_each_chunk(std::uint32_t list_index, Visitor visitor) const {
        std::uint32_t chunk_index = list_index;
        for (; chunk_index != list_ends_[list_index] / chunk_size;
             chunk_index = next_chunks_[chunk_index]) {
            visitor(std::span(&pool_[chunk_index * chunk_size], chunk_size));
        }
        visitor(std::span(&pool_[chunk_index * chunk_size], list_ends_[list_index] % chunk_size));
    }
    /// Prefetches a list, whose chunks are not contiguous.
    void prefetch_list(std::uint32_t list_index) const;

private:
    std::uint32_t add_chunk_after(std::uint32_t full_chunk_index);

    std::size_t size_ = 0;
    std::vector<PackedBodyId> pool_;         ///< List i starts in chunk i.
    std::vector<std::uint32_t> next_chunks_; ///< Indexed by chunk.
    std::vector<std::uint32_t> list_ends_;   ///< For each list, the pool index of its next id.
};

} // namespace choque::detail
