#pragma once

#include <choque/shapes.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// Collision behavior of a part of an imported level.
enum class Role : std::uint8_t { ignore, solid, one_way, trigger };
/// Indexed by Role.
inline constexpr std::array<std::string_view, 4> role_names{"ignore", "solid", "one-way",
                                                            "trigger"};

/// Assigns a role to a level part, overriding the default rules.
struct RoleOverride {
    std::string part_id;     ///< A part ID such as "layer:Walls", or "Walls". Case-insensitive.
    Role role = Role::solid; ///< The role to assign.

    bool operator==(const RoleOverride&) const = default;
};

/// The name of the file that holds the ImportChoices for all levels of its directory.
inline constexpr std::string_view import_choices_file_name = "choque-import.json";

/// The content of a choque-import.json file.
struct ImportChoices {
    std::vector<RoleOverride> roles = {}; ///< Each applies to the levels that have its part.
    bool uses_default_rules = true;       ///< If false, only the parts in `roles` collide.
    std::optional<Vec2> tile_size = {};   ///< For grids, in pixels.

    bool operator==(const ImportChoices&) const = default;
};

/// Reads the file at `path`, or returns no choices if it does not exist. Throws Error with the
/// location and cause if it is invalid.
[[nodiscard]] ImportChoices load_import_choices(const std::filesystem::path& path);
/// Atomically writes `choices` to `path`. Throws Error if the write fails.
void save_import_choices(const std::filesystem::path& path, const ImportChoices& choices);

} // namespace choque::io
