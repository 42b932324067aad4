#include "ui/import/export_dialog.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <format>

namespace choque::ui {

void show_export_dialog(const model::Document& document, UiServices& services, io::Format format,
                        const std::vector<std::filesystem::path>& input_paths) {
    const bool is_tiled = format == io::Format::tiled;
    const std::filesystem::path& document_path = document.get_path();
    FileRequest request{.title = is_tiled ? "Export a Tiled map" : "Export a grid",
                        .is_save = true};
    request.extensions = {is_tiled ? ".tmx" : ".csv", is_tiled ? ".tmj" : ".txt"};
    request.default_name =
        (document_path.empty() ? "collision" : io::path_to_utf8(document_path.stem())) +
        request.extensions.front();
    request.on_selected = [&document, &services, input_paths](const std::filesystem::path& path) {
        // The dialog has asked before it selects an existing file.
        const std::vector<std::string> warnings =
            io::export_level(path, document.get_scene().copy_scene(), {exists(path), input_paths});
        services.show_notification(std::format("Exported {}.{}{}",
                                               io::path_to_utf8(path.filename()),
                                               warnings.empty() ? "" : "\n", join_lines(warnings)));
    };
    services.show_file_dialog(std::move(request));
}

} // namespace choque::ui
