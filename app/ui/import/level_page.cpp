#include "ui/import/level_page.hpp"

#include "ui/import/part_list.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

#include <format>
#include <utility>

namespace choque::ui {
namespace {

/// Returns `warning` without its leading file name, which the page already shows.
std::string_view strip_path_prefix(std::string_view warning, const std::filesystem::path& path) {
    const std::string prefix = io::path_to_utf8(path.filename()) + ": ";
    const std::size_t prefix_offset = warning.find(prefix);
    return prefix_offset == std::string_view::npos ? warning
                                                   : warning.substr(prefix_offset + prefix.size());
}

void draw_import_warnings(const model::ImportedLevel& imported_level, const LevelArt& art) {
    if ((imported_level.level.warnings.empty() && art.get_missing_paths().empty() &&
         art.get_size_warnings().empty()) ||
        !draw_section_header("Approximated or missing")) {
        return;
    }
    for (const std::string& warning : imported_level.level.warnings) {
        draw_wrapped_text(strip_path_prefix(warning, imported_level.path), theme::warning);
    }
    for (const std::string& warning : art.get_size_warnings()) {
        draw_wrapped_text(warning, theme::warning);
        register_widget("art size warning");
    }
    if (const std::size_t missing_count = art.get_missing_paths().size(); missing_count > 0) {
        draw_wrapped_text(
            std::format("{}{} could not be read as PNG. Only the art is missing.",
                        io::path_to_utf8(art.get_missing_paths().front().filename()),
                        missing_count > 1 ? std::format(" and {} more", missing_count - 1) : ""),
            theme::warning);
    }
}

} // namespace

std::optional<ImportAction> LevelPage::draw_page(const model::ImportedLevel& imported_level,
                                                 LevelArt& art, bool is_stale) {
    draw_source(imported_level, is_stale);
    if (art.has_images()) {
        draw_checkbox("Show the level's art", art.is_visible);
    }
    draw_choice_status(imported_level);
    if (const auto request = draw_part_groups(imported_level, true)) {
        action_ = {*request};
    }
    if (draw_section_header("What collides, and why")) {
        for (const std::string& report_line : imported_level.level.report) {
            draw_wrapped_text(report_line);
        }
    }
    draw_import_warnings(imported_level, art);
    ImGui::Spacing();
    draw_rule_options(imported_level);
    return std::exchange(action_, std::nullopt);
}

void LevelPage::draw_choice_status(const model::ImportedLevel& imported_level) {
    if (imported_level.level.ambiguous) {
        draw_wrapped_text("Some roles are guesses, so the commands and games refuse this level.",
                          theme::warning);
        if (draw_primary_button("Review the guesses")) {
            action_ = {imported_level.request, ImportAction::Type::review};
        }
    } else if (imported_level.has_unsaved_choices) {
        draw_wrapped_text("Your choices are not saved, so only this window uses them.",
                          theme::warning);
        if (draw_primary_button("Save choices")) {
            action_ = {imported_level.request, ImportAction::Type::save};
        }
        show_save_tooltip(imported_level);
        ImGui::SameLine();
        if (draw_button("Revert")) {
            action_ = ImportAction{model::ImportRequest{imported_level.request.options}};
        }
    }
}

void LevelPage::draw_rule_options(const model::ImportedLevel& imported_level) {
    const model::ImportRequest& request = imported_level.request;
    if (bool uses_rules =
            request.options.default_rules && imported_level.choices.uses_default_rules;
        draw_checkbox("Default rules", uses_rules)) {
        action_ = {request};
        action_->request.options.default_rules = true;
        action_->request.edits.uses_default_rules = uses_rules;
    }
    show_tooltip("Default rules", {}, "Without them, only what you give a role collides.");
    if (request.options.choices.empty() && imported_level.choices.roles.empty()) {
        return;
    }
    align_right(from_em(7.5F));
    if (draw_button("Reset roles", from_em(7.5F))) {
        action_ = {request};
        for (const io::LevelPart& part : imported_level.level.parts) {
            if (imported_level.get_assigned_role(part)) {
                action_->request.set_role(part.get_id(), std::nullopt);
            }
        }
    }
    show_tooltip("Reset roles", {}, "Returns every part of this level to the default rules.");
}

void LevelPage::draw_source(const model::ImportedLevel& imported_level, bool is_stale) {
    const io::Level& level = imported_level.level;
    draw_heading(io::path_to_utf8(imported_level.path.filename()));
    draw_wrapped_text(is_stale ? "The file has changed since it was read."
                               : "Save it in its editor, and the sandbox follows.",
                      is_stale ? theme::warning : overlay::palette::secondary_text);
    if (is_stale && draw_primary_button("Reload")) {
        action_ = {imported_level.request};
    }
    if (level.levels.size() > 1) {
        std::vector<std::string_view> level_ids;
        level_ids.reserve(level.levels.size());
        for (const io::LevelSummary& summary : level.levels) {
            level_ids.push_back(summary.id);
        }
        draw_property_label(level.is_whole_world ? "Start in" : "Level");
        if (const std::size_t selected_index = draw_combo_box("##level", level_ids, level.level);
            selected_index != level.level) {
            action_ = {imported_level.request};
            action_->request.options.level = level_ids[selected_index];
            action_->request.options.whole_world = level.is_whole_world;
        }
        if (bool is_whole_world = level.is_whole_world;
            draw_checkbox("Whole world", is_whole_world)) {
            action_ = {imported_level.request};
            action_->request.options.level = level_ids[level.level];
            action_->request.options.whole_world = is_whole_world;
        }
        show_tooltip(
            "Whole world", {},
            "Opens every level at its position, so that the player can walk from room to room.");
    }
    if (level.format == io::Format::grid) {
        draw_property_label("Tile size",
                            "A grid file does not say how large its tiles are, in pixels.");
        if (Vec2 size = level.levels.front().layers.front().tile_size;
            draw_vec2_field("##tile size", size, "w", "h")) {
            action_ = {imported_level.request};
            action_->request.options.tile_size.reset();
            action_->request.edits.tile_size = size;
        }
    }
}

} // namespace choque::ui
