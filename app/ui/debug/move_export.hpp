#pragma once

#include "simulation/workspace.hpp"
#include "ui/dialogs/messages.hpp"
#include "ui/services.hpp"

#include <choque/move_test_case.hpp>

namespace choque::ui {

/// The longest wait for the external resolver while a move is minimized or opened.
inline constexpr std::chrono::milliseconds export_wait_budget{2000};

/// Asks for a path and saves `test_case` there as a scene. For the external resolver, its request
/// line is saved beside it.
void save_test_case_scene(UiServices& services, const MoveTestCase& test_case,
                          const Resolver& resolver);
/// Copies `test_case` to the clipboard as a C++ test.
void copy_test_case_code(UiServices& services, const MoveTestCase& test_case,
                         const Resolver& resolver);
/// Copies the request line of `test_case` to the clipboard.
void copy_test_case_request(UiServices& services, const MoveTestCase& test_case);
/// Returns whether `resolver` is the user's process.
[[nodiscard]] bool is_external_resolver(const Resolver& resolver);
/// Draws the menu items that minimize the move of `trace`, and save or copy it.
void draw_move_export_items(UiServices& services, Messages& messages,
                            const model::Workspace& workspace, const Trace& trace);

} // namespace choque::ui
