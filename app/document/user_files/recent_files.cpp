#include "document/user_files/recent_files.hpp"

#include <choque/io/file.hpp>

#include <fstream>
#include <string>

namespace choque::model {
namespace {

constexpr std::size_t max_recent_file_count = 10;

} // namespace

RecentFiles::RecentFiles(const std::filesystem::path& directory)
    : list_path_(directory.empty() ? directory : directory / "recent.txt") {
    load_list();
}

void RecentFiles::add_path(const std::filesystem::path& path) {
    const std::filesystem::path absolute_path = std::filesystem::absolute(path).lexically_normal();
    if (io::path_to_utf8(absolute_path).find('\n') != std::string::npos) {
        return; // The file format is one path per line.
    }
    load_list(); // Another instance may have added paths.
    std::erase(paths_, absolute_path);
    paths_.insert(paths_.begin(), absolute_path);
    paths_.resize(std::min(paths_.size(), max_recent_file_count));
    save_list();
}

void RecentFiles::replace_siblings(const std::filesystem::path& path) {
    const std::filesystem::path directory =
        std::filesystem::absolute(path).lexically_normal().parent_path();
    load_list();
    std::erase_if(paths_,
                  [&](const auto& listed_path) { return listed_path.parent_path() == directory; });
    save_list();
    add_path(path);
}

void RecentFiles::clear() {
    paths_.clear();
    save_list();
}

void RecentFiles::load_list() {
    std::ifstream stream(list_path_, std::ios::binary);
    if (stream) {
        paths_.clear();
    }
    for (std::string line; paths_.size() < max_recent_file_count && std::getline(stream, line);) {
        if (!line.empty()) {
            paths_.push_back(io::utf8_to_path(line));
        }
    }
}

void RecentFiles::save_list() const {
    std::string text;
    for (const std::filesystem::path& path : paths_) {
        text += io::path_to_utf8(path) + "\n";
    }
    try {
        std::filesystem::create_directories(list_path_.parent_path());
        io::write_file(list_path_, text);
    } catch (const std::exception&) {
        return; // If the directory is read-only, the list is kept in memory only.
    }
}

} // namespace choque::model
