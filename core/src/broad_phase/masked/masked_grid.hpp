#pragma once

#include "bodies/body_table.hpp"

#include <array>
#include <bit>
#include <vector>

namespace choque::detail {

/// The bodies that a move takes into account, by their layers.
struct VisibleLayers {
    Layers solid_mask; ///< Applies to solids and platforms.
    Layers trigger_mask;

    /// Returns the layers that the moves of body `index` collide or overlap with, or carry.
    static VisibleLayers from_body(const BodyTable& bodies, std::uint32_t index) {
        const BodyAttributes& attributes = bodies.attributes[index];
        const Layers overlap_layers = bodies.get_overlap_layers(index);
        const Layers mask = attributes.mask | overlap_layers;
        const BodyMotion& motion = bodies.motions[index];
        // Without any trigger the key stays the usual one, so that the first trigger needs no new
        // grid.
        const bool ignores_triggers =
            attributes.kind == Kind::trigger ||
            ((bodies.trigger_layer_counts.get_used_layers() & mask) != 0 &&
             !bodies.can_overlap_other_body(index));
        return {motion.is_pushable || motion.carries_riders ? all_layers : mask,
                ignores_triggers ? overlap_layers : mask};
    }
    /// A free slot has no layers, so it is never accepted.
    [[nodiscard]] bool accepts_body(const BodyAttributes& attributes) const {
        return (attributes.layers &
                (attributes.kind == Kind::trigger ? trigger_mask : solid_mask)) != 0;
    }
    [[nodiscard]] bool accepts_any_body(const BodyTable& bodies) const {
        return ((bodies.solid_layer_counts.get_used_layers() & solid_mask) |
                (bodies.trigger_layer_counts.get_used_layers() & trigger_mask)) != 0;
    }
    [[nodiscard]] std::uint64_t get_key() const {
        return std::uint64_t{trigger_mask} << 32U | solid_mask;
    }
};

/// A spatial hash of exactly the bodies that one VisibleLayers accepts, for the small queries of
/// moves. Unlike HierarchicalGrid, it is updated as each body moves, which usually takes one
/// containment test.
///
/// A body is listed in every cell that its bounds touch after their left and top sides are pushed
/// out by half a cell. So a query of up to half a cell reads one list: that of its top-left corner.
class MaskedGrid {
public:
    /// Selects the cell size and inserts the bodies that `layers` accepts.
    void rebuild_grid(const BodyTable& bodies, VisibleLayers layers);
    [[nodiscard]] bool is_member(std::uint32_t index) const {
        return entries_[index].first_node != null_index;
    }
    [[nodiscard]] bool accepts_body(const BodyAttributes& attributes) const {
        return layers_.accepts_body(attributes);
    }
    /// Returns whether member `index` is still listed in every cell that `bounds` requires.
    [[nodiscard]] bool covers_bounds(std::uint32_t index, const Rect& bounds) const {
        return entries_[index].covered_area.contains_rect(bounds);
    }
    /// Inserts, removes or relinks body `index`, and returns whether it is now a member.
    bool update_body(const BodyTable& bodies, std::uint32_t index);
    /// Returns whether there are too many members for the hash table and the sampled cell size.
    [[nodiscard]] bool needs_rebuild() const { return member_count_ > max_member_count_; }

    /// Calls `visitor(index)` at least once for each member whose bounds overlap `area`, until it
    /// returns true. Returns whether it did.
    template <class Visitor>
    bool find_overlap(const BodyTable& bodies, const Rect& area, Visitor visitor) const {
        return is_small_area(area) ? find_small_overlap(bodies, area, visitor)
                                   : find_in_cell_ranges(bodies, area, visitor);
    }
    /// Returns true if a query of `area` reads one list of each level.
    [[nodiscard]] bool is_small_area(const Rect& area) const {
        return area.right - area.left <= finest_half_cell_ &&
               area.bottom - area.top <= finest_half_cell_;
    }
    /// find_overlap() for an area that is_small_area() accepts. It calls no function.
    template <class Visitor>
    bool find_small_overlap(const BodyTable& bodies, const Rect& area, Visitor visitor) const {
        return find_in_corner_cell(bodies, area, 0, finest_shift_, visitor) ||
               (coarse_level_bits_ != 0 && find_in_coarse_levels(bodies, area, visitor));
    }

private:
    static constexpr std::uint32_t null_index = ~0U;
    static constexpr std::uint32_t head_flag = 1U << 31U;
    static constexpr int shift_per_level = 3;
    static constexpr int max_shift = 28; ///< Any body spans a few cells of this size.
    static constexpr int max_level_count = max_shift / shift_per_level + 2;

    /// An inclusive range of cells.
    using CellSpan = Rect;

    /// Part of the list of one key. Several members share a block, so that a search waits for few
    /// cache misses.
    struct alignas(32) Block {
        static constexpr std::uint32_t capacity = 5;

        std::uint32_t used_bits; ///< Bit n is set if `bodies[n]` is a member.
        std::array<std::uint32_t, capacity> bodies;
        std::uint32_t next;     ///< In the list, or among the free blocks.
        std::uint32_t previous; ///< A block, or `head_flag` plus the key of the list.
    };
    /// The position of a member in one list.
    struct Node {
        std::uint32_t location; ///< The block times Block::capacity, plus the position in it.
        std::uint32_t sibling;  ///< The body's next node, or the next free node.
    };
    struct Entry {
        Rect covered_area{}; ///< The body's lists stay valid while its bounds are inside.
        std::uint32_t first_node = null_index;
        int level = 0;
    };
    struct Level {
        std::uint32_t member_count = 0;
        Rect extent{}; ///< Contains every `covered_area` since the level was last empty.
    };

    static CellSpan get_query_cells(const Rect& area, int shift) {
        const std::int32_t half_cell = 1 << (shift - 1);
        return {area.left >> shift, area.top >> shift,
                std::max(area.left, area.right - half_cell) >> shift,
                std::max(area.top, area.bottom - half_cell) >> shift};
    }
    [[nodiscard]] int get_shift(int level) const {
        return std::min(finest_shift_ + shift_per_level * level, max_shift);
    }
    [[nodiscard]] std::uint32_t compute_key(std::int32_t column, std::int32_t row,
                                            int level) const {
        // The multipliers of the R2 sequence spread any block of cells evenly over the table.
        return (static_cast<std::uint32_t>(column) * 0xC13FA9A9U +
                static_cast<std::uint32_t>(row) * 0x91E10DA5U +
                static_cast<std::uint32_t>(level) * 0x9E3779B9U) >>
               key_shift_;
    }

    template <class Visitor>
    bool find_in_list(const BodyTable& bodies, std::uint32_t key, const Rect& area,
                      Visitor& visitor) const {
        for (std::uint32_t block = heads_[key]; block != null_index; block = blocks_[block].next) {
            if (find_in_block(bodies, blocks_[block], area, visitor)) {
                return true;
            }
        }
        return false;
    }

    template <class Visitor>
    static bool find_in_block(const BodyTable& bodies, const Block& block, const Rect& area,
                              Visitor& visitor) {
        for (std::uint32_t bits = block.used_bits; bits != 0; bits &= bits - 1) {
            const std::uint32_t body = block.bodies[std::countr_zero(bits)];
            if (bodies.bounds[body].overlaps_rect(area) && visitor(body)) {
                return true;
            }
        }
        return false;
    }

    /// `area` must be no larger than half a cell of `level`.
    template <class Visitor>
    bool find_in_corner_cell(const BodyTable& bodies, const Rect& area, int level, int shift,
                             Visitor& visitor) const {
        return find_in_list(bodies, compute_key(area.left >> shift, area.top >> shift, level), area,
                            visitor);
    }

    template <class Visitor>
    bool find_in_coarse_levels(const BodyTable& bodies, const Rect& area, Visitor& visitor) const {
        for (unsigned bits = coarse_level_bits_; bits != 0; bits &= bits - 1) {
            const int level = std::countr_zero(bits);
            if (find_in_corner_cell(bodies, area, level, get_shift(level), visitor)) {
                return true;
            }
        }
        return false;
    }

    template <class Visitor>
    [[gnu::noinline]] bool find_in_cell_ranges(const BodyTable& bodies, const Rect area,
                                               Visitor visitor) const {
        for (unsigned bits = coarse_level_bits_ | 1U; bits != 0; bits &= bits - 1) {
            const int level = std::countr_zero(bits);
            if (levels_[level].member_count == 0 || !levels_[level].extent.overlaps_rect(area)) {
                continue;
            }
            const CellSpan cells = get_query_cells(area, get_shift(level));
            if ((cells.get_size().x + 1) * (cells.get_size().y + 1) > std::ssize(blocks_)) {
                return std::ranges::any_of(blocks_, [&](const Block& block) {
                    return find_in_block(bodies, block, area, visitor);
                });
            }
            for (std::int32_t row = cells.top; row <= cells.bottom; ++row) {
                for (std::int32_t column = cells.left; column <= cells.right; ++column) {
                    if (find_in_list(bodies, compute_key(column, row, level), area, visitor)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    [[nodiscard]] int select_level(const Rect& bounds) const;
    void insert_body(std::uint32_t index, const Rect& bounds);

    void link_node(std::uint32_t index, std::uint32_t key);
    std::uint32_t prepend_block(std::uint32_t key);
    void release_block(std::uint32_t block_index);
    void remove_body(std::uint32_t index);

    int finest_shift_ = 1;
    int key_shift_ = 0;
    std::int32_t finest_half_cell_ = 0;
    unsigned coarse_level_bits_ = 0; ///< Bit n is set if level n, above 0, has members.
    std::vector<std::uint32_t> heads_;
    std::vector<Block> blocks_;
    std::vector<Node> nodes_;
    std::vector<Entry> entries_; ///< Indexed by body.
    std::uint32_t first_free_block_ = null_index;
    std::uint32_t first_free_node_ = null_index;
    std::size_t member_count_ = 0;
    std::size_t max_member_count_ = 0;
    VisibleLayers layers_{};
    std::array<Level, max_level_count> levels_;
};

} // namespace choque::detail
