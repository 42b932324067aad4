// Snapshot rollback and replay, and tracing a move.
#include <choque/choque.hpp>

#include <cstdio>

using namespace choque;

int main() {
    World world(TileMap::from_rows({"0001"}));
    const BodyId ball = world.add(Circle{8, 8, 4}, {.response = Response::bounce});

    const Snapshot snapshot = world.snapshot();
    world.move(ball, {50.3, 0});
    const std::uint64_t hash = world.hash();

    world.restore(snapshot);
    world.move(ball, {50.3, 0});
    std::puts(world.hash() == hash ? "synchronized" : "desynchronized");

    Trace trace;
    world.move(ball, {20, 0}, {.trace = &trace});
    for (const Step& trace_event : trace.steps) {
        if (trace_event.kind == StepKind::contact) {
            std::printf("hit column %d at %.2f of the segment\n", trace_event.target.cell.column,
                        trace_event.time);
        }
    }
}
