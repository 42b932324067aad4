#include "support/tiled.hpp"

#include <format>

namespace choque::test {
namespace {

using namespace std::string_literals;

constexpr const char* typed_project = R"({"propertyTypes": [
    {"name": "Side", "type": "enum", "storageType": "int", "values": ["Left", "Right"]},
    {"name": "Senses", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["Sight", "Smell", "Sound"]},
    {"name": "Weapon", "type": "class", "members": [
        {"name": "range", "type": "float", "value": 2},
        {"name": "sound", "type": "file", "value": "hit.ogg"},
        {"name": "hand", "type": "int", "propertyType": "Side", "value": 0}]},
    {"name": "Guard", "type": "class", "members": [
        {"name": "health", "type": "int", "value": 3},
        {"name": "shield", "type": "class", "propertyType": "Weapon", "value": {"range": 1}}]}]})";

/// Returns the properties of the first object of the level file at `path`.
io::Properties load_object_properties(const std::filesystem::path& path) {
    return io::load_level(path, {.interactive = true}).scene.data.objects.at(0).properties;
}

TEST(Properties, TiledXmlAndJsonGiveSameTypedValues) {
    const TemporaryDirectory directory;
    directory.write_file("game.tiled-project", typed_project);
    std::filesystem::create_directory(directory / "maps");
    const auto xml_path = directory.write_file(
        "maps/a.tmx", make_tmx(R"(<objectgroup><object type="Guard"><properties>
        <property name="awake" type="bool" value="true"/>
        <property name="script" type="file" value="../guard.lua"/>
        <property name="target" type="object" value="0"/>
        <property name="senses" type="int" propertytype="Senses" value="5"/>
        <property name="stops" type="list"><item type="int" value="4"/><item value="home"/></property>
        <property name="sword" type="class" propertytype="Weapon"><properties>
            <property name="hand" type="int" propertytype="Side" value="1"/></properties></property>
        </properties></object></objectgroup>)"));
    const auto json_path =
        directory.write_file("maps/a.tmj", R"({"tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "objects": [{"type": "Guard", "properties": [
        {"name": "awake", "type": "bool", "value": true},
        {"name": "script", "type": "file", "value": "../guard.lua"},
        {"name": "target", "type": "object", "value": 0},
        {"name": "senses", "type": "int", "propertytype": "Senses", "value": 5},
        {"name": "stops", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "string", "value": "home"}]},
        {"name": "sword", "type": "class", "propertytype": "Weapon", "value": {"hand": 1}}]}]}]})");
    const io::Property sound{"sound", directory / "hit.ogg"};
    const io::Properties expected{
        {"awake", true},
        {"script", directory / "guard.lua"},
        {"target", std::monostate{}},
        {"senses", io::EnumValue{"Senses", {"Sight", "Sound"}}},
        {"stops", io::ListValue{{{"", std::int64_t{4}}, {"", "home"s}}}},
        {"sword",
         io::ClassValue{"Weapon",
                        {{"hand", io::EnumValue{"Side", {"Right"}}}, {"range", 2.0}, sound}}},
        {"health", std::int64_t{3}},
        {"shield",
         io::ClassValue{"Weapon",
                        {{"range", 1.0}, sound, {"hand", io::EnumValue{"Side", {"Left"}}}}}}};
    EXPECT_EQ(load_object_properties(xml_path), expected);
    EXPECT_EQ(load_object_properties(json_path), expected);
    EXPECT_EQ(*io::find_property<double>(expected, "shield.range"), 1);
    EXPECT_EQ(io::find_property<bool>(expected, "health"), nullptr);
}

TEST(Properties, ReadsObjectTypesInJson) {
    const TemporaryDirectory directory;
    directory.write_file("game.tiled-project", R"({"objectTypesFile": "types.json"})");
    directory.write_file(
        "types.json",
        R"([{"name": "Crate", "properties": [{"name": "mass", "type": "float", "value": 5}]}])");
    EXPECT_EQ(load_object_properties(directory.write_file(
                  "a.tmx", make_tmx(R"(<objectgroup><object type="Crate"/></objectgroup>)"))),
              (io::Properties{{"mass", 5.0}}));
}

TEST(Properties, IntegerEnumWithoutProjectIsNotReadAsBoolean) {
    const io::Level level = read_tmx(R"(<tileset firstgid="1"><tile id="0"><properties>
        <property name="collision" type="int" propertytype="Side" value="0"/></properties></tile></tileset>)" +
                                         make_tmx_layer("a", "1,0"),
                                     {.interactive = true});
    EXPECT_TRUE(level.ambiguous);
    EXPECT_TRUE(contains_all(join_lines(level.warnings), {".tiled-project", "\"Side\""}));
}

TEST(Properties, BoundsRecursiveClassDefaults) {
    const TemporaryDirectory directory;
    const auto map = directory.write_file(
        "a.tmx", make_tmx(R"(<objectgroup><object type="C0"/></objectgroup>)"));
    const auto format_class = [](int index, int member_index) {
        return std::format(
            R"({{"name": "C{0}", "members": [{{"name": "a", "type": "class", "propertyType": "C{1}"}},
                                                         {{"name": "b", "type": "class", "propertyType": "C{1}"}}]}})",
            index, member_index);
    };
    directory.write_file("game.tiled-project",
                         R"({"propertyTypes": [)" + format_class(0, 0) + "]}");
    EXPECT_EQ(load_object_properties(map).size(), 2U);
    std::string classes = format_class(0, 1);
    for (int index = 1; index < 40; ++index) {
        classes += "," + format_class(index, index + 1);
    }
    directory.write_file("game.tiled-project", R"({"propertyTypes": [)" + classes + "]}");
    EXPECT_TRUE(contains_all(capture_error_message([&] { return load_object_properties(map); }),
                             {"game.tiled-project", "at most 1024"}));
}

TEST(Properties, ReadsEveryLdtkFieldType) {
    const TemporaryDirectory directory;
    const auto path = directory.write_file(
        "a.ldtk", R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "A", "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 8, "__pxTotalOffsetX": 1, "entityInstances": [
        {"__identifier": "Mob", "px": [0, 0], "fieldInstances": [
        {"__identifier": "count", "__type": "Int", "__value": -2},
        {"__identifier": "speed", "__type": "Float", "__value": 1},
        {"__identifier": "note", "__type": "Multilines", "__value": "a\nb"},
        {"__identifier": "tint", "__type": "Color", "__value": "#FF8000"},
        {"__identifier": "loot", "__type": "Array<LocalEnum.Item>", "__value": ["Key", null]},
        {"__identifier": "home", "__type": "Point", "__value": {"cx": 2, "cy": 1}},
        {"__identifier": "script", "__type": "FilePath", "__value": "mob.lua"},
        {"__identifier": "friend", "__type": "EntityRef", "__value": {"entityIid": "e1"}},
        {"__identifier": "icon", "__type": "Tile", "__value": {"x": 8}}]}]}]}]})");
    EXPECT_EQ(load_object_properties(path),
              (io::Properties{{"count", std::int64_t{-2}},
                              {"speed", 1.0},
                              {"note", "a\nb"s},
                              {"tint", io::ColorValue{255, 128, 0}},
                              {"loot", io::ListValue{{{"", io::EnumValue{"Item", {"Key"}}},
                                                      {"", std::monostate{}}}}},
                              {"home", Vec2{21, 12}},
                              {"script", directory / "mob.lua"},
                              {"friend", io::ObjectReference{"e1"}},
                              {"icon", io::ClassValue{"Tile", {{"x", std::int64_t{8}}}}}}));
}

} // namespace
} // namespace choque::test
