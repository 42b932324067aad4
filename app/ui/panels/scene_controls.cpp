#include "ui/panels/panels.hpp"

#include "tools/character/presets.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::ui {
namespace {

/// In the order of resolvers::all().
constexpr std::array<std::string_view, 5> resolver_help{
    "Flawed on purpose, for teaching. Adds the displacement, so it walks through walls.",
    "Flawed on purpose, for teaching. Stops once it overlaps a tile, so it sticks in the wall.",
    "Flawed on purpose, for teaching. Cancels the axis that would hit, so it leaves a gap.",
    "Flawed on purpose, for teaching. Predicts, then snaps flush. It enters corners and tunnels.",
    "Sweeps the body along its whole path, and never ends inside a solid. Ship on this one."};

constexpr std::string_view platformer_game_name = "platformer";

std::optional<std::size_t> find_player_index(const model::Workspace& workspace) {
    const std::vector<BodyId> players = workspace.history.get_scene_instance().get_players();
    return players.empty() ? std::nullopt : workspace.binding.find_body_index(players.front());
}

void draw_game_option(simulation::History& history, Messages& messages, std::size_t index,
                      const simulation::GameOption& option) {
    ImGui::PushID(int(index));
    draw_inline_label(option.label);
    double value = option.value;
    if (option.choices.empty()) {
        ImGui::SetNextItemWidth(from_em(13));
        const bool has_wide_range = option.min > 0 && option.max > 100 * option.min;
        ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &option.min, &option.max,
                            option.max >= 20 ? "%.0f" : "%.2f",
                            ImGuiSliderFlags_AlwaysClamp |
                                (has_wide_range ? ImGuiSliderFlags_Logarithmic : 0));
    } else {
        const std::vector<std::string_view> names(option.choices.begin(), option.choices.end());
        auto selected_index = std::size_t(value);
        ImGui::SetNextItemWidth(from_em(5 * float(names.size())));
        draw_segmented_control("choice", names, selected_index);
        value = double(selected_index);
    }
    if (value != option.value) {
        messages.run_or_notify([&] { history.record_action(simulation::SetOption{index, value}); });
    }
    ImGui::PopID();
}

} // namespace

void continue_line_if_fits(float width) {
    ImGui::SameLine(0, from_em(0.9F));
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void draw_inline_label(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    draw_text(label, overlay::palette::secondary_text);
    ImGui::SameLine();
}

void draw_resolver_selector(PropertyEditor& properties, simulation::History& history,
                            Messages& messages) {
    std::vector<std::string_view> names;
    for (const Resolver* resolver : resolvers::get_all()) {
        names.push_back(resolver->name());
    }
    const std::string& current_name = properties.get_scene().resolver;
    // An earlier frame may have another resolver than the document.
    auto selected_index = std::size_t(
        std::ranges::find(names, history.get_selected_resolver().name()) - names.begin());
    if (!draw_segmented_control("resolver", names, selected_index, resolver_help)) {
        return;
    }
    if (names[selected_index] == current_name) {
        messages.run_or_notify(
            [&] { history.record_resolver(*resolvers::get_all()[selected_index]); });
    } else {
        properties.edit_settings("Change resolver", [&](model::Settings& settings) {
            settings.resolver = names[selected_index];
        });
    }
}

void draw_speed_slider(PropertyEditor& properties) {
    auto speed = float(properties.get_scene().speed);
    if (ImGui::SliderFloat("##speed", &speed, 0.25F, 64, "%.2f px", ImGuiSliderFlags_Logarithmic)) {
        const double increment = speed < 4 ? 0.25 : 1;
        properties.edit_settings("Change speed", [&](model::Settings& settings) {
            settings.speed = std::round(speed / increment) * increment;
        });
    }
    show_tooltip("The player's speed, in pixels per frame");
}

bool can_toggle_gravity(const model::Workspace& workspace) {
    const std::string& game = workspace.document.get_scene().game;
    return find_player_index(workspace) && workspace.history.get_source().is_interactive() &&
           (game.empty() || game == platformer_game_name);
}

void draw_gravity_checkbox(PropertyEditor& properties) {
    const model::EditedScene& scene = properties.get_scene();
    bool has_gravity =
        scene.character ? !scene.character->is_top_down() : scene.game == platformer_game_name;
    if (draw_checkbox("Gravity", has_gravity)) {
        properties.edit_settings("Change gravity", [&](model::Settings& settings) {
            if (settings.character) {
                const CharacterSettings preset = model::make_character_preset(
                    model::CharacterPreset::standard, scene.tile_maps.front().tile_size().y);
                settings.character->gravity = has_gravity ? preset.gravity : 0;
            } else {
                settings.game = has_gravity ? platformer_game_name : "";
            }
        });
    }
    show_tooltip("Play as a platformer", {},
                 "The player walks, falls, and jumps with Up or Space.");
}

bool has_scene_caption(const model::Workspace& workspace) {
    return !workspace.document.get_scene().caption.empty() ||
           !workspace.history.get_game().get_options().empty();
}

void draw_scene_caption(model::Workspace& workspace, Messages& messages) {

    const model::EditedScene& scene = workspace.document.get_scene();
    if (!scene.caption.empty()) {
        constexpr std::size_t max_caption_length = 600; // A longer caption would hide the canvas.
        draw_wrapped_text(std::string_view(scene.caption).substr(0, max_caption_length));
    }
    draw_game_options(workspace.history, messages);
}

void draw_game_options(simulation::History& history, Messages& messages) {
    const std::vector<simulation::GameOption> options = history.get_game().get_options();
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (index > 0) {
            continue_line_if_fits(from_em(20));
        }
        draw_game_option(history, messages, index, options[index]);
    }
}

} // namespace choque::ui
