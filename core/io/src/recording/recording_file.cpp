#include "recording/recording_file.hpp"

#include "recording/format.hpp"

#include <choque/io/file.hpp>

#include <format>
#include <vector>

namespace choque::io::recording {
namespace {

/// Returns `path`, then its backups from the newest, up to the first unused name or the one to
/// discard. Names that other files have are skipped.
std::vector<std::filesystem::path> list_backup_chain(const std::filesystem::path& path,
                                                     std::size_t backup_count) {
    std::vector<std::filesystem::path> paths{path};
    for (std::size_t number = 1; paths.size() <= backup_count; ++number) {
        std::filesystem::path backup_path = path.parent_path() / path.stem();
        backup_path += number == 1 ? ".previous" : std::format(".previous-{}", number);
        backup_path += path.extension();
        std::error_code ignored_error;
        const bool is_unused = !exists(symlink_status(backup_path, ignored_error));
        if (is_unused || is_recording_file(backup_path)) {
            paths.push_back(std::move(backup_path));
        }
        if (is_unused) {
            break;
        }
    }
    return paths;
}

} // namespace

bool is_recording_file(const std::filesystem::path& path) {
    return has_content(path) &&
           FileStream::open_file(path).read_bytes(0, signature.size()) == signature;
}

FileStream create_recording_file(const std::filesystem::path& path, std::size_t backup_count) {
    const std::filesystem::path target_path = resolve_writable_path(path);
    std::error_code error;
    if (is_recording_file(target_path)) {
        const std::vector<std::filesystem::path> paths =
            list_backup_chain(target_path, backup_count);
        for (std::size_t index = paths.size() - 1; index > 0; --index) {
            rename(paths[index - 1], paths[index], error);
            if (error) {
                throw_file_error("rename", paths[index - 1], error.message());
            }
        }
    } else if (has_content(target_path)) {
        throw Error(path_to_utf8(path) +
                        ": not replaced, because it is not a recording; choose another name",
                    ErrorCode::file_exists);
    }
    remove(target_path, error); // If this fails, so does create_file.
    return FileStream::create_file(target_path, path);
}

} // namespace choque::io::recording
