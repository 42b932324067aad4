#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace choque::model {

/// Polls files for changes on a background thread, so that an idle window can block on events.
class FileWatcher {
public:
    /// `on_change` is called on the background thread, after a change followed by one polling
    /// interval without changes.
    explicit FileWatcher(std::function<void()> on_change);
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;
    ~FileWatcher();

    /// Sets the watched files, which need not exist. A pending change to a file that was already
    /// watched is still reported.
    void watch_files(const std::vector<std::filesystem::path>& files);
    /// Returns whether a file changed since the last call.
    [[nodiscard]] bool consume_change() { return has_change_.exchange(false); }

private:
    using FileSignature = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static FileSignature read_signature(const std::filesystem::path& file);
    void poll_files();

    std::function<void()> on_change_;
    std::mutex mutex_;
    std::condition_variable stop_signal_;
    bool is_stopping_ = false;
    std::map<std::filesystem::path, FileSignature> signatures_;
    std::atomic<bool> has_change_ = false;
    std::thread thread_;
};

} // namespace choque::model
