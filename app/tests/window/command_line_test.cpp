#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>
#include <choque/io/level.hpp>
#include <choque/io/recorder.hpp>

#include <sstream>
#include <tuple>

namespace choque::test {
namespace {

class CommandLineTest : public SandboxTest {
protected:
    /// Runs the application without a display. Checks that it exits with `expected_status` and
    /// prints `expected_text`.
    void expect_command_result(const std::vector<std::string>& arguments, int expected_status,
                               std::string_view expected_text) {
        EXPECT_EQ(run_until_exit(arguments, {"DISPLAY"}), expected_status) << read_output();
        EXPECT_NE(read_output().find(expected_text), std::string::npos) << read_output();
    }
};

TEST_F(CommandLineTest, EveryCommandHasHelpWithExamples) {
    expect_command_result({"--version"}, 0, "choque 0.");
    expect_command_result({"--help"}, 0, "Exit status");
    std::istringstream lines(read_output().substr(read_output().find("Commands:\n") + 10));
    int command_count = 0;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        if (line.at(2) != ' ') { // Newer versions of CLI11 wrap a long summary.
            const std::string command = line.substr(2, line.find(' ', 2) - 2);
            expect_command_result({command, "--help"}, 0, "$ choque ");
            ++command_count;
        }
    }
    EXPECT_EQ(command_count, 9);
}

TEST_F(CommandLineTest, InvalidUsageAndInputExitWithStatusTwo) {
    io::write_file(temp_directory / "a.json", R"({"format": 1, "bodies": [{"box": [0, 0, 1]}]})");
    io::write_file(temp_directory / "a.csv", "1,0\n0,1\n");
    expect_command_result({"simulate"}, 2, "SCENE is required");
    expect_command_result({"simulate", "a.csv", "--resolver", "best"}, 2, "exact");
    expect_command_result({"simulate", "a.json"}, 2, "a.json: bodies[0].box: expected");
    expect_command_result({"info", "gone.tmx"}, 2, "gone.tmx: cannot read");
    expect_command_result({"info", "a.csv", "--tile-size", "16x"}, 2, "--tile-size");
    expect_command_result({"info", "--solid", "7", "a.csv"}, 2, "value:1");
    expect_command_result({"convert", "a.csv", "./a.csv", "--ignore", "1"}, 2, "not replaced");
    expect_command_result({"simlate", "a.json"}, 2, "did you mean simulate");
}

TEST_F(CommandLineTest, LevelOptionsApplyToEveryCommand) {
    io::write_file(temp_directory / "a é.csv", "1,2\n0,3\n");
    expect_command_result({"info", "a é.csv", "--json", "--tile-size", "8x4"}, 0,
                          R"("tile_size": [8, 4], "filled": 3)");
    expect_command_result({"convert", "--solid", "1", "--one-way", "2", "a é.csv", "b.txt"}, 0,
                          "as you chose");
    EXPECT_EQ(io::read_file(temp_directory / "b.txt"), "1=\n");
}

TEST_F(CommandLineTest, CheckMergesConsecutiveFaultsAndJsonListsEachFrame) {
    io::write_file(temp_directory / "a.txt", "000\n111\n");
    io::write_file(temp_directory / "t.csv",
                   "frame,body,x,y,w,h,dx,dy\n1,hero,2,8,8,8,0,0\n"
                   "2,hero,8,8,8,8,6,1\n3,hero,8,8,8,8,6,1\n4,hero,8,8,8,8,6,1\n");
    expect_command_result(
        {"check", "a.txt", "t.csv"}, 1,
        "t.csv:4: frames 3 to 4: snag: hero lost 6 px of its move to tile (1, 1)");
    expect_command_result({"check", "a.txt", "t.csv", "--json"}, 1,
                          R"({"frame": 4, "body": "hero", "kind": "snag", "tile": [1, 1])");
    expect_command_result({"check", "a.txt", "t.csv", "--tolerance", "4"}, 0,
                          "No fault in 3 judged moves");
}

TEST_F(CommandLineTest, HuntSavesCounterexampleThatExactResolverPasses) {
    io::write_file(temp_directory / "a.txt", "000\n010\n000\n");
    expect_command_result(
        {"hunt", "a.txt", "--resolver", "snap", "--moves", "2000", "-o", "b.json"}, 1, "inside");
    EXPECT_EQ(io::load_scene(temp_directory / "b.json").resolver, "snap");
    expect_command_result({"hunt", "b.json", "--resolver", "exact", "--moves", "2000"}, 0,
                          "no invalid move in 2000");
}

TEST_F(CommandLineTest, ExistingOutputIsReplacedOnlyWithForce) {
    io::write_file(temp_directory / "a.txt", "000\n010\n000\n");
    const std::vector<std::string> hunt{"hunt", "a.txt", "--resolver", "snap", "--moves", "2000"};
    for (auto [arguments, option, name, status] :
         {std::tuple{std::vector<std::string>{"convert", "a.txt"}, "--no-player", "b.json", 0},
          {hunt, "-o", "b.json", 1},
          {hunt, "--test", "b.cpp", 1}}) {
        io::write_file(temp_directory / name, "{}");
        arguments.insert(arguments.end(), {option, name});
        expect_command_result(arguments, 2, "--force");
        EXPECT_EQ(io::read_file(temp_directory / name), "{}");
        arguments.emplace_back("--force");
        expect_command_result(arguments, status, "");
        EXPECT_NE(io::read_file(temp_directory / name), "{}");
    }
    expect_command_result({"hunt", "a.txt", "--test", "./a.txt", "--force"}, 2, "is read from");
    expect_command_result({"hunt", "a.txt", "--test", "c.json", "-o", "./c.json"}, 2, "two files");
}

TEST_F(CommandLineTest, HuntWritesTheFormatOfTheExtension) {
    io::write_file(temp_directory / "a.txt", "000\n010\n000\n");
    expect_command_result({"hunt", "a.txt", "--resolver", "snap", "--moves", "2000", "-o", "b.tmx"},
                          1, "Wrote");
    const io::Level level = io::load_level(temp_directory / "b.tmx");
    EXPECT_EQ(level.format, io::Format::tiled);
    EXPECT_EQ(level.scene.bodies.back().moves.size(), 1U);
    expect_command_result({"hunt", "a.txt", "-o", "b.csv"}, 2, "cannot store moves");
}

TEST_F(CommandLineTest, ScreenshotKeepsImagesOfTheLevelAndOtherFiles) {
    io::write_file(temp_directory / "a.txt", "01\n");
    expect_command_result({"convert", "a.txt", "a.tmx"}, 0, "");
    expect_command_result({"screenshot", "a.tmx", "-o", "a.tiles.png"}, 2, "is read from");
    io::write_file(temp_directory / "b.png", "text");
    expect_command_result({"screenshot", "a.tmx", "-o", "b.png"}, 2, "not a PNG");
}

TEST_F(CommandLineTest, ReplayReportsFirstDivergentFrame) {
    World world(TileMap::from_rows({"001"}));
    const BodyId player = world.add(Box{0, 0, 16, 15});
    io::Recorder recorder(world, temp_directory / "a.choque");
    expect_command_result({"replay", "a.choque"}, 2, "no complete frame");
    for (int frame = 0; frame < 3; ++frame) {
        world.move(player, {10, 0});
        recorder.end_frame();
    }
    expect_command_result({"replay", "a.choque"}, 0, "Frames 1 to 3 replay exactly");
    expect_command_result({"replay", "a.choque", "--resolver", "none"}, 1, "Frame 2 differs");
}

TEST_F(CommandLineTest, SimulateWarnsOfUnknownKeyAndUsesSelectedResolver) {
    io::write_file(
        temp_directory / "a.json",
        R"({"format": 1, "tiles": {"rows": ["01"]}, "bodies": [{"box": [0, 0, 16, 15], "moves": [[4, 0]], "nmae": "a"}]})");
    expect_command_result({"simulate", "a.json"}, 0, R"("position": [0, 0])");
    expect_command_result({"simulate", "a.json", "--resolver", "none"}, 0, R"("position": [4, 0])");
    expect_command_result({"simulate", "a.json"}, 0, "did you mean \"name\"");
}

} // namespace
} // namespace choque::test
