#include <choque/io/info.hpp>

#include "parsing/json_writer.hpp"
#include "parsing/text.hpp"
#include "scene/write.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <format>
#include <map>
#include <ranges>

namespace choque::io {
namespace {

std::size_t count_scene_tiles(const Scene& scene) {
    std::size_t count = 0;
    for (const TileMap& map : scene.tile_maps) {
        count += map.filled();
    }
    return count;
}

std::string format_layer_line(const LayerSummary& layer) {
    std::string line =
        std::format("  {:<22} {} x {} px, {}", layer.name, format_decimal(layer.tile_size.x),
                    format_decimal(layer.tile_size.y), format_count(layer.filled_count, "cell"));
    if (const std::optional<CellRange>& bounds = layer.bounds) {
        line += std::format(" from ({}, {}) to ({}, {})", bounds->first.column, bounds->first.row,
                            bounds->last.column, bounds->last.row);
    }
    if (layer.offset != Vec2{}) {
        line += std::format(", offset by ({}, {})", format_decimal(layer.offset.x),
                            format_decimal(layer.offset.y));
    }
    return line + '\n';
}

std::string format_group_line(const std::vector<LevelPart>& parts, std::string_view group) {
    const std::size_t max_count = group == "layer" ? SIZE_MAX : 16;
    std::vector<std::string> names;
    std::size_t count = 0;
    for (const LevelPart& part : parts) {
        if (part.group == group && ++count <= max_count) {
            names.push_back(part.name.find_first_of(" ,") == std::string::npos
                                ? part.name
                                : to_json_string(part.name));
        }
    }
    if (count > max_count) {
        names.push_back(std::format("and {} more", count - max_count));
    }
    return count == 0 ? "" : std::format("  {:<10}{:n:}\n", std::format("{}:", group), names);
}

std::string format_data_summary(const LevelData& data) {
    constexpr std::size_t max_listed_count = 24;
    std::map<std::string_view, std::size_t> counts_by_class;
    for (const LevelObject& object : data.objects) {
        ++counts_by_class[object.class_name.empty() ? object.name : object.class_name];
    }
    std::vector<std::string> classes;
    for (const auto& [name, count] : counts_by_class | std::views::take(max_listed_count)) {
        classes.push_back(
            std::format("{} {}", count, name.empty() ? "unnamed" : quote_excerpt(name)));
    }
    std::vector<std::string> kinds;
    for (const std::string& name :
         data.tile_data | std::views::keys | std::views::take(max_listed_count)) {
        kinds.push_back(quote_excerpt(name));
    }
    const auto format_line = [](std::string_view title, const std::vector<std::string>& entries,
                                std::size_t count) {
        return count == 0 ? ""
                          : std::format("  {:<12}{:n:}{}\n", title, entries,
                                        count > entries.size() ? ", ..." : "");
    };
    const std::string lines = format_line("objects:", classes, counts_by_class.size()) +
                              format_line("tile kinds:", kinds, data.tile_data.size());
    return lines.empty() ? "" : "\nLevel data, which --json lists in full\n" + lines;
}

void write_lines(JsonWriter& object_writer, std::string_view key,
                 const std::vector<std::string>& lines) {
    JsonWriter array_writer(object_writer.write_key(key), "[]", 1);
    for (const std::string& line : lines) {
        array_writer.begin_entry() += to_json_string(line);
    }
}

void write_layer_summary(std::string& out, const LayerSummary& layer) {
    JsonWriter object_writer(out, "{}");
    object_writer.write_string("name", layer.name);
    object_writer.write_vec2("tile_size", layer.tile_size);
    object_writer.write_number("filled", double(layer.filled_count));
    if (const std::optional<CellRange>& bounds = layer.bounds) {
        append_numbers(object_writer.write_key("bounds"),
                       {double(bounds->first.column), double(bounds->first.row),
                        double(bounds->last.column), double(bounds->last.row)});
    } else {
        object_writer.write_key("bounds") += "null";
    }
    object_writer.write_vec2("offset", layer.offset);
}

void write_level_summaries(std::string& out, const std::vector<LevelSummary>& levels) {
    JsonWriter array_writer(out, "[]", 1);
    for (const LevelSummary& level : levels) {
        JsonWriter object_writer(array_writer.begin_entry(), "{}", 2);
        object_writer.write_string("name", level.name);
        object_writer.write_string("id", level.id);
        JsonWriter layers_writer(object_writer.write_key("layers"), "[]", 3);
        for (const LayerSummary& layer : level.layers) {
            write_layer_summary(layers_writer.begin_entry(), layer);
        }
    }
}

void write_parts(std::string& out, const std::vector<LevelPart>& parts) {
    JsonWriter array_writer(out, "[]", 1);
    for (const LevelPart& part : parts) {
        JsonWriter object_writer(array_writer.begin_entry(), "{}");
        object_writer.write_string("id", part.get_id());
        object_writer.write_number("cells", double(part.cell_count));
        object_writer.write_number("objects", double(part.object_count));
        if (part.role) {
            object_writer.write_string("role", role_names[std::size_t(*part.role)]);
            object_writer.write_string("rule", part.rule);
        }
        if (part.is_uncertain) {
            object_writer.write_bool("uncertain", true);
        }
    }
}

void write_info(std::string& out, const Level& level) {
    JsonWriter object_writer(out, "{}", 0);
    object_writer.write_string("format", format_names[std::size_t(level.format)]);
    write_level_summaries(object_writer.write_key("levels"), level.levels);
    object_writer.write_string("level", level.levels[level.level].id);
    object_writer.write_bool("whole_world", level.is_whole_world);
    object_writer.write_bool("ambiguous", level.ambiguous);
    write_lines(object_writer, "ambiguity_causes", level.ambiguity_causes);
    object_writer.write_number("tile_maps", double(level.scene.tile_maps.size()));
    object_writer.write_number("tiles", double(count_scene_tiles(level.scene)));
    object_writer.write_number("bodies", double(level.scene.bodies.size()));
    write_lines(object_writer, "report", level.report);
    write_lines(object_writer, "warnings", level.warnings);
    write_parts(object_writer.write_key("parts"), level.parts);
    write_level_data(object_writer, level.scene.data, true);
}

} // namespace

std::string format_info_text(const Level& level) {
    constexpr std::array<std::string_view, 4> format_descriptions{"a scene", "a Tiled map",
                                                                  "an LDtk project", "a grid"};
    std::string text = std::format("{} is {}.\n", path_to_utf8(level.files.front()),
                                   level.format == Format::tiled &&
                                           (level.is_whole_world || level.levels.size() > 1)
                                       ? "a Tiled world"
                                       : format_descriptions[std::size_t(level.format)]);
    for (const LevelSummary& summary : level.levels) {
        text += level.format == Format::ldtk || level.levels.size() > 1
                    ? std::format("\nLevel {}\n", summary.id)
                    : "\nTile layers\n";
        for (const LayerSummary& layer : summary.layers) {
            text += format_layer_line(layer);
        }
        text += summary.layers.empty() ? "  none\n" : "";
    }
    text += format_data_summary(level.scene.data);
    text += "\nCollision\n";
    text +=
        level.ambiguous
            ? "  The level is ambiguous, so this is a guess. Select the solid parts with --solid.\n"
            : "";
    for (const std::string& cause : level.ambiguity_causes) {
        text += std::format("  {}\n", cause);
    }
    for (const std::string& message : level.report) {
        text += std::format("  {}\n", message);
    }
    const std::size_t body_count = level.scene.bodies.size();
    text += std::format("  Total: {} in {}, and {} {}.\n",
                        format_count(count_scene_tiles(level.scene), "tile"),
                        format_count(level.scene.tile_maps.size(), "tile map"), body_count,
                        body_count == 1 ? "body" : "bodies");
    if (!level.parts.empty()) {
        text += "\nParts for --solid, --one-way, --trigger and --ignore, as NAME or GROUP:NAME\n";
    }
    for (const std::string_view group : part_group_names) {
        text += format_group_line(level.parts, group);
    }
    return text;
}

std::string format_info_json(const Level& level) {
    std::string text;
    write_info(text, level);
    return text + '\n';
}

} // namespace choque::io
