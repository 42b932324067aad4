#include "document/user_files/directories.hpp"

#include <cstdlib>

namespace choque::model {
namespace {

std::filesystem::path get_environment_directory(const char* name) {
    const char* value = std::getenv(name);
    const std::filesystem::path directory = value != nullptr ? value : "";
    return directory.is_absolute() ? directory : std::filesystem::path();
}

std::filesystem::path join_if_not_empty(const std::filesystem::path& directory, const char* name) {
    return directory.empty() ? directory : directory / name;
}

} // namespace

std::filesystem::path get_home_directory() {
#ifdef _WIN32
    return get_environment_directory("USERPROFILE");
#else
    return get_environment_directory("HOME");
#endif
}

std::filesystem::path get_state_directory() {
#if defined(_WIN32)
    return join_if_not_empty(get_environment_directory("LOCALAPPDATA"), "Choque");
#elif defined(__APPLE__)
    return join_if_not_empty(get_home_directory(), "Library/Application Support/Choque");
#else
    const std::filesystem::path state_home = get_environment_directory("XDG_STATE_HOME");
    return join_if_not_empty(
        state_home.empty() ? join_if_not_empty(get_home_directory(), ".local/state") : state_home,
        "choque");
#endif
}

} // namespace choque::model
