#include "simulation/run_archive.hpp"
#include "simulation/sources/file_sources.hpp"
#include "simulation/workspace.hpp"

#include <choque/io/file.hpp>

#include <gtest/gtest.h>

#include <random>

namespace choque::simulation {
namespace {

// The player passes a coin and then, with `predict`, stops 1 px short of a wall from frame 22 on.
class EventsTest : public ::testing::Test {
protected:
    EventsTest() {
        scene.tile_maps[0] = TileMap::from_rows({"000001", "111111"});
        scene.speed = 3;
        scene.resolver = "predict";
        scene.bodies = {
            {.name = "coin", .shape = Circle{40, 5, 3}, .options = {.kind = Kind::trigger}},
            {.name = "hero", .shape = Box{0, 0, 16, 15}, .player = true}};
        workspace.open_scene(scene);
    }
    ~EventsTest() override { remove_all(directory); }

    void step_frames(const Input& input, int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            workspace.clock.step_frame(input);
        }
    }
    void step_right(int frame_count) { step_frames({.is_right_pressed = true}, frame_count); }
    [[nodiscard]] const EventLog& get_events() const { return history.get_log().get_events(); }
    [[nodiscard]] std::vector<FrameRange> get_run_ranges() const {
        std::vector<FrameRange> ranges;
        for (const EventRun& run : get_events().get_runs()) {
            ranges.emplace_back(run.first_frame, run.last_frame);
        }
        return ranges;
    }
    void open_recording(const std::filesystem::path& path) {
        OpenedSource opened = open_recording_source(io::Recording::load_file(path), "run");
        workspace.open_source(std::move(opened.source), std::move(opened.scene));
    }

    io::Scene scene;
    model::Workspace workspace;
    History& history = workspace.history;
    std::filesystem::path directory = std::filesystem::temp_directory_path() /
                                      ("choque-runs-" + std::to_string(std::random_device{}()));
};

TEST_F(EventsTest, MergesConsecutiveFaultsAndTruncatesWithHistory) {
    step_right(30);
    step_frames({}, 2);
    step_right(3);
    EXPECT_EQ(get_run_ranges(), (std::vector<FrameRange>{{8, 8}, {15, 15}, {22, 30}, {33, 35}}));
    EXPECT_EQ(get_events().get_runs()[1].type, EventType::exit);
    EXPECT_EQ(get_events().get_runs()[2].get_category(), EventCategory::fault);

    history.seek_to_frame(25);
    history.append_frame({Input{.is_right_pressed = true}});
    EXPECT_EQ(get_run_ranges(), (std::vector<FrameRange>{{8, 8}, {15, 15}, {22, 26}}));
}

TEST_F(EventsTest, PersistingContactGetsNoNewMarkerAfterEditOfEarlierFrame) {
    scene.resolver = "exact";
    workspace.open_scene(scene);
    step_right(30);
    const std::size_t marker_count = history.get_log().get_markers().size();
    history.seek_to_frame(25);
    history.record_action(SetSpeed{2});
    history.seek_to_frame(30);
    EXPECT_EQ(history.get_log().get_markers().size(), marker_count);
}

TEST_F(EventsTest, NavigationAppliesFilterAndVisitsEveryRunOfOneFrame) {
    scene.bodies.push_back(scene.bodies[0]);
    workspace.open_scene(scene);
    step_right(30);
    ASSERT_EQ(get_events().get_runs().size(), 5U);
    EXPECT_EQ(get_events().find_adjacent_run({}, Direction::forward, 0), 0U);
    EXPECT_EQ(get_events().find_adjacent_run({}, Direction::forward, 8, 0), 1U);
    EXPECT_EQ(get_events().find_adjacent_run({}, Direction::forward, 8), 2U);
    EXPECT_EQ(get_events().find_adjacent_run({}, Direction::backward, 8, 0), std::nullopt);
    EXPECT_EQ(get_events().find_adjacent_run({}, Direction::backward, 30, 0), 4U);
    EXPECT_EQ(get_events().find_adjacent_run({{true, false, false}}, Direction::forward, 0), 4U);
    const EventFilter second_coin{.body = workspace.binding.get_body_id(2)};
    EXPECT_EQ(get_events().find_adjacent_run(second_coin, Direction::backward, 30), 3U);
}

TEST_F(EventsTest, SavedRunReopensWithSameFramesNamesAndEvents) {
    std::vector<std::uint64_t> hashes;
    step_right(5);
    workspace.document.add_bodies({{"crate", Box{0, -40, 8, 8}}});
    TileMap map = scene.tile_maps[0];
    map.set({9, 9}, solid_tile);
    workspace.document.set_tiles(0, map);
    workspace.sync_simulation();
    history.record_drag({workspace.binding.get_body_id(2), {5, 0}});
    step_right(25);
    for (int frame = 0; frame <= 30; ++frame) {
        history.seek_to_frame(frame);
        hashes.push_back(history.get_world().hash());
    }
    const std::vector<FrameRange> expected_ranges = get_run_ranges();
    create_directories(directory);
    save_recording(history, directory / "run.choque");

    open_recording(directory / "run.choque");
    ASSERT_EQ(history.get_last_frame(), 30);
    for (int frame = 0; frame <= 30; ++frame) {
        history.seek_to_frame(frame);
        EXPECT_EQ(history.get_world().hash(), hashes[frame]) << frame;
    }
    EXPECT_EQ(get_run_ranges(), expected_ranges);
    EXPECT_EQ(history.get_simulation().get_body_name(history.get_world().bodies()[2]), "crate");
    EXPECT_EQ(history.get_game().get_hud_text(history.get_scene_instance()), "");
}

TEST_F(EventsTest, ArchiveSavesRunOnlyWhenFaultsAreDiscarded) {
    RunArchive archive(history, directory);
    step_right(10);
    workspace.restart_simulation();
    EXPECT_EQ(archive.take_message(), "");

    step_right(25);
    step_frames({.is_left_pressed = true}, 5);
    history.seek_to_frame(27);
    history.append_frame({Input{}});
    EXPECT_TRUE(archive.list_runs().empty()) << "the faults are still in the history";
    history.seek_to_frame(23);
    history.append_frame({Input{}});
    EXPECT_TRUE(
        archive.take_message().starts_with("The previous run had 4 wrong moves, so it was"));
    workspace.open_scene(scene);
    EXPECT_TRUE(
        archive.take_message().starts_with("The previous run had 2 wrong moves, so it was"));

    ASSERT_EQ(archive.list_runs().size(), 2U);
    open_recording(archive.list_runs().back());
    history.seek_to_frame(history.get_last_frame());
    EXPECT_EQ(history.get_log().get_faults().size(), 4U);
    workspace.open_scene(scene);
    EXPECT_EQ(archive.list_runs().size(), 2U) << "a recording is already a file";
}

TEST_F(EventsTest, ArchiveReportsFailureToSave) {
    io::write_file(directory, "not a directory");
    RunArchive archive(history, directory);
    step_right(25);
    workspace.open_scene(scene);
    EXPECT_TRUE(archive.take_message().contains("could not be saved"));
}

TEST_F(EventsTest, BreakpointsSurviveRestartButNotAnotherScene) {
    workspace.clock.breakpoints.entries = {
        {MarkerKind::fault},
        {MarkerKind::trigger, {workspace.binding.get_body_id(0)}},
        {MarkerKind::contact, {workspace.binding.get_body_id(1)}}};
    workspace.document.remove_bodies({0});
    workspace.sync_simulation();
    workspace.restart_simulation();
    const std::vector<Breakpoint> expected_breakpoints{
        {MarkerKind::fault}, {MarkerKind::contact, {workspace.binding.get_body_id(0)}}};
    EXPECT_EQ(workspace.clock.breakpoints.entries, expected_breakpoints);
    workspace.open_scene(scene);
    EXPECT_TRUE(workspace.clock.breakpoints.entries.empty());
}

TEST_F(EventsTest, PauseAndSlowMotionDoNotCarryIntoAnotherScene) {
    workspace.clock.set_paused(true);
    workspace.clock.set_time_scale(0.25);
    workspace.restart_simulation();
    EXPECT_TRUE(workspace.clock.is_paused());
    workspace.open_scene(scene);
    EXPECT_FALSE(workspace.clock.is_paused());
    EXPECT_EQ(workspace.clock.get_time_scale(), 1);
}

} // namespace
} // namespace choque::simulation
