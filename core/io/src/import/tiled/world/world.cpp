#include "import/tiled/world/world.hpp"

#include "import/tiled/map.hpp"
#include "level_data/values.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <regex>
#include <set>

namespace choque::io::tiled {
namespace {

constexpr std::size_t max_world_map_count = 16'384;
constexpr std::size_t max_pattern_length = 256;

/// A map of a world.
struct MapEntry {
    std::filesystem::path path;
    Vec2 position;
    Node reference; ///< Where the world names the map.
};

/// Returns the sorted map files beside `world_path`, without backups such as "a.tmx~".
std::set<std::filesystem::path> list_map_files(const std::filesystem::path& world_path) {
    std::set<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(world_path.parent_path() / ".", error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string extension = get_lowercase_extension(entry->path());
        if (extension == ".tmx" || extension == ".tmj" || extension == ".json" ||
            extension == ".xml") {
            paths.insert(entry->path().lexically_normal());
        }
    }
    return paths;
}

void add_pattern_matches(Node pattern, const std::set<std::filesystem::path>& paths,
                         std::vector<MapEntry>& entries) {
    const Node source = pattern["regexp"];
    try {
        const std::string text(source.get_string());
        const std::regex expression(text.size() <= max_pattern_length ? text : "");
        if (expression.mark_count() != 2) {
            source.throw_expected(std::format(
                "a regular expression of at most {} characters with two groups, x and y",
                max_pattern_length));
        }
        for (const std::filesystem::path& path : paths) {
            const std::string name = path_to_utf8(path.filename());
            if (std::smatch match; std::regex_search(name, match, expression)) {
                const auto get_coordinate = [&](int group, std::string_view multiplier_key,
                                                std::string_view offset_key) {
                    return parse_number(match.str(group)).value_or(0) *
                               pattern[multiplier_key].get_number_or(1) +
                           pattern[offset_key].get_number_or(0);
                };
                entries.push_back({path,
                                   {get_coordinate(1, "multiplierX", "offsetX"),
                                    get_coordinate(2, "multiplierY", "offsetY")},
                                   source});
            }
        }
    } catch (const std::regex_error& error) {
        source.throw_error(std::format("invalid regular expression: {}", error.what()));
    }
}

std::vector<MapEntry> list_map_entries(Node root, const std::filesystem::path& path) {
    std::vector<MapEntry> entries;
    for (const Node map : root["maps"].get_elements()) {
        entries.push_back({resolve_relative_path(path, map["fileName"]),
                           {map["x"].get_number_or(0), map["y"].get_number_or(0)},
                           map["fileName"]});
    }
    const auto paths = root["patterns"] ? list_map_files(path) : std::set<std::filesystem::path>();
    for (const Node pattern : root["patterns"].get_elements()) {
        if (entries.size() <= max_world_map_count) {
            add_pattern_matches(pattern, paths, entries);
        }
    }
    if (entries.size() > max_world_map_count) {
        root.throw_error(std::format("too many maps; the limit is {}", max_world_map_count),
                         ErrorCode::limit_exceeded);
    }
    // As in Tiled, a map has one position: the first that is given.
    std::set<std::filesystem::path> seen_paths;
    std::erase_if(entries,
                  [&](const MapEntry& entry) { return !seen_paths.insert(entry.path).second; });
    if (entries.empty()) {
        root.throw_error(
            "the world has no maps: it lists none, and no file beside it matches a pattern");
    }
    return entries;
}

/// A map's id is its name, or its path from the world if other maps have that name.
std::vector<LevelSummary> name_maps(const std::vector<MapEntry>& entries,
                                    const std::filesystem::path& world_path) {
    std::map<std::string, int> name_counts;
    for (const MapEntry& entry : entries) {
        ++name_counts[to_lowercase(path_to_utf8(entry.path.stem()))];
    }
    std::vector<LevelSummary> levels;
    for (const MapEntry& entry : entries) {
        const std::string name = path_to_utf8(entry.path.stem());
        levels.push_back(
            {name,
             name_counts[to_lowercase(name)] == 1
                 ? name
                 : path_to_utf8(entry.path.lexically_proximate(world_path.parent_path())),
             {}});
    }
    return levels;
}

/// Object ids are unique only within a map.
void qualify_object_ids(ImportedMap& room) {
    const std::string prefix = room.attributes.name + "/";
    const auto qualify_reference = [&](PropertyValue& value) {
        if (auto* reference = std::get_if<ObjectReference>(&value)) {
            reference->object_id.insert(0, prefix);
        }
    };
    for_each_value(room.attributes.properties, qualify_reference);
    for (ImportedLayer& layer : room.layers) {
        for_each_value(layer.attributes.properties, qualify_reference);
        for (ImportedObject& object : layer.objects) {
            object.reference_id.insert(0, object.reference_id.empty() ? "" : prefix);
            for_each_value(object.attributes.properties, qualify_reference);
        }
    }
}

} // namespace

bool is_world(Node root) {
    if (root.is_xml() || root.get_type() != ValueType::object || root["format"]) {
        return false;
    }
    return root["type"] ? root["type"].get_type() == ValueType::string &&
                              root["type"].get_string() == "world"
                        : root["maps"] || root["patterns"];
}

ImportedWorld read_world(Node root, const std::filesystem::path& path,
                         const LevelOptions& options) {
    const std::vector<MapEntry> entries = list_map_entries(root, path);
    std::vector<LevelSummary> levels = name_maps(entries, path);
    const std::size_t level_index = find_level_index(levels, options.level, path);
    const bool is_whole_world = options.whole_world || options.level.empty();
    ImportedWorld world;
    std::vector<std::filesystem::path> files;
    for (std::size_t count = 0; count < entries.size(); ++count) {
        const std::size_t index = count == 0 ? level_index : count - (count <= level_index ? 1 : 0);
        ImportedMap loader;
        const Document document =
            loader.load_document(entries[index].path, entries[index].reference, "map");
        ImportedMap room = read_map(Node(document), entries[index].path);
        files.push_back(room.path);
        levels[index].layers = std::move(room.levels.front().layers);
        room.attributes.name = levels[index].id;
        if (is_whole_world) {
            qualify_object_ids(room);
        }
        if (is_whole_world || index == level_index) {
            world.add_room(std::move(room), is_whole_world ? entries[index].position : Vec2{});
        }
    }
    world.is_whole_world = is_whole_world;
    ImportedMap& first_room = world.rooms.front();
    first_room.levels = std::move(levels);
    first_room.level_index = level_index;
    first_room.files.append_range(files);
    return world;
}

} // namespace choque::io::tiled
