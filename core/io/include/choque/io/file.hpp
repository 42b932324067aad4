#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// Returns the file's content. Throws Error naming `path` if it is unreadable or exceeds the size
/// limit.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
/// Replaces a file atomically: a failure or crash leaves the old content intact.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Which existing files an output may replace. An empty file can always be replaced.
struct OverwritePolicy {
    bool should_replace = false; ///< Allows replacing an existing file, as --force does.
    std::vector<std::filesystem::path> input_paths =
        {}; ///< Never replaced, under any of their names.
};

/// A file to write.
struct OutputFile {
    std::filesystem::path path; ///< The destination.
    std::string_view bytes;     ///< The content.
};

/// Throws Error with ErrorCode::file_exists if `policy` forbids writing `path`, or with
/// ErrorCode::file_access if it is not writable.
void validate_output_path(const std::filesystem::path& path, const OverwritePolicy& policy);
/// Writes `files` atomically. None is written unless all pass validate_output_path and fit on the
/// disk.
void write_files(std::span<const OutputFile> files, const OverwritePolicy& policy);

/// Converts `path` to UTF-8, for messages and file content.
[[nodiscard]] std::string path_to_utf8(const std::filesystem::path& path);
/// Converts UTF-8 `text` to a path.
[[nodiscard]] std::filesystem::path utf8_to_path(std::string_view text);
/// Returns the extension of `path` in lowercase, including the dot.
[[nodiscard]] std::string get_lowercase_extension(const std::filesystem::path& path);

} // namespace choque::io
