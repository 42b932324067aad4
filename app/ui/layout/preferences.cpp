#include "ui/layout/preferences.hpp"

#include <choque/io/file.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace choque::ui {
namespace {

constexpr float max_panel_size_em = 1000;

Preferences parse_preferences(const nlohmann::json& root) {
    Preferences preferences;
    for (const auto& [id, panel] : root.at("panels").items()) {
        preferences.panels[id] = {std::clamp(panel.value("size", 0.0F), 0.0F, max_panel_size_em),
                                  panel.value("collapsed", false)};
    }
    for (std::size_t index = 0; index < workspace_names.size(); ++index) {
        const nlohmann::json& toggles = root.at("overlays").at(std::string(workspace_names[index]));
        overlay::OverlaySet& overlays = preferences.overlays[index];
        for (const overlay::OverlayInfo& info : overlay::overlay_infos) {
            overlays.set_enabled(info.type, toggles.value(info.id, overlays.contains(info.type)));
        }
    }
    return preferences;
}

} // namespace

std::array<overlay::OverlaySet, workspace_names.size()> make_default_overlay_sets() {
    overlay::OverlaySet edit_overlays = overlay::default_overlays;
    edit_overlays.set_enabled(overlay::OverlayType::magnifier, false); // It would cover the level.
    return {overlay::default_overlays, edit_overlays, overlay::default_overlays};
}

Preferences load_preferences(const std::filesystem::path& path) {
    try {
        return parse_preferences(nlohmann::json::parse(io::read_file(path)));
    } catch (const std::exception&) {
        return {}; // The file holds no user data, so it must not prevent startup.
    }
}

void save_preferences(const std::filesystem::path& path, const Preferences& preferences) {
    nlohmann::json root{{"panels", nlohmann::json::object()}};
    for (const auto& [id, panel] : preferences.panels) {
        root["panels"][id] = {{"size", panel.size_em}, {"collapsed", panel.is_collapsed}};
    }
    for (std::size_t index = 0; index < workspace_names.size(); ++index) {
        for (const overlay::OverlayInfo& info : overlay::overlay_infos) {
            root["overlays"][std::string(workspace_names[index])][info.id] =
                preferences.overlays[index].contains(info.type);
        }
    }
    std::filesystem::create_directories(path.parent_path());
    io::write_file(path, root.dump(2) + "\n");
}

} // namespace choque::ui
