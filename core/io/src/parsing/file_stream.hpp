#pragma once

#include <choque/error.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace choque::io {

/// Throws Error with the message "`path`: cannot `operation` the file: `cause`".
[[noreturn]] void throw_file_error(std::string_view operation, const std::filesystem::path& path,
                                   std::string_view cause, ErrorCode code = ErrorCode::file_access);
/// Throws Error if `byte_count` exceeds limits::max_file_bytes. `byte_count` may be a lower bound.
void validate_file_size(std::string_view operation, const std::filesystem::path& path,
                        std::uintmax_t byte_count);
/// Returns the file that a write to `path` replaces: the target of a symbolic link, or `path`.
/// Throws Error if that is read-only or not a regular file.
[[nodiscard]] std::filesystem::path resolve_writable_path(const std::filesystem::path& path);
/// Whether `path` is a regular file with at least one byte.
[[nodiscard]] bool has_content(const std::filesystem::path& path);

/// An open, unbuffered file. It refers to the same file after a rename. Every operation throws
/// Error on failure.
class FileStream {
public:
    /// Opens an existing regular file for reading.
    [[nodiscard]] static FileStream open_file(const std::filesystem::path& path);
    /// Creates `path`, which must not exist, for reading and writing. Errors name `display_path`.
    [[nodiscard]] static FileStream create_file(const std::filesystem::path& path,
                                                const std::filesystem::path& display_path);
    /// Creates a file in `directory` that has no name until link_file, so that it vanishes with the
    /// process. Returns nullopt if that fails, as it does on all but Linux's local file systems.
    [[nodiscard]] static std::optional<FileStream>
    create_unnamed_file(const std::filesystem::path& directory,
                        const std::filesystem::path& display_path);

    /// Gives the file of create_unnamed_file the name `path`, which must not exist.
    void link_file(const std::filesystem::path& path) const;
    /// Sets the file's permissions, if the file system has any.
    void set_permissions(std::filesystem::perms permissions);
    /// Returns `size` bytes from `offset`, or fewer at the end of the file.
    [[nodiscard]] std::string read_bytes(std::size_t offset, std::size_t size) const;
    /// Writes `bytes` at `offset`. They survive a crash of the process.
    void write_bytes(std::size_t offset, std::string_view bytes);
    /// Removes the bytes from offset `size` on.
    void truncate_file(std::size_t size);
    /// Returns once the content would survive a power failure.
    void sync_to_disk();

private:
    FileStream(std::FILE* stream, std::string_view operation,
               const std::filesystem::path& display_path);
    void check_success(bool is_successful, std::string_view operation) const;

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
    std::filesystem::path display_path_;
};

} // namespace choque::io
