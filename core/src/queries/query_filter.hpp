#pragma once

#include "sweep/layer_filter.hpp"
#include "world_data/world_data.hpp"

#include <choque/query.hpp>

namespace choque::detail {

/// Applies the options of one query to the bodies and tiles of a world.
struct QueryFilter {
    const WorldData& world;
    const QueryOptions& options;

    [[nodiscard]] bool accepts_properties(Layers layers, bool is_trigger, OneWay one_way) const {
        return LayerFilter{.mask = options.mask, .includes_triggers = options.triggers}
                   .get_skip_reason(layers, is_trigger, one_way) == Reason::none;
    }
    [[nodiscard]] bool accepts_layers(Layers solid_layers, Layers trigger_layers) const {
        return ((solid_layers | (options.triggers ? trigger_layers : 0)) & options.mask) != 0;
    }
    [[nodiscard]] bool can_accept_any_body() const {
        return accepts_layers(world.bodies.solid_layer_counts.get_used_layers(),
                              world.bodies.trigger_layer_counts.get_used_layers());
    }
    [[nodiscard]] bool can_accept_any_tile(const TileStore& store) const {
        return store.tile_count != 0 &&
               accepts_layers(store.kinds->solid_layers, store.kinds->trigger_layers);
    }

    /// Returns whether the options accept every plain body (see BodyTable) other than
    /// `options.ignore`.
    [[nodiscard]] bool accepts_plain_bodies() const {
        return (options.mask & default_layer) != 0 && !options.filter;
    }
    /// Returns whether the options accept the body at `index`. The caller applies `options.filter`
    /// last.
    [[nodiscard]] bool accepts_body(std::uint32_t index) const {
        const BodyAttributes& attributes = world.bodies.attributes[index];
        return accepts_properties(attributes.layers, attributes.kind == Kind::trigger,
                                  attributes.one_way) &&
               BodyId{index, attributes.generation} != options.ignore;
    }
    /// Like accepts_body(), for a tile kind.
    [[nodiscard]] bool accepts_tile(const TileKind& kind) const {
        return accepts_properties(kind.layers, kind.trigger, kind.one_way);
    }

    /// Calls `visitor(shape, target, kind)` for each shape of the accepted tiles in `cells`.
    template <class Visitor>
    void for_each_tile_shape(std::uint16_t map_index, CellRange cells, Visitor&& visitor) const {
        const TileStore& store = get_tile_store(world.maps[map_index]);
        store.for_each_tile(cells, [&](Cell cell, Tile tile) {
            const TileKind& kind = store.kinds->kinds[tile];
            if (accepts_tile(kind)) {
                const Target target{.cell = cell, .map = map_index, .tile = tile};
                store.for_each_shape(cell, tile, [&](const FixedShapeView& fixed_shape) {
                    visitor(fixed_shape, target, kind);
                });
            }
        });
    }

    /// Calls `visitor(map_index, store)` for each tile map that may contain accepted tiles.
    template <class Visitor>
    void for_each_map(Visitor&& visitor) const {
        std::uint16_t map_index = 0;
        for (const TileMap& tile_map : world.maps) {
            if (can_accept_any_tile(get_tile_store(tile_map))) {
                visitor(map_index, get_tile_store(tile_map));
            }
            ++map_index;
        }
    }
};

inline FixedShapeView make_point_shape(Point point) { return {make_rect(point, {0, 0})}; }

} // namespace choque::detail
