#pragma once

#include "document/document.hpp"
#include "ui/services.hpp"

#include <choque/io/level.hpp>

namespace choque::ui {

/// Prompts for a path, exports the scene in `format` (Tiled or grid), and reports any data that the
/// format omits.
/// The export never replaces one of `input_paths`.
void show_export_dialog(const model::Document& document, UiServices& services, io::Format format,
                        const std::vector<std::filesystem::path>& input_paths);

} // namespace choque::ui
