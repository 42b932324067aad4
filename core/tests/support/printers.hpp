#pragma once

#include <choque/choque.hpp>

#include <iomanip>
#include <ostream>

namespace choque {

inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
    return out << std::setprecision(16) << '(' << point.x << ", " << point.y << ')';
}

} // namespace choque
