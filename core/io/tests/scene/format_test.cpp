#include "support/files.hpp"

#include <choque/format.hpp>

#include <format>

namespace choque::test {
namespace {

std::string capture_scene_error(std::string_view keys) {
    return capture_error_message(
        [&] { return io::parse_scene(std::format(R"({{"format": 1, {}}})", keys), "a.json"); });
}

TEST(SceneFormat, RequiresOnlyFormatKey) {
    const io::Scene scene = io::parse_scene(R"({"format": 1})", "a.json");
    EXPECT_EQ(scene.tile_maps.at(0).tile_size(), (Vec2{16, 15}));
    EXPECT_EQ(scene.resolver, "exact");
    EXPECT_TRUE(scene.bodies.empty());
}

TEST(SceneFormat, EveryKeyRoundTripsByteForByte) {
    const std::string text = io::read_file(get_data_path("scene/everything.json"));
    const io::Scene scene = io::parse_scene(text, "a.json");
    EXPECT_EQ(io::serialize_scene(scene), text);

    const TileMap& map = scene.tile_maps.at(0);
    EXPECT_EQ(render_ascii(map), "#..#= #=/#~ ####.");
    EXPECT_EQ(map.origin(), Vec2{});
    EXPECT_EQ(map.kinds()[map.at({2, 0})].user_data, UINT64_MAX);
    const io::SceneBody& player = find_body(scene, "hero");
    EXPECT_EQ(player.options.walker, (Walker{45, 4, 2, 3, true}));
    EXPECT_EQ(player.moves.at(2), (io::ScriptedMove{{0, 3}, 1, true}));
    EXPECT_EQ(find_body(scene, "ball").options.mask, 5U);
}

TEST(SceneFormat, RandomMapsWithManyKindsRoundTrip) {
    std::mt19937 generator(1);
    for (const std::uint32_t kind_count : {0, 60, 61, 4000}) {
        for (const std::int32_t offset : {0, -300, 20'000}) {
            TileMap map({7.5, 3}, {-0.25, 9});
            for (std::uint32_t kind = 0; kind < kind_count; ++kind) {
                map.add_kind({.layers = kind + 2});
            }
            for (int iteration = 0; iteration < 300; ++iteration) {
                map.set({offset + int(generator() % 400), offset + int(generator() % 20)},
                        Tile(generator() % (kind_count + 2)));
            }
            const io::Scene parsed_scene =
                io::parse_scene(io::serialize_scene({.tile_maps = {map}}), "a.json");
            EXPECT_EQ(parsed_scene.tile_maps.at(0).hash(), map.hash())
                << kind_count << " kinds at " << offset;
        }
    }
}

TEST(SceneFormat, AcceptsUnicodeSymbolsAndRaggedRows) {
    const io::Scene scene = io::parse_scene("\xEF\xBB\xBF"
                                            R"({"format": 1, // a comment
        "tiles": {"rows": ["1█", "", "001"], "legend": {"█": {"trigger": true}}}})",
                                            "a.json");
    EXPECT_EQ(render_ascii(scene.tile_maps.at(0)), "#~. ... ..#");
}

TEST(SceneFormat, ReportsUnknownKeyWithSuggestion) {
    constexpr const char* text =
        R"({"format": 1, "bodies": [{"box": [0, 0, 1, 1], "walker": {"stepup": 4}}]})";
    std::vector<std::string> warnings;
    EXPECT_EQ(io::parse_scene(text, "a.json", &warnings).bodies.size(), 1U);
    EXPECT_TRUE(contains_all(join_lines(warnings),
                             {"a.json: bodies[0].walker.stepup", "did you mean \"step_up\""}));
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::parse_scene(text, "a.json"); }),
                             {"unknown key"}));
}

TEST(SceneFormat, ReportsLocationAndCauseOfInvalidValues) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {R"("bodies": [{"box": [0, 0, 0, 1]}])", "bodies[0].box", "size"},
        {R"("bodies": [{"box": [0, 0, "8", 1]}])", "bodies[0].box[2]", "expected a number"},
        {R"("bodies": [{"circle": [3e6, 0, 1]}])", "bodies[0].circle", "2,000,000"},
        {R"("bodies": [{"bxo": [0, 0, 1, 1]}])", "bodies[0].bxo", "did you mean \"box\""},
        {R"("bodies": [{"box": [0, 0, 1, 1], "circle": [0, 0, 1]}])", "bodies[0].circle",
         "one shape"},
        {R"("bodies": [{"box": [0, 0, 1, 1], "kind": "ghost"}])", "bodies[0].kind",
         "solid, trigger"},
        {R"("bodies": [{"box": [0, 0, 1, 1], "moves": [[1, 1, -1]]}])", "moves[0][2]",
         "an integer"},
        {R"("bodies": [{"box": [0, 0, 1, 1], "moves": [[1e5, 1]]}])", "moves[0]", "16384"},
        {R"("bodies": [{"polygon": [[0, 0], [9, 0], [2, 2], [0, 9]]}])", "polygon", "not convex"},
        {R"("tiles": {"rows": ["10", "1x"]})", "tiles.rows[1]", "\"x\" in column 1"},
        {R"("tiles": {"size": [0, 16]})", "tiles.size", "size"},
        {R"("tiles": {"legend": {"1": {}}})", "tiles.legend.1", "already"},
        {R"("tiles": {"legend": {"a": {"polygon": [[0, 0], [99, 0]]}}})", "legend.a",
         "outside the tile"},
        {R"("speed": 1, "speed": 2)", "speed", "duplicate"},
        {"\n\"speed\": 1e999", "line 2", "overflow"},
        {"\n\"speed\": 1,", "line 2, column 12", "invalid JSON"}};
    for (const auto& [keys, location, cause] : cases) {
        EXPECT_TRUE(contains_all(capture_scene_error(keys), {"a.json: ", location, cause}));
    }
}

TEST(SceneFormat, RejectsFilesExceedingLimits) {
    EXPECT_TRUE(contains_all(capture_scene_error("\"view\": " + std::string(100'000, '[')),
                             {"too deep", "view"}));
    EXPECT_TRUE(contains_all(
        capture_scene_error(R"("tiles": {"rows": [")" + std::string(16'385, '1') + "\"]}"),
        {"16384 columns"}));
    EXPECT_TRUE(contains_all(
        capture_error_message([] { return io::parse_scene(R"({"format": 2})", "a.json"); }),
        {"newer"}));
}

} // namespace
} // namespace choque::test
