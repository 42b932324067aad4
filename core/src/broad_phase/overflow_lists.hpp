#pragma once

#include "broad_phase/result_batch.hpp"

#include <vector>

namespace choque::detail {

/// The bodies that entered a cell after packing, in one linked list per 4 keys.
class OverflowLists {
public:
    static constexpr std::uint32_t null_node = ~0U;

    struct Node {
        Rect rect; ///< `empty_bounds` after the body is removed.
        PackedBodyId body;
        std::uint32_t next;
        std::uint32_t previous;
    };

    [[nodiscard]] const std::vector<Node>& get_nodes() const { return nodes_; }
    void clear() { nodes_.clear(); }

    /// Returns the index of the new node.
    std::uint32_t add_body(const SpatialHash& spatial_hash, PackedBodyId body, const Rect& rect);
    void move_body(const SpatialHash& spatial_hash, std::uint32_t node_index, PackedBodyId body,
                   const Rect& rect);
    void remove_node(const SpatialHash& spatial_hash, std::uint32_t node_index);
    /// Adds each body that overlaps `area` to `batch`. `cells` is the range in which those may be
    /// binned.
    void find_overlaps(const SpatialHash& spatial_hash, const CellBlock& cells, const Rect& area,
                       ResultBatch& batch) const;

private:
    static constexpr int list_shift = 2;

    std::uint32_t& get_head(const SpatialHash& spatial_hash, const Rect& rect) {
        return heads_[spatial_hash.compute_rect_key(rect) >> list_shift];
    }
    void link_node(const SpatialHash& spatial_hash, std::uint32_t node_index);

    std::vector<std::uint32_t> heads_;
    std::vector<Node> nodes_;
};

} // namespace choque::detail
