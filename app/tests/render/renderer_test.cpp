#include <choque/render/renderer.hpp>

#include "tests/harness/virtual_display.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace choque::render {
namespace {

namespace palette = overlay::palette;
using overlay::Color;

// Fixture that renders to an offscreen framebuffer and reads pixels by world position.
class RendererTest : public testing::Test {
protected:
    static constexpr int framebuffer_size = 256;

    static void SetUpTestSuite() {
        for (const std::string& setting : test::VirtualDisplay::get_instance().get_environment()) {
            const std::size_t separator_index = setting.find('=');
            const std::string name = setting.substr(0, separator_index);
            ASSERT_EQ(separator_index == std::string::npos
                          ? unsetenv(name.c_str())
                          : setenv(name.c_str(), &setting[separator_index + 1], 1),
                      0);
        }
        ASSERT_TRUE(glfwInit());
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwMakeContextCurrent(
            glfwCreateWindow(framebuffer_size, framebuffer_size, "test", nullptr, nullptr));
        ASSERT_NE(gladLoadGL(glfwGetProcAddress), 0);
        GLuint framebuffer = 0;
        GLuint renderbuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, framebuffer_size, framebuffer_size);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffer);
    }
    static void TearDownTestSuite() { glfwTerminate(); }

    void render_frame(const Highlights& highlights = {}, std::span<const io::Sprite> sprites = {}) {
        renderer.draw_world(
            world, camera,
            {{framebuffer_size, framebuffer_size}, {framebuffer_size, framebuffer_size}},
            highlights, sprites);
        ASSERT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }

    [[nodiscard]] Color read_pixel_color(Vec2 point) const {
        const Vec2 window_position = camera.to_window(point);
        Color color = 0;
        glReadPixels(static_cast<int>(window_position.x),
                     framebuffer_size - 1 - static_cast<int>(window_position.y), 1, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, &color);
        return color;
    }

    Renderer renderer;
    World world{TileMap({16, 16})};
    overlay::Camera camera{{0, 0}, 4, {0, 0, framebuffer_size, framebuffer_size}};
};

TEST_F(RendererTest, TilesFormOneSurfaceAcrossChunksAndNegativeCells) {
    world.set_tile({-1, -1}, solid_tile);
    world.set_tile({0, -1}, solid_tile);
    render_frame();
    EXPECT_EQ(read_pixel_color({-8, -8}), palette::tile);
    EXPECT_EQ(read_pixel_color({0.1, -8}), palette::tile) << "a hidden face has no outline";
    EXPECT_EQ(read_pixel_color({15.9, -8}), palette::tile_edge);
    EXPECT_EQ(read_pixel_color({16.1, -8}), palette::background);
}

TEST_F(RendererTest, PolygonTilesAndSecondMapUseTheirOwnGrid) {
    TileMap slope_map({20, 10}, {-25, 3});
    slope_map.set({0, 0},
                  slope_map.add_kind({.polygons = {Polygon{{{0, 10}, {20, 0}, {20, 10}}}}}));
    world.set_tiles(slope_map, 1);
    render_frame();
    EXPECT_EQ(read_pixel_color({-10, 10}), palette::tile);
    EXPECT_EQ(read_pixel_color({-20, 6}), palette::background);

    slope_map.set_kind(2, flipped(slope_map.kinds()[2], {20, 10}, {.horizontal = true}));
    world.set_tiles(slope_map, 1);
    render_frame();
    EXPECT_EQ(read_pixel_color({-22, 7}), palette::tile) << "a change of kind alone is drawn";
}

TEST_F(RendererTest, DrawsOneWayMarkerOnOpenSide) {
    TileMap map({16, 16});
    map.set({0, 0}, map.add_kind({.one_way = OneWay::left}));
    world.set_tiles(map);
    render_frame();
    EXPECT_EQ(read_pixel_color({0.1, 8}), palette::one_way);
    EXPECT_NE(read_pixel_color({15.9, 8}), palette::one_way);
}

TEST_F(RendererTest, PreservesPrecisionAtMaximumCoordinates) {
    camera = {{1'999'000, -1'999'000}, 512, camera.viewport};
    const Vec2 center = camera.center;
    const BodyId box = world.add(Box{center.x + 1.0 / 256, center.y, 100, 100});
    world.add(Circle{center.x - 0.125, center.y - 0.125, 0.0625}, {.kind = Kind::platform});
    render_frame({.player = box});
    EXPECT_EQ(read_pixel_color(center + Vec2{0.0045, 0.1}), palette::player);
    EXPECT_EQ(read_pixel_color(center + Vec2{0.003, 0.1}), palette::background);
    EXPECT_NE(read_pixel_color(center - Vec2{0.125, 0.125}), palette::background);
    EXPECT_EQ(read_pixel_color(center - Vec2{0.18, 0.18}), palette::background)
        << "a circle has no corners";
}

TEST_F(RendererTest, DrawsPolygonsSegmentsAndHighlightedPairs) {
    world.add(Polygon{{{-30, -30}, {-10, -30}, {-30, -10}}});
    world.add(Polygon{{{-30, 20}, {-10, 20}}});
    const std::array pairs{BodyPair{world.add(Box{0, 0, 10, 10}), world.add(Box{5, 5, 10, 10})}};
    render_frame({.pairs = pairs});
    EXPECT_NE(read_pixel_color({-26, -26}), palette::background);
    EXPECT_EQ(read_pixel_color({-14, -14}), palette::background);
    EXPECT_NE(read_pixel_color({-20, 20}), palette::background);
    EXPECT_EQ(read_pixel_color({0.1, 2}), palette::no_hit);
}

TEST_F(RendererTest, UploadsOnlyModifiedVisibleChunks) {
    TileMap map({16, 16});
    const std::vector<Tile> solid_row(4096, solid_tile);
    for (int row = 0; row < 4096; row += 32) {
        map.set_row({0, row}, solid_row);
    }
    world.set_tiles(map);
    camera.center = {30'000, 30'000};
    render_frame();
    EXPECT_LE(renderer.get_uploaded_chunk_count(), 4U);
    for (const double zoom : {4.0, 1.0 / 256}) {
        camera.zoom = zoom;
        render_frame();
        render_frame();
        EXPECT_EQ(renderer.get_uploaded_chunk_count(), 0U);
        world.set_tile({1875, 1875}, world.tiles().at({1875, 1875}) == 0 ? solid_tile : empty_tile);
        render_frame();
        EXPECT_EQ(renderer.get_uploaded_chunk_count(), 1U);
    }
    EXPECT_NE(read_pixel_color({20'000, 512 * 50 + 128}), palette::background)
        << "thin walls are visible when zoomed out";
}

TEST_F(RendererTest, TriggersAndOneWayTilesKeepTheirColorsWhenZoomedOut) {
    // Three bands of 512 x 128 cells. In the last two, every other row is solid.
    TileMap map({16, 16});
    const std::array band_tiles{solid_tile, map.add_kind({.one_way = OneWay::up}),
                                map.add_kind({.trigger = true})};
    for (int row = 0; row < 3 * 128; ++row) {
        map.set_row({0, row},
                    std::vector<Tile>(512, row % 2 == 0 ? band_tiles[row / 128] : solid_tile));
    }
    world.set_tiles(map);
    const auto read_band_channels = [&](int band) {
        camera.center = {4104, (band * 128 + 64) * 16.0 + 8};
        render_frame();
        const Color color = read_pixel_color(camera.center);
        return std::array{int(color & 0xFFU), int(color >> 8U & 0xFFU), int(color >> 16U & 0xFFU)};
    };
    for (const double tile_size : {6.0, 3.0, 2.0, 0.5, 0.125}) {
        SCOPED_TRACE(tile_size);
        camera.zoom = tile_size / 16;
        const auto solid = read_band_channels(0);
        EXPECT_GT(solid[2], solid[0]) << "expected blue-gray";
        const auto one_way = read_band_channels(1);
        EXPECT_GT(one_way[0], one_way[2] + 100) << "expected orange";
        EXPECT_GT(one_way[0], one_way[1] + 30) << "expected orange";
        const auto trigger = read_band_channels(2);
        EXPECT_GT(trigger[1], trigger[2] + 80) << "expected yellow";
        EXPECT_NEAR(trigger[0], trigger[1], 15) << "expected yellow";
    }
}

TEST_F(RendererTest, SpritesAreDimmedFlippedAndSkippedWhenImageIsMissing) {
    const std::vector<Image> images{{2, 1, {255, 0, 0, 255, 0, 0, 255, 255}}, {}};
    renderer.set_art_images(images);
    const std::vector<io::Sprite> sprites{{0, {0, 0, 2, 1}, {20, 0}, {-20, 0}, {0, 10}},
                                          {1, {0, 0, 2, 1}, {-20, 0}, {10, 0}, {0, 10}}};
    render_frame({}, sprites);
    const Color red = read_pixel_color({15, 5}) & 0xFFU;
    EXPECT_GT(red, 80U);
    EXPECT_LT(red, 160U);
    EXPECT_LT(read_pixel_color({5, 5}) & 0xFFU, 30U);
    EXPECT_EQ(read_pixel_color({-15, 5}), palette::background);
}

} // namespace
} // namespace choque::render
