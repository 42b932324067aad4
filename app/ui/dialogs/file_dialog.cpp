#include "ui/dialogs/file_dialog.hpp"

#include "document/user_files/directories.hpp"
#include "ui/dialogs/messages.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <tuple>
#include <utility>

namespace choque::ui {
namespace {

namespace fs = std::filesystem;

std::string fold_case(std::string name) {
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return char(std::tolower(c)); });
    return name;
}

fs::path resolve_typed_path(const fs::path& directory, const std::string& name) {
    if (name == "~" || name.starts_with("~/")) {
        return model::get_home_directory() /
               io::utf8_to_path(name.substr(std::min<std::size_t>(2, name.size())));
    }
    return directory / io::utf8_to_path(name);
}

/// Returns an empty string if a save to `path` replaces no file.
std::string format_overwrite_question(const fs::path& path,
                                      const std::string& companion_extension) {
    std::vector<std::string> names;
    const auto add_if_existing = [&](const fs::path& output_path) {
        if (std::error_code ignored_error; fs::exists(output_path, ignored_error)) {
            names.push_back(io::path_to_utf8(output_path.filename()));
        }
    };
    add_if_existing(path);
    if (!companion_extension.empty()) {
        add_if_existing(auto(path).replace_extension(companion_extension));
    }
    if (names.size() == 2) {
        return names[0] + " and " + names[1] + " exist already. Replace them?";
    }
    return names.empty() ? "" : names[0] + " exists already. Replace it?";
}

} // namespace

void FileDialog::open_dialog(FileRequest request, const fs::path& reference_path) {
    std::error_code error;
    fs::path directory =
        reference_path.empty() ? directory_ : fs::absolute(reference_path, error).parent_path();
    file_name_ = request.default_name;
    request_ = std::move(request);
    should_focus_name_field_ = true;
    change_directory(directory.empty() ? fs::current_path(error) : directory);
}

void FileDialog::change_directory(const fs::path& directory) {
    directory_ = (directory / "").lexically_normal().parent_path();
    entries_.clear();
    overwrite_path_.clear();
    std::error_code error;
    for (fs::directory_iterator iterator(directory_, error), end; !error && iterator != end;
         iterator.increment(error)) {
        std::error_code status_error;
        const bool is_file = !iterator->is_directory(status_error);
        const std::string name = io::path_to_utf8(iterator->path().filename());
        const bool matches_filter =
            !is_file || request_->extensions.empty() ||
            std::ranges::count(request_->extensions,
                               io::get_lowercase_extension(iterator->path())) > 0;
        if (should_show_all_files_ || (matches_filter && !name.starts_with('.'))) {
            entries_.push_back({is_file, fold_case(name), name});
        }
    }
    error_message_ = error ? "Cannot read this folder: " + error.message() : "";
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::tie(entry.is_file, entry.sort_key, entry.name);
    });
}

void FileDialog::draw_location_bar() {
    if (draw_icon_button("up", Icon::arrow_up)) {
        change_directory(directory_.parent_path());
    }
    show_tooltip("The folder above");
    ImGui::SameLine();
    if (draw_icon_button("home", Icon::home) && !model::get_home_directory().empty()) {
        change_directory(model::get_home_directory());
    }
    show_tooltip("Your home folder");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (std::string directory_text = io::path_to_utf8(directory_);
        draw_text_field("##folder", directory_text)) {
        change_directory(resolve_typed_path(directory_, directory_text));
    }
}

bool FileDialog::draw_entries(int key) {
    const float height =
        std::clamp(ImGui::GetIO().DisplaySize.y - from_em(14), from_em(3), from_em(20));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::bar_background);
    ImGui::BeginChild("##entries", {0, height}, true);
    const int entry_count = int(entries_.size());
    int selected_row =
        int(std::ranges::find(entries_, file_name_, &Entry::name) - entries_.begin());
    if ((key == GLFW_KEY_DOWN || key == GLFW_KEY_UP) && entry_count > 0) {
        selected_row =
            selected_row == entry_count
                ? 0
                : std::clamp(selected_row + (key == GLFW_KEY_UP ? -1 : 1), 0, entry_count - 1);
        file_name_ = entries_[selected_row].name;
        should_focus_name_field_ = true;
        ImGui::SetScrollY(float(selected_row) * ImGui::GetTextLineHeightWithSpacing() - height / 2);
    }
    bool is_accepted = false;
    ImGuiListClipper clipper;
    clipper.Begin(entry_count);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Entry& entry = entries_[row];
            if (draw_list_row(row, entry.name, "", row == selected_row,
                              entry.is_file ? Icon::file : Icon::directory,
                              entry.is_file ? overlay::palette::secondary_text : theme::accent)) {
                file_name_ = entry.name;
                is_accepted = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            }
        }
    }
    if (entry_count == 0) {
        draw_text("No folders or matching files here.", overlay::palette::secondary_text);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    return is_accepted;
}

std::optional<fs::path> FileDialog::accept_selection() {
    fs::path path = resolve_typed_path(directory_, file_name_);
    std::error_code error;
    should_focus_name_field_ = true;
    if (fs::is_directory(path, error)) {
        change_directory(path);
        file_name_ = request_->default_name;
        return std::nullopt;
    }
    if (request_->is_save && !path.has_extension() && !request_->extensions.empty()) {
        path += request_->extensions.front();
    }
    const bool path_exists = fs::exists(path, error);
    const std::string overwrite_question =
        request_->is_save ? format_overwrite_question(path, request_->companion_extension) : "";
    if (!request_->is_save && !path_exists) {
        error_message_ = "There is no such file.";
    } else if (!fs::is_directory(path.parent_path(), error)) {
        error_message_ = "There is no such folder.";
    } else if (!overwrite_question.empty() && overwrite_path_ != path) {
        error_message_ = overwrite_question;
        overwrite_path_ = path;
    } else {
        return path;
    }
    return std::nullopt;
}

std::function<void()> FileDialog::draw_dialog(int key) {
    if (!request_ || !begin_dialog("##files", request_->title, from_em(40))) {
        return {};
    }
    draw_location_bar();
    bool is_accepted = draw_entries(key);

    draw_property_label("Name", nullptr, 3.4F);
    // A focused ImGui field keeps an internal copy of its text, so changing file_name_ requires a
    // new field ID.
    field_id_ += should_focus_name_field_ ? 1 : 0;
    ImGui::PushID(field_id_);
    if (std::exchange(should_focus_name_field_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    if (draw_text_box("##name", file_name_, "A name, or a whole path",
                      ImGuiInputTextFlags_AutoSelectAll)) {
        error_message_.clear();
        overwrite_path_.clear();
    }
    is_accepted = is_accepted || (is_enter_key(key) &&
                                  (ImGui::IsItemDeactivated() || !ImGui::GetIO().WantTextInput));
    ImGui::PopID();
    draw_wrapped_text(error_message_, theme::warning);

    if (ImGui::Checkbox("All files", &should_show_all_files_)) {
        change_directory(directory_);
    }
    align_right(2 * from_em(6) + ImGui::GetStyle().ItemSpacing.x);
    const bool is_canceled = ImGui::Button("Cancel", {from_em(6), 0}) || key == GLFW_KEY_ESCAPE;
    ImGui::SameLine();
    const char* button_label =
        !request_->is_save ? "Open" : (overwrite_path_.empty() ? "Save" : "Replace");
    is_accepted = draw_primary_button(button_label, from_em(6)) || is_accepted;

    std::function<void()> bound_callback;
    if (const auto path = is_accepted ? accept_selection() : std::nullopt) {
        bound_callback = [callback = request_->on_selected, selected_path = *path] {
            callback(selected_path);
        };
    }
    if (bound_callback || is_canceled) {
        request_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return bound_callback;
}

} // namespace choque::ui
