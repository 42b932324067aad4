#include "document/levels/file_watcher.hpp"

#include <utility>

namespace choque::model {

FileWatcher::FileWatcher(std::function<void()> on_change)
    : on_change_(std::move(on_change)), thread_([this] { poll_files(); }) {}

FileWatcher::~FileWatcher() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    stop_signal_.notify_one();
    thread_.join();
}

void FileWatcher::watch_files(const std::vector<std::filesystem::path>& files) {
    const std::lock_guard lock(mutex_);
    std::map<std::filesystem::path, FileSignature> signatures;
    for (const std::filesystem::path& file : files) {
        const auto existing_entry = signatures_.find(file);
        signatures[file] =
            existing_entry != signatures_.end() ? existing_entry->second : read_signature(file);
    }
    signatures_ = std::move(signatures);
}

FileWatcher::FileSignature FileWatcher::read_signature(const std::filesystem::path& file) {
    std::error_code ignored_error;
    return {std::filesystem::last_write_time(file, ignored_error),
            std::filesystem::file_size(file, ignored_error)};
}

void FileWatcher::poll_files() {
    constexpr std::chrono::milliseconds poll_interval{200};
    std::unique_lock lock(mutex_);
    bool was_changing = false;
    while (!stop_signal_.wait_for(lock, poll_interval, [this] { return is_stopping_; })) {
        bool is_changing = false;
        for (auto& [file, signature] : signatures_) {
            const FileSignature current_signature = read_signature(file);
            is_changing =
                std::exchange(signature, current_signature) != current_signature || is_changing;
        }
        // Debouncing skips most partially written files, and merges the saves of a map and its
        // tilesets.
        if (std::exchange(was_changing, is_changing) && !is_changing) {
            has_change_ = true;
            on_change_();
        }
    }
}

} // namespace choque::model
