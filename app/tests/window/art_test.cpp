#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>

#include <png.h>

namespace choque::test {
namespace {

class LevelArtTest : public SandboxTest {
protected:
    // Opens a Tiled map whose tileset is a gray image of `width` x 16 px.
    void open_level_with_art(std::uint32_t width) {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = width;
        image.height = 16;
        image.format = PNG_FORMAT_GRAY;
        const std::vector<std::uint8_t> pixels(std::size_t{width} * image.height, 128);
        ASSERT_NE(png_image_write_to_file(&image, (temp_directory / "art.png").c_str(), 0,
                                          pixels.data(), 0, nullptr),
                  0);
        io::write_file(
            temp_directory / "level.tmx",
            R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="art.png"/></tileset>
            <objectgroup name="Marks"><object name="player" x="8" y="8"><point/></object></objectgroup>
            <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>)");
        start_application({"level.tmx", "--window", "1280x720"});
    }
};

TEST_F(LevelArtTest, ImageLargerThanATextureGivesAMessage) {
    open_level_with_art(70'000);
    find_widget("notification");
    find_widget("art size warning");
}

TEST_F(LevelArtTest, SmallImageGivesNoMessage) {
    open_level_with_art(64);
    EXPECT_FALSE(has_widget("art size warning") || has_widget("notification"));
}

} // namespace
} // namespace choque::test
