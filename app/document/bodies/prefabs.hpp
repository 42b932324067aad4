#pragma once

#include <choque/io/scene.hpp>

#include <cstdint>

namespace choque::model {

/// A predefined body.
enum class Prefab : std::uint8_t { player, lift, crate, coin };

/// Returns `prefab` in the cell whose box is `cell_box`, scaled to that box.
[[nodiscard]] io::SceneBody make_prefab(Prefab prefab, const Box& cell_box);
/// Returns the scene of File > New: a player with gravity on a floor of 16 x 16 px tiles.
[[nodiscard]] io::Scene make_new_scene();

} // namespace choque::model
