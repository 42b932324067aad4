#pragma once

#include <choque/choque.hpp>

#include <initializer_list>
#include <random>

namespace choque::testing {

inline constexpr double subpixel = 1.0 / limits::subpixels_per_pixel;

/// A seeded generator whose output is identical across standard library implementations.
class RandomGenerator {
public:
    explicit RandomGenerator(std::uint64_t seed) : engine_(seed) {}

    int generate_int(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
    }
    bool is_one_in(int denominator) { return generate_int(1, denominator) == 1; }
    template <class Value>
    Value pick_value(std::initializer_list<Value> values) {
        return values.begin()[generate_int(0, static_cast<int>(values.size()) - 1)];
    }
    /// Returns a subpixel-aligned value in [`low`, `high`] px. Half of the values are integers, to
    /// produce exact ties.
    double generate_pixels(int low, int high) {
        return is_one_in(2) ? generate_int(low, high)
                            : generate_int(low * 256, high * 256) * subpixel;
    }
    Vec2 generate_point(int low, int high) {
        return {generate_pixels(low, high), generate_pixels(low, high)};
    }

    Shape generate_box_or_circle(Vec2 position, int max_size) {
        if (is_one_in(2)) {
            return Circle{position.x, position.y, generate_pixels(1, max_size / 2)};
        }
        return Box{position.x, position.y, generate_pixels(1, max_size),
                   generate_pixels(1, max_size)};
    }
    /// Returns a box, circle, triangle or line segment.
    Shape generate_shape(Vec2 position, int max_size) {
        if (is_one_in(2)) {
            return generate_box_or_circle(position, max_size);
        }
        Polygon polygon{{position, position + Vec2{generate_pixels(1, max_size),
                                                   generate_pixels(-max_size, max_size)}}};
        if (!is_one_in(3)) {
            polygon.points.push_back(position + Vec2{0, generate_pixels(1, max_size)});
        }
        return polygon;
    }

private:
    std::mt19937_64 engine_;
};

} // namespace choque::testing
