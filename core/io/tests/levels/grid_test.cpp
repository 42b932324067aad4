#include "support/files.hpp"

namespace choque::test {
namespace {

std::string render_grid(std::string_view text, const io::LevelOptions& options = {}) {
    return render_ascii(io::parse_level(text, "a.txt", options));
}

TEST(Grids, ParsesAllSupportedDialects) {
    for (const char* text : {"1,0,1\n0,2,0\n",
                             "1,0,1,\n0,2,0",
                             "1;0;1\r\n0;2;0\r\n",
                             "1\t0\t1\r0\t2\t0\r",
                             "1 0  1\n0 2  0",
                             "1|0|1\n0|2|0",
                             "\xEF\xBB\xBF\"1\",\"0\",\"1\"\n\"0\", \"2\", \"0\"\n",
                             "\n\n1, 0, 1\n\n0, 2, 0\n,,\n\n",
                             "sep=;\n1;0;1\n0;2;0",
                             "1.0,0.0,1.0\n0.0,2.0,0.0",
                             "1,,1\n,2,",
                             "1.0,,1.0\n,2.0,",
                             "1.0e+00 0.0e+00 1.0e+00\n0.0e+00 2.0e+00 0.0e+00",
                             "0,-1,5\n-1,-2147483643,-1",
                             "#,.,#\n.,#,.",
                             "101\n020\n",
                             "101 \r\n\r\n020\r\n",
                             "#.#\n.#.",
                             "# #\n #",
                             "█.█\n.█.",
                             "Level one\n1,0,1\n0,2,0",
                             "Cave;;\n# Saved: 2020-02-17\n;;\n1;0;1\n0;2;0",
                             "My level\n101\n020",
                             "Dungeon\n\n# #\n #"}) {
        EXPECT_EQ(render_grid(text), "#.# .#.") << text;
    }
}

TEST(Grids, ReportsLineOfInvalidInput) {
    for (const auto& [text, line, cause] : {std::tuple{"about 1,0\n0,1", "line 1", "column 1"},
                                            {"a,b,c\n1,0,1", "line 1", "header"},
                                            {",0,1,2\n0,1,0,1", "line 1", "header"},
                                            {"Cave\n1001\n0110", "line 1", "title"},
                                            {"# #\n###\nThe dungeon", "line 3", "title"},
                                            {"1,0,1\n0,1", "line 2", "truncated"},
                                            {"101\n010\n0", "line 3", "1 cell"},
                                            {"1,0\n0,-2", "line 2", "only -1"},
                                            {"1,0\n1,\uFF10", "line 2", "fullwidth"},
                                            {",about 1,\n1,,1\n1,1,1", "line 1", "column 2"},
                                            {"1,0\n0,1.5", "line 2", "column 2"},
                                            {"\xFF\xFE"
                                             "1",
                                             "line 1", "UTF-16"},
                                            {" \n", "line 1", "empty"}}) {
        const char* bytes = text;
        EXPECT_TRUE(contains_all(capture_error_message([&] { return render_grid(bytes); }),
                                 {"a.txt", line, cause}));
    }
    EXPECT_TRUE(
        contains_all(capture_error_message([] { return render_grid(std::string(16'385, '1')); }),
                     {"too large"}));
}

TEST(Grids, KeepsLeadingEmptyRows) {
    for (const char* text :
         {"   \n   \n# #", "\n\n# #", "\t\t\n\t\t\n1\t\t1", ",,\r\n,,\r\n1,,1", "...\n...\n#.#",
          "0,0,0\n0,0,0\n1,0,1", "Dungeon\n   \n   \n# #", "Dungeon\n\n\n\n# #", "3 3\n\n\n# #"}) {
        EXPECT_EQ(io::parse_level(text, "a.txt").scene.tile_maps.at(0).extent(),
                  (CellRange{{0, 2}, {2, 2}}))
            << text;
    }
    // These grids write their empty cells, so a blank line is not a row.
    for (const char* text : {"\n1,0,1", ",,\n1,0,1", "\n#.#", "\n###", "Dungeon\n\n# #"}) {
        EXPECT_EQ(io::parse_level(text, "a.txt").scene.tile_maps.at(0).extent(),
                  (CellRange{{0, 0}, {2, 0}}))
            << text;
    }
}

TEST(Grids, SkipsSizeLine) {
    for (const char* text :
         {"3 2\n101\n010", "2 3\n# #\n #", "3,2\n1,0,1\n0,1,0", "3x2\r\n#.#\r\n.#.\r\n",
          "3\n2\n1 0 1\n0 1 0", "Level one\n3 2\n\n1 0 1\n0 1 0"}) {
        const io::Level level = io::parse_level(text, "a.txt");
        EXPECT_EQ(render_ascii(level), "#.# .#.") << text;
        EXPECT_EQ(level.scene.tile_maps.at(0).extent(), (CellRange{{0, 0}, {2, 1}})) << text;
        EXPECT_TRUE(contains_all(join_lines(level.warnings), {"the grid's size"})) << text;
    }
    EXPECT_EQ(render_grid("1,2\n1,0\n0,1"), "## #. .#");
    EXPECT_EQ(render_grid("1,2\n0,3"), "## .#");
    EXPECT_TRUE(contains_all(capture_error_message([] { return render_grid("3 3\n###\n# #"); }),
                             {"line 1", "size", "2 rows"}));
}

TEST(Grids, WarnsAboutTitleLine) {
    EXPECT_TRUE(contains_all(io::parse_level("Level one\n1,0", "a.csv").warnings.at(0),
                             {"line 1", "title"}));
}

TEST(Grids, SymbolsSetRolesAndSpawnPoint) {
    const io::Level level =
        io::load_level(get_data_path("grid/room.txt"), {.tile_size = Vec2{32, 20}});
    EXPECT_EQ(render_ascii(level), "####### #....~# #.==.~# #######");
    EXPECT_EQ(level.scene.tile_maps.at(0).cell_at(get_shape_center(level.scene.bodies.at(0).shape)),
              (Cell{2, 1}));
    EXPECT_EQ(level.scene.tile_maps[0].tile_size(), (Vec2{32, 20}));
}

TEST(Grids, ValueChoicesDisableSolidFallback) {
    EXPECT_EQ(render_grid("1,2,3,1\n2,0,0,0", {.choices = {{"2"}}}), ".# #.");
    EXPECT_EQ(render_grid("1,2,1\n2,0,0", {.choices = {{"2", io::Role::trigger}}}), "#~# ~..");
    EXPECT_EQ(render_grid("010\n111", {.choices = {{"0"}}}), "#.#");
    EXPECT_EQ(render_grid("aAa", {.choices = {{"a"}}}), "#.#");
}

} // namespace
} // namespace choque::test
