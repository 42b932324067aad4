#include <choque/io/file.hpp>

#include "parsing/file_stream.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <random>

namespace choque::io {
namespace {

namespace fs = std::filesystem;

/// The new content of a file, in a temporary file that the destructor removes. Where it can,
/// that file has no name until just before the rename, so a killed process leaves nothing behind.
class StagedFile {
public:
    explicit StagedFile(const fs::path& path)
        : path_(path), target_path_(resolve_writable_path(path)),
          temporary_path_(target_path_.parent_path() /
                          std::format(".choque-{:08x}.tmp", std::random_device{}())) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored_error;
        fs::remove(temporary_path_, ignored_error);
    }

    void write_content(std::string_view bytes) {
        unnamed_stream_ = FileStream::create_unnamed_file(target_path_.parent_path() / ".", path_);
        if (unnamed_stream_) {
            write_stream(*unnamed_stream_, bytes);
        } else {
            FileStream stream = FileStream::create_file(temporary_path_, path_);
            write_stream(stream, bytes);
        }
    }

    void link_temporary_path() const {
        if (unnamed_stream_) {
            unnamed_stream_->link_file(temporary_path_);
        }
    }

    void replace_target() const {
        std::error_code error;
        fs::rename(temporary_path_, target_path_, error);
        if (error) {
            throw_file_error("write", path_, error.message());
        }
    }

private:
    void write_stream(FileStream& stream, std::string_view bytes) const {
        std::error_code ignored_error;
        if (const fs::file_status status = fs::status(target_path_, ignored_error);
            exists(status)) {
            stream.set_permissions(status.permissions());
        }
        stream.write_bytes(0, bytes);
        stream.sync_to_disk();
    }

    fs::path path_;
    fs::path target_path_;
    fs::path temporary_path_;
    std::optional<FileStream> unnamed_stream_;
};

} // namespace

std::string read_file(const fs::path& path) {
    const FileStream stream = FileStream::open_file(path);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        throw_file_error("read", path, error.message());
    }
    validate_file_size("read", path, size);
    return stream.read_bytes(0, size);
}

void write_file(const fs::path& path, std::string_view bytes) {
    const OutputFile file{path, bytes};
    write_files({&file, 1}, {.should_replace = true});
}

void validate_output_path(const fs::path& path, const OverwritePolicy& policy) {
    std::error_code ignored_error;
    for (const fs::path& input_path : policy.input_paths) {
        if (fs::equivalent(path, input_path, ignored_error)) {
            throw Error(
                path_to_utf8(path) +
                    ": not replaced, because the level is read from this file; choose another name",
                ErrorCode::file_exists);
        }
    }
    if (!policy.should_replace && has_content(path)) {
        throw Error(path_to_utf8(path) + ": the file exists and was not replaced; choose another "
                                         "name, or replace it with --force",
                    ErrorCode::file_exists);
    }
    if (!fs::is_directory(resolve_writable_path(path).parent_path() / ".", ignored_error)) {
        throw_file_error("write", path, "its directory does not exist");
    }
}

void write_files(std::span<const OutputFile> files, const OverwritePolicy& policy) {
    for (const OutputFile& file : files) {
        validate_output_path(file.path, policy);
        validate_file_size("write", file.path, file.bytes.size());
    }
    std::deque<StagedFile> staged_files;
    for (const OutputFile& file : files) {
        staged_files.emplace_back(file.path).write_content(file.bytes);
    }
    std::ranges::for_each(staged_files, &StagedFile::link_temporary_path);
    std::ranges::for_each(staged_files, &StagedFile::replace_target);
}

std::string path_to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path utf8_to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string get_lowercase_extension(const fs::path& path) {
    return to_lowercase(path_to_utf8(path.extension()));
}

} // namespace choque::io
