#include "support/encodings.hpp"
#include "support/tiled.hpp"

#include <choque/format.hpp>

#include <format>

namespace choque::test {
namespace {

std::string capture_tmx_error(std::string_view content) {
    return capture_error_message([&] { return read_tmx(content); });
}

std::string make_compressed_layer(int side_length, const std::string& bytes) {
    return std::format(
        R"(<layer width="{0}" height="{0}"><data encoding="base64" compression="zlib">{1}</data></layer>)",
        side_length, encode_base64(bytes));
}

TEST(BadInput, RejectsTruncatedFiles) {
    for (const char* name :
         {"scene/everything.json", "tiled/level.tmx", "tiled/infinite.tmj", "ldtk/world.ldtk"}) {
        const std::string text = io::read_file(get_data_path(name));
        for (std::size_t size = 1; size + 1 < text.size(); size += 7) {
            ASSERT_TRUE(contains_all(capture_error_message([&] {
                                         return io::parse_level(text.substr(0, size),
                                                                get_data_path(name));
                                     }),
                                     {name, "line "}))
                << size;
        }
    }
}

TEST(BadInput, ReportsLocationOfInvalidValues) {
    EXPECT_TRUE(contains_all(capture_tmx_error(R"(<layer width="wide"><data/></layer>)"),
                             {"a.tmx: line 2, <layer> width", "\"wide\""}));
    EXPECT_TRUE(contains_all(capture_tmx_error(make_tmx_layer("a", "1,x")),
                             {"line 2, <data>", "cell 2", "\"x\""}));
    EXPECT_TRUE(contains_all(capture_tmx_error(make_tmx_layer("a", "1")), {"too little data"}));
    EXPECT_TRUE(contains_all(
        capture_tmx_error(R"(<layer><data encoding="base64">A*</data></layer>)"), {"bad base64"}));
    EXPECT_TRUE(contains_all(capture_tmx_error(R"(<layer><data encoding="rot13">A</data></layer>)"),
                             {"encoding", "rot13"}));
    EXPECT_TRUE(contains_all(
        capture_tmx_error(
            R"(<objectgroup name="solid"><object id="3" x="1e9" width="1" height="1"/></objectgroup>)"),
        {"object 3", "2,000,000"}));
    constexpr const char* json =
        R"({"tilewidth": 8, "tileheight": 8, "width": 2, "height": 1, "layers": [{"type": "tilelayer", "data": [1, -2]}]})";
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::parse_level(json, "a.tmj"); }),
                             {"a.tmj: layers[0].data[1]", "-2"}));
}

TEST(BadInput, RejectsDecompressionBombsAndOversizedInput) {
    const std::string compressed_zeros = compress_zlib(std::string(1U << 22U, '\0'));
    EXPECT_TRUE(contains_all(capture_tmx_error(make_compressed_layer(4, compressed_zeros)),
                             {"line 2", "more than the 16 cells"}));
    EXPECT_TRUE(contains_all(capture_tmx_error(make_compressed_layer(16'384, compressed_zeros)),
                             {"line 2", "256 MB"}));
    EXPECT_TRUE(contains_all(capture_tmx_error(make_compressed_layer(100'000, compressed_zeros)),
                             {"width", "16384"}));
    EXPECT_TRUE(
        contains_all(capture_tmx_error(make_compressed_layer(1024, compressed_zeros.substr(0, 40))),
                     {"corrupt or truncated"}));
    std::string groups;
    for (const char* tag : {"<group>", "</group>"}) {
        for (int depth = 0; depth < 10'000; ++depth) {
            groups += tag;
        }
    }
    EXPECT_TRUE(contains_all(capture_tmx_error(groups), {"line 2", "too deep"}));
}

TEST(BadInput, ReportsMissingFilesAndReferenceCycles) {
    EXPECT_TRUE(contains_all(capture_tmx_error(R"(<tileset firstgid="1" source="gone.tsx"/>)"),
                             {"a.tmx: line 2", "missing tileset", "gone.tsx"}));
    EXPECT_TRUE(contains_all(capture_tmx_error(R"(<tileset firstgid="1" source="level.tmx"/>)"),
                             {"is not a Tiled tileset"}));
    const TemporaryDirectory directory;
    directory.write_file("a.tx", R"(<template><object template="b.tx"/></template>)");
    directory.write_file("b.tx", R"(<template><object template="./a.tx"/></template>)");
    const auto map = directory.write_file(
        "m.tmx", make_tmx(R"(<objectgroup><object template="a.tx"/></objectgroup>)"));
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::load_level(map); }),
                             {"cycle", "m.tmx -> a.tx -> b.tx -> a.tx"}));
    const auto project =
        directory.write_file("w.ldtk", io::read_file(get_data_path("ldtk/world.ldtk")));
    EXPECT_TRUE(contains_all(capture_error_message([&] { return io::load_level(project); }),
                             {"externalRelPath", "Cave.ldtkl"}));
}

TEST(BadInput, RejectsUnsupportedOrientationsAndVersions) {
    for (const char* orientation : {"isometric", "staggered", "hexagonal", "oblique"}) {
        const std::string map = std::format(R"(<map orientation="{}"/>)", orientation);
        EXPECT_TRUE(contains_all(
            capture_error_message([&] { return io::parse_level(map, "a.tmx"); }), {orientation}));
    }
    EXPECT_TRUE(contains_all(
        capture_error_message([] { return io::parse_level(R"(<map version="2.0"/>)", "a.tmx"); }),
        {"version", "newer"}));
    EXPECT_TRUE(contains_all(capture_error_message([] {
                                 return io::parse_level(R"({"jsonVersion": "2.0.1"})", "a.ldtk");
                             }),
                             {"jsonVersion", "newer"}));
    const io::Level newer_level = io::parse_level(
        R"(<map version="1.40" tilewidth="8" tileheight="8"><newlayer/></map>)", "a.tmx");
    EXPECT_TRUE(contains_all(join_lines(newer_level.warnings), {"newer", "<newlayer>"}));
}

} // namespace
} // namespace choque::test
