#include "document/levels/imported_level.hpp"

#include "document/levels/import_settings.hpp"
#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"

#include <algorithm>

#include <ranges>

namespace choque::model {
namespace {

/// Returns the canvas caption, which lists the rules that classified parts as solid.
std::string make_caption(const io::Level& level) {
    constexpr int max_rule_count = 2;
    std::string caption;
    int rule_count = 0;
    for (const std::string& report_line : level.report) {
        if (report_line.find(" is solid, ") != std::string::npos &&
            ++rule_count <= max_rule_count) {
            caption += report_line + " ";
        }
    }
    return (rule_count == 0 ? "Nothing is solid yet. " : caption) + "Walk with the arrow keys.";
}

std::vector<io::SceneBody> remove_players(std::vector<io::SceneBody> bodies) {
    std::erase_if(bodies, [](const io::SceneBody& body) { return body.player; });
    return bodies;
}

io::Level load_interactively(const std::filesystem::path& path, io::LevelOptions options) {
    options.interactive = true;
    io::Level level = io::load_level(path, options);
    if (level.format != io::Format::scene && level.scene.caption.empty()) {
        level.scene.caption = make_caption(level);
    }
    return level;
}

/// Returns the saved choices that a load with `options` started from.
io::ImportChoices load_base_choices(const io::Level& level, const io::LevelOptions& options) {
    return options.saved_choices || level.choices_path.empty()
               ? options.saved_choices.value_or(io::ImportChoices{})
               : io::load_import_choices(level.choices_path);
}

ImportedLevel apply_legacy_choices(ImportedLevel imported_level, const ChoiceEdits& edits) {
    ImportedLevel migrated_level =
        imported_level.reload_file({imported_level.request.options, edits});
    if (!migrated_level.has_unsaved_choices) {
        return imported_level;
    }
    // Choosing solids was a complete answer then, so the other undecided parts did not collide.
    if (migrated_level.level.ambiguous &&
        std::ranges::contains(edits.roles | std::views::values, std::optional(io::Role::solid))) {
        ImportRequest request = migrated_level.request;
        for (const io::LevelPart& part : migrated_level.level.parts) {
            if (part.is_uncertain) {
                request.set_role(part.get_id(), io::Role::ignore);
            }
        }
        migrated_level = migrated_level.reload_file(request);
    }
    migrated_level.has_legacy_choices = true;
    return migrated_level;
}

} // namespace

void ImportRequest::set_role(const std::string& part_id, std::optional<io::Role> role) {
    std::erase_if(options.choices,
                  [&](const io::RoleOverride& choice) { return names_part(choice, part_id); });
    std::erase_if(edits.roles, [&](const auto& edit) { return names_part({edit.first}, part_id); });
    edits.roles[part_id] = role;
}

ImportedLevel ImportedLevel::load_file(const std::filesystem::path& path,
                                       const io::LevelOptions& options) {
    ImportedLevel imported_level{
        std::filesystem::absolute(path), {options}, load_interactively(path, options)};
    imported_level.choices = load_base_choices(imported_level.level, options);
    return imported_level;
}

ImportedLevel ImportedLevel::load_with_user_state(const std::filesystem::path& path) {
    const std::string level_id = load_last_level(path);
    std::optional<ImportedLevel> imported_level;
    try {
        imported_level = load_file(path, {.level = level_id});
        if (const ChoiceEdits edits = load_legacy_choices(path);
            edits != ChoiceEdits{} && imported_level->level.format != io::Format::scene) {
            return apply_legacy_choices(*imported_level, edits);
        }
    } catch (const Error&) {
        // The level may have been renamed, or a grid may have outgrown its legacy tile size.
        if (!imported_level && level_id.empty()) {
            throw;
        }
    }
    return imported_level ? std::move(*imported_level) : load_file(path, {});
}

ImportedLevel ImportedLevel::reload_file(const ImportRequest& new_request) const {
    const io::ImportChoices base_choices = load_base_choices(level, new_request.options);
    const io::ImportChoices new_choices = new_request.edits.apply_to(base_choices);
    io::LevelOptions options = new_request.options;
    if (new_choices != base_choices) {
        options.saved_choices = new_choices;
    }
    return {path,
            new_request,
            load_interactively(path, options),
            new_choices,
            new_choices != base_choices,
            has_legacy_choices};
}

ImportRequest ImportedLevel::save_choices() const {
    io::save_import_choices(level.choices_path,
                            request.edits.apply_to(io::load_import_choices(level.choices_path)));
    if (has_legacy_choices) {
        remove_legacy_choices(path);
    }
    ImportRequest saved_request{request.options};
    saved_request.options.saved_choices.reset();
    return saved_request;
}

std::optional<io::Role> ImportedLevel::get_assigned_role(const io::LevelPart& part) const {
    const std::string part_id = part.get_id();
    for (const std::vector<io::RoleOverride>* roles : {&request.options.choices, &choices.roles}) {
        for (const io::RoleOverride& choice : *roles | std::views::reverse) {
            if (names_part(choice, part_id)) {
                return choice.role;
            }
        }
    }
    return std::nullopt;
}

Box ImportedLevel::add_layer_bounds(Box bounds) const {
    if (!level.ambiguous || level.is_whole_world) {
        return bounds;
    }
    for (const io::LayerSummary& layer : level.levels[level.level].layers) {
        if (layer.bounds) {
            const Box area = compute_range_bounds(TileMap(layer.tile_size), *layer.bounds);
            bounds = merge_boxes(
                bounds, {area.x + layer.offset.x, area.y + layer.offset.y, area.w, area.h});
        }
    }
    return bounds;
}

bool ImportedLevel::differs_from_scene(const io::Scene& scene) const {
    const io::Scene& level_scene = level.scene;
    return !std::equal(level_scene.tile_maps.begin(), level_scene.tile_maps.end(),
                       scene.tile_maps.begin(), scene.tile_maps.end(),
                       [](const TileMap& a, const TileMap& b) { return a.hash() == b.hash(); }) ||
           remove_players(level_scene.bodies) != remove_players(scene.bodies);
}

io::Scene ImportedLevel::make_scene_with_settings(const io::Scene& current_scene) const {
    io::Scene scene = current_scene;
    scene.tile_maps = level.scene.tile_maps;
    scene.bodies = level.scene.bodies;
    scene.bounds = level.scene.bounds;
    scene.data = level.scene.data;
    scene.caption = level.scene.caption;
    return scene;
}

} // namespace choque::model
