#pragma once

#include "ui/import/import_action.hpp"
#include "ui/import/level_art.hpp"

namespace choque::ui {

/// The import panel: the level selector, the collision report and a role selector for each part.
class LevelPage {
public:
    /// Draws into the current window, and returns what the user requested. `is_stale` shows the
    /// Reload button.
    std::optional<ImportAction> draw_page(const model::ImportedLevel& imported_level, LevelArt& art,
                                          bool is_stale);

private:
    void draw_source(const model::ImportedLevel& imported_level, bool is_stale);
    void draw_choice_status(const model::ImportedLevel& imported_level);
    void draw_rule_options(const model::ImportedLevel& imported_level);

    std::optional<ImportAction> action_;
};

} // namespace choque::ui
