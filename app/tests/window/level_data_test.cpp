#include "tests/harness/sandbox.hpp"

#include <choque/io/level.hpp>

#include <format>

namespace choque::test {
namespace {

class LevelDataTest : public SandboxTest {
protected:
    /// Writes a room of 4 x 2 tiles whose floor has the class `floor_class`.
    void write_room(const char* name, std::string_view floor_class,
                    std::string_view objects) const {
        io::write_file(temp_directory / name,
                       std::format(R"(<map width="4" height="2" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="t"><tile id="0" type="{}"/></tileset>
            <layer name="Collision"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
            <objectgroup name="Entities">{}</objectgroup></map>)",
                                   floor_class, objects));
    }

    void write_cave(int health) const {
        write_room(
            "cave.tmx", "ice",
            std::format(
                R"(<object id="1" name="bat" type="Enemy" x="40" y="6"><properties><property name="health" type="int" value="{}"/></properties><point/></object>)",
                health));
    }

    void open_world() {
        write_room("hall.tmx", "stone",
                   R"(<object id="1" type="Player" x="40" y="2" width="10" height="14"/>)");
        write_cave(3);
        io::write_file(
            temp_directory / "a.world",
            R"({"maps": [{"fileName": "hall.tmx"}, {"fileName": "cave.tmx", "x": 64}]})");
        start_application({"a.world", "--window", "1280x720"});
    }

    bool wait_for_widget(const std::string& id) {
        return wait_until_or_exit([&] { return has_widget(id); });
    }
};

TEST_F(LevelDataTest, DataPageShowsObjectsAndTilesAndFollowsTheFile) {
    open_world();
    click_widget("page/Data");
    click_widget("row/cave");
    EXPECT_TRUE(wait_for_widget("data/Bounds=64 x 32 at 64, 0"));
    click_world({72, 24});
    EXPECT_TRUE(wait_for_widget("data/Class=ice"));
    click_world({104, 6});
    EXPECT_TRUE(wait_for_widget("data/health=3"));
    write_cave(7);
    EXPECT_TRUE(wait_for_widget("data/health=7"));
}

TEST_F(LevelDataTest, PlayerWalksIntoTheNextRoom) {
    open_world();
    EXPECT_EQ(read_watched_bounds(), (Box{40, 2, 10, 14}));
    display.run_xdotool("keydown Right");
    EXPECT_TRUE(wait_until_or_exit([&] { return read_watched_bounds().x > 64; }));
    display.run_xdotool("keyup Right");
    click_widget("Whole world");
    EXPECT_TRUE(wait_until_or_exit([&] { return read_watched_bounds().x == 40; }));
    click_widget("page/Data");
    EXPECT_TRUE(wait_for_widget("row/hall"));
    EXPECT_FALSE(has_widget("row/cave"));
}

TEST_F(LevelDataTest, ExportReplacesAConfirmedFileButNoMapOfTheWorld) {
    open_world();
    io::write_file(temp_directory / "out.tmx", "old");
    const std::string hall_text = io::read_file(temp_directory / "hall.tmx");
    const auto export_and_confirm = [&](const std::string& name) {
        press_keys("ctrl+e");
        find_widget("Save");
        display.run_xdotool("type " + name);
        press_keys("Return");
        click_widget("Replace");
    };
    export_and_confirm("out.tmx");
    EXPECT_TRUE(
        wait_until_or_exit([&] { return io::read_file(temp_directory / "out.tmx") != "old"; }));
    EXPECT_EQ(io::load_level(temp_directory / "out.tmx").scene.data.rooms.size(), 2U);
    export_and_confirm("hall.tmx");
    find_widget("OK");
    EXPECT_EQ(io::read_file(temp_directory / "hall.tmx"), hall_text);
}

} // namespace
} // namespace choque::test
