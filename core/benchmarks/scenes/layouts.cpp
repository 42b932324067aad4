#include "scenes/layouts.hpp"

#include <array>
#include <utility>

namespace choque::bench {
namespace {

Layout distribute_boxes(const Box& area, std::size_t count, RandomGenerator& random) {
    Layout layout{{}, area};
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 corner = random.sample_point(area);
        layout.boxes.push_back(
            {corner.x, corner.y, random.sample_range(8, 24), random.sample_range(8, 24)});
    }
    return layout;
}

} // namespace

Layout make_uniform_layout(std::size_t count, RandomGenerator& random) {
    const double side_length = std::round(std::sqrt(static_cast<double>(count) * 16 * 16 / 0.2));
    return distribute_boxes({0, 0, side_length, side_length}, count, random);
}

Layout make_clustered_layout(std::size_t count, RandomGenerator& random) {
    Layout layout = make_uniform_layout(count, random);
    const double side_length = layout.area.w;
    std::array<Vec2, 8> centers;
    for (Vec2& center : centers) {
        center = random.sample_point({0, 0, side_length, side_length});
    }
    const double deviation = side_length / std::sqrt(5 * 6.283185307179586 * centers.size());
    for (Box& box : layout.boxes) {
        const double distance = deviation * std::sqrt(-2 * std::log(1 - random.sample_unit()));
        const Vec2 center = centers[random.sample_index(centers.size())];
        const Vec2 corner = center + random.sample_direction(distance);
        box = {corner.x, corner.y, box.w, box.h};
    }
    layout.area = {-side_length, -side_length, 3 * side_length, 3 * side_length};
    return layout;
}

Layout make_mixed_size_layout(std::size_t count, RandomGenerator& random) {
    Layout layout = make_uniform_layout(count, random);
    for (std::size_t index = 50; index < count; index += 100) {
        layout.boxes[index].w = random.sample_range(200, 2000);
        layout.boxes[index].h = random.sample_range(200, 2000);
    }
    return layout;
}

Layout make_row_layout(std::size_t count, RandomGenerator& random) {
    return distribute_boxes({0, 0, 20 * static_cast<double>(count), 4}, count, random);
}

Layout make_column_layout(std::size_t count, RandomGenerator& random) {
    return distribute_boxes({0, 0, 4, 20 * static_cast<double>(count)}, count, random);
}

Layout make_distant_clusters_layout(std::size_t count, RandomGenerator& random) {
    Layout layout = make_uniform_layout(count / 2, random);
    const Layout second_half = make_uniform_layout(count / 2, random);
    layout.boxes.insert(layout.boxes.end(), second_half.boxes.begin(), second_half.boxes.end());
    for (std::size_t index = 0; index < layout.boxes.size(); ++index) {
        const double shift = index < count / 2 ? -500'000 : 500'000;
        layout.boxes[index].x += shift;
        layout.boxes[index].y += shift;
    }
    layout.area = {-600'000, -600'000, 1'200'000, 1'200'000};
    return layout;
}

Layout make_overlapping_layout(std::size_t count, RandomGenerator& random) {
    return distribute_boxes({0, 0, 4, 4}, count, random);
}

Layout make_elongated_layout(std::size_t count, RandomGenerator& random) {
    const double side_length = std::round(std::sqrt(static_cast<double>(count)) * 400);
    Layout layout = distribute_boxes({0, 0, side_length, side_length}, count, random);
    for (Box& box : layout.boxes) {
        box.w = random.sample_range(200, 1000);
        box.h = 2;
        if (random.sample_index(2) == 0) {
            std::swap(box.w, box.h);
        }
    }
    return layout;
}

} // namespace choque::bench
