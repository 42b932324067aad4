#include "scene/read_utils.hpp"
#include "scene/write.hpp"

namespace choque::io {
namespace {

void write_shape(JsonWriter& object_writer, const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        append_numbers(object_writer.write_key("box"), {box->x, box->y, box->w, box->h});
    } else if (const auto* circle = std::get_if<Circle>(&shape)) {
        append_numbers(object_writer.write_key("circle"), {circle->x, circle->y, circle->r});
    } else {
        const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
        write_points(object_writer.write_key(points.size() == 2 ? "segment" : "polygon"), points);
    }
}

void write_if_not_default(JsonWriter& object_writer, std::string_view key, double value,
                          double default_value) {
    if (value != default_value) {
        object_writer.write_number(key, value);
    }
}

void write_if_not_default(JsonWriter& object_writer, std::string_view key, std::string_view value,
                          std::string_view default_value) {
    if (value != default_value) {
        object_writer.write_string(key, value);
    }
}

void write_if_true(JsonWriter& object_writer, std::string_view key, bool value) {
    if (value) {
        object_writer.write_bool(key, true);
    }
}

void write_walker(std::string& out, const Walker& walker) {
    JsonWriter object_writer(out, "{}");
    write_if_not_default(object_writer, "max_slope", walker.max_slope, Walker{}.max_slope);
    write_if_not_default(object_writer, "snap", walker.snap, 0);
    write_if_not_default(object_writer, "step_up", walker.step_up, 0);
    write_if_not_default(object_writer, "corner", walker.corner, 0);
    write_if_true(object_writer, "top_down", walker.top_down);
    if (walker.up_direction != Walker{}.up_direction) {
        object_writer.write_vec2("up_direction", walker.up_direction);
    }
    write_if_true(object_writer, "stops_at_ceilings", walker.stops_at_ceilings);
}

void write_moves(std::string& out, const std::vector<ScriptedMove>& moves, int depth) {
    constexpr std::size_t max_moves_per_line = 4;
    JsonWriter array_writer(out, "[]",
                            moves.size() > max_moves_per_line ? depth : JsonWriter::single_line);
    for (const ScriptedMove& move : moves) {
        JsonWriter move_writer(array_writer.begin_entry(), "[]");
        append_number(move_writer.begin_entry(), move.displacement.x);
        append_number(move_writer.begin_entry(), move.displacement.y);
        if (move.repeat_count != 1 || move.should_drop_through) {
            move_writer.begin_entry() += std::to_string(move.repeat_count);
        }
        if (move.should_drop_through) {
            move_writer.begin_entry() += "\"drop\"";
        }
    }
}

void write_body(std::string& out, const SceneBody& body) {
    JsonWriter object_writer(out, "{}");
    write_if_not_default(object_writer, "name", body.name, "");
    write_shape(object_writer, body.shape);
    write_behavior(object_writer, body, 2);
}

void write_query(std::string& out, const SceneQuery& query) {
    JsonWriter object_writer(out, "{}");
    object_writer.write_vec2("from", query.origin);
    object_writer.write_vec2("by", query.displacement);
    object_writer.write_string("shape", query_shape_names[std::size_t(query.shape)]);
    object_writer.write_vec2("size", query.size);
    object_writer.write_string("hits", ray_hit_mode_names[std::size_t(query.hit_mode)]);
    write_if_true(object_writer, "triggers", query.should_include_triggers);
    write_if_not_default(object_writer, "mask", query.mask, all_layers);
}

void write_bodies(std::string& out, const std::vector<SceneBody>& bodies) {
    JsonWriter array_writer(out, "[]", 1);
    for (const SceneBody& body : bodies) {
        write_body(array_writer.begin_entry(), body);
    }
}

void write_scene(std::string& out, const Scene& scene) {
    JsonWriter object_writer(out, "{}", 0);
    write_settings(object_writer, scene);
    if (scene.tile_maps.size() == 1) {
        write_tile_map(object_writer.write_key("tiles"), scene.tile_maps.front(), 1);
    } else {
        JsonWriter maps_writer(object_writer.write_key("tiles"), "[]", 1);
        for (const TileMap& map : scene.tile_maps) {
            write_tile_map(maps_writer.begin_entry(), map, 2);
        }
    }
    write_bodies(object_writer.write_key("bodies"), scene.bodies);
    write_level_data(object_writer, scene.data);
}

} // namespace

void write_points(std::string& out, std::span<const Vec2> points) {
    JsonWriter array_writer(out, "[]");
    for (const Vec2 point : points) {
        append_numbers(array_writer.begin_entry(), {point.x, point.y});
    }
}

void write_filter(JsonWriter& object_writer, OneWay one_way, Layers layers,
                  std::uint64_t user_data) {
    write_if_not_default(object_writer, "one_way", name_of(one_way), name_of(OneWay::none));
    write_if_not_default(object_writer, "layers", layers, default_layer);
    if (user_data != 0) {
        object_writer.write_key("user_data") += std::to_string(user_data);
    }
}

void write_behavior(JsonWriter& object_writer, const SceneBody& body, int depth) {
    const BodyOptions& options = body.options;
    write_if_not_default(object_writer, "kind", name_of(options.kind), name_of(Kind::solid));
    write_if_not_default(object_writer, "response", name_of(options.response),
                         name_of(Response::slide));
    write_filter(object_writer, options.one_way, options.layers, options.user_data);
    write_if_not_default(object_writer, "mask", options.mask, all_layers);
    if (options.walker) {
        write_walker(object_writer.write_key("walker"), *options.walker);
    }
    write_if_true(object_writer, "movable", options.movable);
    write_if_true(object_writer, "pushable", options.pushable);
    write_if_true(object_writer, "carries_riders", options.carries_riders);
    write_if_not_default(object_writer, "overlap_mask", options.overlap_mask, 0);
    write_if_true(object_writer, "continues_on_crush", options.continues_on_crush);
    write_if_true(object_writer, "player", body.player);
    write_if_not_default(object_writer, "tag", body.tag, "");
    if (body.object_index) {
        object_writer.write_number("object", double(*body.object_index));
    }
    write_if_not_default(object_writer, "tile_data", body.tile_name, "");
    if (body.probe) {
        object_writer.write_vec2("probe", *body.probe);
    }
    write_if_true(object_writer, "loop", body.loop);
    if (!body.moves.empty()) {
        write_moves(object_writer.write_key("moves"), body.moves, depth);
    }
}

void write_settings(JsonWriter& object_writer, const Scene& scene) {
    const Scene default_scene;
    object_writer.write_number("format", scene_format_version);
    write_if_not_default(object_writer, "title", scene.title, default_scene.title);
    write_if_not_default(object_writer, "caption", scene.caption, default_scene.caption);
    write_if_not_default(object_writer, "game", scene.game, default_scene.game);
    write_if_not_default(object_writer, "resolver", scene.resolver, default_scene.resolver);
    write_if_not_default(object_writer, "speed", scene.speed, default_scene.speed);
    if (scene.character) {
        write_character(object_writer.write_key("character"), *scene.character);
    }
    if (scene.view) {
        JsonWriter view_writer(object_writer.write_key("view"), "{}");
        view_writer.write_vec2("center", scene.view->center);
        view_writer.write_number("zoom", scene.view->zoom);
    }
    if (scene.query) {
        write_query(object_writer.write_key("query"), *scene.query);
    }
}

std::string serialize_scene(const Scene& scene) {
    std::string text;
    write_scene(text, scene);
    text += '\n';
    return text;
}

} // namespace choque::io
