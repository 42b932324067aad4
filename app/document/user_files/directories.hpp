#pragma once

#include <filesystem>

namespace choque::model {

/// Returns the user's home directory, or an empty path if the environment does not define one.
[[nodiscard]] std::filesystem::path get_home_directory();
/// Returns the directory for this user's persistent application state, or an empty path. It may not
/// exist yet.
[[nodiscard]] std::filesystem::path get_state_directory();

} // namespace choque::model
