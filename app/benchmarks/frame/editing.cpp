// Measures the editing tools, from the pointer event until the running world contains the edit.
#include "tools/body_edits.hpp"
#include "tools/editor.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

namespace choque::model {
namespace {

/// A square map of `state.range(0)` cells per side, 20% solid with an empty top row, and
/// `state.range(1)` 8 px boxes in rows above the map.
struct EditorFixture {
    explicit EditorFixture(const benchmark::State& state) {
        io::Scene scene;
        std::mt19937 random(1);
        std::vector<Tile> row(std::size_t(state.range(0)));
        for (int y = 1; y < state.range(0); ++y) {
            std::ranges::generate(row, [&] { return Tile(random() % 5 == 0); });
            scene.tile_maps[0].set_row({0, y}, row);
        }
        for (int body_index = 0; body_index < state.range(1); ++body_index) {
            const int row_index = body_index / 300;
            scene.bodies.push_back({"box " + std::to_string(body_index),
                                    Box{body_index % 300 * 30.0, -30 - row_index * 30.0, 8, 8}});
        }
        workspace.open_scene(std::move(scene));
    }

    void move_pointer(PointerState pointer) {
        editor.handle_move(pointer);
        workspace.sync_simulation();
    }
    void undo_edit() {
        workspace.document.undo();
        workspace.sync_simulation();
    }

    Workspace workspace;
    Editor editor{workspace};
};

void paint_stroke_and_undo(benchmark::State& state) {
    EditorFixture fixture(state);
    fixture.editor.set_tool(Tool::brush);
    for ([[maybe_unused]] auto iteration : state) {
        fixture.editor.handle_press({{8, 8}}, PointerButton::left);
        fixture.move_pointer({{300, 8}});
        fixture.editor.handle_release();
        fixture.undo_edit();
    }
}

void pick_body(benchmark::State& state) {
    const EditorFixture fixture(state);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(find_body_at(fixture.workspace, {4, -26}, 3));
    }
}

void measure_drag_step(benchmark::State& state, bool is_free_drag) {
    EditorFixture fixture(state);
    fixture.editor.handle_press({{4, -26}}, PointerButton::left);
    double x_offset = 5;
    for ([[maybe_unused]] auto iteration : state) {
        x_offset = -x_offset;
        fixture.move_pointer({{4 + x_offset, -26}, is_free_drag});
    }
}

void delete_all_bodies_and_undo(benchmark::State& state) {
    EditorFixture fixture(state);
    for ([[maybe_unused]] auto iteration : state) {
        select_all_bodies(fixture.workspace);
        delete_selected_bodies(fixture.workspace);
        fixture.undo_edit();
    }
}

void add_box(Workspace& workspace) {
    add_bodies_with_unique_names(workspace, {{"box", Box{-30, -30, 8, 8}}});
}

// Pasting is the same edit.
void duplicate_first_body(Workspace& workspace) {
    workspace.selection.set_indices({0});
    paste_bodies(workspace, copy_selected_bodies(workspace), {-30, 0});
}

void delete_first_body(Workspace& workspace) {
    workspace.selection.set_indices({0});
    delete_selected_bodies(workspace);
}

void change_first_body(Workspace& workspace) {
    workspace.document.set_body(0, {.name = "hero",
                                    .shape = Box{0, -30, 9, 9},
                                    .options = {.walker = Walker{}},
                                    .moves = {{{1, 0}}},
                                    .player = true,
                                    .tag = "coin"});
    workspace.sync_simulation();
}

// Each iteration makes four changes, each followed by a pick, which needs the world's index.
void edit_undo_redo_undo(benchmark::State& state, void (*edit_scene)(Workspace&)) {
    EditorFixture fixture(state);
    Workspace& workspace = fixture.workspace;
    workspace.body_search.set_text("box");
    const auto sync_and_pick = [&] {
        workspace.sync_simulation();
        benchmark::DoNotOptimize(find_body_at(workspace, {34, -26}, 3));
    };
    sync_and_pick();
    for ([[maybe_unused]] auto iteration : state) {
        edit_scene(workspace);
        sync_and_pick();
        for (const auto step : {&Document::undo, &Document::redo, &Document::undo}) {
            (workspace.document.*step)();
            sync_and_pick();
        }
    }
}

void select_by_marquee(benchmark::State& state) {
    const EditorFixture fixture(state);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(find_bodies_in_area(fixture.workspace, {0, -1000, 1000, 2000}));
    }
}

void configure_level_sizes(benchmark::internal::Benchmark* registration) {
    registration->ArgNames({"cells", "bodies"})->Unit(benchmark::kMicrosecond);
    registration->Args({20, 10})->Args({4096, 10})->Args({20, 10'000})->Args({20, 100'000});
}

BENCHMARK(paint_stroke_and_undo)->Apply(configure_level_sizes);
BENCHMARK(pick_body)->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(measure_drag_step, resolved, false)->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(measure_drag_step, free, true)->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(edit_undo_redo_undo, add, add_box)->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(edit_undo_redo_undo, duplicate, duplicate_first_body)
    ->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(edit_undo_redo_undo, remove, delete_first_body)->Apply(configure_level_sizes);
BENCHMARK_CAPTURE(edit_undo_redo_undo, change, change_first_body)->Apply(configure_level_sizes);
BENCHMARK(delete_all_bodies_and_undo)->Apply(configure_level_sizes);
BENCHMARK(select_by_marquee)->Apply(configure_level_sizes);

} // namespace
} // namespace choque::model
