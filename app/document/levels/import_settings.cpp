#include "document/levels/import_settings.hpp"

#include "document/user_files/directories.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace choque::model {
namespace {

/// Each level has its own file, named by a hash of its path, so windows with different levels never
/// write the same file.
std::filesystem::path get_state_path(const std::filesystem::path& level_path,
                                     std::string_view extension) {
    std::error_code ignored_error;
    std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a, which is stable across builds.
    for (const unsigned char byte : io::path_to_utf8(std::filesystem::weakly_canonical(
             std::filesystem::absolute(level_path, ignored_error), ignored_error))) {
        hash = (hash ^ byte) * 0x100000001B3;
    }
    const std::filesystem::path directory = get_state_directory();
    return directory.empty() ? directory
                             : directory / "levels" / std::format("{:016x}{}", hash, extension);
}

constexpr std::string_view last_level_extension = ".level";
constexpr std::string_view legacy_extension = ".txt";

/// Reads lines of the form `key "value"`.
std::vector<std::pair<std::string, std::string>> read_entries(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::vector<std::pair<std::string, std::string>> entries;
    for (std::string key, value; stream >> key >> std::quoted(value);) {
        entries.emplace_back(key, value);
    }
    return entries;
}

} // namespace

std::string load_last_level(const std::filesystem::path& level_path) {
    for (const std::string_view extension : {last_level_extension, legacy_extension}) {
        for (const auto& [key, value] : read_entries(get_state_path(level_path, extension))) {
            if (key == "level") {
                return value;
            }
        }
    }
    return {};
}

void save_last_level(const std::filesystem::path& level_path, const std::string& level_id) {
    const std::filesystem::path path = get_state_path(level_path, last_level_extension);
    std::error_code ignored_error;
    std::filesystem::create_directories(path.parent_path(), ignored_error);
    std::ofstream(path, std::ios::binary) << "level " << std::quoted(level_id) << '\n';
}

ChoiceEdits load_legacy_choices(const std::filesystem::path& level_path) {
    ChoiceEdits edits;
    for (const auto& [key, value] : read_entries(get_state_path(level_path, legacy_extension))) {
        if (const auto* role = std::ranges::find(io::role_names, key);
            role != io::role_names.end()) {
            edits.roles[value] = io::Role(role - io::role_names.begin());
        } else if (key == "default-rules" && value == "off") {
            edits.uses_default_rules = false;
        } else if (Vec2 size; key == "tile-size" && std::istringstream(value) >> size.x >> size.y) {
            edits.tile_size = size;
        }
    }
    return edits;
}

void remove_legacy_choices(const std::filesystem::path& level_path) {
    std::error_code ignored_error;
    std::filesystem::remove(get_state_path(level_path, legacy_extension), ignored_error);
}

} // namespace choque::model
