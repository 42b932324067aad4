#include "support/tiled.hpp"

#include <choque/io/info.hpp>
#include <choque/io/png.hpp>

#include <nlohmann/json.hpp>

namespace choque::test {
namespace {

using namespace std::string_literals;

constexpr const char* floor_tileset = R"(<tileset firstgid="1" source="../entities/floor.tsx"/>)";

/// Returns the data of what a small box lands on at `x`.
io::TileData get_floor_data(const io::Scene& scene, double x) {
    World world = io::make_world(scene);
    const MoveResult result = world.move(world.add(Box{x, -8, 2, 2}), {0, 100});
    const io::TileData* data =
        result.contacts.empty() ? nullptr : io::find_tile_data(scene, result.contacts[0].target);
    return data != nullptr ? *data : io::TileData{.name = "no data"};
}

TEST(LevelData, ListsEveryObjectWithGeometryAndTypedProperties) {
    const io::Scene scene = io::load_level(get_data_path("entities/cellar.tmx")).scene;
    const std::vector<io::LevelObject>& objects = scene.data.objects;
    ASSERT_EQ(objects.size(), 4U);
    EXPECT_EQ(io::find_object(scene, scene.bodies.front()), objects.data());
    EXPECT_EQ(objects[1].shape, io::ObjectShape::polyline);
    EXPECT_EQ(objects[1].points, (std::vector<Vec2>{{0, 0}, {0, 8}, {4, 8}}));
    EXPECT_EQ(objects[2],
              (io::LevelObject{.id = "3",
                               .name = "bat",
                               .class_name = "Enemy",
                               .layer = "Entities",
                               .position = {56, 4},
                               .bounds = {56, 4, 0, 0},
                               .properties = {{"health", std::int64_t{3}},
                                              {"speed", -2.0},
                                              {"guards", io::ObjectReference{"2"}},
                                              {"tint", io::ColorValue{255, 0, 0, 128}}}}));
    EXPECT_EQ(scene.data.find_object({"2"}), &objects[1]);
    EXPECT_EQ(objects[3].bounds, (Box{6, 0, 10, 20}));
    EXPECT_EQ(io::get_property_or(objects[3].properties, "text", ""s), "Keep out");
    EXPECT_EQ(io::get_property_or(objects[2].properties, "health", 0.0), 3);
}

TEST(LevelData, BodyAddedByTheGameHasNoObject) {
    const io::Scene scene = io::load_level(get_data_path("entities/cellar.tmx")).scene;
    World world = io::make_world(scene);
    const BodyId coin = world.bodies().front();
    EXPECT_EQ(io::find_object(scene, Target{.body = coin})->class_name, "Coin");
    world.remove(coin);
    EXPECT_EQ(io::find_object(scene, Target{.body = world.add(Box{0, 0, 1, 1})}), nullptr);
}

TEST(LevelData, ContactTellsTilesApartByClassValueOrProperty) {
    const io::Scene tiled_scene =
        read_tmx(floor_tileset + make_tmx_layer("Collision", "1,2")).scene;
    EXPECT_EQ(get_floor_data(tiled_scene, 4), io::TileData{.class_name = "stone"});
    EXPECT_EQ(get_floor_data(tiled_scene, 20),
              (io::TileData{.class_name = "ice", .properties = {{"friction", 0.1}}}));

    const io::Scene grid_scene =
        io::parse_level("1,2,7\n0,0,0\n", "a.csv", {.add_player = false}).scene;
    EXPECT_EQ(grid_scene.tile_maps[0].at({0, 0}), solid_tile);
    EXPECT_EQ(get_floor_data(grid_scene, 4).value, 1U);
    EXPECT_EQ(get_floor_data(grid_scene, 36).value, 7U);

    const io::Scene layer_scene =
        read_tmx(floor_tileset + make_tmx_layer("Collision", "4,4") +
                 make_tmx_layer("Collision ice", "0,4", make_tmx_property("surface", "slick")))
            .scene;
    EXPECT_EQ(get_floor_data(layer_scene, 4).name, "no data");
    EXPECT_EQ(get_floor_data(layer_scene, 20).properties, (io::Properties{{"surface", "slick"s}}));
    EXPECT_EQ(layer_scene.tile_maps.size(), 1U);
}

TEST(LevelData, UniformSolidsStaySolidTileAndKeepTheirData) {
    const io::Scene scene = read_tmx(floor_tileset + make_tmx_layer("Collision", "2,2")).scene;
    EXPECT_EQ(scene.tile_maps[0].at({1, 0}), solid_tile);
    EXPECT_EQ(get_floor_data(scene, 4).class_name, "ice");
}

TEST(LevelData, PlainCollisionTileHasTheDataOfTheArtOverIt) {
    const io::Scene scene =
        read_tmx(floor_tileset + make_tmx_layer("Collision", "4,4") + make_tmx_layer("Art", "4,3"))
            .scene;
    EXPECT_EQ(get_floor_data(scene, 4).name, "no data");
    EXPECT_EQ(get_floor_data(scene, 20).class_name, "moss");
}

TEST(LevelData, KindsWithOneClassAndDifferentPropertiesHaveDistinctNames) {
    const std::string tileset = std::format(
        R"(<tileset firstgid="1" name="t"><tile id="0" type="solid">{}</tile><tile id="1" type="solid">{}</tile></tileset>)",
        make_tmx_property("a", "x"), make_tmx_property("a", "y"));
    const io::Scene scene = read_tmx(tileset + make_tmx_layer("Collision", "1,2")).scene;
    EXPECT_EQ(get_floor_data(scene, 4).properties, (io::Properties{{"a", "x"s}}));
    EXPECT_EQ(get_floor_data(scene, 20).properties, (io::Properties{{"a", "y"s}}));
    EXPECT_EQ(scene.data.find_tile_data("solid"), nullptr);
}

TEST(LevelData, PlayerTakesTheSizeOfItsEntity) {
    const io::Scene scene = io::load_level(get_data_path("entities/hall.tmx")).scene;
    EXPECT_EQ(find_body(scene, "player").shape, Shape(Box{2.5, 10, 10, 22}));
    EXPECT_EQ(io::find_object(scene, find_body(scene, "player"))->class_name, "Player");
    const auto get_player_width = [](std::string_view object) {
        const std::string map = make_tmx(make_tmx_layer("Collision", "0,0") +
                                         std::format("<objectgroup>{}</objectgroup>", object));
        return get_shape_bounds(
                   find_body(io::parse_level(map, "a.tmx", {.interactive = true}).scene, "player")
                       .shape)
            .w;
    };
    EXPECT_EQ(get_player_width(R"(<object name="start" width="20" height="30"/>)"), 20);
    EXPECT_EQ(get_player_width(R"(<object name="start" width="200" height="30"/>)"), 12);
    EXPECT_EQ(get_player_width(R"(<object name="player"><point/></object>)"), 12);
}

TEST(LevelData, EveryPropertyTypeRoundTripsThroughAScene) {
    const io::Properties properties{
        {"unset", {}},
        {"", true},
        {"a \"b\"\n", std::int64_t{-3}},
        {"large", INT64_MAX},
        {"float", 3.0},
        {"negative", -3.0},
        {"tiny", 1e-30},
        {"text", "é"s},
        {"color", io::ColorValue{1, 2, 3, 4}},
        {"enum", io::EnumValue{"Key", {"red", "blue"}}},
        {"target", io::ObjectReference{"7"}},
        {"file", std::filesystem::path("a/b.ogg")},
        {"point", Vec2{1.5, -2}},
        {"data", io::ListValue{{{"", 1.0}, {"", io::ListValue{}}}}},
        {"class", io::ClassValue{"Stats", {{"data", std::int64_t{1}}}}}};
    io::Scene scene;
    scene.data.objects = {{.id = "7",
                           .tags = {"a"},
                           .room = "r",
                           .shape = io::ObjectShape::capsule,
                           .rotation = 30,
                           .points = {{1, 2}},
                           .tileset = "t",
                           .tile_id = 0,
                           .is_visible = false,
                           .properties = properties}};
    scene.data.tile_data["\""] = {"n", "c", {"t"}, 0, "l", properties};
    scene.data.rooms = {{"r", "c", {1, 2, 3, 4}, properties}};
    scene.bodies = {{.shape = Box{0, 0, 1, 1}, .object_index = 0, .tile_name = "\""}};
    const io::Scene parsed_scene = io::parse_scene(io::serialize_scene(scene), "a.json");
    EXPECT_EQ(parsed_scene.data.objects, scene.data.objects);
    EXPECT_EQ(parsed_scene.data.tile_data, scene.data.tile_data);
    EXPECT_EQ(parsed_scene.data.rooms, scene.data.rooms);
    EXPECT_EQ(parsed_scene.bodies, scene.bodies);
}

TEST(LevelData, SurvivesExportToAnotherDirectory) {
    const TemporaryDirectory directory;
    for (const char* source : {"entities/castle.world", "grid/room.txt", "ldtk/world.ldtk"}) {
        const io::Scene scene = io::load_level(get_data_path(source)).scene;
        for (const char* name : {"a.json", "a.tmx", "a.tmj"}) {
            io::export_level(directory / name, scene, {.should_replace = true});
            const io::Scene reloaded_scene = io::load_level(directory / name).scene;
            EXPECT_EQ(io::serialize_scene({.data = reloaded_scene.data}),
                      io::serialize_scene({.data = scene.data}))
                << source << name;
            EXPECT_EQ(find_body(reloaded_scene, "player"), find_body(scene, "player"));
        }
    }
    io::save_scene(directory / "b.json",
                   {.data = {.rooms = {{.properties = {{"music", directory / "audio/a.ogg"}}}}}});
    EXPECT_TRUE(contains_all(io::read_file(directory / "b.json"), {R"({"file": "audio/a.ogg"})"}));
    EXPECT_EQ(io::load_scene(directory / "b.json").data.rooms[0].properties[0].value,
              io::PropertyValue(directory / "audio/a.ogg"));
}

TEST(LevelData, ObjectAddedToAnExportedMapIsListed) {
    const TemporaryDirectory directory;
    io::export_level(directory / "a.tmx", io::load_level(get_data_path("entities/hall.tmx")).scene);
    std::string text = io::read_file(directory / "a.tmx");
    text.insert(
        text.find("</map>"),
        R"(<objectgroup name="new"><object id="9" type="Coin" width="4" height="4"/></objectgroup>)");
    const io::Scene scene = io::parse_level(text, directory / "a.tmx").scene;
    ASSERT_EQ(scene.data.objects.size(), 3U);
    EXPECT_EQ(io::find_object(scene, scene.bodies.back()), &scene.data.objects[2]);
    EXPECT_EQ(scene.data.objects[2].class_name, "Coin");
}

TEST(LevelData, ImageWithNoStatedSizeIsMeasured) {
    const TemporaryDirectory directory;
    directory.write_file(
        "a.png", io::encode_png({.bytes = std::vector<std::uint8_t>(18), .width = 3, .height = 2}));
    const auto path = directory.write_file(
        "a.tmx",
        make_tmx(
            R"(<tileset firstgid="1" name="t"><tile id="0"><image source="a.png"/></tile></tileset><objectgroup><object gid="1" y="2"/></objectgroup>)"));
    EXPECT_EQ(io::load_level(path, {.interactive = true}).scene.data.objects.at(0).bounds,
              (Box{0, 0, 3, 2}));
}

TEST(LevelData, ReportsInvalidSceneData) {
    EXPECT_TRUE(contains_all(
        capture_error_message([] {
            return read_tmx(
                R"(<objectgroup><object id="4" x="1e308" width="1e308" height="1"/></objectgroup>)",
                {.interactive = true});
        }),
        {"object 4", "overflow"}));
    for (const auto& [value, cause] : {std::pair{"[1]", "list"},
                                       {R"({"color": "red"})", "#RRGGBB"},
                                       {"{}", "one of the keys"},
                                       {R"({"colour": "#000000"})", "did you mean"}}) {
        const std::string text = std::format(
            R"({{"format": 1, "objects": [{{"position": [0, 0], "properties": {{"p": {}}}}}]}})",
            value);
        EXPECT_TRUE(
            contains_all(capture_error_message([&] { return io::parse_scene(text, "a.json"); }),
                         {"objects[0].properties.p", cause}));
    }
}

TEST(LevelData, SceneOfTheFirstReleaseIsUnchanged) {
    const std::string text = io::read_file(get_data_path("scene/released_import.json"));
    EXPECT_EQ(io::serialize_scene(io::parse_scene(text, "a.json")), text);
}

TEST(LevelData, InfoListsIt) {
    const io::Level level = io::load_level(get_data_path("entities/castle.world"));
    const auto info = nlohmann::json::parse(io::format_info_json(level));
    EXPECT_EQ(info["objects"][4]["properties"]["guards"]["object"], "cellar/2");
    EXPECT_EQ(info["tile_data"]["ice"]["properties"]["friction"], 0.1);
    EXPECT_EQ(info["rooms"][0]["bounds"], nlohmann::json({-64, 0, 64, 48}));
    EXPECT_TRUE(
        contains_all(io::format_info_text(level), {"Tiled world", "1 \"Enemy\"", "\"ice\""}));
}

TEST(LevelData, GridExportKeepsTheStartOrWarns) {
    const TemporaryDirectory directory;
    const io::Scene scene = io::parse_level("##..\n#=.P\n", "a.txt", {.add_player = false}).scene;
    EXPECT_EQ(join_lines(io::export_level(directory / "a.txt", scene)), "");
    EXPECT_EQ(io::read_file(directory / "a.txt"), "1100\n1=0P\n");
    EXPECT_TRUE(
        contains_all(join_lines(io::export_level(directory / "a.csv", scene)), {"start P"}));
    EXPECT_TRUE(contains_all(
        join_lines(io::export_level(directory / "b.csv",
                                    io::load_level(get_data_path("entities/castle.world")).scene)),
        {"properties of 8 cells", "objects; omitted 6", "no rooms"}));
}

} // namespace
} // namespace choque::test
