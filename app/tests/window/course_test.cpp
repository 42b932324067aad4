#include "tests/harness/sandbox.hpp"

#include "scenes/catalog.hpp"
#include "scenes/course/course.hpp"

namespace choque::test {
namespace {

namespace palette = overlay::palette;

class CourseWindowTest : public SandboxTest {
protected:
    // Waits until the highlighted line of the listing is `code`.
    [[nodiscard]] bool wait_for_line(const std::string& code) {
        return wait_until_or_exit([&] { return has_widget("current line/" + code); });
    }
    [[nodiscard]] bool wait_for_color(const Box& world_area, overlay::Color color,
                                      bool is_expected = true) {
        return wait_until_or_exit([&] {
            return (capture_world_area(world_area).count_pixels(to_screen_color(color), 12) > 20) ==
                   is_expected;
        });
    }
};

TEST_F(CourseWindowTest, FirstScreenShowsThreeOverlaysOnLargeTiles) {
    for (const char* window_size : {"1280x720", "800x600"}) {
        SCOPED_TRACE(window_size);
        start_application({"--window", window_size});
        ASSERT_TRUE(wait_for_line("d = slide(rest_of(d))"));
        EXPECT_GE(15 * camera.zoom, 48);
        EXPECT_TRUE(wait_for_color({80, 45, 16, 15}, palette::hit));
        EXPECT_TRUE(wait_for_color({67, 42, 12, 9}, palette::predicted));
        EXPECT_TRUE(wait_for_color({81, 33, 10, 6}, palette::correction));
        kill_application();
    }
}

TEST_F(CourseWindowTest, FirstScreenFollowsDragsAndPainting) {
    start_application({"--window", "1280x720"});
    const Box wall_area{81, 33, 10, 6};
    drag_world({{84, 39.5}, {70, 35}, {62, 27.5}});
    EXPECT_TRUE(wait_for_line("while d != (0, 0):")) << "the arrow now ends in an empty cell";
    EXPECT_TRUE(wait_for_color(wall_area, palette::correction, false));

    // The predicted position is (54, 20) to (70, 35). The box is dragged into it.
    const Box blocked_area{54, 20, 16, 14};
    drag_world({{30, 60}, {30, 25}, {60, 25}});
    EXPECT_TRUE(wait_for_line("d = slide(rest_of(d))"));
    EXPECT_TRUE(wait_for_color(blocked_area, palette::correction));
    press_keys("ctrl+z");
    EXPECT_TRUE(wait_for_color(blocked_area, palette::correction, false));

    press_keys("b");
    click_world({56, 22});
    press_keys("v"); // The brush's preview would tint the arrow.
    EXPECT_TRUE(wait_for_color(blocked_area, palette::correction));
}

TEST_F(CourseWindowTest, NextAndPreviousVisitEveryPageWithItsListing) {
    start_application({"--window", "800x600"});
    const auto wait_for_page = [&](const scenes::CoursePage& page) {
        return wait_for_title(scenes::find_built_in_scene(page.scene_name)->title) &&
               has_widget("listing");
    };
    const std::span<const scenes::CoursePage> pages = scenes::get_course_pages();
    for (const scenes::CoursePage& page : pages) {
        ASSERT_TRUE(wait_for_page(page)) << page.scene_name;
        click_widget("Next");
    }
    EXPECT_TRUE(wait_for_page(pages.back())) << "Next is disabled on the last page";
    click_widget("Previous");
    EXPECT_TRUE(wait_for_page(pages[pages.size() - 2]));
}

TEST_F(CourseWindowTest, SteppingMovesTheCurrentLine) {
    start_application({"--scene", "snap", "--window", "1280x720"});
    click_widget("Step");
    EXPECT_TRUE(wait_for_line("if empty(b): continue"));
    press_keys("t t t t t");
    EXPECT_TRUE(wait_for_line("if hits(b, 0, dy):"));
    press_keys("shift+t");
    EXPECT_TRUE(wait_for_line("if hits(b, dx, dy):"));
    click_widget("Whole move");
    EXPECT_TRUE(wait_for_line("x = flush(b); dx = 0"));
}

TEST_F(CourseWindowTest, OnlyAFaultIsRed) {
    start_application({"--scene", "tunnel", "--window", "1280x720"});
    const Box room_area{0, 0, 72, 60};
    ASSERT_TRUE(wait_for_line("if hits(b, dx, dy):"));
    EXPECT_TRUE(wait_for_color(room_area, palette::fault));
    click_widget("resolver/exact");
    EXPECT_TRUE(wait_for_color(room_area, palette::hit));
    EXPECT_TRUE(wait_for_color(room_area, palette::fault, false));
}

} // namespace
} // namespace choque::test
