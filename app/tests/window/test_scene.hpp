#pragma once

#include "tests/harness/sandbox.hpp"

namespace choque::test {

/// A scene enclosed by 16 x 15 px tiles. The interior spans (16, 15) to (176, 135).
inline constexpr const char* room_scene_json = R"({
  "format": 1,
  "view": {"center": [96, 75], "zoom": 2},
  "tiles": {"size": [16, 15], "rows": [
    "111111111111", "100000000001", "100000000001", "100000000001", "100000000001",
    "100000000001", "100000000001", "100000000001", "100000000001", "111111111111"]},
  "bodies": [
    {"name": "hero", "box": [32, 30, 16, 15], "player": true},
    {"name": "crate", "box": [100, 60, 30, 20]},
    {"name": "ball", "circle": [60, 100, 10]}
  ]
})";

/// Returns the shape of body `index` in `scene`.
template <class ShapeType = Box>
ShapeType get_body_shape(const io::Scene& scene, std::size_t index) {
    return std::get<ShapeType>(scene.bodies.at(index).shape);
}

} // namespace choque::test
