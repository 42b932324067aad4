// Writes the runs behind the pinned hashes as text, which each language's tests replay. A line is a
// keyword and numbers:
//
//     grid TILE_WIDTH TILE_HEIGHT ORIGIN_X ORIGIN_Y
//     kind ONE_WAY IS_TRIGGER [X Y]...     A trigger is named "water".
//     tile COLUMN ROW TILE
//     world                                Creates the world from the tiles.
//     body HANDLE OPTIONS... SHAPE_TYPE NUMBERS...
//     move HANDLE DX DY [RESULT...]        Some moves have every member of their result.
//     hash HIGH_32_BITS LOW_32_BITS        The pinned hash.

#include "common/body_handle.hpp"
#include "support/golden_hashes.hpp"

#include <cstdio>

using namespace choque;

namespace {

std::FILE* output = nullptr;

void write_value(double value) { std::fprintf(output, " %.17g", value); }
void write_value(BodyId body) { write_value(double(bindings::encode_body_id(body))); }
void write_value(Vec2 vector);
void write_value(const Target& target);
void write_value(const Contact& contact);
void write_value(const Event& event);
void write_value(const CarriedBody& carried);

template <class Value, std::uint32_t Capacity>
void write_value(const SmallVector<Value, Capacity>& values) {
    write_value(double(values.size()));
    for (const Value& value : values) {
        write_value(value);
    }
}

void write_values(const auto&... values) { (write_value(values), ...); }

void write_value(Vec2 vector) { write_values(vector.x, vector.y); }
void write_value(const Target& target) {
    write_values(target.body, target.cell.column, target.cell.row, target.map, target.tile);
}
void write_value(const Contact& contact) {
    write_values(contact.normal, contact.point, contact.target);
}
void write_value(const Event& event) { write_values(int(event.type), event.body, event.other); }
void write_value(const CarriedBody& carried) {
    write_values(carried.body, carried.from, carried.to);
}

void begin_line(const char* keyword, const auto&... values) {
    std::fprintf(output, "\n%s", keyword);
    write_values(values...);
}

void write_points(const Polygon& polygon) {
    for (const Vec2 point : polygon.points) {
        write_value(point);
    }
}

void write_tiles(const TileMap& tiles) {
    begin_line("grid", tiles.tile_size(), tiles.origin());
    for (const TileKind& kind : tiles.kinds().subspan(solid_tile + 1)) {
        begin_line("kind", int(kind.one_way), kind.trigger);
        for (const Polygon& polygon : kind.polygons) {
            write_points(polygon);
        }
    }
    for (int row = 0; row < testing::RandomWorldFixture::row_count; ++row) {
        for (int column = 0; column < testing::RandomWorldFixture::column_count; ++column) {
            begin_line("tile", column, row, tiles.at({column, row}));
        }
    }
}

void write_body(const World& world, BodyId body) {
    const BodyOptions options = world.options(body);
    const Walker walker = options.walker.value_or(Walker{});
    const Shape shape = world.shape(body);
    begin_line("body", body, int(options.kind), int(options.response), int(options.one_way),
               options.layers, options.mask, options.overlap_mask, options.movable,
               options.pushable, options.carries_riders, options.continues_on_crush,
               options.walker.has_value(), walker.max_slope, walker.snap, walker.step_up,
               walker.corner, walker.up_direction, walker.top_down, walker.stops_at_ceilings,
               int(shape.index()));
    if (const auto* box = std::get_if<Box>(&shape)) {
        write_values(box->x, box->y, box->w, box->h);
    } else if (const auto* circle = std::get_if<Circle>(&shape)) {
        write_values(circle->x, circle->y, circle->r);
    } else {
        write_points(std::get<Polygon>(shape));
    }
}

void write_result(const MoveResult& result) {
    write_values(result.position, int(result.status), result.grounded, result.on_wall,
                 result.on_ceiling, result.on_left_wall, result.on_right_wall,
                 result.floor.has_value());
    if (result.floor) {
        write_value(*result.floor);
    }
    write_values(result.path, result.contacts, result.events, result.carried,
                 result.bumped_targets);
}

/// Writes the moves of a run, and ignores the other changes, of which it has none.
class MoveWriter : public WorldObserver {
public:
    void on_body_moved(const MoveRecord& move) override {
        begin_line("move", move.body, move.displacement);
        if (++move_count_ % 7 == 0) {
            write_result(move.result);
        }
    }
    void on_body_added(BodyId, const Shape&, const BodyOptions&) override {}
    void on_body_removed(BodyId) override {}
    void on_position_changed(BodyId, Vec2) override {}
    void on_shape_changed(BodyId, const Shape&) override {}
    void on_options_changed(BodyId, const BodyOptions&) override {}
    void on_tile_changed(std::size_t, Cell, Tile) override {}
    void on_world_replaced(const World&) override {}

private:
    int move_count_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    output = argc == 2 ? std::fopen(argv[1], "w") : nullptr;
    if (output == nullptr) {
        std::fputs("usage: write_reference_runs WRITABLE_FILE\n", stderr);
        return 2;
    }
    for (std::size_t run_index = 0; run_index < testing::golden_hashes.size(); ++run_index) {
        testing::RandomWorldFixture fixture = testing::make_long_run_fixture(run_index);
        write_tiles(fixture.world.tiles());
        begin_line("world");
        for (const BodyId body : fixture.world.bodies()) {
            write_body(fixture.world, body);
        }
        MoveWriter move_writer;
        fixture.world.add_observer(move_writer);
        testing::run_moves(fixture, testing::long_run_move_count);
        const std::uint64_t hash = testing::golden_hashes[run_index];
        begin_line("hash", std::uint32_t(hash >> 32U), std::uint32_t(hash));
    }
    return std::fclose(output);
}
