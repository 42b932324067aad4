#include "ui/import/collision_role_dialog.hpp"

#include "ui/dialogs/messages.hpp"
#include "ui/import/part_list.hpp"
#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

/// Returns the request of `imported_level` with its guesses as choices, so that they stay as shown.
model::ImportRequest accept_guesses(const model::ImportedLevel& imported_level,
                                    model::ImportRequest request) {
    for (const io::LevelPart& part : imported_level.level.parts) {
        if (part.is_uncertain && !request.edits.roles[part.get_id()]) {
            request.set_role(part.get_id(), part.role);
        }
    }
    return request;
}

/// Draws a check box row. Returns true if the user toggles it. `number` is its one-based index.
bool draw_question_row(const io::LevelPart& part, int number, int key) {
    const bool has_shortcut = number <= 9;
    const io::Role role = part.role.value_or(io::Role::ignore);
    bool is_checked = role != io::Role::ignore;
    ImGui::PushID(number);
    const bool is_box_clicked = draw_checkbox("##solid", is_checked);
    ImGui::PopID();
    show_tooltip("Solid", has_shortcut ? std::to_string(number) : "");
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    const std::string detail =
        role == io::Role::one_way || role == io::Role::trigger
            ? std::format("{}, {}", io::role_names[std::to_underlying(role)], part.format_counts())
            : part.format_counts();
    return draw_list_row(number, format_part_name(part), detail, false) || is_box_clicked ||
           (has_shortcut && key == GLFW_KEY_0 + number);
}

} // namespace

CollisionRoleDialog::CollisionRoleDialog(const model::ImportedLevel& imported_level)
    : initial_request_(imported_level.request), causes_(imported_level.level.ambiguity_causes) {
    for (const io::LevelPart& part : imported_level.level.parts) {
        if (imported_level.has_legacy_choices && imported_level.get_assigned_role(part)) {
            part_ids_.push_back(part.get_id());
        }
    }
}

std::vector<const io::LevelPart*>
CollisionRoleDialog::update_parts(const model::ImportedLevel& imported_level) {
    std::vector<const io::LevelPart*> parts;
    for (const io::LevelPart& part : imported_level.level.parts) {
        const bool is_listed = std::ranges::contains(part_ids_, part.get_id());
        if (part.is_uncertain && !is_listed) {
            part_ids_.push_back(part.get_id());
        }
        if (part.is_uncertain || is_listed) {
            parts.push_back(&part);
        }
    }
    return parts;
}

std::optional<ImportAction>
CollisionRoleDialog::draw_dialog(const model::ImportedLevel& imported_level, Layout& layout,
                                 int key) {
    const double width = std::min<double>(from_em(22), layout.get_remaining_bounds().w * 0.6);
    begin_panel("role dialog", layout.take_slice(Side::right, width));
    // An open role selector takes Enter and Escape.
    key = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ? 0 : key;
    std::optional<ImportAction> action;
    ImGui::BeginChild("parts", {0, -std::max(button_area_height_, 1.0F)});
    draw_explanation(imported_level);
    int number = 0;
    for (const io::LevelPart* part : update_parts(imported_level)) {
        if (draw_question_row(*part, ++number, key)) {
            action = {accept_guesses(imported_level, imported_level.request)};
            action->request.set_role(part->get_id(),
                                     part->role.value_or(io::Role::ignore) == io::Role::ignore
                                         ? io::Role::solid
                                         : io::Role::ignore);
        }
    }
    ImGui::Spacing();
    draw_text("Other roles and parts", overlay::palette::secondary_text);
    if (const auto request = draw_part_groups(imported_level, false)) {
        action = {accept_guesses(imported_level, *request)};
    }
    ImGui::EndChild();
    const float buttons_top = ImGui::GetCursorPosY();
    if (auto button_action = draw_buttons(imported_level, key)) {
        action = std::move(button_action);
    }
    button_area_height_ = ImGui::GetCursorPosY() - buttons_top;
    ImGui::End();
    return action;
}

void CollisionRoleDialog::draw_explanation(const model::ImportedLevel& imported_level) const {
    constexpr std::size_t max_cause_count = 3;
    const std::string file_name = io::path_to_utf8(imported_level.path.filename());
    if (imported_level.has_legacy_choices) {
        draw_heading("Save your earlier choices?");
        draw_wrapped_text(std::format("An earlier version of Choque kept your choices for {} in a "
                                      "hidden file. The commands no longer read it.",
                                      file_name),
                          overlay::palette::secondary_text);
    } else {
        draw_heading("What is solid?");
        for (const std::string& cause :
             std::span(causes_).first(std::min(causes_.size(), max_cause_count))) {
            draw_wrapped_text(cause, overlay::palette::secondary_text);
        }
        draw_wrapped_text("The best guess is selected, and the canvas shows the result.",
                          overlay::palette::secondary_text);
    }
    ImGui::Spacing();
}

std::optional<ImportAction>
CollisionRoleDialog::draw_buttons(const model::ImportedLevel& imported_level, int key) const {
    using enum ImportAction::Type;
    std::optional<ImportAction> action;
    ImGui::Separator();
    draw_wrapped_text(std::format("Saving writes {} beside the level, for every level there: in "
                                  "the sandbox, the commands and your game.",
                                  io::import_choices_file_name),
                      overlay::palette::secondary_text);
    const float width = ImGui::GetContentRegionAvail().x;
    const float half_width = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (draw_primary_button("Use without saving", half_width) || is_enter_key(key)) {
        action = {accept_guesses(imported_level, imported_level.request), close};
    }
    show_tooltip("Use without saving", "Enter", "The Level page can save the choices later.");
    ImGui::SameLine();
    if (draw_button("Save and use", half_width) || key == GLFW_KEY_S) {
        action = {accept_guesses(imported_level, imported_level.request), save_and_close};
    }
    show_tooltip(io::path_to_utf8(imported_level.level.choices_path), "S");
    if (imported_level.has_legacy_choices && draw_button("Discard the earlier choices", width)) {
        action = {{initial_request_.options}, discard_legacy};
    }
    if (key == GLFW_KEY_ESCAPE) {
        action = {initial_request_, close};
    }
    return action;
}

} // namespace choque::ui
