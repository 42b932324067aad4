#include "support/tiled.hpp"

#include <choque/io/info.hpp>

#include <format>
#include <numeric>

namespace choque::test {
namespace {

constexpr int map_cell_count = 40;

/// Returns a layer of 8 x 5 cells whose first `filled_count` cells cycle through `gids`.
std::string make_filled_layer(std::string_view name, int filled_count,
                              const std::vector<int>& gids = {8}) {
    std::string cells;
    for (int index = 0; index < map_cell_count; ++index) {
        cells += std::format("{}{}", index == 0 ? "" : ",",
                             index < filled_count ? gids[index % gids.size()] : 0);
    }
    return std::format(
        R"(<layer name="{}" width="8" height="5"><data encoding="csv">{}</data></layer>)", name,
        cells);
}

/// Returns an object layer with a box for each of `names`.
std::string make_box_layer(std::string_view layer_name, std::initializer_list<const char*> names) {
    std::string objects;
    for (const char* name : names) {
        objects += std::format(R"(<object name="{}" width="16" height="16"/>)", name);
    }
    return std::format(R"(<objectgroup name="{}">{}</objectgroup>)", layer_name, objects);
}

/// Lists the uncertain parts: "+id" if the guess is solid, and "-id" otherwise.
std::string format_guesses(const io::Level& level) {
    std::string text;
    for (const io::LevelPart& part : level.parts) {
        if (part.is_uncertain) {
            text += std::format("{}{}{}", text.empty() ? "" : " ",
                                part.role == io::Role::solid ? '+' : '-', part.get_id());
        }
    }
    EXPECT_EQ(level.ambiguous, !text.empty());
    return text;
}

std::string guess_tmx(const std::string& layers) {
    return format_guesses(read_tmx(terrain_tileset + layers, {.interactive = true}));
}

/// Reads an LDtk level with one IntGrid layer that has one cell of each of `value_names`.
io::Level read_int_grid(std::string_view layer_name, const std::vector<std::string>& value_names) {
    std::string definitions;
    std::string cells;
    for (std::size_t value = 1; value <= value_names.size(); ++value) {
        definitions += std::format(R"({}{{"value": {}, "identifier": "{}"}})",
                                   value == 1 ? "" : ",", value, value_names[value - 1]);
        cells += std::format("{}{}", value == 1 ? "" : ",", value);
    }
    return io::parse_level(
        std::format(
            R"({{"jsonVersion": "1.5.3", "defs": {{"layers": [{{"uid": 1, "intGridValues": [{}]}}]}},
            "levels": [{{"identifier": "A", "layerInstances": [{{"__identifier": "{}", "__type": "IntGrid", "layerDefUid": 1,
            "__gridSize": 16, "__cWid": {}, "__cHei": 1, "intGridCsv": [{}]}}]}}]}})",
            definitions, layer_name, value_names.size(), cells),
        "a.ldtk", {.interactive = true});
}

TEST(Ambiguity, ClearEvidenceAsksNothing) {
    for (const std::string& layers :
         {make_filled_layer("Terrain", 20) + make_filled_layer("Collision", 8),
          make_filled_layer("Floor", 40) + make_filled_layer("Walls", 8) +
              make_filled_layer("Decor", 3),
          make_filled_layer("Background", 30) + make_filled_layer("Platforms", 5),
          make_filled_layer("Ground", 40) + make_filled_layer("Trees", 30, {1, 8, 8, 8}),
          make_filled_layer("Terrain", 20, {2, 2, 8}) + make_filled_layer("Plants", 30),
          make_filled_layer("Graphics", 20) + make_box_layer("Walls", {"", ""}),
          make_filled_layer("Tile Layer 1", 20, {8, 20, 21}) + make_box_layer("Things", {"chest"}),
          make_filled_layer("Walls", 20) +
              make_box_layer("Collision", {"wall", "wall", "table"})}) {
        EXPECT_EQ(guess_tmx(layers), "") << layers;
    }
}

TEST(Ambiguity, GuessesAmongUnmarkedLayers) {
    EXPECT_EQ(guess_tmx(make_filled_layer("Ground", 12) + make_filled_layer("Trees", 20)),
              "+layer:Ground -layer:Trees");
    EXPECT_EQ(guess_tmx(make_filled_layer("Ground", 40) + make_filled_layer("Trees", 20)),
              "-layer:Ground +layer:Trees");
    EXPECT_EQ(guess_tmx(make_filled_layer("Graphics", 20) + make_box_layer("Ground", {""})),
              "-layer:Graphics +layer:Ground");
    EXPECT_EQ(guess_tmx(make_filled_layer("Tile Layer 1", 20) +
                        make_box_layer("Object Layer 1", {"", ""})),
              "-layer:Tile Layer 1 +layer:Object Layer 1");
    EXPECT_EQ(guess_tmx(make_filled_layer("Background", 20)), "+layer:Background");
}

TEST(Ambiguity, PartialEvidenceDoesNotSilenceQuestion) {
    EXPECT_EQ(guess_tmx(make_filled_layer("Terrain", 20) + make_filled_layer("Platforms", 5)),
              "+layer:Terrain +layer:Platforms");
    EXPECT_EQ(guess_tmx(make_filled_layer("Terrain", 20) + make_box_layer("Platforms", {""})),
              "+layer:Terrain");
    EXPECT_EQ(guess_tmx(make_filled_layer("Terrain", 20, {2}) + make_filled_layer("Platforms", 5)),
              "+layer:Platforms");
    EXPECT_EQ(guess_tmx(make_filled_layer("Terrain", 30) + make_filled_layer("Collision", 1)),
              "+layer:Terrain");
    EXPECT_EQ(guess_tmx(make_box_layer("Walls", {""}) + make_box_layer("Ground", {""})),
              "+layer:Ground");
    EXPECT_EQ(
        guess_tmx(make_filled_layer("Terrain_fine", 20) + make_filled_layer("Crates", 5, {2})),
        "+layer:Terrain_fine");
    EXPECT_EQ(guess_tmx(make_filled_layer("Ground", 20, {1}) + make_filled_layer("Platforms", 5)),
              "+layer:Platforms");
    // Only the slopes have collision shapes.
    EXPECT_EQ(guess_tmx(make_filled_layer("Terrain", 20, {2, 8, 8, 8})), "+unmarked:Terrain");
}

TEST(Ambiguity, AsksAboutSceneryWithManySolidTiles) {
    EXPECT_EQ(
        guess_tmx(make_filled_layer("Background", 20, {1}) + make_filled_layer("Main", 10, {1})),
        "-marked:Background");
    const io::Level level = read_tmx(terrain_tileset + make_filled_layer("Background", 4, {1}) +
                                     make_filled_layer("Main", 30, {0, 1}));
    EXPECT_EQ(level.scene.tile_maps.at(0).filled(), 15U);
}

TEST(Ambiguity, DecorationWithSolidTilesBlocks) {
    const io::Level level = read_tmx(terrain_tileset + make_filled_layer("Decor", 2, {1}) +
                                     make_filled_layer("Main", 30, {0, 1}));
    EXPECT_EQ(level.scene.tile_maps.at(0).filled(), 16U);
}

TEST(Ambiguity, AsksAboutOtherObjectsAmongNamedWalls) {
    EXPECT_EQ(guess_tmx(make_box_layer("Obstacles", {"wall", "wall", "potion"})), "-class:potion");
    EXPECT_EQ(read_tmx(make_box_layer("Obstacles", {"wall", "wall", "wall", "potion", "player"}))
                  .scene.bodies.size(),
              3U);
}

TEST(Ambiguity, AsksAboutTilesOfFullOrVariedLayer) {
    EXPECT_EQ(guess_tmx(make_filled_layer("Map", 40, {8, 8, 20})),
              "-tile:terrain/7 +tile:terrain/19");
    EXPECT_EQ(format_guesses(io::parse_level(
                  "#######\n#-----#\n#-----#\n#-----#\n#-----#\n#-----#\n#-----#\n#######", "a.txt",
                  {.interactive = true})),
              "+value:# -value:-");
    std::vector<int> gids(17);
    std::iota(gids.begin(), gids.end(), 20);
    EXPECT_EQ(guess_tmx(make_filled_layer("Map", 20, gids)), "+layer:Map");
}

TEST(Ambiguity, AsksAboutUnclearNamesAndProperties) {
    EXPECT_EQ(guess_tmx(make_box_layer("Objects", {"left wall", "stone wall", "floor", "chest"})),
              "+class:floor");
    EXPECT_EQ(guess_tmx(make_filled_layer("Collision", 9) + make_filled_layer("EnemyCollision", 4)),
              "-layer:EnemyCollision");
    const std::string tileset = R"(<tileset firstgid="20"><tile id="0">)" +
                                make_tmx_property("collideTop", "true") + "</tile></tileset>";
    EXPECT_EQ(guess_tmx(tileset + make_filled_layer("a", 4, {1, 20})), "+property:collideTop");
}

TEST(Ambiguity, ClassifiesIntGridValues) {
    struct IntGridCase {
        const char* layer_name;
        std::vector<std::string> value_names;
        const char* cells;
        const char* guesses;
    };
    for (const IntGridCase& test_case : std::vector<IntGridCase>{
             {"IntGrid", {"walls", "sky"}, "#", ""},
             {"Collisions", {"walls", "sky", "PlayerClip", "ice", "platform"}, "#.##=", ""},
             {"Collisions", {"", ""}, "##", ""},
             {"Terrain", {"dirt", "stone", "ladder"}, "##~", ""},
             {"IntGrid", {"walls", "flowers", "dirt"}, "#.#", "-value:flowers +value:dirt"},
             {"IntGrid", {"ground"}, "#", ""},
             {"IntGrid", {"path"}, "#", "+value:path"},
             {"Collisions", {"walls", "pit"}, "##", "+value:pit"},
             {"IntGrid", {"", ""}, "##", "+value:IntGrid/1 +value:IntGrid/2"}}) {
        const io::Level level = read_int_grid(test_case.layer_name, test_case.value_names);
        EXPECT_EQ(render_ascii(level), test_case.cells) << test_case.value_names.back();
        EXPECT_EQ(format_guesses(level), test_case.guesses);
    }
}

TEST(Ambiguity, ErrorAndInfoListUndecidedParts) {
    const std::string layers =
        terrain_tileset + make_tmx_layer("Ground", "8,8") + make_tmx_layer("Trees", "8,0");
    try {
        static_cast<void>(read_tmx(layers));
        ADD_FAILURE() << "accepted";
    } catch (const Error& error) {
        EXPECT_EQ(error.get_code(), ErrorCode::ambiguous_level);
        EXPECT_TRUE(contains_all(error.what(), {"a.tmx", "choque-import.json",
                                                "layer:Ground (2 cells), probably solid",
                                                "layer:Trees (1 cell), probably not solid"}));
    }
    const io::Level level = read_tmx(layers, {.interactive = true});
    EXPECT_EQ(render_ascii(level), "##");
    EXPECT_TRUE(contains_all(io::format_info_text(level),
                             {"ambiguous", "Nothing is marked solid", "Ground, Trees"}));
    EXPECT_TRUE(contains_all(
        io::format_info_json(level),
        {R"({"name": "Trees", "tile_size": [16, 16], "filled": 1, "bounds": [0, 0, 0, 0])",
         R"("uncertain": true)"}));
    EXPECT_EQ(render_ascii(read_tmx(layers, {.choices = {{"Trees"}}})), "#");
    EXPECT_EQ(render_ascii(read_tmx(layers, {.choices = {{"Trees", io::Role::ignore}}})), "##");
}

TEST(Ambiguity, AcceptedGuessesGiveSameSceneWithNoQuestion) {
    const std::array names{"Terrain",    "Platforms", "Walls",     "Background",
                           "Foreground", "Trees",     "Collision", "Water"};
    const std::vector<std::vector<int>> palettes{{8},    {8, 20}, {1, 8}, {2, 8, 8},
                                                 {3, 8}, {5, 8},  {1}};
    std::mt19937 generator(5);
    int ambiguous_count = 0;
    for (int iteration = 0; iteration < 200; ++iteration) {
        std::string layers = terrain_tileset;
        for (std::size_t layer_count = 1 + generator() % 4; layer_count > 0; --layer_count) {
            const char* name = names[generator() % names.size()];
            const int filled_count = int(1 + generator() % 50);
            layers +=
                make_filled_layer(name, filled_count, palettes[generator() % palettes.size()]);
        }
        const io::Level guessed_level = read_tmx(layers, {.interactive = true});
        io::ImportChoices choices;
        for (const io::LevelPart& part : guessed_level.parts) {
            if (part.is_uncertain) {
                choices.roles.push_back({part.get_id(), part.role.value_or(io::Role::ignore)});
            }
        }
        const io::Level level = read_tmx(layers, {.interactive = true, .saved_choices = choices});
        ASSERT_EQ(format_guesses(level), "") << format_guesses(guessed_level) << layers;
        ASSERT_EQ(io::serialize_scene(level.scene), io::serialize_scene(guessed_level.scene))
            << format_guesses(guessed_level) << layers;
        ambiguous_count += guessed_level.ambiguous ? 1 : 0;
    }
    EXPECT_GT(ambiguous_count, 20);
}

} // namespace
} // namespace choque::test
