#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>
#include <choque/io/level.hpp>

#include <format>
#include <fstream>

namespace choque::test {
namespace {

class ImportTest : public SandboxTest {
protected:
    static std::string format_layer_xml(std::string_view name, std::string_view cells) {
        return std::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name,
                           cells);
    }
    /// Returns an 8 x 1 TMX map with `layers` and a spawn point in the first cell.
    static std::string format_map_xml(const std::string& layers) {
        return R"(<map orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="art.png"/></tileset>
            <objectgroup name="Marks"><object name="player" x="8" y="8"><point/></object></objectgroup>)" +
               layers + "</map>";
    }

    [[nodiscard]] std::filesystem::path get_level_path() const {
        return temp_directory / "niveau é.tmx";
    }
    void open_level(const std::filesystem::path& file) {
        start_application({io::path_to_utf8(file), "--window", "1280x720"});
    }

    /// Reads the current scene through an export, which does not change the import state.
    io::Scene export_and_load_scene() {
        const std::filesystem::path file =
            temp_directory / std::format("export{}.tmx", ++export_count_);
        press_keys("ctrl+e");
        display.type_text(io::path_to_utf8(file));
        press_keys("Return");
        EXPECT_TRUE(wait_until_or_exit([&] { return std::filesystem::exists(file); }));
        return io::load_level(file).scene;
    }
    bool wait_for_tile_count(std::size_t expected_count) {
        return wait_until_or_exit(
            [&] { return export_and_load_scene().tile_maps.front().filled() == expected_count; });
    }
    bool wait_for_warning_banner() {
        return wait_until_or_exit([&] { return has_widget("notification"); });
    }

private:
    int export_count_ = 0;
};

TEST_F(ImportTest, ReloadsChangedFileAndPreservesPlayerAndCamera) {
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,1,0,0,0,1")));
    open_level(get_level_path());
    const Box spawn = read_watched_bounds();
    press_keys("p");
    display.run_xdotool("keydown Right key period key period keyup Right");
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,1,1,1")));
    ASSERT_TRUE(wait_for_tile_count(3));

    press_keys("ctrl+s");
    display.type_text(io::path_to_utf8(get_scene_path()));
    press_keys("Return");
    ASSERT_TRUE(wait_for_title("scene.json"));
    const io::Scene reloaded_scene = io::load_scene(get_scene_path());
    EXPECT_GT(read_watched_bounds().x, spawn.x);
    EXPECT_EQ(get_shape_position(reloaded_scene.bodies.at(0).shape), get_shape_position(spawn));
    EXPECT_EQ(reloaded_scene.view.value_or(io::View{}).center, (Vec2{65, 8}));
    EXPECT_EQ(io::read_file(get_level_path()),
              format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,1,1,1")));
}

TEST_F(ImportTest, IgnoresPartiallyWrittenFile) {
    const std::string updated_xml = format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,1,1,1"));
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,0,0,1")));
    open_level(get_level_path());
    std::ofstream(get_level_path()) << updated_xml.substr(0, updated_xml.size() - 20);
    ASSERT_TRUE(wait_for_warning_banner());
    EXPECT_EQ(export_and_load_scene().tile_maps.front().filled(), 1U);
    std::ofstream(get_level_path()) << updated_xml;
    EXPECT_TRUE(wait_for_tile_count(3));
}

TEST_F(ImportTest, FileChangePreservesUnsavedEdits) {
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,0,0,1")));
    open_level(get_level_path());
    press_keys("b");
    click_world({56, 24});
    ASSERT_TRUE(wait_for_title("*niveau é.tmx"));
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,1,1,1,1,1")));
    ASSERT_TRUE(wait_for_warning_banner());
    EXPECT_EQ(export_and_load_scene().tile_maps.front().filled(), 2U);
}

class AmbiguousImportTest : public ImportTest {
protected:
    void SetUp() override {
        io::write_file(get_level_path(),
                       format_map_xml(format_layer_xml("Grass", "0,1,1,1,1,1,1,1") +
                                      format_layer_xml("Trees##%s", "0,0,0,0,0,1,0,1")));
    }

    [[nodiscard]] std::filesystem::path get_choices_path() const {
        return temp_directory / "choque-import.json";
    }
    int run_simulate_command(const std::vector<std::string>& options = {}) {
        std::vector<std::string> arguments{"simulate", io::path_to_utf8(get_level_path())};
        arguments.append_range(options);
        return run_until_exit(arguments);
    }
    /// Writes the file in which the first release stored that only Trees is solid.
    [[nodiscard]] std::filesystem::path write_legacy_choices() const {
        std::uint64_t hash = 0xCBF29CE484222325;
        for (const unsigned char byte :
             io::path_to_utf8(std::filesystem::canonical(get_level_path()))) {
            hash = (hash ^ byte) * 0x100000001B3;
        }
        const std::filesystem::path path =
            temp_directory / std::format(".local/state/choque/levels/{:016x}.txt", hash);
        std::filesystem::create_directories(path.parent_path());
        io::write_file(
            path,
            "file \"niveau é.tmx\"\nlevel \"\"\ndefault-rules \"on\"\nsolid \"layer:Trees##%s\"\n");
        return path;
    }
};

TEST_F(AmbiguousImportTest, PreviewsGuessAndSavesOnlyOnRequest) {
    open_level(get_level_path());
    find_widget("role dialog");
    const auto capture_grass = [&] {
        read_widgets();
        return capture_world_area({36, 4, 8, 8});
    };
    const Screenshot solid_grass = capture_grass();
    click_widget("row/Grass");
    EXPECT_TRUE(wait_until_or_exit([&] { return capture_grass() != solid_grass; }));
    press_keys("2 Return");
    EXPECT_TRUE(wait_for_tile_count(2));
    EXPECT_FALSE(std::filesystem::exists(get_choices_path()));

    click_widget("Save choices");
    ASSERT_TRUE(wait_until_or_exit([&] { return std::filesystem::exists(get_choices_path()); }));
    kill_application();
    EXPECT_EQ(io::load_level(get_level_path()).scene.tile_maps.front().filled(), 2U);
    EXPECT_EQ(run_simulate_command(), 0);
    EXPECT_TRUE(read_output().contains(io::import_choices_file_name));
    EXPECT_EQ(run_simulate_command({"--fresh"}), 2);
    open_level(get_level_path());
    EXPECT_FALSE(has_widget("role dialog"));
}

TEST_F(AmbiguousImportTest, EscapeLeavesGuessesForReview) {
    open_level(get_level_path());
    press_keys("1 Escape");
    click_widget("Review the guesses");
    click_widget("Save and use");
    ASSERT_TRUE(wait_until_or_exit([&] { return std::filesystem::exists(get_choices_path()); }));
    EXPECT_EQ(io::load_level(get_level_path()).scene.tile_maps.front().filled(), 7U);
}

TEST_F(AmbiguousImportTest, OffersToSaveLegacyChoicesThatCommandsIgnore) {
    const std::filesystem::path legacy_path = write_legacy_choices();
    EXPECT_EQ(run_simulate_command(), 2);
    open_level(get_level_path());
    find_widget("Discard the earlier choices");
    press_keys("Return");
    EXPECT_TRUE(wait_for_tile_count(2));
    kill_application();

    open_level(get_level_path());
    click_widget("Save and use");
    ASSERT_TRUE(wait_until_or_exit([&] { return !std::filesystem::exists(legacy_path); }));
    EXPECT_EQ(io::load_level(get_level_path()).scene.tile_maps.front().filled(), 2U);
}

TEST_F(ImportTest, LevelPageSelectsLevelAndCollisionRole) {
    const auto format_level_json = [](const char* name, const char* cells) {
        return std::format(
            R"({{"identifier": "{}", "layerInstances": [{{"__identifier": "Solid", "__type": "IntGrid",
            "__gridSize": 16, "__cWid": 4, "__cHei": 1, "intGridCsv": [{}]}}]}})",
            name, cells);
    };
    io::write_file(temp_directory / "a.ldtk", R"({"jsonVersion": "1.5", "levels": [)" +
                                                  format_level_json("One", "1,0,0,0") + "," +
                                                  format_level_json("Two", "1,0,1,1") + "]}");
    open_level(temp_directory / "a.ldtk");
    click_widget("level");
    click_widget("row/Two");
    ASSERT_TRUE(wait_for_tile_count(3));
    click_widget("role");
    click_widget(std::format("row/{}", io::role_names[std::size_t(io::Role::one_way)]));
    const TileMap map = export_and_load_scene().tile_maps.front();
    EXPECT_EQ(map.kinds()[map.at({0, 0})].one_way, OneWay::up);
}

TEST_F(ImportTest, DrawsSpritesOnceImageFileExists) {
    // Use an exported tileset image as the sprite sheet. Its second tile is orange.
    TileMap map({16, 16});
    map.set({0, 0}, map.add_kind({.one_way = OneWay::up}));
    io::export_level(temp_directory / "picture.tmx", {.tile_maps = {map}});
    std::string text = format_map_xml(format_layer_xml("Back", "0,0,2,2,2,2,0,0") +
                                      format_layer_xml("Walls", "0,0,0,0,0,0,0,1"));
    text.replace(text.find("columns=\"1\""), 11, "columns=\"2\"");
    io::write_file(get_level_path(), text);
    open_level(get_level_path());
    read_widgets();
    const auto is_orange_tile_visible = [&] {
        const std::vector<std::uint32_t> pixels = capture_world_area({56, 4, 12, 12}).pixels;
        return std::count_if(pixels.begin(), pixels.end(), [](std::uint32_t pixel) {
                   return pixel >> 16U > (pixel & 0xFFU) + 40;
               }) > 500;
    };
    EXPECT_FALSE(is_orange_tile_visible());
    std::filesystem::copy_file(temp_directory / "picture.tiles.png", temp_directory / "art.png");
    EXPECT_TRUE(wait_until_or_exit(is_orange_tile_visible));
}

TEST_F(ImportTest, InvalidLevelLeavesOpenLevelUnchanged) {
    io::write_file(get_level_path(), format_map_xml(format_layer_xml("Walls", "0,0,0,0,0,0,1,1")));
    io::write_file(temp_directory / "bad.tmx", R"(<map orientation="isometric"/>)");
    open_level(get_level_path());
    display.drop_file(temp_directory / "bad.tmx");
    find_widget("dialog/error");
    press_keys("Return");
    EXPECT_EQ(export_and_load_scene().tile_maps.front().filled(), 2U);
    EXPECT_TRUE(wait_for_title("niveau é.tmx"));
}

} // namespace
} // namespace choque::test
