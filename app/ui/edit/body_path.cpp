#include "ui/edit/edit_panels.hpp"

#include "tools/path_tool.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace choque::ui {
namespace {

constexpr double max_wait_frame_count = 1e9;
constexpr float waypoint_label_width_em = 2.8F;

void draw_path_settings(model::Path& path) {
    static constexpr std::array<std::string_view, 4> mode_names{"go back", "return to the start",
                                                                "stop", "repeat from there"};
    double speed = path.waypoints.back().speed;
    const bool is_mixed =
        std::ranges::any_of(path.waypoints, [speed](const model::Waypoint& waypoint) {
            return waypoint.speed != speed;
        });
    draw_property_label("Speed", "In pixels per frame, at 60 frames per second.");
    if (draw_number_field("##path speed", speed, is_mixed)) {
        for (model::Waypoint& waypoint : path.waypoints) {
            waypoint.speed = speed;
        }
    }
    draw_property_label("At the end", "What the body does at its last waypoint.");
    draw_enum_field("##path mode", mode_names, path.mode);
}

/// Returns false if the row's remove button was clicked.
bool draw_waypoint_row(model::Waypoint& waypoint, std::size_t index, float field_width) {
    const bool is_start = index == 0;
    ImGui::PushID(int(index));
    draw_property_label(is_start ? "Start" : std::to_string(index).c_str(), nullptr,
                        waypoint_label_width_em);
    const auto draw_field = [field_width](const char* id, double& value) {
        ImGui::SetNextItemWidth(field_width);
        const bool has_changed = draw_number_field(id, value);
        ImGui::SameLine();
        return has_changed;
    };
    ImGui::BeginDisabled(is_start);
    draw_field("##waypoint x", waypoint.offset.x);
    draw_field("##waypoint y", waypoint.offset.y);
    ImGui::EndDisabled();
    if (auto wait = double(waypoint.wait_frame_count); draw_field("##waypoint wait", wait)) {
        waypoint.wait_frame_count =
            std::llround(std::clamp(wait, -max_wait_frame_count, max_wait_frame_count));
    }
    bool is_kept = true;
    if (is_start) {
        ImGui::NewLine();
    } else {
        is_kept = !draw_icon_button("remove", Icon::remove);
        show_tooltip("Remove the waypoint");
    }
    ImGui::PopID();
    return is_kept;
}

void draw_waypoint_table(model::Path& path) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float field_width = std::max(
        from_em(), std::floor((ImGui::GetContentRegionAvail().x - from_em(waypoint_label_width_em) -
                               ImGui::GetFrameHeight()) /
                                  3 -
                              spacing));
    float left = ImGui::GetCursorPosX() + from_em(waypoint_label_width_em);
    for (const char* title : {"x offset", "y offset", "wait, frames"}) {
        ImGui::SetCursorPosX(std::exchange(left, left + field_width + spacing));
        draw_text(title, overlay::palette::secondary_text);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    std::optional<std::size_t> removed_index;
    for (std::size_t index = 0; index < path.waypoints.size(); ++index) {
        removed_index =
            draw_waypoint_row(path.waypoints[index], index, field_width) ? removed_index : index;
    }
    if (removed_index) {
        path.waypoints.erase(path.waypoints.begin() + std::ptrdiff_t(*removed_index));
    }
}

} // namespace

void draw_body_path(PropertyEditor& properties, std::size_t index) {
    const model::Path previous_path = model::decode_path(properties.get_scene().bodies[index]);
    model::Path path = previous_path;
    const std::size_t waypoint_count = path.waypoints.size();
    ImGui::PushID(int(index));
    if (waypoint_count > model::max_editable_waypoint_count) {
        draw_wrapped_text(
            std::format("This script has {} waypoints. At most {} can be edited here.",
                        waypoint_count, model::max_editable_waypoint_count),
            overlay::palette::secondary_text);
    } else if (waypoint_count > 1) {
        draw_path_settings(path);
        draw_waypoint_table(path);
    }
    ImGui::BeginDisabled(waypoint_count >= model::max_editable_waypoint_count);
    if (draw_button("Add a waypoint")) {
        const double distance = 4 * properties.get_scene().tile_maps.front().tile_size().x;
        path.insert_waypoint(path.waypoints.size(),
                             path.waypoints.back().offset + Vec2{distance, 0});
    }
    ImGui::EndDisabled();
    if (waypoint_count > 1) {
        ImGui::SameLine();
        path = draw_button("Remove the path") ? model::Path{} : path;
    }
    ImGui::PopID();
    if (path != previous_path) {
        properties.edit_body("Change path", index,
                             [&](io::SceneBody& body) { model::encode_path(path, body); });
    }
}

} // namespace choque::ui
