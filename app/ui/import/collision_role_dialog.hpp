#pragma once

#include "ui/import/import_action.hpp"
#include "ui/layout/layout.hpp"

namespace choque::ui {

/// Asks which of the undecided parts of a level are solid, or offers to save legacy choices. It
/// stands beside the canvas, which previews each change over the level's art.
class CollisionRoleDialog {
public:
    explicit CollisionRoleDialog(const model::ImportedLevel& imported_level);

    /// Takes a slice of `layout`, and returns what the user requested. `key` is the GLFW key
    /// pressed in this update, or 0.
    std::optional<ImportAction> draw_dialog(const model::ImportedLevel& imported_level,
                                            Layout& layout, int key);

private:
    /// Returns the parts in question, after adding any that have become uncertain.
    std::vector<const io::LevelPart*> update_parts(const model::ImportedLevel& imported_level);
    void draw_explanation(const model::ImportedLevel& imported_level) const;
    std::optional<ImportAction> draw_buttons(const model::ImportedLevel& imported_level,
                                             int key) const;

    model::ImportRequest initial_request_;
    std::vector<std::string> causes_;
    std::vector<std::string> part_ids_;
    float button_area_height_ = 0; ///< As measured in the previous update.
};

} // namespace choque::ui
