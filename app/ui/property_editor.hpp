#pragma once

#include "tools/editor.hpp"
#include "ui/dialogs/messages.hpp"

#include <functional>

namespace choque::ui {

/// Applies the edits that panels make. Edits merge into one undo step while a widget stays active,
/// and an invalid edit is shown as a notification.
class PropertyEditor {
public:
    PropertyEditor(model::Workspace& workspace, model::Editor& editor, Messages& messages)
        : workspace_(workspace), editor_(editor), messages_(messages) {}

    /// Returns the edited scene.
    [[nodiscard]] const model::EditedScene& get_scene() const {
        return workspace_.document.get_scene();
    }
    /// Returns the scene with its selection and simulation, for reading.
    [[nodiscard]] const model::Workspace& get_workspace() const { return workspace_; }

    /// Ends the active gesture and runs `mutator` in the undo step `undo_label`.
    void apply_edit(const char* undo_label, const std::function<void(model::Document&)>& mutator);
    /// Like apply_edit(), for the scene settings.
    void edit_settings(const char* undo_label,
                       const std::function<void(model::Settings&)>& mutator);
    /// Like apply_edit(), for the body at `index`.
    void edit_body(const char* undo_label, std::size_t index,
                   const std::function<void(io::SceneBody&)>& mutator);
    /// Like apply_edit(), for each selected body.
    void edit_selected_bodies(const char* undo_label,
                              const std::function<void(io::SceneBody&)>& mutator);
    /// Like apply_edit(), for the shape of the body at `index`.
    void set_shape(std::size_t index, const Shape& shape);

private:
    model::Workspace& workspace_;
    model::Editor& editor_;
    Messages& messages_;
};

} // namespace choque::ui
