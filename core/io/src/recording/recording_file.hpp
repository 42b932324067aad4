#pragma once

#include "parsing/file_stream.hpp"

namespace choque::io::recording {

/// Creates the empty file `path`. A recording that is already there is renamed to
/// NAME.previous.EXT, which becomes NAME.previous-2.EXT, and so on up to `backup_count` files.
/// Throws Error if `path` has any other content.
[[nodiscard]] FileStream create_recording_file(const std::filesystem::path& path,
                                               std::size_t backup_count);
/// Whether the file `path` starts with the recording signature.
[[nodiscard]] bool is_recording_file(const std::filesystem::path& path);

} // namespace choque::io::recording
