#include "tests/editing/fixture.hpp"
#include "tools/body_edits.hpp"

#include <random>

namespace choque::model {
namespace {

void apply_random_edit(Document& document, std::mt19937& rng) {
    const EditedScene& scene = document.get_scene();
    const auto generate_coordinate = [&] { return double(rng() % 200) - 100; };
    std::vector<std::size_t> body_indices;
    for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
        if (rng() % 4 == 0) {
            body_indices.push_back(index);
        }
    }
    TileMap map = scene.tile_maps[0];
    Settings settings = document.get_settings();
    switch (rng() % 5) {
    case 0:
        return document.add_bodies({{"a", Box{generate_coordinate(), 0, 4, 4}},
                                    {"b", Circle{0, generate_coordinate(), 3}}});
    case 1:
        return document.remove_bodies(body_indices);
    case 2:
        for (const std::size_t index : body_indices) {
            document.set_body(index,
                              {"c", Box{generate_coordinate(), generate_coordinate(), 2, 2}});
        }
        return;
    case 3:
        map.set({int(generate_coordinate()), int(generate_coordinate())}, Tile(rng() % 2));
        return document.set_tiles(0, map);
    default:
        settings.speed = double(rng() % 3);
        return document.set_settings(settings);
    }
}

TEST_F(EditorTest, ViewSettingsDoNotCountAsUnsavedEdits) {
    document.replace_scene(copy_scene(), "scene.json");
    Settings settings = document.get_settings();
    settings.resolver = "snap";
    settings.speed = 7;
    settings.game = "platformer";
    document.set_settings(settings);
    EXPECT_FALSE(document.is_modified());
    settings.caption = "Mine";
    document.set_settings(settings);
    settings.resolver = "exact";
    document.set_settings(settings);
    EXPECT_TRUE(document.is_modified());
    document.mark_saved("scene.json");
    document.undo();
    EXPECT_FALSE(document.is_modified());
    document.undo();
    EXPECT_TRUE(document.is_modified());
}

TEST_F(EditorTest, UndoAndRedoRestoreEveryStateOfRandomHistory) {
    std::mt19937 rng(7);
    std::vector<std::string> serialized_states{io::serialize_scene(copy_scene())};
    for (int i = 0; i < 150; ++i) {
        const std::string gesture_name = std::to_string(i);
        document.begin_transaction(gesture_name);
        for (auto remaining_edit_count = rng() % 5; remaining_edit_count > 0;
             --remaining_edit_count) {
            apply_random_edit(document, rng);
        }
        rng() % 6 == 0 ? document.rollback_transaction() : document.commit_transaction();
        if (document.get_undo_name() == gesture_name) {
            serialized_states.push_back(io::serialize_scene(copy_scene()));
        }
        ASSERT_EQ(io::serialize_scene(copy_scene()), serialized_states.back());
    }
    ASSERT_GT(serialized_states.size(), 50U);
    for (std::size_t i = serialized_states.size() - 1; i > 0; --i) {
        undo_and_sync();
        ASSERT_EQ(io::serialize_scene(copy_scene()), serialized_states[i - 1]);
        ASSERT_EQ(workspace.history.get_world().body_count(), get_scene().bodies.size());
    }
    EXPECT_FALSE(document.is_modified());
    for (std::size_t i = 1; i < serialized_states.size(); ++i) {
        document.redo();
        ASSERT_EQ(io::serialize_scene(copy_scene()), serialized_states[i]);
    }
}

TEST_F(EditorTest, IsModifiedOnlyWhenDifferentFromSavedState) {
    document.remove_bodies({2});
    document.mark_saved("a.json");
    EXPECT_FALSE(document.is_modified());
    undo_and_sync();
    EXPECT_TRUE(document.is_modified());
    document.redo();
    EXPECT_FALSE(document.is_modified());
    undo_and_sync();
    document.remove_bodies({1});
    EXPECT_TRUE(document.is_modified());
    EXPECT_EQ(document.get_redo_name(), "");
}

TEST_F(EditorTest, PolygonHasMovesOnlyAsPlatform) {
    io::SceneBody body{"ramp", Polygon{{{0, 0}, {9, 9}, {0, 9}}}, {}, {{{1, 0}}}};
    EXPECT_THROW(document.add_bodies({body}), Error);
    body.options.kind = Kind::platform;
    document.add_bodies({body});
    EXPECT_EQ(get_scene().bodies.back(), body);
}

TEST_F(EditorTest, InvalidEditLeavesDocumentUnchanged) {
    const std::string original_text = io::serialize_scene(copy_scene());
    EXPECT_THROW(workspace.set_shape(1, Box{0, 0, 0, 5}), Error);
    EXPECT_THROW(workspace.set_shape(1, Circle{3e6, 0, 5}), Error);
    EXPECT_THROW(workspace.set_shape(0, Polygon{{{0, 0}, {5, 5}}}), Error);
    EXPECT_THROW(document.set_body(1, {"a", Box{0, 0, 1, 1}, {.walker = Walker{.max_slope = 95}}}),
                 Error);
    EXPECT_THROW(
        document.add_bodies({{"a", Box{0, 0, 1, 1}}, {"b", Box{0, 0, 1, 1}, {}, {{{1e6, 0}}}}}),
        Error);
    EXPECT_THROW(document.set_tile_maps({}), Error);
    EXPECT_EQ(io::serialize_scene(copy_scene()), original_text);
    EXPECT_FALSE(document.is_modified());
}

TEST_F(EditorTest, SelectionTracksBodiesAndPasteAssignsUniqueNames) {
    workspace.selection.set_indices({0, 2});
    document.remove_bodies({1});
    workspace.sync_simulation();
    EXPECT_EQ(get_selected_indices(), (std::vector<std::size_t>{0, 1}));

    paste_bodies(workspace, copy_selected_bodies(workspace), {0, 30});
    paste_bodies(workspace, copy_selected_bodies(workspace), {20, 0});
    EXPECT_EQ(get_selected_indices(), (std::vector<std::size_t>{4, 5}));
    EXPECT_EQ(get_scene().bodies[4].name, "hero 3");
    EXPECT_FALSE(get_scene().bodies[4].player);
    EXPECT_EQ(get_shape(5), Shape(Circle{130, 80, 10}));
}

} // namespace
} // namespace choque::model
