#include "ui/character/character_fields.hpp"

#include "simulation/scene_instance.hpp"
#include "tools/character/presets.hpp"
#include "ui/style/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace choque::ui {
namespace {

constexpr float setting_label_width_em = 6.6F;
constexpr float setting_field_width_em = 4.4F;

struct SettingSlider {
    std::string_view name; // In character_setting_infos.
    const char* label;
    const char* help_text;
    double max;       // Of the slider. The number field accepts more.
    bool is_length;   // `max` is then for tiles of 16 px.
    const char* unit; // A printf format.
};

constexpr std::array<SettingSlider, 11> setting_sliders{{
    {"acceleration", "Acceleration", "0 reaches any speed at once.", 1, true, "%.2f px/frame²"},
    {"air_control", "Air control", "The fraction of the acceleration that applies in the air.", 1,
     false, "%.2f"},
    {"jump_cut", "Jump cut",
     "Releasing the button limits the rise to this fraction of the jump speed. With 1, every jump "
     "is full.",
     1, false, "%.2f"},
    {"max_fall_speed", "Fall speed", "The top downward speed.", 16, true, "%.2f px/frame"},
    {"coyote_frames", "Coyote time", "A jump still works for this long after leaving a floor.", 20,
     false, "%.0f frames"},
    {"jump_buffer_frames", "Jump buffer", "A press this long before landing still jumps.", 20,
     false, "%.0f frames"},
    {"air_jumps", "Air jumps", "Further jumps before landing.", 5, false, "%.0f"},
    {"wall_slide_speed", "Wall slide", "The top downward speed against a wall. 0 is off.", 6, true,
     "%.2f px/frame"},
    {"wall_jump_speed", "Wall jump", "The horizontal speed of a jump off a wall. 0 is off.", 8,
     true, "%.2f px/frame"},
    {"wall_jump_frames", "Wall jump lock",
     "Horizontal input is ignored for this long after a wall jump.", 30, false, "%.0f frames"},
    {"climb_speed", "Climb speed", "The speed on a ladder. 0 is off.", 6, true, "%.2f px/frame"},
}};

// Leaves room for draw_raw_field on the same line.
bool draw_slider_row(const char* label, const char* help_text, double& value, double min,
                     double max, const char* unit) {
    draw_property_label(label, help_text, setting_label_width_em);
    ImGui::SetNextItemWidth(-from_em(setting_field_width_em));
    ImGui::PushID(label);
    const bool has_changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &min,
                                                 &max, unit, ImGuiSliderFlags_NoInput);
    ImGui::PopID();
    register_widget("slider", label);
    return has_changed;
}

void draw_raw_field(std::string_view name, double& value) {
    ImGui::SameLine(0, from_em(0.3F));
    ImGui::SetNextItemWidth(-1);
    draw_number_field(("##" + std::string(name)).c_str(), value);
    if (ImGui::IsItemHovered()) {
        show_tooltip(name, {}, "The value in CharacterSettings, in pixels and frames.");
    }
}

void draw_jump_sliders(CharacterSettings& settings, double tile_height) {
    const JumpMetrics metrics = compute_jump_metrics(settings);
    double height_tiles = metrics.height / tile_height;
    double apex_seconds = double(metrics.apex_frames) / simulation::ticks_per_second;
    bool has_changed = draw_slider_row("Jump height", "Of a full jump. The field is jump_speed.",
                                       height_tiles, 0.5, 10, "%.2f tiles");
    draw_raw_field("jump_speed", settings.jump_speed);
    has_changed = draw_slider_row("Time to apex", "Of a full jump. The field is gravity.",
                                  apex_seconds, 0.1, 1, "%.2f s") ||
                  has_changed;
    draw_raw_field("gravity", settings.gravity);
    if (has_changed) {
        const auto apex_frames = int(std::lround(apex_seconds * simulation::ticks_per_second));
        set_jump_metrics(settings,
                         {std::max(height_tiles, 0.5) * tile_height, std::max(apex_frames, 1)});
    }
}

} // namespace

bool draw_character_presets(CharacterSettings& settings, Vec2 tile_size) {
    std::vector<std::string_view> names(model::character_preset_names.begin(),
                                        model::character_preset_names.end());
    const auto make_preset = [&](std::size_t index) {
        return model::make_character_preset(model::CharacterPreset(index), tile_size.y);
    };
    std::size_t current_index = 0;
    while (current_index < names.size() && make_preset(current_index) != settings) {
        ++current_index;
    }
    if (current_index == names.size()) {
        names.emplace_back("Custom");
    }
    ImGui::SetNextItemWidth(-from_em(6.6F));
    if (const std::size_t index = draw_combo_box("##preset", names, current_index);
        index != current_index) {
        settings = make_preset(index);
    }
    ImGui::SameLine(0, from_em(0.3F));
    const bool is_clicked = draw_button("Copy as C++", -1);
    if (is_clicked) {
        ImGui::SetClipboardText(model::format_character_cpp(settings).c_str());
    }
    return is_clicked;
}

void draw_design_sliders(CharacterSettings& settings, Vec2 tile_size) {
    const double tiles_per_second = simulation::ticks_per_second / tile_size.x;
    if (double speed = settings.run_speed * tiles_per_second;
        draw_slider_row("Run speed", "The field is run_speed.", speed, 1, 30, "%.1f tiles/s")) {
        settings.run_speed = round_to_subpixel(speed / tiles_per_second);
    }
    draw_raw_field("run_speed", settings.run_speed);
    if (!settings.is_top_down()) {
        draw_jump_sliders(settings, tile_size.y);
    }
}

void draw_setting_sliders(CharacterSettings& settings, Vec2 tile_size) {
    // Only the acceleration applies to a top-down character.
    for (const SettingSlider& slider :
         std::span(setting_sliders).first(settings.is_top_down() ? 1 : setting_sliders.size())) {
        const CharacterSettingInfo& info =
            *std::ranges::find(character_setting_infos, slider.name, &CharacterSettingInfo::name);
        double value = info.get_value(settings);
        const double max = slider.max * (slider.is_length ? tile_size.y / 16 : 1);
        draw_slider_row(slider.label, slider.help_text, value, 0, std::min(max, info.max),
                        slider.unit);
        draw_raw_field(slider.name, value);
        if (info.real != nullptr) {
            settings.*info.real = value;
        } else {
            settings.*info.integer = int(std::lround(std::clamp(value, -1e9, 1e9)));
        }
    }
}

} // namespace choque::ui
