// Times search_reachability on generated platformer levels.
#include <choque/choque.hpp>
#include <choque/reachability.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

namespace {

using namespace choque;

// An enclosed level with a row of ledges every three tiles, a third of them one-way, and coins.
ReachProblem make_level(int column_count, int row_count) {
    std::mt19937 random(column_count);
    TileMap tiles({16, 16});
    const Tile one_way = tiles.add_kind({.one_way = OneWay::up});
    std::vector<Circle> coins;
    for (int row = row_count - 4; row > 1; row -= 3) {
        for (int column = 1 + int(random() % 6); column < column_count;
             column += 3 + int(random() % 6)) {
            const Tile tile = random() % 3 == 0 ? one_way : solid_tile;
            if (random() % 8 == 0) {
                coins.push_back({column * 16.0 + 8, row * 16.0 - 8, 4});
            }
            for (const int end = std::min(column + 2 + int(random() % 7), column_count);
                 column < end; ++column) {
                tiles.set({column, row}, tile);
            }
        }
    }
    for (int row = 0; row < row_count; ++row) {
        for (int column = 0; column < column_count; ++column) {
            if (row % (row_count - 1) == 0 || column % (column_count - 1) == 0) {
                tiles.set({column, row}, solid_tile);
            }
        }
    }
    ReachProblem problem{.world = World(tiles),
                         .bounds = {0, 0, column_count * 16.0, row_count * 16.0}};
    problem.player = problem.world.add(Box{20, row_count * 16.0 - 30, 12, 14},
                                       {.walker = make_character_walker(problem.character)});
    for (const Circle& coin : coins) {
        problem.world.add(coin, {.kind = Kind::trigger});
    }
    return problem;
}

void search_level(benchmark::State& state) {
    const ReachProblem problem = make_level(int(state.range(0)), int(state.range(1)));
    for ([[maybe_unused]] auto iteration : state) {
        const ReachResult result = search_reachability(problem);
        state.counters["states"] = double(result.state_count);
        state.counters["floors"] = double(result.floors.size());
        state.counters["reached"] =
            double(std::ranges::count(result.floors, FloorStatus::reached, &Floor::status));
    }
}
BENCHMARK(search_level)
    ->Args({40, 23})
    ->Args({81, 40})
    ->Args({256, 128})
    ->Unit(benchmark::kMillisecond);

} // namespace
