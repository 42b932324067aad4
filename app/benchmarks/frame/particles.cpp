// Measures the CPU cost of one frame of the particle scene, without rasterization.

#include "scenes/catalog.hpp"
#include "simulation/workspace.hpp"
#include "tests/overlay/headless_imgui.hpp"
#include "ui/performance/performance.hpp"

#include <choque/overlay/draw.hpp>
#include <choque/render/batch.hpp>

#include <benchmark/benchmark.h>

#include <cstring>

namespace choque {
namespace {

// The camera covers the entire scene, so nothing is culled.
struct ParticleFixture {
    explicit ParticleFixture(const benchmark::State& state) {
        workspace.open_scene(scenes::find_built_in_scene("particles")->make_scene());
        workspace.history.record_action(
            simulation::SetOption{0, static_cast<double>(state.range(0))});
        // Warm-up: enough frames for the particles to mix and for their casts to spread across
        // frames.
        for (int frame = 0; frame < 200; ++frame) {
            workspace.clock.step_frame({});
        }
    }

    model::Workspace workspace{scenes::make_game};
    overlay::HeadlessImGui imgui;
    overlay::Camera camera{{768, 576}, 0.6, {0, 0, 1280, 720}};
    render::Projection projection{camera, {{1280, 720}, {1280, 720}}};
    render::Batch batch;
    std::vector<std::byte> driver_memory;

    // Simulates glBufferData, the last step of both rendering paths.
    void upload_bytes(std::span<const std::byte> bytes) {
        driver_memory.resize(std::max(driver_memory.size(), bytes.size()));
        std::memcpy(driver_memory.data(), bytes.data(), bytes.size());
        benchmark::ClobberMemory();
    }
};

void measure_full_frame(benchmark::State& state) {
    ParticleFixture fixture(state);
    ui::PerformanceMonitor performance;
    for ([[maybe_unused]] const auto iteration : state) {
        fixture.workspace.clock.step_frame({});
        const World& world = fixture.workspace.history.get_world();
        const auto pairs =
            performance.get_overlapping_pairs(world, fixture.workspace.history.get_revision());
        fixture.batch.build_from_world(world, fixture.projection, {.pairs = pairs});
        fixture.upload_bytes(std::as_bytes(fixture.batch.get_instances()));
        fixture.imgui.run_frame([&] {
            overlay::OverlaySet visible_overlays = overlay::default_overlays;
            overlay::draw({*ImGui::GetBackgroundDrawList(), fixture.camera},
                          {.world = world, .pairs = pairs}, visible_overlays);
            overlay::draw_overlay_toggles(visible_overlays);
            performance.draw_page();
        });
        performance.end_frame();
    }
    state.counters["drawn"] = static_cast<double>(fixture.batch.get_instances().size());
}

void simulate_frame(benchmark::State& state) {
    ParticleFixture fixture(state);
    for ([[maybe_unused]] const auto iteration : state) {
        fixture.workspace.clock.step_frame({});
    }
}

void submit_instances(benchmark::State& state) {
    ParticleFixture fixture(state);
    for ([[maybe_unused]] const auto iteration : state) {
        fixture.batch.build_from_world(fixture.workspace.history.get_world(), fixture.projection);
        fixture.upload_bytes(std::as_bytes(fixture.batch.get_instances()));
    }
}

void add_to_draw_list(ImDrawList& draw_list, const render::Instance& shape, bool has_outline) {
    const overlay::Color fill_color = overlay::scale_opacity(shape.color, render::fill_opacity);
    if (shape.half_height < 0) {
        draw_list.AddCircleFilled({shape.x, shape.y}, shape.half_width, fill_color);
        if (has_outline) {
            draw_list.AddCircle({shape.x, shape.y}, shape.half_width, shape.color);
        }
        return;
    }
    const ImVec2 min_corner{shape.x - shape.half_width, shape.y - shape.half_height};
    const ImVec2 max_corner{shape.x + shape.half_width, shape.y + shape.half_height};
    draw_list.AddRectFilled(min_corner, max_corner, fill_color);
    if (has_outline) {
        overlay::compat::draw_rect(draw_list, min_corner, max_corner, shape.color);
    }
}

// An equivalent image needs a fill and an outline. If `has_outline` is false, ImDrawList draws less
// than the instanced renderer.
void submit_to_draw_list(benchmark::State& state, bool has_outline) {
    ParticleFixture fixture(state);
    for ([[maybe_unused]] const auto iteration : state) {
        fixture.batch.build_from_world(fixture.workspace.history.get_world(), fixture.projection);
        fixture.imgui.run_frame([&] {
            ImDrawList& draw_list = *ImGui::GetBackgroundDrawList();
            for (const render::Instance& shape : fixture.batch.get_instances()) {
                add_to_draw_list(draw_list, shape, has_outline);
            }
            fixture.upload_bytes(
                std::as_bytes(std::span(draw_list.VtxBuffer.Data, draw_list.VtxBuffer.Size)));
            fixture.upload_bytes(
                std::as_bytes(std::span(draw_list.IdxBuffer.Data, draw_list.IdxBuffer.Size)));
        });
    }
}

BENCHMARK(measure_full_frame)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Arg(200'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(simulate_frame)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(submit_instances)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(submit_to_draw_list, same_picture, true)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(submit_to_draw_list, fill_only, false)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace choque
