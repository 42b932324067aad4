#include "support/files.hpp"

#include <choque/io/export.hpp>
#include <choque/io/png.hpp>

#include <cstdlib>

namespace choque::test {
namespace {

/// Loads a scene that uses every key. Its shapes are subpixel-aligned, because the export rounds
/// them.
io::Scene load_export_scene() { return io::load_scene(get_data_path("scene/everything.json")); }

io::Scene load_zero_origin_scene() {
    io::Scene scene = load_export_scene();
    scene.tile_maps.erase(scene.tile_maps.begin());
    return scene;
}

TEST(Export, TiledMapRoundTrips) {
    const TemporaryDirectory directory;
    for (const io::Scene& scene : {load_export_scene(), load_zero_origin_scene(), io::Scene{}}) {
        for (const char* name : {"carte é.tmx", "carte é.TMJ"}) {
            EXPECT_EQ(
                join_lines(io::export_level(directory / name, scene, {.should_replace = true})),
                "");
            const io::Level level = io::load_level(directory / name);
            EXPECT_EQ(io::serialize_scene(level.scene), io::serialize_scene(scene));
            EXPECT_EQ(join_lines(level.warnings), "");
        }
    }
}

TEST(Export, RoundTripsThroughTiledExecutable) {
    const TemporaryDirectory directory;
    const auto run_tiled = [&](const std::string& arguments) {
        const std::string home_directory = "'" + io::path_to_utf8(directory / "") + "'";
        // NOLINTNEXTLINE(bugprone-command-processor): the command has only paths of this test.
        return std::system(
            ("cd " + home_directory + " && HOME=" + home_directory +
             " XDG_CONFIG_HOME= XDG_DATA_HOME= QT_QPA_PLATFORM=offscreen " CHOQUE_TILED " " +
             arguments + " 2>log")
                .c_str());
    };
    if (std::string_view(CHOQUE_TILED).ends_with("NOTFOUND")) {
        GTEST_SKIP() << "Tiled is not installed";
    }
    for (const io::Scene& scene : {load_export_scene(), load_zero_origin_scene()}) {
        for (const auto& [input_name, format, output_name] :
             {std::tuple{"a.tmx", "json", "b.tmj"}, {"a.tmj", "tmx", "b.tmx"}}) {
            io::export_level(directory / input_name, scene, {.should_replace = true});
            ASSERT_EQ(run_tiled(std::string("--export-map ") + format + " " + input_name + " " +
                                output_name),
                      0)
                << io::read_file(directory / "log");
            EXPECT_EQ(io::serialize_scene(io::load_level(directory / output_name).scene),
                      io::serialize_scene(scene));
        }
    }
}

TEST(Export, ConvertsMismatchedTileSizesToObjectsWithWarning) {
    const TemporaryDirectory directory;
    const io::Scene scene{
        .tile_maps = {TileMap::from_rows({"1"}), TileMap::from_rows({"01"}, {2.5, 2})}};
    EXPECT_TRUE(contains_all(join_lines(io::export_level(directory / "a.tmx", scene)),
                             {"2.5 x 2", "objects"}));
    EXPECT_EQ(io::load_level(directory / "a.tmx").scene.bodies.at(0).shape,
              Shape(Box{2.5, 0, 2.5, 2}));
}

TEST(Export, GridExportWarnsAboutDataLoss) {
    const TemporaryDirectory directory;
    EXPECT_TRUE(contains_all(
        join_lines(io::export_level(directory / "a.txt", load_export_scene())),
        {"3 cells", "no bodies; 6", "one tile map", "--tile-size 16x15", "(-32, -15)"}));
    EXPECT_EQ(io::read_file(directory / "a.txt"), "10011\n1=11~\n11110\n");
    const io::Scene simple_scene{.tile_maps = {TileMap::from_rows({"01", "10"}, {16, 16})}};
    EXPECT_EQ(join_lines(io::export_level(directory / "a.csv", simple_scene)), "");
    EXPECT_EQ(io::read_file(directory / "a.csv"), "0,1\n1,0\n");
}

std::ptrdiff_t count_files(const TemporaryDirectory& directory) {
    return std::distance(std::filesystem::directory_iterator(directory / ""), {});
}

TEST(Export, ReplacesExistingFileOnlyIfPolicyAllows) {
    for (const char* name : {"a.json", "a.tmx", "a.tmj", "a.csv", "a.txt"}) {
        const TemporaryDirectory directory;
        const std::filesystem::path path = directory / name;
        io::export_level(path, load_export_scene());
        const std::string text = io::read_file(path);
        EXPECT_TRUE(contains_all(capture_error_message([&] { return io::export_level(path, {}); }),
                                 {name, "--force"}));
        std::filesystem::create_symlink(path, directory / "link");
        EXPECT_TRUE(contains_all(capture_error_message([&] {
                                     return io::export_level(path, {},
                                                             {true, {directory / "link"}});
                                 }),
                                 {name, "is read from"}));
        EXPECT_EQ(io::read_file(path), text);
        io::export_level(path, {}, {.should_replace = true});
        EXPECT_NE(io::read_file(path), text);
    }
}

TEST(Export, WritesNoFileIfTilesetImageExists) {
    const TemporaryDirectory directory;
    directory.write_file("c.tiles.png", "an image");
    EXPECT_TRUE(contains_all(
        capture_error_message([&] { return io::export_level(directory / "c.tmx", {}); }),
        {"c.tiles.png", "not replaced"}));
    EXPECT_TRUE(contains_all(
        capture_error_message([&] { return io::export_level(directory / "a.png", {}); }),
        {".tmx"}));
    EXPECT_EQ(count_files(directory), 1);
    io::export_level(directory / "c.tmx", {}, {.should_replace = true});
    EXPECT_TRUE(io::is_png(io::read_file(directory / "c.tiles.png")));
}

TEST(Export, SaveSceneReplacesOnlyScenes) {
    const TemporaryDirectory directory;
    for (const std::string& text :
         {io::read_file(get_data_path("tiled/level.tmx")),
          io::read_file(get_data_path("tiled/infinite.tmj")),
          io::read_file(get_data_path("ldtk/world.ldtk")), std::string("1,0\n"),
          std::string(R"({"name": "game", "format": "esm"})"), std::string("[1, 2]")}) {
        const std::filesystem::path path = directory.write_file("a.json", text);
        EXPECT_TRUE(contains_all(capture_error_message([&] { io::save_scene(path, {}); }),
                                 {"a.json", "not replaced"}));
        EXPECT_EQ(io::read_file(path), text);
    }
    for (const char* text : {R"({"title": "a", "format": 1})", R"({"format": 1, "bod)", ""}) {
        io::save_scene(directory.write_file("a.json", text), {});
        EXPECT_EQ(io::read_file(directory / "a.json"), io::serialize_scene({}));
    }
}

TEST(Export, RejectsOversizeOutputAndLeavesNoFile) {
    const TemporaryDirectory directory;
    TileMap sparse_map({16, 16});
    sparse_map.set({16'383, 16'383}, solid_tile);
    TileMap fractional_map({0.5, 0.5});
    for (std::int32_t row = 0; row < 1'500; ++row) {
        fractional_map.set_row({0, row}, std::vector<Tile>(1'500, solid_tile));
    }
    for (const char* name : {"a.tmx", "a.tmj", "a.csv", "a.txt"}) {
        EXPECT_TRUE(contains_all(capture_error_message([&] {
                                     return io::export_level(directory / name,
                                                             {.tile_maps = {sparse_map}});
                                 }),
                                 {name, "256 MB"}));
    }
    EXPECT_TRUE(contains_all(capture_error_message([&] {
                                 return io::export_level(directory / "a.tmx",
                                                         {.tile_maps = {fractional_map}});
                             }),
                             {"256 MB"}));
    EXPECT_EQ(count_files(directory), 0);
}

TEST(Export, KeepsControlCharactersOrWarns) {
    const TemporaryDirectory directory;
    const io::Scene scene{.bodies = {{.name = "a\x01\t\r\nb", .shape = Box{0, 0, 1, 1}}}};
    EXPECT_TRUE(contains_all(join_lines(io::export_level(directory / "a.tmx", scene)),
                             {"control characters", "1 name"}));
    EXPECT_EQ(io::load_level(directory / "a.tmx").scene.bodies.at(0).name, "a\t\r\nb");
    EXPECT_EQ(join_lines(io::export_level(directory / "b.tmj", scene)), "");
    EXPECT_EQ(io::load_level(directory / "b.tmj").scene.bodies, scene.bodies);
}

TEST(Export, WarnsAboutUnusedTileKinds) {
    const TemporaryDirectory directory;
    TileMap map;
    map.add_kind({.name = "ice"});
    EXPECT_TRUE(contains_all(
        join_lines(io::export_level(directory / "a.tmx", {.tile_maps = {map}})), {"1 tile kind"}));
}

} // namespace
} // namespace choque::test
