#pragma once

#include "ui/services.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace choque::ui {

/// A modal dialog that selects a file to open or save.
class FileDialog {
public:
    /// Opens the dialog in the directory of `reference_path`, or in the previous directory if that
    /// is empty.
    void open_dialog(FileRequest request, const std::filesystem::path& reference_path);
    /// True while the dialog is visible.
    [[nodiscard]] bool is_open() const { return request_.has_value(); }
    /// Draws the dialog. Once a file is selected, returns FileRequest::on_selected bound to its
    /// path. `key` is a GLFW key code.
    [[nodiscard]] std::function<void()> draw_dialog(int key);

private:
    struct Entry {
        bool is_file = false;
        std::string sort_key;
        std::string name;
    };

    void change_directory(const std::filesystem::path& directory);
    void draw_location_bar();
    [[nodiscard]] bool draw_entries(int key);
    [[nodiscard]] std::optional<std::filesystem::path> accept_selection();

    std::optional<FileRequest> request_;
    std::filesystem::path directory_;
    std::vector<Entry> entries_;
    std::string file_name_;
    std::string error_message_;
    std::filesystem::path overwrite_path_; // The file whose overwrite warning has been shown.
    bool should_show_all_files_ = false;
    bool should_focus_name_field_ = false;
    int field_id_ = 0;
};

} // namespace choque::ui
