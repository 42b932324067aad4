#pragma once

#include "bodies/body_table.hpp"

#include <span>

// The bodies that a Clearance already accounts for: its floor, and the partners of the body's
// trigger overlaps.
namespace choque::detail {

inline std::span<const std::uint32_t> get_known_bodies(const Clearance& clearance) {
    return {clearance.known_bodies.data(), clearance.known_body_count};
}

inline bool is_known_body(const Clearance& clearance, std::uint32_t index) {
    return std::ranges::any_of(get_known_bodies(clearance),
                               [index](std::uint32_t known_index) { return known_index == index; });
}

/// Versions only grow, so their sum changes whenever one does.
inline std::uint32_t sum_known_versions(const BodyTable& bodies, const Clearance& clearance) {
    std::uint32_t sum = 0;
    for (const std::uint32_t index : get_known_bodies(clearance)) {
        sum += bodies.clearances.get_body_version(index);
    }
    return sum;
}

/// Returns true if a known body changed, or if the floor moved.
inline bool has_stale_known_body(const BodyTable& bodies, const Clearance& clearance) {
    return clearance.known_body_count != 0 &&
           (sum_known_versions(bodies, clearance) != clearance.known_version_sum ||
            (clearance.has_floor_body && bodies.bounds[clearance.floor.body.index].get_top_left() !=
                                             Point{clearance.floor_left, clearance.floor_top}));
}

inline std::span<const std::uint32_t> get_partners(const Clearance& clearance) {
    return get_known_bodies(clearance).subspan(clearance.has_floor_body ? 1 : 0);
}

/// Returns true if each partner of body `index` is a box that contains its center wherever it is
/// within `area`.
inline bool stays_inside_partners(const BodyTable& bodies, std::uint32_t index,
                                  const Clearance& clearance, const Rect& area) {
    const Rect& bounds = bodies.bounds[index];
    const std::int32_t half_width = (bounds.right - bounds.left) >> 1;
    const std::int32_t half_height = (bounds.bottom - bounds.top) >> 1;
    const Rect center_area{area.left + half_width, area.top + half_height, area.right - half_width,
                           area.bottom - half_height};
    return std::ranges::all_of(get_partners(clearance), [&](std::uint32_t other_index) {
        return bodies.attributes[other_index].type == ShapeType::box &&
               bodies.bounds[other_index].contains_rect(center_area);
    });
}

} // namespace choque::detail
