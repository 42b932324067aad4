#pragma once

#include <choque/shapes.hpp>

#include <algorithm>

namespace choque::reachability {

inline Box merge_bounds(const Box& a, const Box& b) {
    const Vec2 corner{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {corner.x, corner.y, std::max(a.x + a.w, b.x + b.w) - corner.x,
            std::max(a.y + a.h, b.y + b.h) - corner.y};
}

inline Box translate_bounds(const Box& box, Vec2 offset) {
    return {box.x + offset.x, box.y + offset.y, box.w, box.h};
}

inline bool are_bounds_near(const Box& a, const Box& b, double margin) {
    return a.x - margin <= b.x + b.w && b.x - margin <= a.x + a.w && a.y - margin <= b.y + b.h &&
           b.y - margin <= a.y + a.h;
}

} // namespace choque::reachability
