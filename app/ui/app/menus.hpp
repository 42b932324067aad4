#pragma once

namespace choque::ui {

class App;

/// Draws the menus, the workspace selector and the scene's name. Returns the bar's height, in
/// window units.
float draw_menu_bar(App& app);

} // namespace choque::ui
