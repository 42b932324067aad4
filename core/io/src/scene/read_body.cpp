#include "scene/read.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::io {
namespace {

Shape read_shape_node(Node shape_node) {
    std::array<double, 4> numbers{};
    if (shape_node.get_key() == "box") {
        shape_node.read_numbers(numbers, "[x, y, width, height]");
        return Box{numbers[0], numbers[1], numbers[2], numbers[3]};
    }
    if (shape_node.get_key() == "circle") {
        shape_node.read_numbers(std::span(numbers).first(3), "[x, y, radius]");
        return Circle{numbers[0], numbers[1], numbers[2]};
    }
    if (shape_node.get_key() == "segment" && shape_node.get_elements().size() != 2) {
        shape_node.throw_expected("two points, [[x, y], [x, y]]");
    }
    return read_polygon(shape_node);
}

Shape read_body_shape(Node body) {
    Node shape_node;
    for (const std::string_view key : {"box", "circle", "polygon", "segment"}) {
        if (const Node candidate = body[key]) {
            if (shape_node) {
                candidate.throw_error(std::format(
                    "the body already has a {}; expected exactly one shape", shape_node.get_key()));
            }
            shape_node = candidate;
        }
    }
    if (!shape_node) {
        body.throw_error("has no shape; expected one of the keys box, circle, polygon, segment");
    }
    Shape shape = read_shape_node(shape_node);
    if (const char* error_message = problem_with(shape)) {
        shape_node.throw_error(error_message);
    }
    return shape;
}

Vec2 read_up_direction(Node node) {
    if (!node) {
        return Walker{}.up_direction;
    }
    const Vec2 direction = read_vec2(node);
    if (!std::ranges::contains(up_directions, direction)) {
        node.throw_error(std::format("is [{}, {}]; expected [0, -1], [0, 1], [-1, 0] or [1, 0]",
                                     format_decimal(direction.x), format_decimal(direction.y)));
    }
    return direction;
}

Walker read_walker(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"max_slope", "snap", "step_up", "corner", "top_down",
                                       "up_direction", "stops_at_ceilings"});
    const auto read_bounded_number = [&](std::string_view key, double default_value, double max) {
        const double value = node[key].get_number_or(default_value);
        if (value < 0 || value > max) {
            node[key].throw_expected(std::format("a number in [0, {}]", format_decimal(max)));
        }
        return value;
    };
    return {.max_slope = read_bounded_number("max_slope", Walker{}.max_slope, 89),
            .snap = read_bounded_number("snap", 0, limits::max_displacement),
            .step_up = read_bounded_number("step_up", 0, limits::max_displacement),
            .corner = read_bounded_number("corner", 0, limits::max_displacement),
            .top_down = node["top_down"].get_bool_or(false),
            .up_direction = read_up_direction(node["up_direction"]),
            .stops_at_ceilings = node["stops_at_ceilings"].get_bool_or(false)};
}

BodyOptions read_body_options(Node node, KeyValidator& key_validator) {
    BodyOptions options{.kind = read_enum<Kind>(node["kind"], kind_names),
                        .response = read_enum<Response>(node["response"], response_names),
                        .one_way = read_enum<OneWay>(node["one_way"], one_way_names),
                        .layers = read_layers(node["layers"], default_layer),
                        .mask = read_layers(node["mask"], all_layers),
                        .movable = node["movable"].get_bool_or(false),
                        .pushable = node["pushable"].get_bool_or(false),
                        .carries_riders = node["carries_riders"].get_bool_or(false),
                        .overlap_mask = read_layers(node["overlap_mask"], 0),
                        .continues_on_crush = node["continues_on_crush"].get_bool_or(false)};
    if (const Node walker = node["walker"]) {
        options.walker = read_walker(walker, key_validator);
    }
    if (const Node user_data = node["user_data"]) {
        options.user_data = user_data.get_unsigned_integer();
    }
    return options;
}

ScriptedMove read_move(Node node) {
    constexpr std::array<std::string_view, 1> flag_names{"drop"};
    const std::size_t count = node.get_type() == ValueType::array ? node.get_elements().size() : 0;
    if (count < 2 || count > 4) {
        node.throw_expected("[dx, dy], [dx, dy, times] or [dx, dy, times, \"drop\"]");
    }
    Node::Range element = node.get_elements();
    ScriptedMove move;
    move.displacement.x = (*element).get_number();
    move.displacement.y = (*++element).get_number();
    move.repeat_count = count > 2 ? (*++element).get_integer(0, std::int64_t{1} << 53U) : 1;
    move.should_drop_through = count > 3 && (*++element).get_enum_index(flag_names) == 0;
    if (std::max(std::abs(move.displacement.x), std::abs(move.displacement.y)) >
        limits::max_displacement) {
        node.throw_error(
            std::format("the displacement is ({}, {}); expected at most {} px on each axis",
                        format_decimal(move.displacement.x), format_decimal(move.displacement.y),
                        limits::max_displacement),
            ErrorCode::limit_exceeded);
    }
    return move;
}

} // namespace

SceneBody read_body(Node node, KeyValidator& key_validator) {
    const std::initializer_list<std::string_view> valid_keys{"name",         "box",
                                                             "circle",       "polygon",
                                                             "segment",      "kind",
                                                             "response",     "one_way",
                                                             "tag",          "layers",
                                                             "mask",         "user_data",
                                                             "walker",       "movable",
                                                             "player",       "moves",
                                                             "loop",         "probe",
                                                             "pushable",     "carries_riders",
                                                             "overlap_mask", "continues_on_crush",
                                                             "object",       "tile_data"};
    // If there is no shape, the likely cause is a misspelled key, so an unknown key throws instead
    // of warning.
    const bool has_shape = node["box"] || node["circle"] || node["polygon"] || node["segment"];
    has_shape ? key_validator.validate_keys(node, valid_keys)
              : KeyValidator(nullptr).validate_keys(node, valid_keys);
    SceneBody body = read_behavior(node, key_validator);
    body.name = node["name"].get_string_or();
    body.shape = read_body_shape(node);
    return body;
}

SceneBody read_behavior(Node node, KeyValidator& key_validator) {
    SceneBody body{.options = read_body_options(node, key_validator),
                   .loop = node["loop"].get_bool_or(false),
                   .player = node["player"].get_bool_or(false),
                   .tag = std::string(node["tag"].get_string_or()),
                   .tile_name = std::string(node["tile_data"].get_string_or())};
    if (const Node object = node["object"]) {
        body.object_index = std::size_t(object.get_integer(0, INT32_MAX));
    }
    for (const Node move : node["moves"].get_elements()) {
        body.moves.push_back(read_move(move));
    }
    if (const Node probe = node["probe"]) {
        body.probe = read_vec2(probe, "[dx, dy]");
    }
    return body;
}

} // namespace choque::io
