// The workload of compare.py, through the C++ interface and through the C interface.
// Usage: choque_bindings_bench c|cpp WALKER_COUNT FRAME_COUNT TURN_PERIOD ROW...

#include <choque/choque.h>
#include <choque/choque.hpp>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <vector>

namespace {

struct Workload {
    int walker_count, frame_count, turn_period;
    std::vector<const char*> rows;
};

choque::Box get_walker_box(int index) { return {32.0 + index * 4, 18, 12, 14}; }

/// Prints the nanoseconds per move, and a checksum. `move` returns its term of the checksum.
template <class Body, class Mover>
void time_moves(const Workload& workload, const std::vector<Body>& bodies, const Mover& move) {
    double checksum = 0;
    const std::clock_t start_time = std::clock();
    for (int frame = 0; frame < workload.frame_count; ++frame) {
        const double dx = frame % (2 * workload.turn_period) < workload.turn_period ? 1.3 : -1.3;
        for (const Body body : bodies) {
            checksum += move(body, dx);
        }
    }
    const double seconds = double(std::clock() - start_time) / CLOCKS_PER_SEC;
    std::printf("%f %.17g\n", seconds * 1e9 / workload.frame_count / workload.walker_count,
                checksum);
}

void run_cpp(const Workload& workload) {
    using namespace choque;
    World world(TileMap::from_rows({workload.rows.begin(), workload.rows.end()}, {16, 16}));
    std::vector<BodyId> bodies(workload.walker_count);
    for (int index = 0; index < workload.walker_count; ++index) {
        bodies[index] =
            world.add(get_walker_box(index),
                      {.layers = 2, .mask = 1, .walker = Walker{.snap = 4, .step_up = 4}});
    }
    time_moves(workload, bodies, [&](BodyId body, double dx) {
        const MoveResult result = world.move(body, {dx, 0.25});
        return result.grounded ? result.position.x : 0;
    });
}

void check_status(choque_error error) {
    if (error != CHOQUE_OK) {
        std::fprintf(stderr, "%s\n", choque_get_error_message());
        std::exit(1);
    }
}

void run_c(const Workload& workload) {
    const choque_grid grid{.tile_size = {16, 16}};
    choque_tile_map* tiles = nullptr;
    choque_world* world = nullptr;
    choque_move_result* result = nullptr;
    check_status(choque_tile_map_create(workload.rows.data(), workload.rows.size(), &grid, &tiles));
    check_status(choque_world_create(tiles, &world));
    check_status(choque_move_result_create(&result));
    choque_body_options options = choque_get_default_body_options();
    options.layers = 2;
    options.mask = 1;
    options.is_walker = true;
    options.walker.snap = options.walker.step_up = 4;
    std::vector<choque_body_id> bodies(workload.walker_count);
    for (int index = 0; index < workload.walker_count; ++index) {
        const auto [x, y, w, h] = get_walker_box(index);
        const choque_shape shape{.x = x, .y = y, .w = w, .h = h};
        check_status(choque_world_add(world, &shape, &options, &bodies[index]));
    }
    time_moves(workload, bodies, [&](choque_body_id body, double dx) {
        check_status(choque_world_move(world, body, dx, 0.25, result));
        return result->grounded ? result->position.x : 0;
    });
    choque_move_result_destroy(result);
    choque_world_destroy(world);
    choque_tile_map_destroy(tiles);
}

int parse_count(const char* text) { return static_cast<int>(std::strtol(text, nullptr, 10)); }

} // namespace

int main(int argc, char** argv) {
    if (argc < 6) {
        std::fputs("usage: run ./run bench --bindings, which starts this program\n", stderr);
        return 2;
    }
    const Workload workload{
        parse_count(argv[2]), parse_count(argv[3]), parse_count(argv[4]), {argv + 5, argv + argc}};
    (std::string_view(argv[1]) == "c" ? run_c : run_cpp)(workload);
}
