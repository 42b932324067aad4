#include "ui/style/widget_map.hpp"

#include <imgui.h>

#include <format>
#include <optional>

namespace choque::ui {
namespace {

std::optional<std::string>& get_widget_lines() {
    static std::optional<std::string> lines;
    return lines;
}

std::string_view strip_hidden_label_prefix(std::string_view id) {
    return id.starts_with("##") ? id.substr(2) : id;
}

} // namespace

void reset_widget_map() { get_widget_lines().emplace(); }

void register_widget(std::string_view id, std::string_view part) {
    if (get_widget_lines() && ImGui::IsItemVisible()) {
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 size = ImGui::GetItemRectSize();
        register_area(part.empty() ? std::string(id)
                                   : std::format("{}/{}", id, strip_hidden_label_prefix(part)),
                      {corner.x, corner.y, size.x, size.y});
    }
}

void register_area(std::string_view id, const Box& area) {
    if (auto& lines = get_widget_lines()) {
        *lines += std::format("{} {} {} {} {}\n", area.x, area.y, area.w, area.h,
                              strip_hidden_label_prefix(id.substr(0, id.find('\n'))));
    }
}

std::string get_widget_map() { return get_widget_lines().value_or(""); }

} // namespace choque::ui
