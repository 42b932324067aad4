#pragma once

#include "document/levels/imported_level.hpp"

namespace choque::ui {

/// What the user asks of the Importer, on the Level page or in the CollisionRoleDialog.
struct ImportAction {
    enum class Type : std::uint8_t {
        reload,         ///< Imports `request`, and keeps the view and the dialog.
        save,           ///< Saves the choices of `request`.
        review,         ///< Opens the dialog.
        close,          ///< Imports `request`, and closes the dialog.
        save_and_close, ///< Both of those.
        discard_legacy, ///< Deletes the legacy choices, and imports `request`.
    };

    model::ImportRequest request;
    Type type = Type::reload;

    [[nodiscard]] bool should_save() const {
        return type == Type::save || type == Type::save_and_close;
    }
};

} // namespace choque::ui
