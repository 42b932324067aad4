#pragma once

#include "common/guarded_world.hpp"
#include "conversion.hpp"

#include <vector>

// The definitions of the opaque types that several files use.

struct choque_world : choque::bindings::GuardedWorld {
    using GuardedWorld::GuardedWorld;
};

struct choque_tile_map {
    choque::TileMap tiles;
    std::vector<choque_shape> kind_polygons = {}; ///< Of the last choque_tile_map_get_kind.
};

namespace choque::c_api {

inline const World& get_world(const choque_world* world) {
    return dereference(world, "world").get_world();
}

inline World& get_mutable_world(choque_world* world) {
    return dereference(world, "world").get_mutable_world();
}

/// Adapts a choque_filter. It must outlive the call that receives get_filter().
class FilterAdapter {
public:
    FilterAdapter(const choque_world* world, choque_filter filter, void* context)
        : world_(world), filter_(filter), context_(context) {}

    [[nodiscard]] TargetFilter get_filter() const {
        return filter_ != nullptr ? TargetFilter(*this) : TargetFilter();
    }

    bool operator()(const Target& target) const {
        const choque_world::FilterScope scope(*world_);
        const choque_target c_target = to_c(target);
        const std::int32_t decision = filter_(&c_target, context_);
        if (decision == CHOQUE_FILTER_CANCEL) {
            throw CallError{CHOQUE_ERROR_CANCELED, "the filter returned CHOQUE_FILTER_CANCEL"};
        }
        return decision != CHOQUE_FILTER_REJECT;
    }

private:
    const choque_world* world_;
    choque_filter filter_;
    void* context_;
};

} // namespace choque::c_api
