#include "ui/property_editor.hpp"

namespace choque::ui {
namespace {

void mutate_body(model::Document& document, std::size_t index,
                 const std::function<void(io::SceneBody&)>& mutator) {
    io::SceneBody body = document.get_scene().bodies[index];
    mutator(body);
    document.set_body(index, std::move(body));
}

} // namespace

void PropertyEditor::apply_edit(const char* undo_label,
                                const std::function<void(model::Document&)>& mutator) {
    messages_.run_or_notify([&] {
        editor_.handle_release();
        workspace_.document.continue_transaction(undo_label);
        mutator(workspace_.document);
    });
    messages_.run_or_notify([&] { workspace_.sync_simulation(); });
}

void PropertyEditor::edit_settings(const char* undo_label,
                                   const std::function<void(model::Settings&)>& mutator) {
    apply_edit(undo_label, [&](model::Document& document) {
        model::Settings settings = document.get_settings();
        mutator(settings);
        document.set_settings(std::move(settings));
    });
}

void PropertyEditor::edit_body(const char* undo_label, std::size_t index,
                               const std::function<void(io::SceneBody&)>& mutator) {
    apply_edit(undo_label,
               [&](model::Document& document) { mutate_body(document, index, mutator); });
}

void PropertyEditor::edit_selected_bodies(const char* undo_label,
                                          const std::function<void(io::SceneBody&)>& mutator) {
    apply_edit(undo_label, [&](model::Document& document) {
        for (const std::size_t index : workspace_.selection.get_indices()) {
            mutate_body(document, index, mutator);
        }
    });
}

void PropertyEditor::set_shape(std::size_t index, const Shape& shape) {
    apply_edit("Change shape", [&](model::Document&) { workspace_.set_shape(index, shape); });
}

} // namespace choque::ui
