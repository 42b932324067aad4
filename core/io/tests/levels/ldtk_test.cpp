#include "support/files.hpp"

namespace choque::test {
namespace {

io::Level load_ldtk_level(const char* name) {
    return io::load_level(get_data_path("ldtk/world.ldtk"), {.level = name});
}

TEST(Ldtk, AssignsRolesByValueName) {
    const io::Level level = load_ldtk_level("");
    EXPECT_EQ(render_ascii(level), "...~ #=#~");
    EXPECT_EQ(render_ascii(level.scene.tile_maps.at(1)), "~");
    EXPECT_EQ(level.scene.tile_maps[1].cell_box({10, 1}), (Box{83, 8, 8, 8}));
    const io::LevelOptions ignore_value_options{.choices = {{"Collisions/4", io::Role::ignore}}};
    EXPECT_EQ(render_ascii(io::load_level(get_data_path("ldtk/world.ldtk"), ignore_value_options)),
              "...~ #=.~");
}

TEST(Ldtk, AcceptsIntegersWithDecimalPoint) {
    const char* text =
        R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "A", "layerInstances": [{"__identifier": "Walls",
        "__type": "IntGrid", "__gridSize": 16.0, "__cWid": 3.0, "__cHei": 1.0, "intGridCsv": [1.0, 0.0, 1.0]}]}]})";
    EXPECT_EQ(render_ascii(io::parse_level(text, "a.ldtk")), "#.#");
}

TEST(Ldtk, PositionsEntitiesByPivot) {
    const io::Scene scene = load_ldtk_level("").scene;
    EXPECT_EQ(find_body(scene, "player").shape, Shape(Box{0, 0, 16, 16}));
    EXPECT_EQ(find_body(scene, "Chest 2").shape, Shape(Box{36, 8, 8, 8}));
    EXPECT_EQ(find_body(scene, "Chest 2").options.kind, Kind::trigger);
    EXPECT_EQ(find_body(scene, "Crate 3").options.kind, Kind::solid);
}

TEST(Ldtk, SelectsLevelsFromAnyWorld) {
    EXPECT_EQ(render_ascii(load_ldtk_level("Under/Start")), "#~");
    const io::Level cave_level = load_ldtk_level("cave");
    EXPECT_EQ(cave_level.level, 2U);
    EXPECT_EQ(cave_level.scene.tile_maps.at(0).cell_box({0, 0}), (Box{-4, 2, 8, 8}));
    EXPECT_EQ(cave_level.levels.at(0).layers.at(1).filled_count, 5U);
    EXPECT_TRUE(contains_all(capture_error_message([] { return load_ldtk_level("Attic"); }),
                             {"\"Attic\"", "Over/Start, Under/Start, Cave"}));
}

TEST(Ldtk, LevelFileUsesProjectValueNamesOrWarns) {
    const std::filesystem::path file = get_data_path("ldtk/world/Cave.ldtkl");
    EXPECT_EQ(render_ascii(io::load_level(file)), "#.~");
    const TemporaryDirectory directory;
    const io::Level standalone_level =
        io::load_level(directory.write_file("Cave.ldtkl", io::read_file(file)));
    EXPECT_EQ(render_ascii(standalone_level), "#.#");
    EXPECT_TRUE(contains_all(join_lines(standalone_level.warnings), {"no names"}));
}

TEST(Ldtk, AutoLayerTagsRefineCellsAndAddTheirOwn) {
    const io::Level level = io::parse_level(R"({"jsonVersion": "1.5.3",
        "defs": {"tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "OneWay", "tileIds": [1]},
            {"enumValueId": "Grass", "tileIds": [2]}, {"enumValueId": "Spikes", "tileIds": [3]}]}]},
        "levels": [{"identifier": "A", "layerInstances": [{"__identifier": "Collisions", "__type": "IntGrid",
            "__gridSize": 16, "__cWid": 5, "__cHei": 1, "__tilesetDefUid": 9, "intGridCsv": [1, 1, 1, 0, 0],
            "autoLayerTiles": [{"px": [0, 0], "t": 0}, {"px": [14, 1], "t": 1}, {"px": [32, 0], "t": 2},
                               {"px": [48, 0], "t": 2}, {"px": [64, 0], "t": 3}]}]}]})",
                                            "a.ldtk");
    EXPECT_EQ(render_ascii(level), "#=#.~");
    EXPECT_EQ(level.levels.at(0).layers.at(0).filled_count, 3U);
}

TEST(Ldtk, OrdersSpritesBackToFront) {
    std::vector<io::Sprite> sprites;
    load_ldtk_level("").art.collect_sprites({0, 0, 200, 200}, 9, sprites);
    ASSERT_EQ(sprites.size(), 2U);
    EXPECT_EQ(sprites[0].x_axis, (Vec2{64, 0}));
    EXPECT_EQ(sprites[1], (io::Sprite{0, {40, 0, 8, 8}, {91, 8}, {-8, 0}, {0, 8}}));
}

} // namespace
} // namespace choque::test
