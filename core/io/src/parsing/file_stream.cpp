#include "parsing/file_stream.hpp"

#include <choque/io/file.hpp>
#include <choque/limits.hpp>

#include <cerrno>
#include <format>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace choque::io {
namespace {

#ifdef _WIN32
std::FILE* open_stream(const std::filesystem::path& path, bool should_create) {
    return _wfopen(path.c_str(), should_create ? L"w+bx" : L"rb");
}
bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
bool truncate_stream(std::FILE* stream, long size) { return _chsize(_fileno(stream), size) == 0; }
void set_stream_mode(std::FILE* /*stream*/, unsigned /*mode*/) {} // Its one bit is "read-only".
#else
std::FILE* open_stream(const std::filesystem::path& path, bool should_create) {
    return std::fopen(path.c_str(), should_create ? "w+bx" : "rb");
}
bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
bool truncate_stream(std::FILE* stream, long size) { return ftruncate(fileno(stream), size) == 0; }
void set_stream_mode(std::FILE* stream, unsigned mode) { fchmod(fileno(stream), mode_t(mode)); }
#endif

#ifdef __linux__
constexpr const char* descriptor_directory = "/proc/self/fd";

std::FILE* open_unnamed_stream(const std::filesystem::path& directory) {
    const int descriptor = access(descriptor_directory, F_OK) == 0
                               ? open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
                               : -1;
    return descriptor >= 0 ? fdopen(descriptor, "w+b") : nullptr;
}
bool link_stream(std::FILE* stream, const std::filesystem::path& path) {
    const std::string source_path = std::format("{}/{}", descriptor_directory, fileno(stream));
    return linkat(AT_FDCWD, source_path.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
std::FILE* open_unnamed_stream(const std::filesystem::path& /*directory*/) { return nullptr; }
bool link_stream(std::FILE* /*stream*/, const std::filesystem::path& /*path*/) { return false; }
#endif

void require_regular_file(std::string_view operation, const std::filesystem::path& path,
                          std::filesystem::file_status status) {
    if (exists(status) && !is_regular_file(status)) {
        throw_file_error(operation, path,
                         is_directory(status) ? "it is a directory" : "not a regular file");
    }
}

} // namespace

void throw_file_error(std::string_view operation, const std::filesystem::path& path,
                      std::string_view cause, ErrorCode code) {
    throw Error(std::format("{}: cannot {} the file: {}", path_to_utf8(path), operation, cause),
                code);
}

void validate_file_size(std::string_view operation, const std::filesystem::path& path,
                        std::uintmax_t byte_count) {
    if (byte_count > limits::max_file_bytes) {
        throw_file_error(operation, path,
                         std::format("too large: at least {} bytes, and the limit is {} MB",
                                     byte_count, limits::max_file_bytes >> 20U),
                         ErrorCode::limit_exceeded);
    }
}

std::filesystem::path resolve_writable_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (!exists(status)) {
        return path;
    }
    require_regular_file("write", path, status);
    if ((status.permissions() & std::filesystem::perms::owner_write) ==
        std::filesystem::perms::none) {
        throw_file_error("write", path, "it is read-only");
    }
    std::filesystem::path target_path = canonical(path, error);
    if (error) {
        throw_file_error("write", path, error.message());
    }
    return target_path;
}

bool has_content(const std::filesystem::path& path) {
    std::error_code ignored_error;
    return is_regular_file(path, ignored_error) && !is_empty(path, ignored_error);
}

FileStream::FileStream(std::FILE* stream, std::string_view operation,
                       const std::filesystem::path& display_path)
    : stream_(stream, &std::fclose), display_path_(display_path) {
    check_success(stream != nullptr && std::setvbuf(stream, nullptr, _IONBF, 0) == 0, operation);
}

FileStream FileStream::open_file(const std::filesystem::path& path) {
    // Opening a named pipe would block.
    std::error_code ignored_error;
    require_regular_file("read", path, status(path, ignored_error));
    return {open_stream(path, false), "read", path};
}

FileStream FileStream::create_file(const std::filesystem::path& path,
                                   const std::filesystem::path& display_path) {
    return {open_stream(path, true), "write", display_path};
}

std::optional<FileStream>
FileStream::create_unnamed_file(const std::filesystem::path& directory,
                                const std::filesystem::path& display_path) {
    std::FILE* stream = open_unnamed_stream(directory);
    if (stream == nullptr) {
        return std::nullopt;
    }
    return FileStream(stream, "write", display_path);
}

void FileStream::link_file(const std::filesystem::path& path) const {
    check_success(link_stream(stream_.get(), path), "write");
}

void FileStream::set_permissions(std::filesystem::perms permissions) {
    set_stream_mode(stream_.get(), unsigned(permissions));
}

void FileStream::check_success(bool is_successful, std::string_view operation) const {
    if (!is_successful) {
        throw_file_error(operation, display_path_, std::generic_category().message(errno));
    }
}

std::string FileStream::read_bytes(std::size_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    check_success(std::fseek(stream_.get(), long(offset), SEEK_SET) == 0, "read");
    bytes.resize(std::fread(bytes.data(), 1, size, stream_.get()));
    check_success(bytes.size() == size || std::feof(stream_.get()) != 0, "read");
    return bytes;
}

void FileStream::write_bytes(std::size_t offset, std::string_view bytes) {
    check_success(
        std::fseek(stream_.get(), long(offset), SEEK_SET) == 0 &&
            (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1),
        "write");
}

void FileStream::truncate_file(std::size_t size) {
    check_success(truncate_stream(stream_.get(), long(size)), "write");
}

void FileStream::sync_to_disk() { check_success(sync_stream(stream_.get()), "write"); }

} // namespace choque::io
