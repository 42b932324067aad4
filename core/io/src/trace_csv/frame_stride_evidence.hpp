#pragma once

#include <choque/shapes.hpp>

#include <cmath>
#include <cstddef>

namespace choque::io::table {

/// Decides whether frame numbers that increase by more than 1, such as milliseconds, still give one
/// row per move. If frames were left out instead, bodies travel farther than their displacements.
class FrameStrideEvidence {
public:
    /// Adds a move across such an increase, and returns whether to treat it as a single move.
    bool is_single_move(Vec2 actual, Vec2 requested, double tolerance) {
        const auto is_longer = [&](double Vec2::* axis) {
            return std::abs(actual.*axis) > std::abs(requested.*axis) + tolerance;
        };
        const auto is_equal = [&](double Vec2::* axis) {
            return std::abs(requested.*axis) > tolerance &&
                   std::abs(actual.*axis - requested.*axis) <= tolerance;
        };
        if (is_longer(&Vec2::x) || is_longer(&Vec2::y)) {
            ++longer_count_;
        } else if (is_equal(&Vec2::x) || is_equal(&Vec2::y)) {
            ++equal_count_;
        }
        return equal_count_ > 3 * longer_count_;
    }

private:
    std::size_t equal_count_ = 0;
    std::size_t longer_count_ = 0;
};

} // namespace choque::io::table
