#pragma once

#include "early_out/quantized_move.hpp"

// Early-outs prove the result of the general path cheaply, for a move that hits nothing or only the
// floor that the body stands on. A traced move takes none, so tests compare the two.
namespace choque::detail {

/// Finds a Clearance that covers `request`. Returns false, with `clearance` unspecified, if there
/// is none.
bool find_clearance(const WorldData& data, const QuantizedMove& request, Clearance& clearance);

// The parts of find_clearance(). Each sets `positions`, the floor, and `needs_trigger_sweep` if
// trigger tiles are near. `trigger_tile_count` receives the number of the body's trigger overlaps
// with tiles that fill the clearance.

/// For a body that is in open air, or on a row of full tiles if `allows_floor`.
bool find_tile_clearance(const WorldData& data, std::uint32_t index, Point displacement,
                         bool allows_floor, Clearance& clearance, std::size_t& trigger_tile_count);
/// For a walker on a sloped edge of `floor`, which may be any target.
bool find_slope_clearance(const WorldData& data, const QuantizedMove& request, const Target& floor,
                          Clearance& clearance);

/// Returns true if body `index` slides along a floor that it hits, without stopping or bouncing.
inline bool follows_floor(const BodyTable& bodies, std::uint32_t index) {
    return bodies.motions[index].response == Response::slide && !is_top_down_walker(bodies, index);
}

/// Returns true if the `one_way` side of a floor blocks a body that falls in `frame`.
inline bool blocks_fall(OneWay one_way, UpFrame frame) {
    return one_way == OneWay::none || frame.to_local(get_one_way_normal(one_way)).y < 0;
}

/// Returns true if body `other_index` blocks the moves of body `index`.
inline bool is_obstacle(const BodyTable& bodies, std::uint32_t index, std::uint32_t other_index) {
    return bodies.attributes[other_index].kind != Kind::trigger &&
           is_blocked_by(bodies, index, other_index);
}

} // namespace choque::detail
