#pragma once

#include <choque/io/level_data.hpp>

#include <functional>

// Changes to every property value of one type.
namespace choque::io {

/// Calls `visitor` for each value of `properties`, including class members and list items.
void for_each_value(Properties& properties, const std::function<void(PropertyValue&)>& visitor);
/// Resolves the file properties of `data`, as read from the file `path`, against its directory.
void resolve_file_properties(LevelData& data, const std::filesystem::path& path);
/// The inverse of resolve_file_properties(), for writing `data` to the file `path`.
void relativize_file_properties(LevelData& data, const std::filesystem::path& path);

} // namespace choque::io
