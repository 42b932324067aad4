#include "support/tiled.hpp"

namespace choque::test {
namespace {

class ImportChoicesTest : public testing::Test {
protected:
    const TemporaryDirectory directory;
    const std::filesystem::path choices_path = directory / io::import_choices_file_name;
    const std::filesystem::path first_map = directory.write_file(
        "first.tmx", make_tmx(make_tmx_layer("Ground", "1,1") + make_tmx_layer("Trees", "1,0")));
};

TEST_F(ImportChoicesTest, RoundTrips) {
    const io::ImportChoices choices{{{"layer:\"Sol\" é", io::Role::solid},
                                     {"value:=", io::Role::one_way},
                                     {"class:water", io::Role::trigger},
                                     {"layer:Sky", io::Role::ignore}},
                                    false,
                                    Vec2{8, 12}};
    EXPECT_EQ(io::load_import_choices(choices_path), io::ImportChoices{});
    io::save_import_choices(choices_path, choices);
    EXPECT_EQ(io::load_import_choices(choices_path), choices);
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::load_level(choices_path); }),
                             {"import choices", "expected a level"}));
}

TEST_F(ImportChoicesTest, ServesEveryLevelOfDirectory) {
    io::save_import_choices(
        choices_path, {{{"layer:Trees"}, {"layer:Ground", io::Role::ignore}, {"layer:Absent"}},
                       true,
                       Vec2{8, 8}});
    const io::Level level = io::load_level(first_map);
    EXPECT_EQ(render_ascii(level), "#");
    EXPECT_TRUE(
        contains_all(join_lines(level.report), {io::path_to_utf8(choices_path), "2 parts"}));
    EXPECT_FALSE(join_lines(level.warnings).contains("Absent"));
    EXPECT_EQ(level.files.back(), choices_path);
    const auto second_map = directory.write_file(
        "second.tmx", make_tmx(make_tmx_layer("Ground", "1,0") + make_tmx_layer("Trees", "1,1")));
    EXPECT_EQ(render_ascii(io::load_level(second_map)), "##");
    EXPECT_EQ(
        io::load_level(directory.write_file("third.txt", "#.#")).scene.tile_maps.at(0).tile_size(),
        (Vec2{8, 8}));
}

TEST_F(ImportChoicesTest, LevelWithOtherTerrainStillAsks) {
    io::save_import_choices(choices_path, {{{"layer:Trees"}}});
    const auto map = directory.write_file(
        "second.tmx", make_tmx(make_tmx_layer("Terrain", "1,1") + make_tmx_layer("Trees", "1,0")));
    EXPECT_TRUE(io::load_level(map, {.interactive = true}).ambiguous);
}

TEST_F(ImportChoicesTest, OptionsOverrideFile) {
    io::save_import_choices(choices_path, {{{"layer:Trees"}, {"layer:Ground", io::Role::ignore}}});
    EXPECT_EQ(render_ascii(io::load_level(first_map, {.choices = {{"Ground", io::Role::one_way}}})),
              "#=");
    EXPECT_EQ(render_ascii(io::load_level(
                  first_map, {.choices = {{"Ground", io::Role::one_way}}, .default_rules = false})),
              "==");
    EXPECT_TRUE(
        io::load_level(first_map, {.interactive = true, .saved_choices = io::ImportChoices{}})
            .ambiguous);
}

TEST_F(ImportChoicesTest, DoesNotAffectScenesOrExportedMaps) {
    const io::Scene scene = io::parse_level("#.#", "a.txt", {.add_player = false}).scene;
    io::export_level(directory / "export.tmx", scene);
    io::export_level(directory / "scene.json", scene);
    directory.write_file(io::import_choices_file_name, "{");
    EXPECT_EQ(render_ascii(io::load_level(directory / "export.tmx")), "#.#");
    EXPECT_EQ(render_ascii(io::load_level(directory / "scene.json")), "#.#");
}

TEST_F(ImportChoicesTest, ReportsInvalidFile) {
    for (const auto& [text, cause] : {std::pair{R"({"solid": ["Trees")", "line 1"},
                                      {R"({"solids": ["Trees"]})", "solids"},
                                      {R"({"solid": "Trees"})", "solid: expected"},
                                      {R"({"solid": ["Trees"], "ignore": ["Trees"]})", "one role"},
                                      {R"({"tile_size": [0, 8]})", "tile_size"},
                                      {R"({"choque_import": 2})", "latest supported"}}) {
        directory.write_file(io::import_choices_file_name, text);
        EXPECT_TRUE(contains_all(capture_error_message([&] { return io::load_level(first_map); }),
                                 {"choque-import.json", cause}));
    }
}

} // namespace
} // namespace choque::test
