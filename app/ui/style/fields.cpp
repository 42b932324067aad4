#include "ui/style/fields.hpp"

#include "ui/style/widgets.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <format>
#include <map>

namespace choque::ui {
namespace {

constexpr int layer_count = 32;

/// A field's uncommitted text. The underlying value may change during editing.
struct EditBuffer {
    std::string original_text;
    std::string edited_text;
    int last_active_frame = 0;
};

int resize_text_buffer(ImGuiInputTextCallbackData* data) {
    auto& value = *static_cast<std::string*>(data->UserData);
    value.resize(std::size_t(data->BufTextLen));
    data->Buf = value.data();
    return 0;
}

bool draw_buffered_field(const char* id, std::string& value, const char* hint, int flags) {
    static std::map<ImGuiID, EditBuffer> buffers;
    const int frame = ImGui::GetFrameCount();
    std::erase_if(
        buffers, [frame](const auto& entry) { return entry.second.last_active_frame + 1 < frame; });

    const ImGuiID key = ImGui::GetID(id);
    const auto iterator = buffers.find(key);
    EditBuffer buffer = iterator != buffers.end() ? iterator->second : EditBuffer{value, value};
    draw_text_box(id, buffer.edited_text, hint, flags);
    register_widget(id);
    if (ImGui::IsItemActive()) {
        buffer.last_active_frame = frame;
        buffers[key] = std::move(buffer);
        return false;
    }
    if (buffers.erase(key) == 0 || buffer.edited_text == buffer.original_text) {
        return false;
    }
    value = std::move(buffer.edited_text);
    return true;
}

std::string format_layers(Layers layers) {
    const int enabled_count = std::popcount(layers);
    if (enabled_count == 0 || enabled_count > 5) {
        return enabled_count == 0
                   ? "none"
                   : (enabled_count == layer_count ? "all"
                                                   : std::format("{} layers", enabled_count));
    }
    std::string result;
    for (int bit = 0; bit < layer_count; ++bit) {
        if ((layers >> bit & 1U) != 0) {
            result += std::format("{}{}", result.empty() ? "" : ", ", bit + 1);
        }
    }
    return result;
}

void draw_layer_grid(Layers& layers) {
    for (int bit = 0; bit < layer_count; ++bit) {
        if (bit % 8 != 0) {
            ImGui::SameLine(0, from_em(0.2F));
        }
        const std::string label = std::to_string(bit + 1);
        if ((layers >> bit & 1U) != 0 ? draw_primary_button(label.c_str(), from_em(2))
                                      : ImGui::Button(label.c_str(), {from_em(2), 0})) {
            layers ^= Layers{1} << bit;
        }
    }
    layers = ImGui::Button("All") ? all_layers : layers;
    ImGui::SameLine();
    layers = ImGui::Button("None") ? 0 : layers;
}

} // namespace

void draw_property_label(const char* label, const char* help_text, float indent) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    draw_text(label, overlay::palette::secondary_text);
    if (help_text != nullptr) {
        show_tooltip(label, {}, help_text);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + from_em(indent));
    ImGui::SetNextItemWidth(std::max(from_em(2), ImGui::GetContentRegionAvail().x));
}

bool draw_text_box(const char* id, std::string& value, const char* hint, int imgui_flags) {
    return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1,
                                    imgui_flags | ImGuiInputTextFlags_CallbackResize,
                                    resize_text_buffer, &value);
}

bool draw_text_field(const char* id, std::string& value, const char* hint, bool is_mixed) {
    if (is_mixed) {
        value.clear();
    }
    return draw_buffered_field(id, value, is_mixed ? "mixed" : hint, 0);
}

bool draw_number_field(const char* id, double& value, bool is_mixed) {
    std::string text = is_mixed ? "" : std::format("{}", format_decimal(value));
    if (!draw_buffered_field(id, text, is_mixed ? "mixed" : "",
                             ImGuiInputTextFlags_AutoSelectAll)) {
        return false;
    }
    std::ranges::replace(text, ',', '.');
    text.erase(text.find_last_not_of(' ') + 1);
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !std::isfinite(number)) {
        return false;
    }
    value = number;
    return true;
}

bool draw_vec2_field(const char* id, Vec2& value, const char* first_label,
                     const char* second_label) {
    const float half_width = (ImGui::CalcItemWidth() - ImGui::GetStyle().ItemSpacing.x) / 2;
    const auto draw_component = [id, half_width](const char* name, double& number) {
        const float left = ImGui::GetCursorPosX();
        ImGui::AlignTextToFramePadding();
        draw_text(name, overlay::palette::secondary_text);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + from_em(0.9F));
        ImGui::SetNextItemWidth(std::max(from_em(), half_width - from_em(0.9F)));
        const bool has_changed = draw_number_field((std::string("##") + name).c_str(), number);
        register_widget(id, name);
        return has_changed;
    };
    ImGui::PushID(id);
    const bool has_first_changed = draw_component(first_label, value.x);
    ImGui::SameLine();
    const bool has_second_changed = draw_component(second_label, value.y);
    ImGui::PopID();
    return has_first_changed || has_second_changed;
}

bool draw_layers_field(const char* id, Layers& layers, bool is_mixed) {
    const Layers previous_layers = layers;
    if (ImGui::BeginCombo(id, is_mixed ? "mixed" : format_layers(layers).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        draw_layer_grid(layers);
        ImGui::EndCombo();
    }
    return layers != previous_layers;
}

} // namespace choque::ui
