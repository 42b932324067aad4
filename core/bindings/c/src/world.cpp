#include "handles.hpp"
#include "results.hpp"

using namespace choque;
using namespace choque::c_api;

choque_body_options choque_get_default_body_options() { return to_c(BodyOptions{}); }

choque_error choque_world_create(const choque_tile_map* tiles, choque_world** world) {
    return call_guarded(__func__, [&] {
        choque_world*& output = dereference(world, "world");
        output = new choque_world(tiles != nullptr ? World(tiles->tiles) : World());
    });
}

choque_error choque_world_destroy(choque_world* world) {
    return call_guarded(__func__, [&] {
        if (world != nullptr) {
            get_mutable_world(world); // Throws in a filter.
            delete world;
        }
    });
}

choque_error choque_world_add(choque_world* world, const choque_shape* shape,
                              const choque_body_options* options, choque_body_id* body) {
    return call_guarded(__func__, [&] {
        choque_body_id& output = dereference(body, "body");
        output = to_c(
            get_mutable_world(world).add(to_cpp(dereference(shape, "shape")), to_cpp(options)));
    });
}

choque_error choque_world_remove(choque_world* world, choque_body_id body) {
    return call_guarded(__func__, [&] { get_mutable_world(world).remove(decode_body_id(body)); });
}

bool choque_world_contains(const choque_world* world, choque_body_id body) {
    return world != nullptr && world->get_world().contains(decode_body_id(body));
}

choque_error choque_world_get_bodies(const choque_world* world, choque_query_result* result) {
    return call_guarded(__func__, [&] {
        QueryResultStorage& storage = get_storage(result);
        storage.body_count = storage.body_array.assign(storage.bodies, get_world(world).bodies());
    });
}

choque_error choque_world_get_position(const choque_world* world, choque_body_id body,
                                       choque_vec2* position) {
    return call_guarded(__func__, [&] {
        dereference(position, "position") = to_c(get_world(world).position(decode_body_id(body)));
    });
}

choque_error choque_world_get_bounds(const choque_world* world, choque_body_id body,
                                     choque_box* bounds) {
    return call_guarded(__func__, [&] {
        dereference(bounds, "bounds") = to_c(get_world(world).bounds(decode_body_id(body)));
    });
}

choque_error choque_world_get_shape(const choque_world* world, choque_body_id body,
                                    choque_shape* shape) {
    return call_guarded(__func__, [&] {
        dereference(shape, "shape") = to_c(get_world(world).shape(decode_body_id(body)));
    });
}

choque_error choque_world_get_options(const choque_world* world, choque_body_id body,
                                      choque_body_options* body_options) {
    return call_guarded(__func__, [&] {
        dereference(body_options, "body_options") =
            to_c(get_world(world).options(decode_body_id(body)));
    });
}

choque_error choque_world_set_position(choque_world* world, choque_body_id body, double x,
                                       double y) {
    return call_guarded(
        __func__, [&] { get_mutable_world(world).set_position(decode_body_id(body), {x, y}); });
}

choque_error choque_world_set_shape(choque_world* world, choque_body_id body,
                                    const choque_shape* shape) {
    return call_guarded(__func__, [&] {
        get_mutable_world(world).set_shape(decode_body_id(body),
                                           to_cpp(dereference(shape, "shape")));
    });
}

choque_error choque_world_set_options(choque_world* world, choque_body_id body,
                                      const choque_body_options* options) {
    return call_guarded(__func__, [&] {
        get_mutable_world(world).set_options(decode_body_id(body), to_cpp(options));
    });
}

choque_error choque_world_try_resize(choque_world* world, choque_body_id body, double w, double h,
                                     int32_t anchor, bool* is_resized) {
    return call_guarded(__func__, [&] {
        bool& output = dereference(is_resized, "is_resized");
        output = get_mutable_world(world).try_resize(decode_body_id(body), {w, h},
                                                     to_enum(anchor, Anchor::top_left, "anchor"));
    });
}

choque_error choque_world_get_tile_map_count(const choque_world* world, uint32_t* count) {
    return call_guarded(__func__, [&] {
        dereference(count, "count") = static_cast<uint32_t>(get_world(world).tile_maps().size());
    });
}

choque_error choque_world_copy_tiles(const choque_world* world, uint32_t map_index,
                                     choque_tile_map** map) {
    return call_guarded(__func__, [&] {
        choque_tile_map*& output = dereference(map, "map");
        output = new choque_tile_map{get_world(world).tiles(map_index)};
    });
}

choque_error choque_world_set_tiles(choque_world* world, const choque_tile_map* map,
                                    uint32_t map_index) {
    return call_guarded(__func__, [&] {
        get_mutable_world(world).set_tiles(dereference(map, "map").tiles, map_index);
    });
}

choque_error choque_world_get_tile(const choque_world* world, int32_t column, int32_t row,
                                   uint32_t map_index, uint16_t* tile) {
    return call_guarded(__func__, [&] {
        dereference(tile, "tile") = get_world(world).tiles(map_index).at({column, row});
    });
}

choque_error choque_world_set_tile(choque_world* world, int32_t column, int32_t row, uint16_t tile,
                                   uint32_t map_index) {
    return call_guarded(__func__,
                        [&] { get_mutable_world(world).set_tile({column, row}, tile, map_index); });
}
