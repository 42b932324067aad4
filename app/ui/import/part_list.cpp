#include "ui/import/part_list.hpp"

#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

#include <format>
#include <utility>

namespace choque::ui {
namespace {

/// A section of the list.
struct PartSection {
    const char* title;
    std::string_view group;
};

constexpr std::array<PartSection, 7> part_sections{{{"Layers", "layer"},
                                                    {"Values", "value"},
                                                    {"Classes and names", "class"},
                                                    {"Properties", "property"},
                                                    {"Tile collision shapes", "tiles"},
                                                    {"Tilesets", "tileset"},
                                                    {"Tiles", "tile"}}};

std::optional<model::ImportRequest> draw_part(const model::ImportedLevel& imported_level,
                                              const io::LevelPart& part) {
    const std::optional<io::Role> assigned_role = imported_level.get_assigned_role(part);
    const std::string automatic_label =
        !assigned_role && part.role ? std::format("{}: {}", part.is_uncertain ? "guess" : "auto",
                                                  io::role_names[std::to_underlying(*part.role)])
                                    : "auto";
    std::vector<std::string_view> role_labels{automatic_label};
    role_labels.append_range(io::role_names);

    const float width = from_em(8);
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    ImGui::PushID(int(&part - imported_level.level.parts.data()));
    ImGui::PushClipRect(top_left,
                        {top_left.x + ImGui::GetContentRegionAvail().x - width - from_em(0.4F),
                         top_left.y + ImGui::GetFrameHeight()},
                        true);
    ImGui::AlignTextToFramePadding();
    const bool is_collider = part.role ? *part.role != io::Role::ignore : part.group != "layer";
    const std::string name = part.group.ends_with("marked") ? format_part_name(part) : part.name;
    draw_text(std::string_view(name).substr(0, name.find('\n')),
              is_collider ? overlay::palette::text : overlay::palette::secondary_text);
    ImGui::PopClipRect();
    show_tooltip(part.get_id(), {},
                 part.role ? std::format("{}; {}, {}", part.format_counts(),
                                         io::role_names[std::to_underlying(*part.role)], part.rule)
                           : part.format_counts());
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(
        {ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - width, top_left.y});
    ImGui::SetNextItemWidth(width);
    const std::size_t previous_index = assigned_role ? std::size_t(*assigned_role) + 1 : 0;
    const std::size_t selected_index = draw_combo_box("##role", role_labels, previous_index);
    ImGui::PopID();
    if (selected_index == previous_index) {
        return std::nullopt;
    }
    model::ImportRequest request = imported_level.request;
    request.set_role(part.get_id(), selected_index == 0
                                        ? std::nullopt
                                        : std::optional(io::Role(selected_index - 1)));
    return request;
}

std::vector<const io::LevelPart*> list_section_parts(const io::Level& level,
                                                     std::string_view group) {
    std::vector<const io::LevelPart*> parts;
    for (const io::LevelPart& part : level.parts) {
        // A gid differs from map to map, so Tiled's tiles are offered by tileset and id instead.
        const bool is_unused_gid =
            level.format == io::Format::tiled && part.group == "value" && !part.role;
        const bool is_in_section =
            part.group == group || (group == "layer" && part.group.ends_with("marked"));
        if (is_in_section && !is_unused_gid && part.cell_count + part.object_count > 0) {
            parts.push_back(&part);
        }
    }
    return parts;
}

} // namespace

std::string format_part_name(const io::LevelPart& part) {
    return part.group == "layer"            ? part.name
           : part.group.ends_with("marked") ? std::format("{} ({})", part.name, part.group)
                                            : std::format("{} {}", part.group, part.name);
}

std::optional<model::ImportRequest> draw_part_groups(const model::ImportedLevel& imported_level,
                                                     bool can_expand) {
    constexpr std::size_t max_expanded_part_count = 12;
    std::optional<model::ImportRequest> request;
    for (const auto& [title, group] : part_sections) {
        const std::vector<const io::LevelPart*> parts =
            list_section_parts(imported_level.level, group);
        const bool is_main_section =
            group == "layer" || (group == "value" && parts.size() <= max_expanded_part_count);
        if (parts.empty() || !draw_section_header(title, can_expand && is_main_section)) {
            continue;
        }
        ImGuiListClipper clipper;
        clipper.Begin(int(parts.size()), ImGui::GetFrameHeightWithSpacing());
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                if (auto changed_request = draw_part(imported_level, *parts[row])) {
                    request = std::move(changed_request);
                }
            }
        }
    }
    return request;
}

void show_save_tooltip(const model::ImportedLevel& imported_level) {
    show_tooltip(io::path_to_utf8(imported_level.level.choices_path), {},
                 "Serves every level of that directory: here, in the commands and in your game.");
}

} // namespace choque::ui
