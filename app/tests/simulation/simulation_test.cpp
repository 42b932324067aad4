
#include "simulation/sources/file_sources.hpp"
#include "simulation/workspace.hpp"

#include <choque/io/recorder.hpp>

#include <gtest/gtest.h>

namespace choque::simulation {
namespace {

constexpr Input right_input{.is_right_pressed = true};

// Fixture with a wall 64 px from the player's right edge and a trigger between them.
class SimulationTest : public ::testing::Test {
protected:
    SimulationTest() {
        scene.tile_maps[0] = TileMap::from_rows({"000001", "111111"});
        scene.speed = 3;
        scene.bodies = {
            {.name = "coin", .shape = Circle{40, 5, 3}, .options = {.kind = Kind::trigger}},
            {.name = "hero", .shape = Box{0, 0, 16, 15}, .player = true}};
        workspace.open_scene(scene);
    }

    void hold_input(const Input& input, int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            workspace.clock.advance_time(1.0001 / ticks_per_second, input);
        }
    }
    void run_until_idle() {
        workspace.clock.set_paused(true);
        while (workspace.clock.has_pending_work({})) {
            workspace.clock.advance_time(0, {});
        }
    }
    [[nodiscard]] double get_player_x() const {
        return workspace.history.get_world().position(workspace.inspection.get_watched_body()).x;
    }
    double get_player_x_at_frame(int frame) {
        workspace.history.seek_to_frame(frame);
        return get_player_x();
    }

    io::Scene scene;
    model::Workspace workspace;
};

TEST_F(SimulationTest, FrameDoesNotAdvanceWhileIdle) {
    hold_input({}, 5);
    EXPECT_FALSE(workspace.clock.has_pending_work({}));
    EXPECT_EQ(workspace.history.get_last_frame(), 0);
    workspace.clock.advance_time(60, right_input);
    EXPECT_EQ(get_player_x(), 3);
    workspace.clock.set_time_scale(0.25);
    hold_input(right_input, 8);
    EXPECT_EQ(get_player_x(), 9);
}

TEST_F(SimulationTest, SeekRestoresStateOfEveryFrame) {
    scene.bodies.push_back({.name = "lift",
                            .shape = Box{30, -2, 20, 2},
                            .options = {.kind = Kind::platform},
                            .moves = {{{0.3, -0.1}, 40}, {{-0.3, 0.1}, 40}},
                            .loop = true});
    workspace.open_scene(scene);
    std::vector<std::uint64_t> hashes{workspace.history.get_world().hash()};
    for (int frame = 0; frame < 400; ++frame) {
        workspace.clock.step_frame({.is_left_pressed = frame % 70 > 40,
                                    .is_right_pressed = frame % 70 < 30,
                                    .is_up_pressed = frame % 9 == 0});
        if (frame % 60 == 59) {
            workspace.history.record_drag({workspace.binding.get_body_id(0), {1, 0}});
        }
        hashes.push_back(workspace.history.get_world().hash());
    }
    ASSERT_EQ(workspace.history.get_last_frame(), 400);
    for (const int frame : {0, 399, 60, 61, 59, 120, 400, 1, 240}) {
        workspace.history.seek_to_frame(frame);
        EXPECT_EQ(workspace.history.get_world().hash(), hashes[frame]) << frame;
    }
    EXPECT_NE(workspace.history.get_simulation().get_last_trace(workspace.binding.get_body_id(2)),
              nullptr);
}

TEST_F(SimulationTest, RemovingBodyAtEarlierFrameKeepsPlayerPosition) {
    hold_input(right_input, 10);

    workspace.history.seek_to_frame(2);
    scene.bodies.erase(scene.bodies.begin());
    workspace.binding.apply_scene(scene);
    EXPECT_EQ(get_player_x(), 6);
    EXPECT_EQ(workspace.history.get_world().body_count(), 1);
    EXPECT_EQ(workspace.binding.find_body_index(workspace.inspection.get_watched_body()), 0);
}

TEST_F(SimulationTest, EditAtEarlierFrameReplaysInputsAndRetainsPreviousTrack) {
    hold_input(right_input, 130);
    workspace.history.seek_to_frame(4);
    scene.tile_maps[0].set({3, 0}, solid_tile);
    workspace.binding.apply_scene(scene);
    run_until_idle();
    EXPECT_EQ(workspace.history.get_current_frame(), 4);
    EXPECT_EQ(workspace.history.get_log()
                  .find_trajectory(workspace.inspection.get_watched_body())
                  ->back()
                  .get_position()
                  .x,
              32);
    EXPECT_EQ(workspace.history.get_previous_trajectories()
                  .at(workspace.inspection.get_watched_body())
                  .back()
                  .get_position()
                  .x,
              64);
    EXPECT_EQ(get_player_x_at_frame(130), 32);
    workspace.history.seek_to_frame(3);
    EXPECT_EQ(workspace.history.get_world().tiles().at({3, 0}), empty_tile);

    workspace.history.seek_to_frame(5);
    scene.resolver = "none";
    workspace.binding.apply_scene(scene);
    EXPECT_EQ(get_player_x_at_frame(130), 390);
    EXPECT_EQ(workspace.history.get_log().get_faults().front().frame, 11);
}

TEST_F(SimulationTest, LiveInputOverridesRecordedFrames) {
    hold_input(right_input, 20);
    workspace.history.seek_to_frame(5);
    hold_input({}, 2);
    EXPECT_EQ(get_player_x(), 21);
    hold_input({.is_left_pressed = true}, 1);
    EXPECT_EQ(get_player_x(), 18);
    EXPECT_EQ(workspace.history.get_last_frame(), 8);
}

TEST_F(SimulationTest, LoopWrapsToStartFrame) {
    hold_input(right_input, 10);
    workspace.clock.set_loop_range({{2, 5}});
    hold_input({}, 6);
    EXPECT_EQ(workspace.history.get_current_frame(), 3);
    EXPECT_EQ(workspace.history.get_last_frame(), 10);
}

TEST_F(SimulationTest, BreakpointsPauseOnceOnMatchingEvent) {
    workspace.clock.breakpoints.entries = {
        {MarkerKind::trigger, {.body = workspace.binding.get_body_id(0)}},
        {MarkerKind::contact, {.cell = {5, 0}, .tile = solid_tile}}};
    hold_input(right_input, 50);
    EXPECT_EQ(workspace.clock.get_pause_reason(), "Paused at frame 8: trigger of hero at coin");
    workspace.clock.breakpoints.entries.erase(workspace.clock.breakpoints.entries.begin());
    workspace.clock.set_paused(false);
    hold_input(right_input, 50);
    EXPECT_EQ(workspace.clock.get_pause_reason(),
              "Paused at frame 22: contact of hero at tile (5, 0)");
    workspace.clock.set_paused(false);
    hold_input(right_input, 50);
    EXPECT_EQ(workspace.history.get_current_frame(), 72);
}

TEST_F(SimulationTest, ComparisonFindsFirstDivergentFrame) {
    hold_input(right_input, 25);
    workspace.comparison.set_resolvers({&resolvers::predict(), &resolvers::exact()});
    run_until_idle();
    const auto& comparison_runs = workspace.comparison.get_runs();
    EXPECT_EQ(workspace.comparison.get_divergence_frame(), 22);
    EXPECT_EQ(comparison_runs[0].log.get_faults().size(), 4);
    EXPECT_EQ(comparison_runs[0].log.get_faults().front().fault.kind, FaultKind::gap);
    EXPECT_TRUE(comparison_runs[1].log.get_faults().empty());
}

TEST_F(SimulationTest, ReloadPreservesPlayerAndInputs) {
    hold_input(right_input, 10);
    io::Scene modified_scene = scene;
    modified_scene.bodies[1].shape = Box{-50, 0, 8, 8};
    modified_scene.tile_maps[0].set({5, 0}, empty_tile);
    workspace.reload_scene(modified_scene);
    EXPECT_EQ(get_player_x(), 30);
    EXPECT_EQ(workspace.history.get_last_frame(), 10);
    EXPECT_EQ(workspace.history.get_world().tiles().at({5, 0}), empty_tile);
}

TEST_F(SimulationTest, MoveBeyondLimitPausesWithErrorMessage) {
    scene.bodies[1].shape = Box{limits::max_coordinate - 17, 0, 16, 15};
    workspace.binding.apply_scene(scene);
    hold_input(right_input, 3);
    EXPECT_TRUE(workspace.clock.is_paused());
    EXPECT_TRUE(workspace.clock.get_pause_reason().starts_with("Paused: move: "));
}

// Produces frames over time, as a stream does.
class GrowingSource : public FrameSource {
public:
    explicit GrowingSource(const int& frame_count) : frame_count_(frame_count) {}

    [[nodiscard]] Simulation create_simulation(const io::Scene& scene) const override {
        return {SceneInstance(scene), std::make_unique<DefaultGame>()};
    }
    [[nodiscard]] int get_frame_count() const override { return frame_count_; }

private:
    const int& frame_count_;
};

TEST_F(SimulationTest, ClockPlaysFramesThatSourceProducesLater) {
    int frame_count = 2;
    scene.bodies[1].moves = {{{1, 0}, 100}};
    workspace.open_source(std::make_unique<GrowingSource>(frame_count), scene);
    hold_input({}, 10);
    EXPECT_EQ(get_player_x(), 2);
    EXPECT_FALSE(workspace.clock.has_pending_work({}));
    frame_count = 5;
    EXPECT_TRUE(workspace.clock.has_pending_work({}));
    hold_input({}, 10);
    EXPECT_EQ(get_player_x(), 5);
}

TEST_F(SimulationTest, RecordingCanBeEditedAndReplayed) {
    World world = io::make_world(scene);
    world.remove(world.bodies().front());
    io::Recorder recorder(world);
    recorder.name(world.bodies().front(), "runner");
    for (int frame = 0; frame < 30; ++frame) {
        world.move(world.bodies().front(), {3, 0});
        recorder.end_frame();
    }
    OpenedSource opened = open_recording_source({recorder.bytes(), "run"}, "run");
    scene = opened.scene;
    workspace.open_source(std::move(opened.source), scene);
    EXPECT_EQ(
        workspace.history.get_simulation().get_body_name(workspace.inspection.get_watched_body()),
        "runner");
    EXPECT_EQ(get_player_x_at_frame(30), 64);
    workspace.history.seek_to_frame(1);
    scene.bodies.push_back({"crate", Box{40, 0, 5, 5}});
    workspace.binding.apply_scene(scene);
    EXPECT_EQ(get_player_x_at_frame(30), 24);
    EXPECT_EQ(workspace.history.get_game().get_hud_text(workspace.history.get_scene_instance()),
              "Differs from the recording since frame 9");
}

} // namespace
} // namespace choque::simulation
