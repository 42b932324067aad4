#include "support/encodings.hpp"
#include "support/tiled.hpp"

#include <choque/format.hpp>

#include <zstd.h>

#include <format>

namespace choque::test {
namespace {

std::string compress_zstd(const std::string& bytes) {
    std::string compressed_data(ZSTD_compressBound(bytes.size()), '\0');
    compressed_data.resize(ZSTD_compress(compressed_data.data(), compressed_data.size(),
                                         bytes.data(), bytes.size(), 1));
    return compressed_data;
}

TEST(Tiled, DecodesEveryEncodingInXmlAndJson) {
    constexpr int side_length = 100; // Exceeds one decompression buffer.
    std::mt19937 generator(2);
    std::vector<std::uint32_t> gids;
    std::string csv;
    std::string elements;
    TileMap expected({16, 16});
    for (int index = 0; index < side_length * side_length; ++index) {
        gids.push_back(generator() % 2 == 0 ? 0 : std::uint32_t(generator() % 16) << 28U | 7U);
        expected.set({index % side_length, index / side_length},
                     gids.back() == 0 ? empty_tile : solid_tile);
        csv += std::format("{}{}", index == 0 ? "" : ",\r\n", gids.back());
        elements += gids.back() == 0 ? "<tile/>" : std::format("<tile gid=\"{}\"/>", gids.back());
    }
    const auto expect_same_tiles = [&](const std::string& xml, const std::string& json) {
        EXPECT_EQ(read_tmx(std::format(R"(<layer width="{0}" height="{0}">{1}</layer>)",
                                       side_length, xml))
                      .scene.tile_maps.at(0)
                      .hash(),
                  expected.hash());
        const std::string map = std::format(
            R"({{"tilewidth": 16, "tileheight": 16, "layers": [{{"type": "tilelayer", "width": {0}, "height": {0}, {1}}}]}})",
            side_length, json);
        EXPECT_EQ(io::parse_level(map, "a.json").scene.tile_maps.at(0).hash(), expected.hash());
    };
    expect_same_tiles("<data encoding=\"csv\">" + csv + "</data>", "\"data\": [" + csv + "]");
    expect_same_tiles("<data>" + elements + "</data>",
                      R"("encoding": "csv", "data": [)" + csv + "]");
    const std::string raw_bytes = encode_little_endian(gids);
    for (const auto& [method, bytes] : {std::pair{"", raw_bytes},
                                        {"zlib", compress_zlib(raw_bytes)},
                                        {"gzip", compress_zlib(raw_bytes, true)},
                                        {"zstd", compress_zstd(raw_bytes)}}) {
        expect_same_tiles(std::format("<data encoding=\"base64\" compression=\"{}\">\n {}\n</data>",
                                      method, encode_base64(bytes)),
                          std::format(R"("encoding": "base64", "compression": "{}", "data": "{}")",
                                      method, encode_base64(bytes)));
    }
}

TEST(Tiled, AssignsTileRolesAndSeparatesOffsetLayers) {
    const io::Level level = io::load_level(get_data_path("tiled/level.tmx"));
    EXPECT_EQ(render_ascii(level), ".==~.. ...~// ######");
    EXPECT_EQ(level.scene.tile_maps.at(1).shapes_at({1, 0}).at(0), Shape(Box{21, 100, 16, 16}));
    EXPECT_EQ(level.scene.tile_maps[0].shapes_at({5, 1}).at(0), Shape(Box{86, 16, 4, 16}));
    EXPECT_EQ(find_body(level.scene, "Ground (5, 0)").shape, Shape(Box{84, -8, 8, 24}));
    EXPECT_EQ(level.files.size(), 4U);
    EXPECT_TRUE(contains_all(join_lines(level.warnings),
                             {"object 6: a capsule", "tile 6", "becomes a body"}));
}

TEST(Tiled, ObjectPositionsMatchTiled) {
    const io::Scene scene = io::load_level(get_data_path("tiled/level.tmx")).scene;
    EXPECT_EQ(find_body(scene, "post 1").shape, Shape(Box{4, 150, 4, 20}));
    EXPECT_EQ(find_body(scene, "ramp 2").shape, Shape(Polygon{{{54, 180}, {86, 164}, {86, 180}}}));
    EXPECT_EQ(find_body(scene, "Things 3").shape, Shape(Box{138, 158, 32, 48}));
    EXPECT_EQ(find_body(scene, "Things 5").shape, Shape(Circle{214, 110, 10}));
    EXPECT_EQ(find_body(scene, "player").shape, Shape(Box{10, 2, 12, 12}));
    const io::Level rotated_level = read_tmx(
        R"(<objectgroup name="solid"><object x="10" y="20" width="30" height="4" rotation="90"/></objectgroup>)");
    EXPECT_EQ(rotated_level.scene.bodies.at(0).shape, Shape(Box{6, 20, 4, 30}));
}

TEST(Tiled, AllFlipCombinationsMatchCore) {
    const TileKind slope{.polygons = {{{{0, 16}, {16, 8}, {16, 16}}}}};
    for (std::uint32_t flip_bits = 0; flip_bits < 8; ++flip_bits) {
        const TileMap map =
            read_tmx(terrain_tileset +
                     make_tmx_layer("a", std::format("{},0", flip_bits << 29U | 2U)))
                .scene.tile_maps.at(0);
        const Flip flip{(flip_bits & 4U) != 0, (flip_bits & 2U) != 0, (flip_bits & 1U) != 0};
        EXPECT_EQ(map.kinds()[map.at({0, 0})], flipped(slope, {16, 16}, flip)) << flip_bits;
    }
}

TEST(Tiled, TallTileIsBottomAlignedEvenWhenFlipped) {
    const io::Level level =
        read_tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="40"><tileoffset x="1" y="0"/>
        <tile id="0"><objectgroup><object width="16" height="40"/></objectgroup></tile></tileset>)" +
                 make_tmx_layer("a", "1,536870913"));
    EXPECT_EQ(level.scene.bodies.at(0).shape, Shape(Box{1, -24, 16, 40}));
    EXPECT_EQ(level.scene.bodies.at(1).shape, Shape(Box{17, 0, 40, 16}));
}

TEST(Tiled, ReadsInfiniteMapsAndLegacyTilesets) {
    const io::Level level = io::load_level(get_data_path("tiled/infinite.tmj"));
    EXPECT_EQ(level.levels.at(0).layers.at(0).bounds, (CellRange{{-2, -2}, {-1, -1}}));
    EXPECT_EQ(level.scene.tile_maps.at(0).filled(), 8U);
    EXPECT_EQ(level.scene.bodies.at(1).shape, Shape(Polygon{{{40, 64}, {80, 72}}}));
    EXPECT_EQ(level.scene.bodies[1].options.one_way, OneWay::up);
    EXPECT_EQ(find_body(level.scene, "Marks 2").options.kind, Kind::trigger);
}

TEST(Tiled, ReadsClassDefaultsFromProject) {
    const TemporaryDirectory directory;
    directory.write_file(
        "game.tiled-project",
        R"({"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true}]}]})");
    const auto map = directory.write_file(
        "a.tmx",
        make_tmx(R"(<tileset firstgid="1"><tile id="0" type="Rock"/><tile id="1" type="Rock">)" +
                 make_tmx_property("solid", "false") + "</tile></tileset>" +
                 make_tmx_layer("a", "1,2") + make_tmx_layer("b", "0,2")));
    EXPECT_EQ(render_ascii(io::load_level(map)), "#");
}

TEST(Tiled, SpritesUseAtlasRegionsAndFlipFlags) {
    const io::Level level = read_tmx(terrain_tileset + make_tmx_layer("a", "6,2147483649"));
    std::vector<io::Sprite> sprites;
    level.art.collect_sprites({0, 0, 99, 99}, 9, sprites);
    EXPECT_EQ(sprites, (std::vector<io::Sprite>{{0, {19, 19, 16, 16}, {0, 0}, {16, 0}, {0, 16}},
                                                {0, {1, 1, 16, 16}, {32, 0}, {-16, 0}, {0, 16}}}));
    EXPECT_EQ(level.art.get_images()[0],
              (io::ArtImage{get_data_path("tiled/terrain.png").lexically_normal(), 0xFF00FF}));
    level.art.collect_sprites({17, 0, 99, 99}, 9, sprites);
    EXPECT_EQ(sprites.size(), 1U);
    level.art.collect_sprites({0, 0, 99, 99}, 1, sprites);
    EXPECT_TRUE(sprites.empty());
}

/// Point-in-polygon test: counts the edges crossed by a ray in the +x direction.
bool is_inside_outline(const std::vector<Vec2>& points, Vec2 point) {
    bool is_inside = false;
    Vec2 a = points.back();
    for (const Vec2 b : points) {
        is_inside ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        a = b;
    }
    return is_inside;
}

void expect_exact_partition(const std::vector<Vec2>& points, std::mt19937& generator) {
    std::string text;
    for (const Vec2 point : points) {
        text += std::format("{},{} ", format_decimal(point.x), format_decimal(point.y));
    }
    const io::Level level = read_tmx(std::format(
        R"(<objectgroup name="solid"><object><polygon points="{}"/></object></objectgroup>)",
        text));
    ASSERT_EQ(join_lines(level.warnings), "") << text;
    for (int sample = 0; sample < 60; ++sample) {
        // With these subpixel offsets, no edge between integer points in this range contains the
        // sample.
        const Vec2 point{int(generator() % 120) - 60 + 1.0 / 256,
                         int(generator() % 120) - 60 + 128.0 / 256};
        const auto containing_count =
            std::count_if(level.scene.bodies.begin(), level.scene.bodies.end(),
                          [&](const io::SceneBody& body) { return contains(body.shape, point); });
        ASSERT_EQ(containing_count, is_inside_outline(points, point) ? 1 : 0) << text;
    }
}

TEST(Tiled, DecomposesConcavePolygonsExactlyInEitherWinding) {
    std::mt19937 generator(3);
    for (int iteration = 0; iteration < 60; ++iteration) {
        // A random height profile and its point reflection, with many collinear and reflex
        // vertices.
        std::vector<Vec2> points;
        for (const int sign : {1, -1}) {
            for (int x = -50; x <= 50; x += 1 + int(generator() % 20)) {
                const double y = sign * (10.0 + double(generator() % 4) * 12);
                if (!points.empty() && x > -50 && generator() % 2 == 0) {
                    points.push_back({double(sign * x), points.back().y});
                }
                points.push_back({double(sign * x), y});
            }
            points.push_back({sign * 55.0, 0});
        }
        expect_exact_partition(points, generator);
        std::reverse(points.begin(), points.end());
        expect_exact_partition(points, generator);
    }
    // A keyhole polygon: a zero-width slit connects the hole to the outer boundary.
    expect_exact_partition({{-50, -50},
                            {50, -50},
                            {50, 50},
                            {-50, 50},
                            {-50, -50},
                            {-20, -20},
                            {-20, 20},
                            {20, 20},
                            {20, -20},
                            {-20, -20}},
                           generator);
}

TEST(Tiled, SelfIntersectingPolygonBecomesSegmentsWithWarning) {
    const io::Level level = read_tmx(
        R"(<objectgroup name="solid"><object id="4"><polygon points="0,0 9,9 9,0 0,9"/></object></objectgroup>)");
    EXPECT_EQ(level.scene.bodies.size(), 4U);
    EXPECT_TRUE(contains_all(join_lines(level.warnings), {"object 4", "crosses itself"}));
}

} // namespace
} // namespace choque::test
