#include "broad_phase/masked/masked_grid.hpp"

#include <algorithm>
#include <utility>

namespace choque::detail {
namespace {

/// Estimates a percentile of body sizes as a power of two, without storing them.
class SizeHistogram {
public:
    void add_bounds(const Rect& bounds) {
        // A long thin body needs a cell that suits its thickness more than its length.
        const auto [short_side, long_side] =
            std::minmax({bounds.get_size().x, bounds.get_size().y});
        const auto size = static_cast<std::uint32_t>(std::max(short_side, long_side / 64 + 1));
        ++counts_[std::bit_width(size - 1)];
        ++total_count_;
    }
    [[nodiscard]] std::size_t get_total_count() const { return total_count_; }
    /// Returns the least n such that a quarter of the sizes are at most 2^n subpixels.
    [[nodiscard]] int compute_quartile_shift() const {
        int shift = 0;
        for (std::size_t count = counts_[0]; 4 * count < total_count_;) {
            count += counts_[++shift];
        }
        return shift;
    }

private:
    std::array<std::size_t, 33> counts_{};
    std::size_t total_count_ = 0;
};

} // namespace

void MaskedGrid::rebuild_grid(const BodyTable& bodies, VisibleLayers layers) {
    SizeHistogram member_sizes;
    SizeHistogram query_sizes;
    for (std::uint32_t index = 0; index < bodies.bounds.size(); ++index) {
        if (layers.accepts_body(bodies.attributes[index])) {
            member_sizes.add_bounds(bodies.bounds[index]);
        }
        if (bodies.attributes[index].is_live &&
            VisibleLayers::from_body(bodies, index).get_key() == layers.get_key()) {
            query_sizes.add_bounds(bodies.bounds[index]);
        }
    }
    // A cell is 4 times a typical body, so that most moves sweep less than half of one.
    const int member_shift = member_sizes.compute_quartile_shift();
    finest_shift_ = std::min(
        2 + std::clamp(query_sizes.compute_quartile_shift(), member_shift, member_shift + 3),
        max_shift);
    max_member_count_ = 2 * member_sizes.get_total_count() + 16;
    // Each collision is a mispredicted branch, so a table that fits the cache is sparser.
    const std::size_t key_count = std::bit_ceil(
        std::max(4 * max_member_count_, std::min<std::size_t>(32 * max_member_count_, 16'384)));
    key_shift_ = 32 - std::countr_zero(key_count);
    heads_.assign(key_count, null_index);
    blocks_.clear();
    nodes_.clear();
    // Enough for typical members, so that their moves do not allocate.
    blocks_.reserve(3 * max_member_count_);
    nodes_.reserve(3 * max_member_count_);
    entries_.assign(bodies.bounds.size(), {});
    first_free_block_ = null_index;
    first_free_node_ = null_index;
    member_count_ = 0;
    coarse_level_bits_ = 0;
    finest_half_cell_ = 1 << (finest_shift_ - 1);
    levels_ = {};
    layers_ = layers;
    for (std::uint32_t index = 0; index < bodies.bounds.size(); ++index) {
        update_body(bodies, index);
    }
}

[[gnu::flatten]] bool MaskedGrid::update_body(const BodyTable& bodies, std::uint32_t index) {
    if (index >= entries_.size()) {
        entries_.resize(index + 1);
    }
    if (is_member(index)) {
        remove_body(index);
    }
    if (!layers_.accepts_body(bodies.attributes[index])) {
        return false;
    }
    insert_body(index, bodies.bounds[index]);
    return true;
}

/// Returns the finest level in which `bounds` touches few enough cells to relink it quickly.
int MaskedGrid::select_level(const Rect& bounds) const {
    constexpr std::int64_t max_cell_count = 48;
    const Point size = bounds.get_size();
    int level = 0;
    while (((size.x >> get_shift(level)) + 2) * ((size.y >> get_shift(level)) + 2) >
           max_cell_count) {
        ++level;
    }
    return level;
}

void MaskedGrid::insert_body(std::uint32_t index, const Rect& bounds) {
    const int level_index = select_level(bounds);
    const int shift = get_shift(level_index);
    const std::int32_t half_cell = 1 << (shift - 1);
    const CellSpan cells{(bounds.left - half_cell) >> shift, (bounds.top - half_cell) >> shift,
                         (bounds.right - 1) >> shift, (bounds.bottom - 1) >> shift};
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row) {
        for (std::int32_t column = cells.left; column <= cells.right; ++column) {
            link_node(index, compute_key(column, row, level_index));
        }
    }
    Entry& entry = entries_[index];
    entry.covered_area = {(cells.left << shift) + half_cell, (cells.top << shift) + half_cell,
                          (cells.right + 1) << shift, (cells.bottom + 1) << shift};
    entry.level = level_index;
    Level& level = levels_[level_index];
    level.extent = level.member_count++ == 0 ? entry.covered_area
                                             : level.extent.compute_union(entry.covered_area);
    coarse_level_bits_ |= (1U << level_index) & ~1U;
    ++member_count_;
}

std::uint32_t MaskedGrid::prepend_block(std::uint32_t key) {
    if (first_free_block_ == null_index) [[unlikely]] {
        blocks_.push_back({.next = null_index});
        first_free_block_ = static_cast<std::uint32_t>(blocks_.size() - 1);
    }
    const std::uint32_t block_index =
        std::exchange(first_free_block_, blocks_[first_free_block_].next);
    Block& block = blocks_[block_index];
    block.next = std::exchange(heads_[key], block_index);
    block.previous = head_flag | key;
    if (block.next != null_index) {
        blocks_[block.next].previous = block_index;
    }
    return block_index;
}

void MaskedGrid::release_block(std::uint32_t block_index) {
    Block& block = blocks_[block_index];
    ((block.previous & head_flag) != 0 ? heads_[block.previous & ~head_flag]
                                       : blocks_[block.previous].next) = block.next;
    if (block.next != null_index) {
        blocks_[block.next].previous = block.previous;
    }
    block.next = std::exchange(first_free_block_, block_index);
}

void MaskedGrid::link_node(std::uint32_t index, std::uint32_t key) {
    if (first_free_node_ == null_index) [[unlikely]] {
        nodes_.push_back({.sibling = null_index});
        first_free_node_ = static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    std::uint32_t block_index = heads_[key];
    if (block_index == null_index ||
        blocks_[block_index].used_bits == (1U << Block::capacity) - 1) {
        block_index = prepend_block(key);
    }
    Block& block = blocks_[block_index];
    const auto position = static_cast<std::uint32_t>(std::countr_one(block.used_bits));
    block.used_bits |= 1U << position;
    block.bodies[position] = index;
    const std::uint32_t node = std::exchange(first_free_node_, nodes_[first_free_node_].sibling);
    nodes_[node] = {block_index * Block::capacity + position,
                    std::exchange(entries_[index].first_node, node)};
}

void MaskedGrid::remove_body(std::uint32_t index) {
    Entry& entry = entries_[index];
    while (entry.first_node != null_index) {
        Node& node = nodes_[entry.first_node];
        const std::uint32_t block_index = node.location / Block::capacity;
        blocks_[block_index].used_bits &= ~(1U << node.location % Block::capacity);
        if (blocks_[block_index].used_bits == 0) {
            release_block(block_index);
        }
        const std::uint32_t sibling = std::exchange(node.sibling, first_free_node_);
        first_free_node_ = std::exchange(entry.first_node, sibling);
    }
    if (--levels_[entry.level].member_count == 0) {
        coarse_level_bits_ &= ~(1U << entry.level);
    }
    --member_count_;
}

} // namespace choque::detail
