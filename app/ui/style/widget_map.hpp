#pragma once

#include <choque/shapes.hpp>

#include <string>
#include <string_view>

// Lists the visible widgets by id, so that window tests can find them. The widgets of ui/style
// register themselves, as does every item with a tooltip, under the tooltip's title.
namespace choque::ui {

/// Starts an empty map. Until the first call, registration does nothing.
void reset_widget_map();
/// Registers the last Dear ImGui item as `id`, or as "`id`/`part`", if it is visible. A leading
/// "##" is dropped.
void register_widget(std::string_view id, std::string_view part = {});
/// Registers `area` as `id`.
void register_area(std::string_view id, const Box& area);
/// Returns one line for each registration since the reset: x, y, w, h and id, separated by spaces.
[[nodiscard]] std::string get_widget_map();

} // namespace choque::ui
