#include "broad_phase/overflow_lists.hpp"

namespace choque::detail {

std::uint32_t OverflowLists::add_body(const SpatialHash& spatial_hash, PackedBodyId body,
                                      const Rect& rect) {
    if (nodes_.empty()) {
        heads_.assign(spatial_hash.key_count >> list_shift, null_node);
    }
    const auto node_index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({rect, body, null_node, null_node});
    link_node(spatial_hash, node_index);
    return node_index;
}

void OverflowLists::link_node(const SpatialHash& spatial_hash, std::uint32_t node_index) {
    const std::uint32_t next_index =
        std::exchange(get_head(spatial_hash, nodes_[node_index].rect), node_index);
    nodes_[node_index].next = next_index;
    nodes_[node_index].previous = null_node;
    if (next_index != null_node) {
        nodes_[next_index].previous = node_index;
    }
}

void OverflowLists::move_body(const SpatialHash& spatial_hash, std::uint32_t node_index,
                              PackedBodyId body, const Rect& rect) {
    nodes_[node_index].body = body;
    if (&get_head(spatial_hash, rect) == &get_head(spatial_hash, nodes_[node_index].rect)) {
        nodes_[node_index].rect = rect;
        return;
    }
    remove_node(spatial_hash, node_index);
    nodes_[node_index].rect = rect;
    link_node(spatial_hash, node_index);
}

void OverflowLists::remove_node(const SpatialHash& spatial_hash, std::uint32_t node_index) {
    Node& removed_node = nodes_[node_index];
    (removed_node.previous == null_node ? get_head(spatial_hash, removed_node.rect)
                                        : nodes_[removed_node.previous].next) = removed_node.next;
    if (removed_node.next != null_node) {
        nodes_[removed_node.next].previous = removed_node.previous;
    }
    removed_node.rect = AabbStatistics::empty_bounds;
}

void OverflowLists::find_overlaps(const SpatialHash& spatial_hash, const CellBlock& cells,
                                  const Rect& area, ResultBatch& batch) const {
    const std::int64_t lists_per_row = (cells.column_count >> list_shift) + 2;
    if (lists_per_row * cells.row_count >= std::min(std::ssize(nodes_), std::ssize(heads_))) {
        batch.test_count += nodes_.size();
        for (const Node& node : nodes_) {
            if (node.rect.overlaps_rect(area)) {
                batch.push_result(node.body);
            }
        }
        return;
    }
    for (std::int64_t row = cells.row; row < cells.row + cells.row_count; ++row) {
        const std::uint32_t first_key = spatial_hash.compute_key(cells.column, row);
        const auto last_key = static_cast<std::uint32_t>(first_key + cells.column_count - 1);
        for (std::uint32_t key = first_key >> list_shift << list_shift; key <= last_key;
             key += 1U << list_shift) {
            for (std::uint32_t node_index = heads_[spatial_hash.wrap_key(key) >> list_shift];
                 node_index != null_node; node_index = nodes_[node_index].next) {
                const Rect& rect = nodes_[node_index].rect;
                ++batch.test_count;
                if (rect.overlaps_rect(area) && rect.top >> spatial_hash.shift.y == row) {
                    batch.push_result(nodes_[node_index].body);
                }
            }
        }
    }
}

} // namespace choque::detail
