#include "support/tiled.hpp"

#include <algorithm>

namespace choque::test {
namespace {

/// Returns an LDtk level of 2 x 2 cells with a floor and one entity that has a point field.
std::string make_ldtk_level(std::string_view name, int x, int y, int depth = 0) {
    return std::format(
        R"({{"identifier": "{0}", "worldX": {1}, "worldY": {2}, "worldDepth": {3}, "pxWid": 32, "pxHei": 32, "layerInstances": [
        {{"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": [
            {{"__identifier": "Key", "iid": "{0} key", "px": [4, 4], "width": 2, "height": 2, "fieldInstances": [
                {{"__identifier": "path", "__type": "Array<Point>", "__value": [{{"cx": 1, "cy": 0}}]}}]}}]}},
        {{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 0, 1, 1]}}]}})",
        name, x, y, depth);
}

io::Level load_ldtk_world(std::string_view layout, const std::string& levels,
                          const io::LevelOptions& options = {.whole_world = true}) {
    return io::parse_level(
        std::format(R"({{"jsonVersion": "1.5", "worldLayout": "{}", "levels": [{}]}})", layout,
                    levels),
        "a.ldtk", options);
}

std::string format_rooms(const io::Level& level) {
    std::string text;
    for (const io::Room& room : level.scene.data.rooms) {
        text += std::format("{} {} {};", room.name, room.bounds.x, room.bounds.y);
    }
    return text;
}

TEST(Worlds, PlayerWalksFromRoomToRoom) {
    const io::Level level = io::load_level(get_data_path("entities/castle.world"));
    const io::Scene& scene = level.scene;
    EXPECT_EQ(format_rooms(level), "hall -64 0;cellar 0 0;");
    EXPECT_EQ(scene.tile_maps.size(), 1U);
    EXPECT_EQ(scene.bounds, (Box{-64, 0, 128, 48}));
    World world = io::make_world(scene);
    const MoveResult result = world.move(world.bodies().back(), {80, 1});
    EXPECT_EQ(result.position, (Vec2{18.5, 10}));
    EXPECT_TRUE(result.grounded);
    EXPECT_EQ(scene.data.find_room_at(result.position)->name, "cellar");
    EXPECT_EQ(io::find_object(scene, result.events[0].other)->id, "cellar/1");
    EXPECT_EQ(scene.data.find_object({"cellar/2"})->shape, io::ObjectShape::polyline);
    EXPECT_EQ(scene.data.find_object({"hall/2"})->position, (Vec2{-4, 16}));
    for (const char* name : {"entities/castle.world", "entities/hall.tmx", "entities/floor.tsx"}) {
        EXPECT_EQ(std::ranges::count(level.files, get_data_path(name)), 1) << name;
    }
}

TEST(Worlds, LevelOptionSelectsOneMapOrTheStart) {
    const std::filesystem::path path = get_data_path("entities/castle.world");
    const io::Level hall = io::load_level(path, {.level = "Hall"});
    EXPECT_EQ(format_rooms(hall), "hall 0 0;");
    EXPECT_EQ(hall.levels.size(), 2U);
    EXPECT_EQ(join_lines(hall.warnings), "");
    const io::Scene scene = io::load_level(path, {.level = "cellar", .whole_world = true}).scene;
    EXPECT_EQ(scene.data.find_room_at(get_shape_center(find_body(scene, "player").shape))->name,
              "cellar");
}

TEST(Worlds, PatternsPlaceTheMapsBesideTheWorld) {
    const TemporaryDirectory directory;
    for (const char* name : {"m_0_0.tmx", "m_-1_1.tmx", "m_5_5.tmx~", "other.tmx"}) {
        directory.write_file(name, make_tmx(make_tmx_layer("Collision", "1,1")));
    }
    const auto path = directory.write_file(
        "a.world",
        R"({"patterns": [{"regexp": "m_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 16, "offsetX": 3}]})");
    const io::Level level = io::load_level(path);
    EXPECT_EQ(format_rooms(level), "m_-1_1 -29 16;m_0_0 3 0;");
    EXPECT_EQ(render_ascii(level), "..## ##..");
    EXPECT_EQ(level.scene.tile_maps[0].cell_box({0, 0}), (Box{3, 0, 16, 16}));
}

TEST(Worlds, OneChoiceServesEveryRoom) {
    const TemporaryDirectory directory;
    directory.write_file("a.tmx",
                         make_tmx(make_tmx_layer("One", "1,0") + make_tmx_layer("Two", "0,1")));
    directory.write_file("b.tmx",
                         make_tmx(make_tmx_layer("One", "1,0") + make_tmx_layer("Three", "0,1")));
    const auto path = directory.write_file(
        "a.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 32}]})");
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::load_level(path); }),
                             {"a.world", "ambiguous", "layer:One (2 cells)"}));
    const io::Level level =
        io::load_level(path, {.choices = {{"One"}, {"Three", io::Role::trigger}}});
    EXPECT_EQ(render_ascii(level), "#.#~");
    EXPECT_TRUE(
        contains_all(join_lines(level.report), {"\"One\" is solid, as you chose: 2 cells"}));
}

TEST(Worlds, ReportsInvalidWorlds) {
    const TemporaryDirectory directory;
    directory.write_file("a.tmx", make_tmx(make_tmx_layer("Collision", "1,1")));
    for (const auto& [text, cause] :
         {std::pair{R"({"type": "world"})", "no maps"},
          {R"({"maps": [{"fileName": "gone.tmx"}]})", "maps[0].fileName"},
          {R"({"maps": [{"fileName": "a.world"}]})", "expected a Tiled map"},
          {R"({"maps": [{"fileName": "a.tmx", "x": 1e300}]})", "2,000,000"},
          {R"({"patterns": [{"regexp": "("}]})", "invalid regular expression"},
          {R"({"patterns": [{"regexp": "a"}]})", "two groups"}}) {
        const auto path = directory.write_file("a.world", text);
        EXPECT_TRUE(
            contains_all(capture_error_message([&] { return io::load_level(path); }), {cause}));
    }
}

TEST(Worlds, LdtkLevelsAreAtTheirOffsets) {
    const std::string levels = make_ldtk_level("A", 64, 0) + "," + make_ldtk_level("B", 32, -16) +
                               "," + make_ldtk_level("C", 64, 0, 1) + "," +
                               make_ldtk_level("D", 5, 100);
    const io::Level level = load_ldtk_world("Free", levels);
    EXPECT_EQ(format_rooms(level), "A 64 0;B 32 -16;D 5 100;");
    EXPECT_EQ(render_ascii(level), "##.. ..##");
    EXPECT_EQ(level.scene.tile_maps.at(1).cell_box(level.scene.tile_maps[1].extent()->first),
              (Box{5, 116, 16, 16}));
    const io::LevelObject& key = *level.scene.data.find_object({"B key"});
    EXPECT_EQ(key.room, "B");
    EXPECT_EQ(key.bounds, (Box{36, -12, 2, 2}));
    EXPECT_EQ(key.properties[0].value, io::PropertyValue(io::ListValue{{{"", Vec2{56, -8}}}}));
    EXPECT_EQ(find_body(level.scene, "B/Key 1").shape, Shape(key.bounds));

    EXPECT_EQ(format_rooms(load_ldtk_world("Free", levels, {})), "A 0 0;");
    EXPECT_EQ(format_rooms(load_ldtk_world("Free", levels, {.level = "C", .whole_world = true})),
              "C 64 0;");
}

TEST(Worlds, LinearLdtkLayoutsAreEdgeToEdge) {
    const std::string levels = make_ldtk_level("A", -1, -1) + "," + make_ldtk_level("B", -1, -1);
    EXPECT_EQ(render_ascii(load_ldtk_world("LinearHorizontal", levels)), "####");
    EXPECT_EQ(format_rooms(load_ldtk_world("LinearVertical", levels)), "A 0 0;B 0 32;");
    const std::string project = std::format(
        R"({{"jsonVersion": "1.5", "worlds": [{{"identifier": "U", "levels": [{}]}}, {{"identifier": "V", "worldLayout": "LinearHorizontal", "levels": [{}]}}]}})",
        make_ldtk_level("A", 0, 0), levels);
    EXPECT_EQ(format_rooms(io::parse_level(project, "a.ldtk", {.level = "B", .whole_world = true})),
              "B 32 0;V/A 0 0;");
}

} // namespace
} // namespace choque::test
