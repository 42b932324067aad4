#pragma once

#include "ui/commands/command.hpp"

namespace choque::ui {

class App;

/// Returns the commands of the application and of each workspace, in menu order.
[[nodiscard]] std::vector<Command> make_commands(App& app);

} // namespace choque::ui
