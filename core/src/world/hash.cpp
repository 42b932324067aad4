#include "math/hash.hpp"
#include "world_data/world_data.hpp"

#include <choque/world.hpp>

#include <bit>
#include <functional>

namespace choque {
namespace detail {
namespace {

std::uint64_t hash_extra_data(std::uint64_t hash, const BodyExtraData& extra) {
    if (const auto& walker = extra.walker) {
        hash = combine_hash(hash, std::bit_cast<std::uint64_t>(extra.min_floor_cosine),
                            to_subpixels(walker->snap), to_subpixels(walker->step_up),
                            to_subpixels(walker->corner), walker->top_down);
        if (walker->up_direction != Walker{}.up_direction || walker->stops_at_ceilings) {
            hash = combine_hash(hash, extra.up_direction.x, extra.up_direction.y,
                                walker->stops_at_ceilings);
        }
    }
    if (extra.overlap_mask != 0 || extra.continues_on_crush) {
        hash = combine_hash(hash, extra.overlap_mask, extra.continues_on_crush);
    }
    if (extra.growth_origin) {
        hash = combine_hash(hash, extra.growth_origin->x, extra.growth_origin->y);
    }
    if (extra.hull) {
        for (const Point point : *extra.hull) {
            hash = combine_hash(hash, point.x, point.y);
        }
    }
    if (!extra.trigger_overlaps.empty()) {
        for (const Target& overlap_target : extra.trigger_overlaps.get_sorted_list()) {
            hash = combine_hash(hash, overlap_target.body.index, overlap_target.map,
                                overlap_target.tile);
        }
    }
    if (const RideState& ride = extra.ride; ride.carrier) {
        for (const BodyId body : {ride.carrier, ride.slip_source}) {
            hash = combine_hash(hash, std::uint64_t{body.index} << 32U | body.generation);
        }
        for (const Vec2 vector : {ride.position, ride.slip, ride.source_displacement}) {
            const Point subpixels = to_subpixels(vector);
            hash = combine_hash(hash, (subpixels.x << 32U) + subpixels.y);
        }
    }
    return hash;
}

std::uint64_t pack_int32_pair(std::int32_t high, std::int32_t low) {
    return std::uint64_t{static_cast<std::uint32_t>(high)} << 32U | static_cast<std::uint32_t>(low);
}

/// Each combine_hash() waits for the one before, so this many bodies are hashed side by side.
constexpr std::uint32_t hash_lane_count = 4;
using HashLanes = std::array<std::uint64_t, hash_lane_count>;

/// Hashes the arrays that are indexed by body, for the slots from `first_index`. Lanes past the
/// last slot repeat it.
[[gnu::flatten]] HashLanes hash_columns(const BodyTable& bodies, std::uint32_t first_index) {
    const auto last_index = static_cast<std::uint32_t>(bodies.attributes.size() - 1);
    HashLanes hashes{};
    const auto combine_lanes = [&](const auto& column, auto get_value) {
        for (std::uint32_t lane = 0; lane < hash_lane_count; ++lane) {
            hashes[lane] = combine_hash(
                hashes[lane],
                std::invoke(get_value, column[std::min(first_index + lane, last_index)]));
        }
    };
    for (std::uint32_t lane = 0; lane < hash_lane_count; ++lane) {
        hashes[lane] = bodies.attributes[std::min(first_index + lane, last_index)].generation;
    }
    combine_lanes(bodies.bounds,
                  [](const Rect& rect) { return pack_int32_pair(rect.left, rect.top); });
    combine_lanes(bodies.bounds,
                  [](const Rect& rect) { return pack_int32_pair(rect.right, rect.bottom); });
    combine_lanes(bodies.motions, [](const BodyMotion& motion) {
        return pack_int32_pair(motion.displacement_remainder[0], motion.displacement_remainder[1]);
    });
    combine_lanes(bodies.attributes, &BodyAttributes::layers);
    combine_lanes(bodies.attributes, &BodyAttributes::mask);
    combine_lanes(bodies.attributes, &BodyAttributes::type);
    combine_lanes(bodies.attributes, &BodyAttributes::kind);
    combine_lanes(bodies.attributes, &BodyAttributes::one_way);
    combine_lanes(bodies.motions, &BodyMotion::response);
    combine_lanes(bodies.motions, [](const BodyMotion& motion) {
        return unsigned{motion.is_movable} | unsigned{motion.is_pushable} << 1U |
               unsigned{motion.carries_riders} << 2U;
    });
    return hashes;
}

std::uint64_t hash_bodies(std::uint64_t hash, const BodyTable& bodies) {
    const auto slot_count = static_cast<std::uint32_t>(bodies.attributes.size());
    for (std::uint32_t first_index = 0; first_index < slot_count; first_index += hash_lane_count) {
        const HashLanes lanes = hash_columns(bodies, first_index);
        for (std::uint32_t index = first_index;
             index < std::min(first_index + hash_lane_count, slot_count); ++index) {
            std::uint64_t body_hash = lanes[index - first_index];
            if (!bodies.attributes[index].is_live) {
                body_hash = bodies.attributes[index].generation;
            } else if (bodies.motions[index].extra_index != 0) {
                body_hash = hash_extra_data(body_hash, bodies.get_extra(index));
            }
            hash = combine_hash(hash, body_hash);
        }
    }
    for (const std::uint32_t index : bodies.free_indices) {
        hash = combine_hash(hash, index);
    }
    return hash;
}

} // namespace
} // namespace detail

std::uint64_t World::hash() const {
    std::uint64_t maps_hash = 0;
    for (const TileMap& map : data_->maps) {
        maps_hash = detail::combine_hash(maps_hash, map.hash());
    }
    return detail::hash_bodies(maps_hash, data_->bodies);
}

} // namespace choque
