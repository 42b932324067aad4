// Choque's C interface, for C99 or later. Lengths are pixels, y points down, and text is UTF-8. The
// C++ headers document each option and result under the same name.
//
// A function that returns choque_error changes nothing if it fails. A pointer must not be NULL,
// except for `options`, where NULL selects the defaults, and in the destroy functions. Objects are
// independent of each other, and may be destroyed in any order.
#ifndef CHOQUE_CHOQUE_H
#define CHOQUE_CHOQUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// choque.lua embeds the text between these markers, so it must contain no preprocessor directive.
// NOLINTBEGIN(modernize-use-using)

// Errors

typedef int32_t choque_error;
enum {
    CHOQUE_OK,
    CHOQUE_ERROR_INVALID_ARGUMENT,  ///< NULL, NaN, out of range, or inconsistent with another.
    CHOQUE_ERROR_STALE_HANDLE,      ///< A choque_body_id refers to no live body.
    CHOQUE_ERROR_INVALID_OPERATION, ///< The call does not apply to the object in its current state.
    CHOQUE_ERROR_LIMIT_EXCEEDED,
    CHOQUE_ERROR_FILE_ACCESS,
    CHOQUE_ERROR_FILE_EXISTS,
    CHOQUE_ERROR_INVALID_FILE,
    CHOQUE_ERROR_UNSUPPORTED,
    CHOQUE_ERROR_AMBIGUOUS_LEVEL, ///< The level does not determine which of its parts are solid.
    CHOQUE_ERROR_CANCELED,        ///< A filter returned CHOQUE_FILTER_CANCEL.
    CHOQUE_ERROR_OUT_OF_MEMORY,
    CHOQUE_ERROR_INTERNAL
};

/// Returns the message of this thread's last failed call. It is valid until the next one fails.
const char* choque_get_error_message(void);
/// Returns the library's version, such as "0.1.0".
const char* choque_get_version(void);

// Shapes

typedef struct choque_vec2 {
    double x, y;
} choque_vec2;

typedef struct choque_box {
    double x, y, w, h;
} choque_box;

enum { CHOQUE_SHAPE_BOX, CHOQUE_SHAPE_CIRCLE, CHOQUE_SHAPE_POLYGON };
enum { CHOQUE_MAX_POLYGON_POINT_COUNT = 32 };

typedef struct choque_shape {
    int32_t type; ///< CHOQUE_SHAPE_*. The members of the other types are ignored.
    double x, y;  ///< The top-left corner of a box, or the center of a circle.
    double w, h;  ///< Of a box.
    double r;     ///< Of a circle.
    uint32_t point_count;
    choque_vec2 points[CHOQUE_MAX_POLYGON_POINT_COUNT]; ///< Convex. Two points make a segment.
} choque_shape;

// Bodies

/// The handle of a body in one world. It becomes stale when the body is removed. 0 is no body.
typedef uint64_t choque_body_id;

enum { CHOQUE_KIND_SOLID, CHOQUE_KIND_TRIGGER, CHOQUE_KIND_PLATFORM };
enum { CHOQUE_RESPONSE_SLIDE, CHOQUE_RESPONSE_BOUNCE, CHOQUE_RESPONSE_TOUCH };
enum {
    CHOQUE_ONE_WAY_NONE,
    CHOQUE_ONE_WAY_UP,
    CHOQUE_ONE_WAY_DOWN,
    CHOQUE_ONE_WAY_LEFT,
    CHOQUE_ONE_WAY_RIGHT
};
enum { CHOQUE_ANCHOR_FEET, CHOQUE_ANCHOR_CENTER, CHOQUE_ANCHOR_HEAD, CHOQUE_ANCHOR_TOP_LEFT };

typedef struct choque_walker {
    double max_slope, snap, step_up, corner;
    choque_vec2 up_direction;
    bool top_down, stops_at_ceilings;
} choque_walker;

typedef struct choque_body_options {
    int32_t kind;     ///< CHOQUE_KIND_*.
    int32_t response; ///< CHOQUE_RESPONSE_*.
    int32_t one_way;  ///< CHOQUE_ONE_WAY_*.
    uint32_t layers, mask, overlap_mask;
    bool is_walker; ///< Enables `walker`.
    bool movable, pushable, carries_riders, continues_on_crush;
    choque_walker walker;
    uint64_t user_data;
} choque_body_options;

choque_body_options choque_get_default_body_options(void);

/// A body, or else a tile.
typedef struct choque_target {
    choque_body_id body; ///< 0 for a tile.
    int32_t column, row;
    uint16_t map_index;
    uint16_t tile; ///< CHOQUE_TILE_EMPTY for a body.
} choque_target;

enum { CHOQUE_FILTER_REJECT, CHOQUE_FILTER_ACCEPT, CHOQUE_FILTER_CANCEL };
/// Returns CHOQUE_FILTER_*. While it runs, calls that would change the world fail.
typedef int32_t (*choque_filter)(const choque_target* target, void* context);

// Results. Only their create function can make one. A result's arrays hold what the last call
// wrote to it, and are valid until the next one.

typedef struct choque_contact {
    choque_vec2 normal, point;
    choque_target target;
} choque_contact;

enum { CHOQUE_EVENT_ENTER, CHOQUE_EVENT_EXIT, CHOQUE_EVENT_CRUSH };

typedef struct choque_event {
    choque_body_id body;
    choque_target other;
    int32_t type; ///< CHOQUE_EVENT_*.
} choque_event;

typedef struct choque_carried_body {
    choque_body_id body;
    choque_vec2 from, to;
} choque_carried_body;

enum {
    CHOQUE_STATUS_OK,
    CHOQUE_STATUS_PUSHED_OUT,
    CHOQUE_STATUS_STUCK,
    CHOQUE_STATUS_GAVE_UP,
    CHOQUE_STATUS_CRUSHING
};

typedef struct choque_move_result {
    choque_vec2 position;
    int32_t status; ///< CHOQUE_STATUS_*.
    bool grounded, on_wall, on_ceiling, on_left_wall, on_right_wall;
    bool has_floor;
    choque_contact floor; ///< Valid if `has_floor`.
    uint32_t path_count, contact_count, event_count, carried_count, bumped_target_count;
    const choque_vec2* path;
    const choque_contact* contacts;
    const choque_event* events;
    const choque_carried_body* carried;
    const choque_target* bumped_targets;
} choque_move_result;

choque_error choque_move_result_create(choque_move_result** result);
void choque_move_result_destroy(choque_move_result* result);

typedef struct choque_hit {
    double fraction;
    choque_vec2 position, point, normal;
    choque_target target;
} choque_hit;

typedef struct choque_body_pair {
    choque_body_id a, b;
} choque_body_pair;

/// Each function that takes one names the array that it writes, and leaves the others.
typedef struct choque_query_result {
    uint32_t target_count, hit_count, pair_count, body_count, shape_count;
    const choque_target* targets;
    const choque_hit* hits;
    const choque_body_pair* pairs;
    const choque_body_id* bodies;
    const choque_shape* shapes;
} choque_query_result;

choque_error choque_query_result_create(choque_query_result** result);
void choque_query_result_destroy(choque_query_result* result);

// Tile maps

typedef struct choque_tile_map choque_tile_map;

enum { CHOQUE_TILE_EMPTY, CHOQUE_TILE_SOLID };

typedef struct choque_grid {
    choque_vec2 tile_size, origin;
} choque_grid;

typedef struct choque_tile_kind {
    const char* name;
    const choque_shape* polygons; ///< Relative to the tile's top-left corner. None for a full tile.
    uint32_t polygon_count;
    int32_t one_way; ///< CHOQUE_ONE_WAY_*.
    bool trigger;
    uint32_t layers;
    uint64_t user_data;
} choque_tile_kind;

typedef struct choque_tile_map_info {
    choque_grid grid;
    uint32_t kind_count;
    /// The inclusive range of the non-empty cells. In an empty map, each last is below its first.
    int32_t first_column, first_row, last_column, last_row;
} choque_tile_map_info;

choque_grid choque_get_default_grid(void);
choque_tile_kind choque_get_default_tile_kind(void);

/// In `rows`, `0`, `.` and space are empty, and any other character is solid. `rows` may be NULL if
/// `row_count` is 0.
choque_error choque_tile_map_create(const char* const* rows, size_t row_count,
                                    const choque_grid* options, choque_tile_map** map);
void choque_tile_map_destroy(choque_tile_map* map);
choque_error choque_tile_map_get_info(const choque_tile_map* map, choque_tile_map_info* info);
choque_error choque_tile_map_add_kind(choque_tile_map* map, const choque_tile_kind* kind,
                                      uint16_t* tile);
/// The pointers in `kind` are valid until the next call with `map`.
choque_error choque_tile_map_get_kind(choque_tile_map* map, uint16_t tile, choque_tile_kind* kind);
choque_error choque_tile_map_get_tile(const choque_tile_map* map, int32_t column, int32_t row,
                                      uint16_t* tile);
choque_error choque_tile_map_set_tile(choque_tile_map* map, int32_t column, int32_t row,
                                      uint16_t tile);
choque_error choque_tile_map_find_cell(const choque_tile_map* map, double x, double y,
                                       int32_t* column, int32_t* row);
/// Writes `result->shapes`: none, one box, or the tile's polygons, in world coordinates.
choque_error choque_tile_map_get_shapes(const choque_tile_map* map, int32_t column, int32_t row,
                                        choque_query_result* result);

// The world. Calls that take a const world may run concurrently, each with its own result.

typedef struct choque_world choque_world;

/// The world stores a copy of `tiles`, which may be NULL.
choque_error choque_world_create(const choque_tile_map* tiles, choque_world** world);
/// Fails only in a filter of `world`.
choque_error choque_world_destroy(choque_world* world);

choque_error choque_world_add(choque_world* world, const choque_shape* shape,
                              const choque_body_options* options, choque_body_id* body);
choque_error choque_world_remove(choque_world* world, choque_body_id body);
/// Returns false if `body` is stale or `world` is NULL.
bool choque_world_contains(const choque_world* world, choque_body_id body);
/// Writes `result->bodies`.
choque_error choque_world_get_bodies(const choque_world* world, choque_query_result* result);
choque_error choque_world_get_position(const choque_world* world, choque_body_id body,
                                       choque_vec2* position);
choque_error choque_world_get_bounds(const choque_world* world, choque_body_id body,
                                     choque_box* bounds);
choque_error choque_world_get_shape(const choque_world* world, choque_body_id body,
                                    choque_shape* shape);
choque_error choque_world_get_options(const choque_world* world, choque_body_id body,
                                      choque_body_options* body_options);
/// Teleports a body, without collision tests.
choque_error choque_world_set_position(choque_world* world, choque_body_id body, double x,
                                       double y);
choque_error choque_world_set_shape(choque_world* world, choque_body_id body,
                                    const choque_shape* shape);
choque_error choque_world_set_options(choque_world* world, choque_body_id body,
                                      const choque_body_options* options);
/// Resizes a body around `anchor` (CHOQUE_ANCHOR_*), unless it would grow into a solid.
choque_error choque_world_try_resize(choque_world* world, choque_body_id body, double w, double h,
                                     int32_t anchor, bool* is_resized);

choque_error choque_world_get_tile_map_count(const choque_world* world, uint32_t* count);
/// Creates a copy of a tile map, which the caller destroys.
choque_error choque_world_copy_tiles(const choque_world* world, uint32_t map_index,
                                     choque_tile_map** map);
/// Replaces a tile map with a copy of `map`, or appends it if `map_index` is the number of maps.
choque_error choque_world_set_tiles(choque_world* world, const choque_tile_map* map,
                                    uint32_t map_index);
choque_error choque_world_get_tile(const choque_world* world, int32_t column, int32_t row,
                                   uint32_t map_index, uint16_t* tile);
choque_error choque_world_set_tile(choque_world* world, int32_t column, int32_t row, uint16_t tile,
                                   uint32_t map_index);

// Moves

/// The default of each member is zero.
typedef struct choque_move_options {
    choque_filter filter;
    void* filter_context;
    bool drop_through;
} choque_move_options;

typedef struct choque_surface_contacts {
    bool has_floor, has_ceiling, has_left, has_right;
    choque_contact floor, ceiling, left, right;
} choque_surface_contacts;

/// Moves a body by (`dx`, `dy`), as far as the solids allow.
choque_error choque_world_move(choque_world* world, choque_body_id body, double dx, double dy,
                               choque_move_result* result);
choque_error choque_world_move_with_options(choque_world* world, choque_body_id body, double dx,
                                            double dy, const choque_move_options* options,
                                            choque_move_result* result);
/// A faster choque_world_move, for callers that seldom read `floor` or the arrays: those are
/// invalid until choque_move_result_complete. Of the counts, it sets `event_count` and
/// `bumped_target_count`. If it fails, all of `result` is invalid.
choque_error choque_world_move_deferred(choque_world* world, choque_body_id body, double dx,
                                        double dy, choque_move_result* result);
/// Has no effect unless choque_world_move_deferred wrote `result` last.
choque_error choque_move_result_complete(choque_move_result* result);
/// Writes the result of a move, without making it.
choque_error choque_world_preview(const choque_world* world, choque_body_id body, double dx,
                                  double dy, const choque_move_options* options,
                                  choque_move_result* result);
choque_error choque_world_get_surface_contacts(const choque_world* world, choque_body_id body,
                                               choque_surface_contacts* contacts);

// Queries

typedef struct choque_query_options {
    uint32_t mask;
    bool triggers;
    choque_body_id ignore;
    choque_filter filter;
    void* filter_context;
} choque_query_options;

choque_query_options choque_get_default_query_options(void);

/// Writes `result->targets`.
choque_error choque_world_query_point(const choque_world* world, double x, double y,
                                      const choque_query_options* options,
                                      choque_query_result* result);
/// Writes `result->targets`.
choque_error choque_world_query_shape(const choque_world* world, const choque_shape* shape,
                                      const choque_query_options* options,
                                      choque_query_result* result);
/// Writes the triggers that `body` is in to `result->targets`.
choque_error choque_world_query_triggers(const choque_world* world, choque_body_id body,
                                         choque_query_result* result);
choque_error choque_world_can_fit(const choque_world* world, const choque_shape* shape,
                                  const choque_query_options* options, bool* can_fit);
/// Writes the closest hit, or none, to `result->hits`.
choque_error choque_world_cast_ray(const choque_world* world, double x, double y, double dx,
                                   double dy, const choque_query_options* options,
                                   choque_query_result* result);
/// Writes every hit, closest first, to `result->hits`.
choque_error choque_world_cast_ray_all(const choque_world* world, double x, double y, double dx,
                                       double dy, const choque_query_options* options,
                                       choque_query_result* result);
/// Writes the first hit of a box or circle, or none, to `result->hits`.
choque_error choque_world_cast_shape(const choque_world* world, const choque_shape* shape,
                                     double dx, double dy, const choque_query_options* options,
                                     choque_query_result* result);
/// Writes `result->pairs`.
choque_error choque_world_find_overlapping_pairs(const choque_world* world,
                                                 choque_query_result* result);

// Rollback

typedef struct choque_snapshot choque_snapshot;

choque_error choque_snapshot_create(choque_snapshot** snapshot);
void choque_snapshot_destroy(choque_snapshot* snapshot);
/// Overwrites `snapshot`, reusing its memory.
choque_error choque_world_take_snapshot(const choque_world* world, choque_snapshot* snapshot);
choque_error choque_world_restore_snapshot(choque_world* world, const choque_snapshot* snapshot);
choque_error choque_world_compute_hash(const choque_world* world, uint64_t* hash);

// The platformer controller. Units are pixels and frames.

typedef struct choque_character_settings {
    double run_speed, acceleration, air_control, gravity, jump_speed, jump_cut, max_fall_speed;
    int32_t coyote_frames, jump_buffer_frames, air_jumps;
    double wall_slide_speed, wall_jump_speed;
    int32_t wall_jump_frames;
    double climb_speed;
} choque_character_settings;

/// The default of each member is zero.
typedef struct choque_character_input {
    double direction_x, direction_y; ///< From -1 to 1.
    bool is_jump_held, should_drop, can_climb;
} choque_character_input;

/// Each member starts as zero. Keep a copy with each snapshot to roll back.
typedef struct choque_character_state {
    double velocity_x, velocity_y;
    uint8_t coyote_frames, jump_buffer_frames, wall_jump_frames, air_jump_count;
    int8_t wall_side;
    bool is_grounded, is_climbing, was_jump_held;
} choque_character_state;

choque_character_settings choque_get_default_character_settings(void);
/// Writes the walker that suits `settings`. Fails if a setting is out of range.
choque_error choque_make_character_walker(const choque_character_settings* settings,
                                          choque_walker* walker);
/// Sets `gravity` and `jump_speed` for a full jump of `height` pixels in `apex_frames` frames.
choque_error choque_set_jump_metrics(choque_character_settings* settings, double height,
                                     int32_t apex_frames);
/// Advances a character by one frame, with one move.
choque_error choque_world_move_character(choque_world* world, choque_body_id body,
                                         const choque_character_settings* settings,
                                         choque_character_state* state,
                                         const choque_character_input* input,
                                         const choque_move_options* options,
                                         choque_move_result* result);

// Levels. Everything that a level points to is valid until the level is destroyed.

enum {
    CHOQUE_PROPERTY_NULL,
    CHOQUE_PROPERTY_BOOL,    ///< In `integer`, as 0 or 1.
    CHOQUE_PROPERTY_INTEGER, ///< In `integer` and `number`.
    CHOQUE_PROPERTY_NUMBER,  ///< In `number`.
    CHOQUE_PROPERTY_TEXT,    ///< A string, color, enum, object id or path, in `text`.
    CHOQUE_PROPERTY_POINT,   ///< In `point`.
    CHOQUE_PROPERTY_CLASS,   ///< Its members are in `children`, and its class name in `text`.
    CHOQUE_PROPERTY_LIST     ///< Its items are in `children`.
};

typedef struct choque_property choque_property;

typedef struct choque_properties {
    const choque_property* items;
    uint32_t count;
} choque_properties;

struct choque_property {
    const char* name;
    int32_t type; ///< CHOQUE_PROPERTY_*. The members of the other types are zero or empty.
    int64_t integer;
    double number;
    const char* text;
    choque_vec2 point;
    choque_properties children;
};

typedef struct choque_strings {
    const char* const* items;
    uint32_t count;
} choque_strings;

/// A Tiled object or an LDtk entity, whether or not it collides.
typedef struct choque_level_object {
    const char *id, *name, *class_name, *layer, *room;
    choque_strings tags;
    const char* shape; ///< "point", "rectangle", "ellipse", "capsule", "polygon" or "polyline".
    choque_vec2 position;
    choque_box bounds;
    double rotation;
    const choque_vec2* points;
    uint32_t point_count;
    const char* tileset;
    int64_t tile_id; ///< -1 unless it is a tile object.
    bool is_visible;
    choque_properties properties;
} choque_level_object;

typedef struct choque_tile_data {
    const char *name, *class_name, *layer;
    choque_strings tags;
    int64_t value; ///< An IntGrid value or a number of a grid, or -1.
    choque_properties properties;
} choque_tile_data;

typedef struct choque_room {
    const char *name, *class_name;
    choque_box bounds;
    choque_properties properties;
} choque_room;

typedef struct choque_level_body {
    choque_body_id body; ///< In each world that choque_level_create_world creates.
    const char *name, *tag;
    const choque_level_object* object; ///< Its source, or NULL.
} choque_level_body;

/// Only choque_level_load and choque_level_parse can make one.
typedef struct choque_level {
    choque_body_id player; ///< 0 if there is none.
    bool has_bounds, has_character;
    choque_box bounds;
    choque_character_settings character; ///< The defaults, unless `has_character`.
    uint32_t body_count, object_count, room_count;
    const choque_level_body* bodies;
    const choque_level_object* objects;
    const choque_room* rooms;
    choque_strings report;   ///< What was made solid, and why.
    choque_strings warnings; ///< Approximated, omitted or unrecognized content.
} choque_level;

enum { CHOQUE_ROLE_IGNORE, CHOQUE_ROLE_SOLID, CHOQUE_ROLE_ONE_WAY, CHOQUE_ROLE_TRIGGER };

typedef struct choque_role_override {
    const char* part_id; ///< Such as "layer:Walls", or "Walls".
    int32_t role;        ///< CHOQUE_ROLE_*.
} choque_role_override;

typedef struct choque_level_options {
    const char* level; ///< A level of an LDtk project or a map of a Tiled world, or "".
    const choque_role_override* choices;
    uint32_t choice_count;
    bool default_rules, add_player, whole_world;
    choque_vec2 tile_size; ///< For grids. (0, 0) leaves it unset.
} choque_level_options;

choque_level_options choque_get_default_level_options(void);

/// Loads a scene, a Tiled map or world, an LDtk project or level, or a grid.
choque_error choque_level_load(const char* path, const choque_level_options* options,
                               choque_level** level);
/// Likewise from `size` bytes of `text`. `path` is used in messages and for relative references.
choque_error choque_level_parse(const char* text, size_t size, const char* path,
                                const choque_level_options* options, choque_level** level);
void choque_level_destroy(choque_level* level);
choque_error choque_level_create_world(const choque_level* level, choque_world** world);

// Each of these returns NULL if there is no match, or if an argument is NULL or invalid.
const choque_level_object* choque_level_find_object(const choque_level* level, choque_body_id body);
const choque_tile_data* choque_level_find_tile_data(const choque_level* level,
                                                    const choque_target* target);
/// Reads the layers that have tile data but do not collide.
const choque_tile_data* choque_level_find_tile_data_at(const choque_level* level, double x,
                                                       double y);
const choque_room* choque_level_find_room_at(const choque_level* level, double x, double y);
const choque_property* choque_find_property(const choque_properties* properties, const char* name);

// Recording

typedef struct choque_recorder choque_recorder;

typedef struct choque_recorder_options {
    size_t max_byte_count; ///< Near it, the older half of the recording is dropped.
    size_t backup_count;   ///< How many earlier recordings of the same path are kept.
} choque_recorder_options;

choque_recorder_options choque_get_default_recorder_options(void);

/// Records every change to `world` to the file `path`, or to memory if `path` is NULL. If the world
/// is destroyed first, the recording ends there.
choque_error choque_recorder_create(choque_world* world, const char* path,
                                    const choque_recorder_options* options,
                                    choque_recorder** recorder);
/// Writes the changes since the last frame as a final frame.
void choque_recorder_destroy(choque_recorder* recorder);
choque_error choque_recorder_set_name(choque_recorder* recorder, choque_body_id body,
                                      const char* name);
/// Call once per game frame.
choque_error choque_recorder_end_frame(choque_recorder* recorder);
choque_error choque_recorder_save(const choque_recorder* recorder, const char* path);

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}
#endif

#endif
