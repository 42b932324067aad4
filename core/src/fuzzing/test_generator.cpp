// Formats a MoveTestCase as a C++ test.
#include "fuzzing/tile_list.hpp"

#include <choque/format.hpp>
#include <choque/move_test_case.hpp>
#include <choque/names.hpp>

#include <initializer_list>

namespace choque {
namespace {

std::string format_braced_list(std::initializer_list<double> numbers) {
    std::string text;
    for (const double number : numbers) {
        text += (text.empty() ? "{" : ", ") + format_decimal(number);
    }
    return text + "}";
}

std::string format_cpp_literal(Vec2 point) { return format_braced_list({point.x, point.y}); }

std::string format_cpp_literal(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return "Box" + format_braced_list({box->x, box->y, box->w, box->h});
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return "Circle" + format_braced_list({circle->x, circle->y, circle->r});
    }
    std::string points_text;
    for (const Vec2 point : std::get<Polygon>(shape).points) {
        points_text += (points_text.empty() ? "" : ", ") + format_cpp_literal(point);
    }
    return "Polygon{{" + points_text + "}}";
}

/// Builds a designated initializer with only the fields that differ from their defaults.
class InitializerBuilder {
public:
    void add_field(bool is_non_default, const char* name, const std::string& value) {
        if (is_non_default) {
            text_ += (text_.empty() ? "." : ", .") + std::string(name) + " = " + value;
        }
    }
    template <class Enum>
    void add_field(const char* name, const std::string& type, Enum value) {
        add_field(value != Enum{}, name, type + "::" + std::string(name_of(value)));
    }
    [[nodiscard]] std::string format_initializer() const { return "{" + text_ + "}"; }
    [[nodiscard]] std::string format_trailing_argument() const {
        return text_.empty() ? "" : ", " + format_initializer();
    }

private:
    std::string text_;
};

std::string format_cpp_literal(const Walker& walker) {
    InitializerBuilder initializer;
    const auto add_number = [&](const char* name, double Walker::* field) {
        initializer.add_field(walker.*field != Walker{}.*field, name,
                              format_decimal(walker.*field));
    };
    add_number("max_slope", &Walker::max_slope);
    add_number("snap", &Walker::snap);
    add_number("step_up", &Walker::step_up);
    add_number("corner", &Walker::corner);
    initializer.add_field(walker.top_down, "top_down", "true");
    initializer.add_field(walker.up_direction != Walker{}.up_direction, "up_direction",
                          format_cpp_literal(walker.up_direction));
    initializer.add_field(walker.stops_at_ceilings, "stops_at_ceilings", "true");
    return "Walker" + initializer.format_initializer();
}

std::string format_add_call(const BodyDefinition& body) {
    const BodyOptions& options = body.options;
    InitializerBuilder initializer;
    initializer.add_field("kind", "Kind", options.kind);
    initializer.add_field("response", "Response", options.response);
    initializer.add_field("one_way", "OneWay", options.one_way);
    initializer.add_field(options.layers != default_layer, "layers",
                          std::to_string(options.layers));
    initializer.add_field(options.mask != all_layers, "mask", std::to_string(options.mask));
    if (const auto& walker = options.walker) {
        initializer.add_field(true, "walker", format_cpp_literal(*walker));
    }
    initializer.add_field(options.movable, "movable", "true");
    initializer.add_field(options.pushable, "pushable", "true");
    initializer.add_field(options.carries_riders, "carries_riders", "true");
    initializer.add_field(options.overlap_mask != 0, "overlap_mask",
                          std::to_string(options.overlap_mask));
    initializer.add_field(options.continues_on_crush, "continues_on_crush", "true");
    return "world.add(" + format_cpp_literal(body.shape) + initializer.format_trailing_argument() +
           ");\n";
}

std::string format_cpp_literal(const TileKind& kind) {
    std::string polygons_text;
    for (const Polygon& polygon : kind.polygons) {
        polygons_text += (polygons_text.empty() ? "" : ", ") + format_cpp_literal(polygon);
    }
    InitializerBuilder initializer;
    initializer.add_field(!polygons_text.empty(), "polygons", "{" + polygons_text + "}");
    initializer.add_field("one_way", "OneWay", kind.one_way);
    initializer.add_field(kind.trigger, "trigger", "true");
    initializer.add_field(kind.layers != default_layer, "layers", std::to_string(kind.layers));
    return initializer.format_initializer();
}

std::string format_tile_map_setup(const TileMap& map, std::size_t map_index) {
    const std::string name = map_index == 0 ? "tiles" : "tiles" + std::to_string(map_index + 1);
    std::string text = "    TileMap " + name + "(Vec2" + format_cpp_literal(map.tile_size()) +
                       ", Vec2" + format_cpp_literal(map.origin()) + ");\n";
    const auto format_kind_name = [&](std::size_t tile) {
        return tile == solid_tile ? "solid_tile" : name + "_kind" + std::to_string(tile);
    };
    for (std::size_t tile = solid_tile + 1; tile < map.kinds().size(); ++tile) {
        text += "    const Tile " + format_kind_name(tile) + " = " + name + ".add_kind(" +
                format_cpp_literal(map.kinds()[tile]) + ");\n";
    }
    for (const Target& tile : fuzzing::list_tiles({&map, 1})) {
        text += "    " + name + ".set(" +
                format_braced_list({1.0 * tile.cell.column, 1.0 * tile.cell.row}) + ", " +
                format_kind_name(tile.tile) + ");\n";
    }
    return text + (map_index == 0
                       ? "    World world(tiles);\n"
                       : "    world.set_tiles(" + name + ", " + std::to_string(map_index) + ");\n");
}

std::string format_options_setup(const MoveTestCase& test_case, const Resolver& resolver) {
    const bool is_built_in = resolvers::find_by_name(resolver.name()) == &resolver;
    InitializerBuilder initializer;
    initializer.add_field(true, "resolver",
                          is_built_in ? "&resolvers::" + std::string(resolver.name()) + "()"
                                      : "&resolver");
    initializer.add_field(test_case.drop_through, "drop_through", "true");
    return std::string(is_built_in ? "" : "    const YourResolver resolver;\n") +
           "    const MoveOptions options" + initializer.format_initializer() + ";\n";
}

} // namespace

std::string as_cpp_test(const MoveTestCase& test_case, const Resolver& resolver) {
    const TestCaseResult outcome = run_test_case(test_case, resolver);
    std::string text = "#include <choque/choque.hpp>\n#include <gtest/gtest.h>\n\n";
    if (outcome.fault) {
        text += "// When this was written, the body " + describe(*outcome.fault, "a body") + ".\n";
    }
    text += "TEST(Collision, MoveIsValid) {\n    using namespace choque;\n";
    for (std::size_t map_index = 0; map_index < test_case.tile_maps.size(); ++map_index) {
        text += format_tile_map_setup(test_case.tile_maps[map_index], map_index);
    }
    for (const BodyDefinition& other_body : test_case.other_bodies) {
        text += "    " + format_add_call(other_body);
    }
    text +=
        "    const BodyId body = " + format_add_call(test_case.moving_body) +
        format_options_setup(test_case, resolver) +
        "    const Vec2 start = world.position(body);\n    const Vec2 displacement" +
        format_cpp_literal(test_case.displacement) +
        ";\n\n    const MoveResult result = world.move(body, displacement, options);\n\n"
        "    const auto fault = validate_move(world, body, start, displacement, result, options);\n"
        "    EXPECT_FALSE(fault) << describe(*fault);\n";
    if (!outcome.fault) {
        text +=
            "    EXPECT_EQ(result.position, (Vec2" + format_cpp_literal(outcome.position) + "));\n";
    }
    return text + "}\n";
}

} // namespace choque
