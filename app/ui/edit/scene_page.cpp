#include "ui/edit/edit_panels.hpp"

#include "ui/panels/panels.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <format>

namespace choque::ui {
namespace {

void draw_scene_settings(PropertyEditor& properties) {
    model::Settings settings = properties.get_workspace().document.get_settings();
    draw_property_label("Title");
    bool has_changed = draw_text_field("##title", settings.title);
    draw_property_label("Caption", "The line above the canvas.");
    has_changed = draw_text_field("##caption", settings.caption, "What to try") || has_changed;
    draw_property_label("Speed", "The player's, in pixels per frame.");
    has_changed = draw_number_field("##speed", settings.speed) || has_changed;
    if (has_changed) {
        properties.edit_settings(
            "Change settings", [&](model::Settings& scene_settings) { scene_settings = settings; });
    }
}

void draw_map_list(PropertyEditor& properties, model::ToolContext tools) {
    std::size_t& current_map_index = tools.options.map_index;
    std::vector<TileMap> maps = properties.get_scene().tile_maps;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (draw_list_row(int(i), std::format("Map {}", i + 1),
                          std::format("{} tiles", maps[i].filled()), i == current_map_index,
                          Icon::rectangle)) {
            current_map_index = i;
        }
        show_tooltip("The tile tools paint the chosen map. Each map has its own grid.");
    }
    if (ImGui::Button("Add a map")) {
        properties.apply_edit("Add map", [&](model::Document& document) {
            document.set_tiles(maps.size(), TileMap(tools.get_active_tile_map().tile_size()));
            current_map_index = maps.size();
        });
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(maps.size() == 1);
    if (ImGui::Button("Remove this map")) {
        maps.erase(maps.begin() + std::ptrdiff_t(current_map_index));
        properties.apply_edit("Remove map",
                              [&](model::Document& document) { document.set_tile_maps(maps); });
    }
    ImGui::EndDisabled();
}

void draw_map_grid(PropertyEditor& properties, model::ToolContext tools) {
    TileMap map = tools.get_active_tile_map();
    Vec2 tile_size = map.tile_size();
    Vec2 origin = map.origin();
    draw_property_label("Tile size", "In pixels. Tiles keep their cells, and their shapes scale.");
    bool has_changed = draw_vec2_field("tile size", tile_size, "w", "h");
    draw_property_label("Origin", "The top-left corner of cell (0, 0), in pixels.");
    has_changed = draw_vec2_field("origin", origin) || has_changed;
    if (has_changed) {
        properties.apply_edit("Change grid", [&](model::Document& document) {
            map.set_grid(tile_size, origin);
            document.set_tiles(tools.options.map_index, map);
        });
    }
}

} // namespace

void draw_scene_page(PropertyEditor& properties, model::ToolContext tools, Messages& messages) {
    if (draw_section_header("Scene")) {
        draw_scene_settings(properties);
        draw_property_label("Resolver");
        draw_resolver_selector(properties, tools.workspace.history, messages);
    }
    if (draw_section_header("Tile maps")) {
        draw_map_grid(properties, tools);
        draw_map_list(properties, tools);
    }
}

} // namespace choque::ui
