#include "import/ldtk/project.hpp"

#include "import/ldtk/layers.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

#include <format>

namespace choque::io::ldtk {
namespace {

constexpr int max_minor_version = 5;

/// A level of a project.
struct LevelEntry {
    Node level;
    std::size_t world_index;
    Vec2 position; ///< In its world, in pixels.
    double depth;  ///< Levels at different depths can overlap.
};

/// Linear layouts store no positions, so their levels are placed edge to edge.
void add_world_entries(Node world, std::size_t world_index, std::vector<LevelEntry>& entries) {
    const std::string_view layout = world["worldLayout"].get_string_or();
    Vec2 next_position;
    for (const Node level : world["levels"].get_elements()) {
        const bool has_position =
            !layout.starts_with("Linear") && level["worldX"] && level["worldY"];
        entries.push_back({level, world_index,
                           has_position
                               ? Vec2{level["worldX"].get_number(), level["worldY"].get_number()}
                               : next_position,
                           has_position ? level["worldDepth"].get_number_or(0) : 0});
        next_position =
            next_position + (layout == "LinearVertical" ? Vec2{0, level["pxHei"].get_number_or(0)}
                                                        : Vec2{level["pxWid"].get_number_or(0), 0});
    }
}

/// Lists the project's levels in `entries` and `summaries`. Levels with duplicate names get the id
/// "world/level".
void list_levels(Node root, std::vector<LevelEntry>& entries,
                 std::vector<LevelSummary>& summaries) {
    if (root["layerInstances"]) {
        entries.push_back({root, 0, {}, 0});
    }
    add_world_entries(root, 0, entries);
    std::vector<std::string_view> world_names{""};
    for (const Node world : root["worlds"].get_elements()) {
        add_world_entries(world, world_names.size(), entries);
        world_names.push_back(world["identifier"].get_string_or());
    }
    if (entries.empty()) {
        root["levels"].throw_error("the project has no levels");
    }
    std::map<std::string_view, int> name_counts;
    for (const LevelEntry& entry : entries) {
        ++name_counts[entry.level["identifier"].get_string()];
    }
    for (const LevelEntry& entry : entries) {
        const std::string name(entry.level["identifier"].get_string());
        summaries.push_back({name,
                             name_counts[name] == 1
                                 ? name
                                 : std::format("{}/{}", world_names[entry.world_index], name),
                             {}});
    }
}

/// Reads the layers of `level` into `summary`, and into `imported_map` unless `is_summary_only`.
void read_level(Node level, bool is_summary_only, LayerReader& reader, ImportedMap& imported_map,
                LevelSummary& summary) {
    Document external_document;
    if (const Node source = level["externalRelPath"]; source && !level["layerInstances"]) {
        external_document = imported_map.load_document(
            resolve_relative_path(imported_map.path, source), source, "level file");
        level = Node(external_document);
    }
    if (!level["layerInstances"]) {
        level["layerInstances"].throw_expected("the level's layers");
    }
    std::vector<ImportedLayer> layers = reader.read_layers(level, is_summary_only);
    std::for_each(layers.rbegin(), layers.rend(), [&](const ImportedLayer& layer) {
        if (layer.has_cells()) {
            summary.layers.push_back(layer.get_summary());
        }
    });
    if (!is_summary_only) {
        imported_map.layers = std::move(layers);
        imported_map.attributes = reader.read_level_attributes(level);
        imported_map.attributes.name = summary.id;
        imported_map.bounds = {0, 0, level["pxWid"].get_number_or(0),
                               level["pxHei"].get_number_or(0)};
    }
}

/// LDtk stores the level files of NAME.ldtk in the sibling directory NAME.
std::filesystem::path get_project_path(const std::filesystem::path& level_file) {
    std::error_code ignored_error;
    return std::filesystem::absolute(level_file, ignored_error).lexically_normal().parent_path() +=
           ".ldtk";
}

} // namespace

bool is_ldtk(Node root) {
    return root["jsonVersion"] || root["layerInstances"] || root["__header__"];
}

ImportedWorld read_project(Node root, const std::filesystem::path& path,
                           const LevelOptions& options) {
    ImportedMap imported_map{.path = path, .format = Format::ldtk};
    imported_map.check_version(root["jsonVersion"], max_minor_version);
    std::vector<LevelEntry> entries;
    std::vector<LevelSummary> summaries;
    list_levels(root, entries, summaries);
    const std::size_t level_index = find_level_index(summaries, options.level, path);

    Document project_document;
    Node project = root;
    std::filesystem::path project_path = path;
    if (std::error_code ignored_error; root["layerInstances"]) {
        project_path = get_project_path(path);
        if (std::filesystem::exists(project_path, ignored_error)) {
            project_document = imported_map.load_document(project_path, root, "project");
            project = Node(project_document);
            imported_map.project_path = project_path;
        } else {
            imported_map.warnings.add_warning(
                root, "its project was not found, so its values have no names, and "
                      "ladders or water may be solid");
        }
    }
    if (const Node grid_size = project["defaultGridSize"]) {
        imported_map.tile_size =
            Vec2{1, 1} * double(grid_size.get_integer(1, limits::max_coordinate));
    }
    ImportedWorld world{.is_whole_world = options.whole_world};
    const auto is_room = [&](std::size_t index) {
        return index == level_index ||
               (options.whole_world &&
                entries[index].world_index == entries[level_index].world_index &&
                entries[index].depth == entries[level_index].depth);
    };
    const auto add_room = [&](std::size_t index, ImportedMap room) {
        LayerReader room_reader(project["defs"], project_path, room);
        read_level(entries[index].level, false, room_reader, room, summaries[index]);
        world.add_room(std::move(room), options.whole_world ? entries[index].position : Vec2{});
    };
    const ImportedMap empty_room{.path = path,
                                 .format = Format::ldtk,
                                 .tile_size = imported_map.tile_size,
                                 .project_path = imported_map.project_path};
    LayerReader reader(project["defs"], project_path, imported_map);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!is_room(index)) {
            read_level(entries[index].level, true, reader, imported_map, summaries[index]);
        }
    }
    // Other levels may draw these images, so no output may replace them.
    for (const Node tileset : project["defs"]["tilesets"].get_elements()) {
        if (tileset["relPath"]) {
            imported_map.files.push_back(resolve_relative_path(project_path, tileset["relPath"]));
        }
    }
    for (const LevelEntry& entry : entries) {
        if (const Node background = entry.level["bgRelPath"]) {
            imported_map.files.push_back(resolve_relative_path(project_path, background));
        }
    }
    add_room(level_index, std::move(imported_map));
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (index != level_index && is_room(index)) {
            add_room(index, empty_room);
        }
    }
    world.rooms.front().levels = std::move(summaries);
    world.rooms.front().level_index = level_index;
    return world;
}

} // namespace choque::io::ldtk
