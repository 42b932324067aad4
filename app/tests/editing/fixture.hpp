#pragma once

#include "tools/editor.hpp"

#include <gtest/gtest.h>

namespace choque::model {

/// Fixture with a player, a box and a circle, enclosed by tiles. The interior spans (16, 15) to
/// (144, 90).
class EditorTest : public testing::Test {
protected:
    EditorTest() {
        io::Scene initial_scene;
        initial_scene.tile_maps[0] =
            TileMap::from_rows({"1111111111", "1000000001", "1000000001", "1000000001",
                                "1000000001", "1000000001", "1111111111"});
        initial_scene.bodies = {{.name = "hero", .shape = Box{16, 15, 16, 15}, .player = true},
                                {.name = "crate", .shape = Box{60, 40, 20, 20}},
                                {.name = "ball", .shape = Circle{110, 50, 10}}};
        workspace.open_scene(initial_scene);
        workspace.camera.zoom = 4;
    }

    /// Presses `button` at the first of `points`, moves through the rest and releases. `pointer`
    /// supplies the modifier keys.
    void drag_pointer(const std::vector<Vec2>& points, PointerState pointer = {},
                      PointerButton button = PointerButton::left) {
        pointer.position = points.front();
        editor.handle_press(pointer, button);
        for (const Vec2 point : points) {
            pointer.position = point;
            editor.handle_move(pointer);
        }
        editor.handle_release();
    }
    void undo_and_sync() {
        document.undo();
        workspace.sync_simulation();
    }
    [[nodiscard]] const EditedScene& get_scene() const { return document.get_scene(); }
    [[nodiscard]] io::Scene copy_scene() const { return get_scene().copy_scene(); }
    [[nodiscard]] const TileMap& get_tile_map() const { return get_scene().tile_maps[0]; }
    /// Returns the shape of body `index`, and checks that the document and the simulated world
    /// agree on it.
    [[nodiscard]] Shape get_shape(std::size_t index) const {
        EXPECT_EQ(get_scene().bodies.at(index).shape, workspace.get_current_shape(index));
        return get_scene().bodies.at(index).shape;
    }
    [[nodiscard]] std::vector<std::size_t> get_selected_indices() const {
        return {workspace.selection.get_indices().begin(), workspace.selection.get_indices().end()};
    }

    Workspace workspace;
    Document& document = workspace.document;
    Editor editor{workspace};
};

} // namespace choque::model
