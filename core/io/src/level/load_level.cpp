#include "level/format_detection.hpp"

#include "import/classification/scene_builder.hpp"
#include "import/grid/grid.hpp"
#include "import/inference/role_assignment.hpp"
#include "import/ldtk/project.hpp"
#include "import/model/art.hpp"
#include "import/tiled/map.hpp"
#include "import/tiled/world/world.hpp"
#include "level_data/values.hpp"
#include "parsing/text.hpp"
#include "scene/read.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <set>

namespace choque::io {
namespace {

/// Appends the elements of `source` that `target` lacks. The rooms of a world share many.
template <class Value>
void append_distinct(std::vector<Value>& target, const std::vector<Value>& source) {
    std::set<Value> known_values(target.begin(), target.end());
    std::ranges::copy_if(source, std::back_inserter(target),
                         [&](const Value& value) { return known_values.insert(value).second; });
}

std::string describe_selection(const ImportedWorld& world) {
    const ImportedMap& first_room = world.rooms.front();
    const std::string name = quote_excerpt(first_room.levels[first_room.level_index].id);
    return world.is_whole_world
               ? std::format("This is the world of level {}: {} of the file's {}.", name,
                             world.rooms.size(), format_count(first_room.levels.size(), "level"))
               : std::format("This is level {}, number {} of {}. --world opens them together.",
                             name, first_room.level_index + 1, first_room.levels.size());
}

Level build_imported_level(ImportedWorld world, const std::filesystem::path& path,
                           const LevelOptions& options) {
    const ImportedMap& first_room = world.rooms.front();
    const RoleAssignment roles = assign_roles(world, path, options);
    Level level{.scene = build_scene(world, roles.classifiers),
                .format = first_room.format,
                .levels = first_room.levels,
                .level = first_room.level_index,
                .parts = roles.parts,
                .ambiguous = !roles.ambiguity_causes.empty(),
                .ambiguity_causes = roles.ambiguity_causes,
                .choices_path = first_room.get_choices_path(),
                .is_whole_world = world.is_whole_world};
    if (level.levels.size() > 1) {
        level.report.push_back(describe_selection(world));
    }
    for (const ImportedMap& room : world.rooms) {
        level.report.append_range(room.report);
        append_distinct(level.warnings, room.warnings.format_lines());
        append_distinct(level.files, room.files);
        if (std::error_code ignored_error; exists(room.get_choices_path(), ignored_error)) {
            append_distinct(level.files, {room.get_choices_path()});
        }
    }
    level.report.append_range(roles.report);
    for (const std::string& unmatched_name : roles.unmatched_choices) {
        level.warnings.push_back(std::format("{}: nothing in this level is named {}",
                                             path_to_utf8(path), quote_excerpt(unmatched_name)));
    }
    // A map exported by Choque already stores its title and its player, if any.
    if (!world.is_export()) {
        level.scene.title =
            world.is_whole_world ? path_to_utf8(path.stem()) : level.levels[level.level].id;
        if (options.add_player &&
            !std::ranges::contains(level.scene.bodies, true, &SceneBody::player)) {
            level.report.push_back(add_player(world, level.scene));
        }
    }
    level.art = extract_tile_art(world.rooms);
    return level;
}

ImportedWorld make_single_room(ImportedMap imported_map) {
    ImportedWorld world;
    world.rooms.push_back(std::move(imported_map));
    return world;
}

Level read_scene_level(Node root, const std::filesystem::path& path, const LevelOptions& options) {
    Level level;
    level.scene = read_scene(root, &level.warnings);
    resolve_file_properties(level.scene.data, path);
    const std::string name =
        level.scene.title.empty() ? path_to_utf8(path.stem()) : level.scene.title;
    level.levels = {{name, name, {}}};
    std::vector<LayerSummary>& layers = level.levels.front().layers;
    for (const TileMap& map : level.scene.tile_maps) {
        layers.push_back({layers.empty() ? "tiles" : std::format("tiles {}", layers.size()),
                          map.tile_size(), map.origin(), map.filled(), map.extent()});
    }
    if (!options.choices.empty() || !options.default_rules) {
        level.warnings.push_back(
            path_to_utf8(path) +
            ": a scene defines its own solids, so the role choices are ignored");
    }
    return level;
}

Level read_detected_format(std::string_view text, const std::filesystem::path& path,
                           const LevelOptions& options) {
    if (path.filename() == import_choices_file_name) {
        throw Error(path_to_utf8(path) +
                        ": this file holds import choices; expected a level beside it",
                    ErrorCode::invalid_file);
    }
    if (is_grid(text, path)) {
        const ImportChoices saved_choices =
            get_saved_choices(path.parent_path() / import_choices_file_name, options);
        return build_imported_level(
            make_single_room(grid::read_grid(text, path, options, saved_choices)), path, options);
    }
    ImportedWorld world;
    { // Free the document, which can be large, before building the scene.
        const Document document = parse_document(text, path_to_utf8(path));
        const Node root(document);
        const Format format = detect_format(root);
        if (format == Format::scene) {
            return read_scene_level(root, path, options);
        }
        world = format == Format::ldtk  ? ldtk::read_project(root, path, options)
                : tiled::is_world(root) ? tiled::read_world(root, path, options)
                                        : make_single_room(tiled::read_map(root, path));
    }
    return build_imported_level(std::move(world), path, options);
}

} // namespace

Level parse_level(std::string_view text, const std::filesystem::path& path,
                  const LevelOptions& options) {
    const std::string name = path_to_utf8(path);
    Level level = read_detected_format(get_utf8_content(text, name), path, options);
    level.files.insert(level.files.begin(), path);
    if (options.tile_size && level.format != Format::grid) {
        level.warnings.push_back(
            name + ": the file defines its tile size, so the tile size option is ignored");
    }
    if (!options.level.empty() && level.format != Format::ldtk &&
        to_lowercase(options.level) != to_lowercase(level.levels[level.level].id)) {
        level.warnings.push_back(name + ": the file has one level, so the level option is ignored");
    }
    return level;
}

Level load_level(const std::filesystem::path& path, const LevelOptions& options) {
    return parse_level(read_file(path), path, options);
}

} // namespace choque::io
