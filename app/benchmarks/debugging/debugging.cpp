// Debugger benchmarks: seek, recording, replay, trace validation and fuzzing.
#include "room_scene.hpp"

#include "scenes/catalog.hpp"
#include "simulation/workspace.hpp"

#include <choque/hunt.hpp>
#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>
#include <choque/io/trace_validation.hpp>

#include <benchmark/benchmark.h>

#include <ctime>
#include <format>
#include <fstream>

namespace choque::bench {
namespace {

constexpr int default_body_count = 100;

// Returns 0 if /proc/self/statm is unavailable.
double get_resident_megabytes() {
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * 4096 / 1e6;
}

template <class Function>
double measure_cpu_milliseconds(const Function& function) {
    const std::clock_t start = std::clock();
    function();
    return 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Moves every body of the room scene once per frame.
struct RoomSimulation {
    explicit RoomSimulation(int body_count) : scene(make_room_scene(body_count)) {}

    void simulate_frame() {
        for (std::size_t body_index = 0; body_index < body_ids.size(); ++body_index) {
            benchmark::DoNotOptimize(
                world.move(body_ids[body_index], get_displacement(body_index)));
        }
        ++frame;
    }
    [[nodiscard]] Vec2 get_displacement(std::size_t body_index) const {
        const auto& moves = scene.bodies[body_index].moves;
        return moves[frame / 20 % moves.size()].displacement;
    }

    io::Scene scene;
    World world = io::make_world(scene);
    std::vector<BodyId> body_ids = world.bodies();
    std::size_t frame = 0;
};

void measure_seek_in_ten_minutes(benchmark::State& state) {
    constexpr int frame_count = 10 * 60 * simulation::ticks_per_second;
    const double megabytes_before = get_resident_megabytes();
    model::Workspace workspace;
    workspace.open_scene(make_room_scene(default_body_count));
    state.counters["tick_ms"] = measure_cpu_milliseconds([&] {
                                    while (workspace.history.get_current_frame() < frame_count) {
                                        workspace.clock.step_frame({});
                                    }
                                }) /
                                frame_count;
    state.counters["MB"] = get_resident_megabytes() - megabytes_before;
    std::mt19937 random(1);
    double max_milliseconds = 0;
    for ([[maybe_unused]] auto iteration : state) {
        max_milliseconds =
            std::max(max_milliseconds, measure_cpu_milliseconds([&] {
                         workspace.history.seek_to_frame(int(random() % frame_count));
                     }));
    }
    state.counters["worst_ms"] = max_milliseconds;
}
BENCHMARK(measure_seek_in_ten_minutes)->Iterations(500)->Unit(benchmark::kMillisecond);

// The two simulations are interleaved, so that machine load affects both equally.
void measure_recording_overhead(benchmark::State& state) {
    const auto body_count = int(state.range(0));
    const auto path = std::filesystem::temp_directory_path() / "choque_bench.choque";
    RoomSimulation baseline_simulation(body_count);
    RoomSimulation recorded_simulation(body_count);
    double baseline_time = 0;
    double recorded_time = 0;
    {
        io::Recorder recorder(recorded_simulation.world, {.file = state.range(1) != 0 ? path : ""});
        const int frame_count = 20'000 / body_count;
        for ([[maybe_unused]] auto iteration : state) {
            baseline_time += measure_cpu_milliseconds([&] {
                for (int frame = 0; frame < frame_count; ++frame) {
                    baseline_simulation.simulate_frame();
                }
            });
            recorded_time += measure_cpu_milliseconds([&] {
                for (int frame = 0; frame < frame_count; ++frame) {
                    recorded_simulation.simulate_frame();
                    recorder.end_frame();
                }
            });
        }
    }
    remove(path);
    state.counters["move_ns"] =
        1e6 * baseline_time /
        double(baseline_simulation.frame * baseline_simulation.body_ids.size());
    state.counters["added_percent"] = 100 * (recorded_time / baseline_time - 1);
}
BENCHMARK(measure_recording_overhead)
    ->ArgNames({"bodies", "file"})
    ->ArgsProduct({{default_body_count, 1000}, {0, 1}})
    ->Iterations(180)
    ->Unit(benchmark::kMillisecond);

void replay_moves(benchmark::State& state) {
    RoomSimulation simulation(default_body_count);
    io::Recorder recorder(simulation.world);
    while (simulation.frame < std::size_t(state.range(0) / default_body_count)) {
        simulation.simulate_frame();
        recorder.end_frame();
    }
    for ([[maybe_unused]] auto iteration : state) {
        World world;
        for (io::Replay replay({recorder.bytes(), "run"}, world); !replay.is_finished();) {
            if (replay.play_frame(world)) {
                state.SkipWithError("the replay differs");
            }
        }
    }
}
BENCHMARK(replay_moves)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

void validate_trace_rows(benchmark::State& state) {
    RoomSimulation simulation(default_body_count);
    std::string text = "frame,body,x,y,w,h,r,dx,dy\n";
    for (; simulation.frame < std::size_t(state.range(0) / default_body_count);
         ++simulation.frame) {
        for (std::size_t body_index = 0; body_index < default_body_count; ++body_index) {
            const Vec2 displacement = simulation.get_displacement(body_index);
            const Vec2 position =
                simulation.world.move(simulation.body_ids[body_index], displacement).position;
            text +=
                std::format("{},{},{:.4f},{:.4f},{},{:.4f},{:.4f}\n", simulation.frame,
                            simulation.scene.bodies[body_index].name, position.x, position.y,
                            body_index % 2 == 0 ? "12,14," : ",,6", displacement.x, displacement.y);
        }
    }
    for ([[maybe_unused]] auto iteration : state) {
        const io::TraceTable table = io::parse_trace_table(text, "trace");
        io::TraceValidator validator(simulation.scene, {}, [](auto /*frame*/) {});
        validator.add_rows(table);
        validator.flush_frame();
        state.counters["findings"] = double(validator.get_summary().get_fault_count());
    }
}
BENCHMARK(validate_trace_rows)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

void fuzz_snap_resolver_in_maze(benchmark::State& state) {
    const World maze = io::make_world(scenes::find_built_in_scene("maze")->make_scene());
    for ([[maybe_unused]] auto iteration : state) {
        const HuntResult fuzz_result = hunt(maze, resolvers::snap());
        const MoveTestCase& minimized_case = fuzz_result.catches.at(0).move;
        if (minimized_case.tile_maps[0].filled() != 1 ||
            std::abs(minimized_case.displacement.x * minimized_case.displacement.y) != 1) {
            state.SkipWithError("the corner flaw was not found and shrunk");
        }
    }
}
BENCHMARK(fuzz_snap_resolver_in_maze)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace choque::bench
