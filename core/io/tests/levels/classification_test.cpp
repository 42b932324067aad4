#include "support/tiled.hpp"

#include <choque/format.hpp>

#include <format>
#include <sstream>

namespace choque::test {
namespace {

using io::Role;

/// A tileset whose gid 1 has `tile_xml`, and whose gid 2 is solid.
std::string make_tileset(const std::string& tile_xml) {
    return R"(<tileset firstgid="1"><tile id="0">)" + tile_xml + R"(</tile><tile id="1">)" +
           make_tmx_property("collides", "true") + "</tile></tileset>";
}

/// Renders two cells of `level`, from any of its tile maps.
std::string render_two_cells(const io::Level& level) {
    std::string cells = "..";
    for (const TileMap& map : level.scene.tile_maps) {
        const auto first_column = std::size_t(map.extent().value_or(CellRange{}).first.column);
        const std::string row = render_ascii(map);
        cells.replace(first_column, row.size(), row);
    }
    return cells;
}

TEST(Classification, AssignsRoleByLayerName) {
    for (const auto& [name, expected] : {std::pair{"Collisions", "##"},
                                         {"SOLID", "##"},
                                         {"blocked_tiles", "##"},
                                         {"collisionlayer", "##"},
                                         {"WaterCollision", "##"},
                                         {"Collision top 2", "##"},
                                         {"one-way", "=#"},
                                         {"OneWayCollision", "=#"},
                                         {"Ladders", "~#"},
                                         {"Collectables", "~#"},
                                         {"NoCollision", ".#"},
                                         {"non_solid", ".#"},
                                         {"Wall shadows", ".#"},
                                         {"Water Temple", ".#"},
                                         {"Waterfall", ".#"},
                                         {"Collie", ".#"},
                                         {"Solidão", ".#"},

                                         {"Ground", ".#"}}) {
        const std::string layers = make_tmx_layer(name, "8,0") + make_tmx_layer("a", "0,1");
        EXPECT_EQ(render_two_cells(read_tmx(terrain_tileset + layers)), expected) << name;
    }
}

TEST(Classification, AssignsRoleByPropertyValue) {
    for (const auto& [name, value, expected] : {std::tuple{"collides", "true", "##"},
                                                {"ge_collide", "1", "##"},
                                                {"isSolid", "True", "##"},
                                                {"collides", "false", ".#"},
                                                {"walkable", "false", "##"},
                                                {"isNotWalkable", "true", "##"},
                                                {"oneway", "false", ".#"},
                                                {"nez:isOneWayPlatform", "true", "=#"},
                                                {"type", "water", "~#"},
                                                {"collisionType", "OneWay", "=#"},
                                                {"bodyType", "static", "##"},
                                                {"soundType", "water", ".#"},
                                                {"autoChangeWhenPassThrough", "true", ".#"},
                                                {"destroyOnCollision", "true", ".#"}}) {
        EXPECT_EQ(render_two_cells(read_tmx(make_tileset(make_tmx_property(name, value)) +
                                            make_tmx_layer("a", "1,2"))),
                  expected)
            << name << "=" << value;
    }
}

TEST(Classification, CombinesPropertiesOfOneTile) {
    for (const auto& [first_name, first_value, second_name, expected] :
         {std::tuple{"collides", "true", "oneway", "=#"},
          {"collides", "false", "oneway", "=#"},
          {"collides", "true", "sensor", "~#"},
          {"collides", "false", "isSpike", "~#"},
          {"collides", "true", "water", "##"},
          {"wall", "false", "solid", "##"}}) {
        const std::string properties = std::format(
            R"(<properties><property name="{}" value="true"/><property name="{}" value="{}"/></properties>)",
            second_name, first_name, first_value);
        EXPECT_EQ(render_two_cells(read_tmx(make_tileset(properties) + make_tmx_layer("a", "1,2"))),
                  expected)
            << first_name << ", " << second_name;
    }
}

TEST(Classification, IncidentalWordsDoNotOverrideCollisionLayer) {
    for (const char* attributes :
         {R"(name="start_floor")", R"(name="deep water")", R"(name="boss room")",
          R"(type="PlayerClip")", R"(type="WaterTower")", R"(name="water" type="wall")"}) {
        const io::Level level = read_tmx(std::format(
            R"(<group name="Deep Water"><objectgroup name="Collision"><object {} width="8" height="8"/></objectgroup></group>)",
            attributes));
        ASSERT_EQ(level.scene.bodies.size(), 1U) << attributes;
        EXPECT_EQ(level.scene.bodies[0].options, BodyOptions{}) << attributes;
    }
}

TEST(Classification, UnsetPropertiesDoNotOverrideCollisionLayer) {
    for (const auto& [name, value, expected] : {std::tuple{"trigger", "", "##"},
                                                {"type", "none", "##"},
                                                {"collisionType", "none", ".#"}}) {
        EXPECT_EQ(render_two_cells(read_tmx(make_tileset(make_tmx_property(name, value)) +
                                            make_tmx_layer("Collision", "1,2"))),
                  expected)
            << name;
    }
}

TEST(Classification, IncidentalWordsDoNotMarkSpawnPoint) {
    const io::Level level = io::parse_level(
        make_tmx(
            R"(<objectgroup name="Collision"><object name="start_floor" y="64" width="64" height="8"/>
            <object type="PlayerClip" x="99" width="8" height="8"/><object name="spawn" x="20" y="20"/></objectgroup>)"),
        "a.tmx");
    EXPECT_EQ(get_shape_center(find_body(level.scene, "player").shape), (Vec2{20, 20}));
}

TEST(Classification, SolidLayerPreservesTriggerAndOneWayTiles) {
    const std::string solid_property = make_tmx_property("Solid", "true");
    EXPECT_EQ(render_ascii(read_tmx(terrain_tileset + make_tmx_layer("a", "3,4", solid_property))),
              "=~");
    EXPECT_EQ(render_ascii(read_tmx(terrain_tileset + make_tmx_layer("a", "8,5", solid_property))),
              "#");
    EXPECT_EQ(
        render_ascii(read_tmx(terrain_tileset + make_tmx_layer("a", "3,4"), {.choices = {{"a"}}})),
        "=~");
    EXPECT_EQ(
        render_ascii(read_tmx(terrain_tileset +
                              make_tmx_layer("a", "1,2", make_tmx_property("collides", "false")))),
        "");
}

TEST(Classification, IgnoresWallLayerIfCollisionLayerExists) {
    const io::Level level = read_tmx(terrain_tileset + make_tmx_layer("Walls", "8,8") +
                                     make_tmx_layer("Collision", "8,0"));
    EXPECT_EQ(render_ascii(level), "#");
    EXPECT_TRUE(
        contains_all(join_lines(level.report), {"Layer \"Collision\" is solid, by its name: 1 cell",
                                                "2 cells of \"Walls\""}));
}

TEST(Classification, IgnoresBackgroundOnlyIfSolidLayerExists) {
    EXPECT_EQ(render_ascii(read_tmx(terrain_tileset + make_tmx_layer("Background", "0,1") +
                                    make_tmx_layer("Solid", "8,0"))),
              "#");
    EXPECT_EQ(render_ascii(read_tmx(terrain_tileset + make_tmx_layer("Background", "1,1"))), "##");
}

TEST(Classification, PolylinePlatformIsOneWay) {
    const io::Level level = read_tmx(R"(<objectgroup><object type="platform" width="9" height="9"/>
        <object type="platform"><polyline points="0,0 9,0"/></object></objectgroup>)");
    EXPECT_EQ(level.scene.bodies.at(0).options.one_way, OneWay::none);
    EXPECT_EQ(level.scene.bodies.at(1).options.one_way, OneWay::up);
}

TEST(Classification, ChoicesOverrideDefaultRules) {
    const auto render_with_options = [](const io::LevelOptions& options) {
        return render_ascii(read_tmx(terrain_tileset + make_tmx_layer("Ground", "1,4") +
                                         make_tmx_layer("Back", "0,5"),
                                     options));
    };
    EXPECT_EQ(render_with_options({}), "#~");
    EXPECT_EQ(render_with_options({.choices = {{"back"}}}), "##");
    EXPECT_EQ(render_with_options({.choices = {{"property:ladder"}}}), "##");
    EXPECT_EQ(render_with_options({.choices = {{"value:1", Role::one_way}}}), "=~");
    EXPECT_EQ(render_with_options({.choices = {{"layer:Ground", Role::ignore}}}), "");
    EXPECT_EQ(
        render_with_options({.choices = {{"collides", Role::trigger}}, .default_rules = false}),
        "~");
    EXPECT_TRUE(contains_all(
        capture_error_message([&] { return render_with_options({.choices = {{"Grund"}}}); }),
        {"\"Grund\"", "layer:Ground"}));
}

TEST(Classification, SelectsDuplicateLayerNamesTogetherOrByIndex) {
    const std::string layers =
        terrain_tileset + make_tmx_layer("Tiles", "8,8") + make_tmx_layer("Tiles", "0,8");
    EXPECT_EQ(render_ascii(read_tmx(layers, {.choices = {{"Tiles"}}})), "##");
    EXPECT_EQ(render_ascii(read_tmx(layers, {.choices = {{"Tiles #2"}}})), "#");
}

TEST(Classification, PassesImportCases) {
    const std::filesystem::path directory = get_data_path("import_cases");
    std::istringstream table(io::read_file(directory / "expected.tsv"));
    table.ignore(100, '\n');
    int case_count = 0;
    double y = 0;
    for (std::string file, expected, may_ask; table >> file >> y >> expected >> may_ask;
         ++case_count) {
        const io::Level level =
            io::load_level(directory / file, {.add_player = false, .interactive = true});
        const World world = io::make_world(level.scene);
        std::string roles;
        std::vector<Target> targets;
        for (const double x : {8, 24, 40}) {
            world.query(Box{x, y, 0.5, 0.5}, targets, {.triggers = true});
            if (targets.empty()) {
                roles += '.';
                continue;
            }
            const Target& target = targets.front();
            const BodyOptions options =
                target.is_tile() ? BodyOptions{} : world.options(target.body);
            const TileKind kind =
                target.is_tile() ? world.tiles(target.map).kinds()[target.tile] : TileKind{};
            roles += kind.trigger || options.kind == Kind::trigger                     ? '~'
                     : kind.one_way != OneWay::none || options.one_way != OneWay::none ? '='
                                                                                       : '#';
        }
        EXPECT_TRUE(level.ambiguous ? may_ask == "yes" : roles == expected)
            << file << ": " << roles;
    }
    EXPECT_EQ(case_count, 16);
}

TEST(Classification, OverlappingLayersKeepBothTiles) {
    const io::Level level = read_tmx(terrain_tileset + make_tmx_layer("a", "4,0") +
                                     make_tmx_layer("b", "2,1") + make_tmx_layer("c", "0,2"));
    EXPECT_EQ(render_ascii(level), "/#");
    EXPECT_EQ(render_ascii(level.scene.tile_maps.at(1)), "~");
}

TEST(Classification, SpawnsPlayerAtFreePositionInsideLevel) {
    const io::Scene scene = io::parse_level("11111\n11111\n11111\n11111\n11110\n", "a.txt").scene;
    EXPECT_EQ(scene.bodies.at(0).shape, Shape(Box{66, 68, 12, 12}));
    EXPECT_TRUE(scene.bodies[0].player);
}

} // namespace
} // namespace choque::test
