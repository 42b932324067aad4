// Usage: c_tests REFERENCE_RUNS PROPERTIES_SCENE, in a writable directory.

#include <choque/choque.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_condition(bool condition, const char* text, int line) {
    if (!condition) {
        fprintf(stderr, "c_test.c:%d: %s is false. Last error: %s\n", line, text,
                choque_get_error_message());
        exit(1);
    }
}

#define CHECK(...) check_condition((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define CHECK_OK(...) CHECK((__VA_ARGS__) == CHOQUE_OK)
#define CHECK_ERROR(code, text, ...)                                                               \
    CHECK((__VA_ARGS__) == CHOQUE_ERROR_##code && strstr(choque_get_error_message(), text))

static choque_move_result* result;
static choque_query_result* found;

static choque_world* create_room(void) {
    const char* rows[] = {"10001", "10001", "11111"};
    choque_tile_map* tiles = nullptr;
    choque_world* world = nullptr;
    CHECK_OK(choque_tile_map_create(rows, 3, nullptr, &tiles));
    CHECK_OK(choque_world_create(tiles, &world));
    choque_tile_map_destroy(tiles);
    return world;
}

static choque_body_id add_box(choque_world* world, double x, const choque_body_options* options) {
    choque_body_id body = 0;
    CHECK_OK(choque_world_add(world, &(choque_shape){.x = x, .w = 16, .h = 15}, options, &body));
    return body;
}

static uint64_t compute_hash(const choque_world* world) {
    uint64_t hash = 0;
    CHECK_OK(choque_world_compute_hash(world, &hash));
    return hash;
}

// The reference runs. `cursor` is the unread part of the current line.

static char* cursor;

static bool has_number(void) { return *cursor == ' '; }
static double read_number(void) { return strtod(cursor, &cursor); }
static int32_t read_integer(void) { return (int32_t)read_number(); }
static bool read_bool(void) { return read_number() != 0; }
static void expect_number(double value) { CHECK(has_number() && read_number() == value); }

static choque_vec2 read_vector(void) {
    const double x = read_number();
    return (choque_vec2){x, read_number()};
}

static void expect_vector(choque_vec2 vector) {
    expect_number(vector.x);
    expect_number(vector.y);
}

static void expect_target(choque_target target) {
    expect_number((double)target.body);
    expect_vector((choque_vec2){target.column, target.row});
    expect_vector((choque_vec2){target.map_index, target.tile});
}

static void expect_contact(choque_contact contact) {
    expect_vector(contact.normal);
    expect_vector(contact.point);
    expect_target(contact.target);
}

static void expect_event(choque_event event) {
    expect_vector((choque_vec2){event.type, (double)event.body});
    expect_target(event.other);
}

static void expect_carried_body(choque_carried_body carried) {
    expect_number((double)carried.body);
    expect_vector(carried.from);
    expect_vector(carried.to);
}

#define EXPECT_ARRAY(items, count, expect_item)                                                    \
    expect_number(count);                                                                          \
    for (uint32_t index = 0; index < (count); ++index) {                                           \
        expect_item((items)[index]);                                                               \
    }

static void expect_result(void) {
    expect_vector(result->position);
    expect_number(result->status);
    const bool flags[] = {result->grounded,     result->on_wall,       result->on_ceiling,
                          result->on_left_wall, result->on_right_wall, result->has_floor};
    for (size_t index = 0; index < sizeof flags / sizeof flags[0]; ++index) {
        expect_number(flags[index]);
    }
    if (result->has_floor) {
        expect_contact(result->floor);
    }
    EXPECT_ARRAY(result->path, result->path_count, expect_vector)
    EXPECT_ARRAY(result->contacts, result->contact_count, expect_contact)
    EXPECT_ARRAY(result->events, result->event_count, expect_event)
    EXPECT_ARRAY(result->carried, result->carried_count, expect_carried_body)
    EXPECT_ARRAY(result->bumped_targets, result->bumped_target_count, expect_target)
    CHECK(!has_number());
}

static choque_shape read_shape(int32_t type) {
    choque_shape shape = {.type = type};
    if (type != CHOQUE_SHAPE_POLYGON) {
        shape.x = read_number();
        shape.y = read_number();
        shape.w = shape.r = read_number();
        shape.h = read_number();
    }
    while (has_number()) {
        shape.points[shape.point_count++] = read_vector();
    }
    return shape;
}

static void replay_kind(choque_tile_map* tiles) {
    choque_tile_kind kind = choque_get_default_tile_kind();
    kind.one_way = read_integer();
    kind.trigger = read_bool();
    kind.name = kind.trigger ? "water" : "";
    const choque_shape polygon = read_shape(CHOQUE_SHAPE_POLYGON);
    kind.polygons = &polygon;
    kind.polygon_count = polygon.point_count > 0 ? 1 : 0;
    uint16_t tile = 0;
    CHECK_OK(choque_tile_map_add_kind(tiles, &kind, &tile));
}

static void replay_body(choque_world* world) {
    const choque_body_id expected_body = (choque_body_id)read_number();
    choque_body_options options = choque_get_default_body_options();
    options.kind = read_integer();
    options.response = read_integer();
    options.one_way = read_integer();
    options.layers = (uint32_t)read_number();
    options.mask = (uint32_t)read_number();
    options.overlap_mask = (uint32_t)read_number();
    options.movable = read_bool();
    options.pushable = read_bool();
    options.carries_riders = read_bool();
    options.continues_on_crush = read_bool();
    options.is_walker = read_bool();
    options.walker.max_slope = read_number();
    options.walker.snap = read_number();
    options.walker.step_up = read_number();
    options.walker.corner = read_number();
    options.walker.up_direction = read_vector();
    options.walker.top_down = read_bool();
    options.walker.stops_at_ceilings = read_bool();
    const choque_shape shape = read_shape(read_integer());
    choque_body_id body = 0;
    CHECK_OK(choque_world_add(world, &shape, &options, &body));
    CHECK(body == expected_body);
    // Reading the options and writing them back must not change the hash.
    CHECK_OK(choque_world_get_options(world, body, &options));
    CHECK_OK(choque_world_set_options(world, body, &options));
}

static void test_reference_runs(const char* path) {
    FILE* file = fopen(path, "r");
    CHECK(file != nullptr);
    choque_tile_map* tiles = nullptr;
    choque_world* world = nullptr;
    int hash_count = 0;
    static char line[1 << 20];
    while (fgets(line, sizeof line, file) != nullptr) {
        cursor = line + strcspn(line, " ");
        if (line[0] == 'g') {
            choque_grid grid = {.tile_size = read_vector()};
            grid.origin = read_vector();
            CHECK_OK(choque_tile_map_create(nullptr, 0, &grid, &tiles));
        } else if (line[0] == 'k') {
            replay_kind(tiles);
        } else if (line[0] == 't') {
            const choque_vec2 cell = read_vector();
            CHECK_OK(choque_tile_map_set_tile(tiles, (int32_t)cell.x, (int32_t)cell.y,
                                              (uint16_t)read_number()));
        } else if (line[0] == 'w') {
            CHECK_OK(choque_world_create(tiles, &world));
            choque_tile_map_destroy(tiles);
        } else if (line[0] == 'b') {
            replay_body(world);
        } else if (line[0] == 'm') {
            const choque_body_id body = (choque_body_id)read_number();
            const choque_vec2 displacement = read_vector();
            CHECK_OK((body % 2 == 0 ? choque_world_move : choque_world_move_deferred)(
                world, body, displacement.x, displacement.y, result));
            if (has_number()) {
                CHECK_OK(choque_move_result_complete(result));
                expect_result();
            }
        } else if (line[0] == 'h') {
            const uint64_t hash = compute_hash(world);
            expect_vector((choque_vec2){(uint32_t)(hash >> 32U), (uint32_t)hash});
            CHECK_OK(choque_world_destroy(world));
            ++hash_count;
        }
    }
    fclose(file);
    CHECK(hash_count == 4);
}

static void test_invalid_arguments_change_nothing(void) {
    choque_world* world = create_room();
    const choque_body_id removed_body = add_box(world, 16, nullptr);
    CHECK_OK(choque_world_remove(world, removed_body));
    const choque_body_id body = add_box(world, 16, nullptr);
    CHECK_OK(choque_world_move(world, body, 100, 40, result));
    const uint64_t hash = compute_hash(world);

    CHECK(!choque_world_contains(world, removed_body) && !choque_world_contains(nullptr, body));
    CHECK_ERROR(STALE_HANDLE, "body", choque_world_move(world, removed_body, 1, 0, result));
    CHECK_ERROR(STALE_HANDLE, "body", choque_world_remove(world, body | UINT64_C(1) << 54U));
    CHECK_ERROR(INVALID_ARGUMENT, "nan", choque_world_move(world, body, NAN, 0, result));
    CHECK_ERROR(INVALID_ARGUMENT, "choque_world_move: world is NULL",
                choque_world_move(nullptr, body, 1, 0, result));
    CHECK_ERROR(INVALID_ARGUMENT, "result is NULL", choque_world_move(world, body, -1, 0, nullptr));
    CHECK_ERROR(INVALID_ARGUMENT, "create function",
                choque_world_move(world, body, -1, 0, &(choque_move_result){}));
    choque_body_id new_body = 0;
    const choque_shape box = {.w = 1, .h = 1};
    CHECK_ERROR(INVALID_ARGUMENT, "body is NULL", choque_world_add(world, &box, nullptr, nullptr));
    CHECK_ERROR(INVALID_ARGUMENT, "options.kind is 9",
                choque_world_add(world, &box, &(choque_body_options){.kind = 9}, &new_body));
    CHECK_ERROR(INVALID_ARGUMENT, "shape.type is -1",
                choque_world_set_shape(world, body, &(choque_shape){.type = -1}));
    const choque_shape polygon = {.type = CHOQUE_SHAPE_POLYGON, .point_count = 33};
    CHECK_ERROR(INVALID_ARGUMENT, "point_count is 33",
                choque_world_set_shape(world, body, &polygon));
    CHECK_ERROR(INVALID_ARGUMENT, "map_index", choque_world_set_tile(world, 0, 0, 1, 5));
    CHECK(compute_hash(world) == hash && new_body == 0);

    CHECK_OK(choque_world_destroy(world));
    CHECK(result->position.x == 48 && result->grounded && result->contact_count == 2);
    CHECK(result->contacts[0].normal.x == -1 && result->contacts[0].target.column == 4);
}

static void test_bodies_and_tiles(void) {
    choque_world* world = create_room();
    const choque_body_id body = add_box(world, 16, nullptr);
    CHECK_OK(choque_world_set_position(world, body, 16, 15));
    choque_surface_contacts surfaces;
    CHECK_OK(choque_world_get_surface_contacts(world, body, &surfaces));
    CHECK(surfaces.has_floor && surfaces.has_left && !surfaces.has_right && !surfaces.has_ceiling);
    CHECK(surfaces.floor.normal.y == -1 && surfaces.left.normal.x == 1);
    bool is_resized = false;
    CHECK_OK(choque_world_try_resize(world, body, 16, 8, CHOQUE_ANCHOR_FEET, &is_resized));
    choque_box bounds;
    CHECK_OK(choque_world_get_bounds(world, body, &bounds));
    CHECK(is_resized && bounds.y == 22 && bounds.h == 8);
    choque_shape shape = {.type = CHOQUE_SHAPE_CIRCLE, .x = 30, .y = 10, .r = 4};
    CHECK_OK(choque_world_set_shape(world, body, &shape));
    shape = (choque_shape){};
    CHECK_OK(choque_world_get_shape(world, body, &shape));
    CHECK(shape.type == CHOQUE_SHAPE_CIRCLE && shape.x == 30 && shape.r == 4);

    choque_tile_map* tiles = nullptr;
    uint16_t tile = 0;
    CHECK_OK(choque_world_set_tile(world, 5, 3, CHOQUE_TILE_SOLID, 0));
    CHECK_OK(choque_world_copy_tiles(world, 0, &tiles));
    CHECK_OK(choque_world_set_tiles(world, tiles, 1));
    CHECK_OK(choque_world_get_tile(world, 5, 3, 1, &tile));
    CHECK(tile == CHOQUE_TILE_SOLID);
    CHECK_OK(choque_world_destroy(world));
    choque_tile_map_info info;
    CHECK_OK(choque_tile_map_get_info(tiles, &info));
    CHECK(info.last_column == 5 && info.last_row == 3 && info.grid.tile_size.y == 15);
    CHECK_OK(choque_tile_map_get_shapes(tiles, 5, 3, found));
    CHECK(found->shape_count == 1 && found->shapes[0].x == 80 && found->shapes[0].y == 45);
    choque_tile_kind kind;
    CHECK_ERROR(INVALID_ARGUMENT, "tile is 2", choque_tile_map_get_kind(tiles, 2, &kind));
    choque_tile_map_destroy(tiles);
}

static int32_t reject_bodies(const choque_target* target, void* world) {
    CHECK_ERROR(INVALID_OPERATION, "filter", choque_world_remove(world, target->body));
    CHECK_ERROR(INVALID_OPERATION, "filter", choque_world_destroy(world));
    CHECK_OK(choque_world_query_point(world, 1, 1, nullptr, found));
    return target->body == 0;
}

static int32_t cancel_call(const choque_target*, void*) { return CHOQUE_FILTER_CANCEL; }

static void test_queries_and_filters(void) {
    choque_world* world = create_room();
    const choque_body_id left = add_box(world, 16, nullptr);
    const choque_body_id right = add_box(world, 40, nullptr);
    CHECK_OK(choque_world_cast_ray(world, 36, 4, 100, 0, nullptr, found));
    CHECK(found->hit_count == 1 && found->hits[0].target.body == right);
    CHECK(found->hits[0].point.x == 40 && found->hits[0].fraction == 0.04);
    CHECK_OK(choque_world_cast_ray_all(world, 36, 4, 100, 0, nullptr, found));
    CHECK(found->hit_count == 2 && found->hits[1].target.column == 4);
    CHECK_OK(choque_world_cast_ray(world, 36, 4, 1, 0, nullptr, found));
    CHECK(found->hit_count == 0);

    choque_query_options options = choque_get_default_query_options();
    options.ignore = left;
    choque_shape shape = {.x = 16, .w = 16, .h = 15};
    CHECK_OK(choque_world_cast_shape(world, &shape, 100, 0, &options, found));
    CHECK(found->hit_count == 1 && found->hits[0].position.x == 24);
    bool can_fit = false;
    CHECK_OK(choque_world_can_fit(world, &shape, &options, &can_fit));
    CHECK(can_fit);
    options.filter = reject_bodies;
    options.filter_context = world;
    CHECK_OK(choque_world_query_shape(world, &(choque_shape){.w = 80, .h = 45}, &options, found));
    CHECK(found->target_count == 9 && found->targets[8].row == 2 && found->targets[8].column == 4);

    const uint64_t hash = compute_hash(world);
    choque_move_options move_options = {.filter = cancel_call};
    CHECK_ERROR(CANCELED, "filter",
                choque_world_move_with_options(world, left, 100, 0, &move_options, result));
    CHECK_OK(choque_world_preview(world, left, 100, 0, nullptr, result));
    CHECK(result->position.x == 24 && compute_hash(world) == hash);
    move_options = (choque_move_options){.filter = reject_bodies, .filter_context = world};
    CHECK_OK(choque_world_move_with_options(world, left, 100, 0, &move_options, result));
    CHECK(result->position.x == 48);
    CHECK_OK(choque_world_find_overlapping_pairs(world, found));
    CHECK(found->pair_count == 1 && found->pairs[0].a == left && found->pairs[0].b == right);
    CHECK_OK(choque_world_get_bodies(world, found));
    CHECK(found->body_count == 2 && found->bodies[1] == right);
    CHECK_OK(choque_world_destroy(world));
}

static void test_character_rollback(void) {
    choque_world* world = create_room();
    choque_character_settings settings = choque_get_default_character_settings();
    CHECK_OK(choque_set_jump_metrics(&settings, 10, 4));
    choque_body_options options = choque_get_default_body_options();
    options.is_walker = true;
    CHECK_OK(choque_make_character_walker(&settings, &options.walker));
    const choque_body_id body = add_box(world, 16, &options);
    choque_snapshot* snapshot = nullptr;
    CHECK_OK(choque_snapshot_create(&snapshot));
    CHECK_ERROR(INVALID_ARGUMENT, "empty", choque_world_restore_snapshot(world, snapshot));
    CHECK_OK(choque_world_take_snapshot(world, snapshot));

    uint64_t hashes[2];
    for (int run_index = 0; run_index < 2; ++run_index) {
        CHECK_OK(choque_world_restore_snapshot(world, snapshot));
        choque_character_state state = {};
        for (int frame = 0; frame < 14; ++frame) {
            const choque_character_input input = {.direction_x = 1, .is_jump_held = frame >= 10};
            CHECK_OK(choque_world_move_character(world, body, &settings, &state, &input, nullptr,
                                                 result));
        }
        CHECK(result->position.x == 44 && result->position.y == 5 && state.velocity_y == -1);
        hashes[run_index] = compute_hash(world);
    }
    CHECK(hashes[0] == hashes[1]);
    CHECK_OK(choque_world_destroy(world));
    choque_snapshot_destroy(snapshot);
}

static void test_level_data(const char* path) {
    choque_level* level = nullptr;
    CHECK_ERROR(FILE_ACCESS, "missing.tmx", choque_level_load("missing.tmx", nullptr, &level));
    CHECK_ERROR(INVALID_FILE, "a.tmx", choque_level_parse("<map", 4, "a.tmx", nullptr, &level));
    const choque_level_options options = choque_get_default_level_options();
    CHECK_OK(choque_level_load(path, &options, &level));
    CHECK(level->has_character && level->character.run_speed == 3 && level->bounds.w == 64);
    choque_world* world = nullptr;
    CHECK_OK(choque_level_create_world(level, &world));
    CHECK_OK(choque_world_move(world, level->player, 14, 1, result));
    CHECK(result->event_count == 1 && result->has_floor);

    const choque_level_object* coin = choque_level_find_object(level, result->events[0].other.body);
    CHECK(coin == level->objects && coin == level->bodies[0].object && coin->tile_id == -1);
    CHECK(strcmp(coin->class_name, "Coin") == 0 && strcmp(coin->tags.items[0], "shiny") == 0);
    CHECK(choque_find_property(&coin->properties, "value")->integer == 5);
    CHECK(strcmp(choque_find_property(&coin->properties, "keys")->text, "red,blue") == 0);
    const choque_property* stats = choque_find_property(&coin->properties, "stats");
    CHECK(choque_find_property(&stats->children, "health")->number == 3);
    CHECK(choque_find_property(&coin->properties, "absent") == nullptr);
    const choque_tile_data* ice = choque_level_find_tile_data(level, &result->floor.target);
    CHECK(ice != nullptr && ice->value == 4 && ice == choque_level_find_tile_data_at(level, 1, 1));
    CHECK(choque_level_find_room_at(level, 1, 1) == level->rooms);
    CHECK(choque_level_find_tile_data_at(level, NAN, 1) == nullptr);
    CHECK(choque_level_find_object(nullptr, level->player) == nullptr);
    choque_level_destroy(level);
    CHECK_OK(choque_world_destroy(world));
}

static void test_recorder_outlives_world(void) {
    choque_world* world = create_room();
    const choque_body_id body = add_box(world, 16, nullptr);
    choque_recorder* recorder = nullptr;
    CHECK_OK(choque_recorder_create(world, nullptr, nullptr, &recorder));
    CHECK_OK(choque_world_move(world, body, 1, 1, result));
    CHECK_OK(choque_world_destroy(world));
    CHECK_ERROR(STALE_HANDLE, "body", choque_recorder_set_name(recorder, body, "hero"));
    CHECK_OK(choque_recorder_end_frame(recorder));
    CHECK_OK(choque_recorder_save(recorder, "c_test.choque"));
    choque_recorder_destroy(recorder);
    CHECK(remove("c_test.choque") == 0);
}

int main(int argc, char** argv) {
    CHECK(argc == 3);
    CHECK_OK(choque_move_result_create(&result));
    CHECK_OK(choque_query_result_create(&found));
    test_reference_runs(argv[1]);
    test_invalid_arguments_change_nothing();
    test_bodies_and_tiles();
    test_queries_and_filters();
    test_character_rollback();
    test_level_data(argv[2]);
    test_recorder_outlives_world();
    choque_move_result_destroy(result);
    choque_query_result_destroy(found);
    return 0;
}
