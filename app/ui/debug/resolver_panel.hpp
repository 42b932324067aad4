#pragma once

#include "simulation/workspace.hpp"
#include "ui/dialogs/messages.hpp"

namespace choque::ui {

/// The resolvers that are not built in: the logged engine, and the user's own command.
class ResolverPanel {
public:
    ResolverPanel(model::Workspace& workspace, Messages& messages)
        : workspace_(workspace), messages_(messages) {}

    /// Draws the second row of the resolver bar.
    void draw_selector();
    /// Draws why the external resolver has failed or is being waited for, if it is.
    void draw_status();
    /// Draws the dialog that asks for the command, if it is open.
    void draw_dialog();

private:
    model::Workspace& workspace_;
    Messages& messages_;
    bool is_dialog_open_ = false;
    std::string command_;
    std::string error_message_;
};

} // namespace choque::ui
