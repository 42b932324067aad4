#pragma once

#include <filesystem>
#include <vector>

namespace choque::model {

/// The most recently opened or saved files, persisted between runs. A failure to persist them is
/// ignored.
class RecentFiles {
public:
    /// Stores the list in `directory`. If `directory` is empty, the list is not persisted.
    explicit RecentFiles(const std::filesystem::path& directory);

    /// Returns the paths, most recent first.
    [[nodiscard]] const std::vector<std::filesystem::path>& get_paths() const { return paths_; }
    /// Moves or inserts `path` at the front.
    void add_path(const std::filesystem::path& path);
    /// As add_path, and removes the other paths in the directory of `path`.
    void replace_siblings(const std::filesystem::path& path);
    /// Removes all paths.
    void clear();

private:
    void load_list();
    void save_list() const;

    std::filesystem::path list_path_;
    std::vector<std::filesystem::path> paths_;
};

} // namespace choque::model
