#include "sweep/sweep_context.hpp"

#include "sweep/trace_writer.hpp"

namespace choque::detail {

/// `IsPlain` is true if there is no trace and no filter, which lets a collider stay in registers.
template <bool IsPlain>
[[gnu::noinline, gnu::flatten]] void SweepContext::collect_tiles(std::uint16_t map_index) {
    const TileStore& tiles = get_tile_store(data_.maps[map_index]);
    tiles.for_each_tile(
        tiles.get_cell_range(cached_area_), [this, &tiles, map_index](Cell cell, Tile tile) {
            const TileKind& kind = tiles.kinds->kinds[tile];
            const Target target{{}, cell, map_index, tile};
            const Reason skip_reason =
                IsPlain ? layer_filter_.get_skip_reason(kind.layers, kind.trigger, kind.one_way)
                        : get_skip_reason(target, kind.layers, kind.trigger, kind.one_way);
            tiles.for_each_shape(cell, tile, [&](const FixedShapeView& shape_view) {
                add_or_skip_collider({shape_view, target, kind.one_way}, skip_reason,
                                     IsPlain ? nullptr : trace_);
            });
        });
}

[[gnu::noinline]] void SweepContext::collect_colliders(const Rect& area) {
    // The margin lets probes at the end position reuse the cached list. Only walkers probe in all
    // directions.
    cached_area_ = area.expand_by(body_extra_.walker ? probe_distance : 0);
    cached_area_.bottom = area.bottom + probe_distance;
    colliders_.clear();
    has_skipped_trigger_ = false;
    for (std::size_t map_index = 0; map_index < data_.maps.size(); ++map_index) {
        trace_ == nullptr && !target_filter_
            ? collect_tiles<true>(static_cast<std::uint16_t>(map_index))
            : collect_tiles<false>(static_cast<std::uint16_t>(map_index));
    }
    const BodyTable& bodies = data_.bodies;
    const bool is_counted = !is_query_ && bodies.attributes[body_index_].kind != Kind::trigger;
    const Layers own_layers = is_counted ? bodies.attributes[body_index_].layers : 0;
    if (((bodies.solid_layer_counts.get_layers_without(own_layers) |
          bodies.trigger_layer_counts.get_used_layers()) &
         layer_filter_.mask) != 0 ||
        trace_ != nullptr) {
        collect_bodies();
    }
}

[[gnu::noinline]] void SweepContext::collect_bodies() {
    const BodyTable& bodies = data_.bodies;
    BodyIndices indices;
    const Rect area = cached_area_.expand_by(overrides_ != nullptr ? overrides_->max_offset : 0);
    // A trace also lists the bodies that the mask excludes, and a query has no body's mask.
    if (trace_ != nullptr || is_query_) {
        data_.broad_phase.collect_overlapping_bodies(bodies, area, indices);
    } else {
        data_.collect_visible_bodies(body_index_, VisibleLayers::from_body(bodies, body_index_),
                                     area, indices);
    }
    for (const std::uint32_t index : indices) {
        if (index == body_index_ || (overrides_ != nullptr && overrides_->is_hidden(index))) {
            continue;
        }
        const BodyAttributes& tag = bodies.attributes[index];
        Collider collider{bodies.get_shape(index), {.body = bodies.get_id(index)}, tag.one_way};
        if (overrides_ != nullptr) {
            collider.shape = collider.shape.translate_by(overrides_->get_offset(index));
        }
        add_or_skip_collider(collider,
                             (tag.layers & body_extra_.overlap_mask) != 0
                                 ? Reason::overlap_mask
                                 : get_skip_reason(collider.target, tag.layers,
                                                   tag.kind == Kind::trigger, tag.one_way),
                             trace_);
    }
}

void SweepContext::add_or_skip_collider(const Collider& collider, Reason skip_reason,
                                        Trace* trace) {
    if (skip_reason == Reason::none) [[likely]] {
        colliders_.push_back(collider);
        has_one_way_colliders_ |= collider.one_way != OneWay::none;
        return;
    }
    has_skipped_trigger_ |= skip_reason == Reason::trigger || skip_reason == Reason::overlap_mask;
    if (trace != nullptr) {
        trace_skip(*trace, collider, skip_reason);
    }
}

} // namespace choque::detail
