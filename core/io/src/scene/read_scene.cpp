#include "scene/read.hpp"

#include "level_data/values.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <format>

namespace choque::io {
namespace {

void validate_format_version(Node format) {
    if (!format) {
        format.throw_error("is missing; expected \"format\": 1");
    }
    if (format.get_number() > scene_format_version) {
        format.throw_error(
            std::format("format {} is newer than this version of Choque supports; expected {}",
                        format_decimal(format.get_number()), scene_format_version),
            ErrorCode::unsupported);
    }
    if (format.get_number() != scene_format_version) {
        format.throw_expected("1");
    }
}

View read_view(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"center", "zoom"});
    const View view{node["center"] ? read_vec2(node["center"]) : Vec2{},
                    node["zoom"].get_number_or(1)};
    if (view.zoom <= 0) {
        node["zoom"].throw_expected("a positive number");
    }
    return view;
}

SceneQuery read_query(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"from", "by", "shape", "size", "hits", "triggers", "mask"});
    return {.origin = read_vec2(node["from"]),
            .displacement = node["by"] ? read_vec2(node["by"], "[dx, dy]") : Vec2{},
            .shape = read_enum<QueryShape>(node["shape"], query_shape_names),
            .size = node["size"] ? read_vec2(node["size"], "[width, height]") : SceneQuery{}.size,
            .hit_mode = read_enum<RayHitMode>(node["hits"], ray_hit_mode_names),
            .should_include_triggers = node["triggers"].get_bool_or(false),
            .mask = read_layers(node["mask"], all_layers)};
}

void read_tile_maps(Node node, KeyValidator& key_validator, Scene& scene) {
    scene.tile_maps.clear();
    if (node.get_type() == ValueType::array) {
        if (node.get_elements().size() > limits::max_tile_map_count) {
            node.throw_error(
                std::format("too many tile maps; the limit is {}", limits::max_tile_map_count),
                ErrorCode::limit_exceeded);
        }
        for (const Node map : node.get_elements()) {
            read_tile_map(map, key_validator, scene);
        }
    } else if (node) {
        read_tile_map(node, key_validator, scene);
    }
    if (scene.tile_maps.empty()) {
        scene.tile_maps.emplace_back();
    }
}

} // namespace

Scene read_scene(Node root, std::vector<std::string>* warnings) {
    KeyValidator key_validator(warnings);
    validate_format_version(root["format"]);
    key_validator.validate_keys(root, {"format", "title", "caption", "game", "resolver", "speed",
                                       "view", "query", "tiles", "bodies", "rooms", "objects",
                                       "tile_data", "data_layers", "character"});
    Scene scene;
    scene.title = root["title"].get_string_or();
    scene.caption = root["caption"].get_string_or();
    scene.game = root["game"].get_string_or();
    if (root["resolver"]) {
        scene.resolver = root["resolver"].get_string();
    }
    scene.speed = root["speed"].get_number_or(scene.speed);
    if (scene.speed < 0 || scene.speed > limits::max_displacement) {
        root["speed"].throw_expected(std::format("a number in [0, {}]", limits::max_displacement));
    }
    if (root["view"]) {
        scene.view = read_view(root["view"], key_validator);
    }
    if (root["character"]) {
        scene.character = read_character(root["character"], key_validator);
    }
    if (root["query"]) {
        scene.query = read_query(root["query"], key_validator);
    }
    read_tile_maps(root["tiles"], key_validator, scene);
    const std::size_t body_count = root["bodies"].get_elements().size();
    if (body_count > limits::max_body_count) {
        root["bodies"].throw_error(
            std::format("too many bodies; the limit is {}", limits::max_body_count),
            ErrorCode::limit_exceeded);
    }
    scene.bodies.reserve(std::min<std::size_t>(body_count, 1U << 16U));
    for (const Node body : root["bodies"].get_elements()) {
        scene.bodies.push_back(read_body(body, key_validator));
    }
    scene.data = read_level_data(root, key_validator);
    return scene;
}

Scene parse_scene(std::string_view text, std::string_view name,
                  std::vector<std::string>* warnings) {
    const Document document = parse_json(text, name);
    return read_scene(Node(document), warnings);
}

Scene load_scene(const std::filesystem::path& path, std::vector<std::string>* warnings) {
    Scene scene = parse_scene(read_file(path), path_to_utf8(path), warnings);
    resolve_file_properties(scene.data, path);
    return scene;
}

} // namespace choque::io
