#pragma once

#include <filesystem>

namespace choque::model {

/// An exclusive file lock that the operating system releases when the process exits, even after a
/// crash.
class FileLock {
public:
    /// Tries to lock `path` without blocking. Creates the file if it does not exist.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False if the file is locked elsewhere or cannot be created.
    [[nodiscard]] bool is_locked() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

} // namespace choque::model
