#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace choque::test {

/// Polls `condition` until it returns true. Returns false after timeout (90 s).
[[nodiscard]] bool wait_until(const std::function<bool()>& condition);

/// A new empty directory, removed by the destructor.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    /// Returns the directory's path.
    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    /// Returns the path of `name` inside the directory.
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
        return path_ / name;
    }

private:
    std::filesystem::path root_;
    std::filesystem::path path_;
};

/// Options for starting a child process.
struct ProcessOptions {
    std::vector<std::string> arguments; ///< The executable (searched on PATH) and its arguments.
    std::vector<std::string> environment = {}; ///< "NAME=value" sets a variable; "NAME" unsets it.
    std::filesystem::path working_directory = {}; ///< Inherited if empty.
    std::filesystem::path log_path = {};   ///< Receives stdout and stderr; inherited if empty.
    std::filesystem::path input_path = {}; ///< Supplies stdin; inherited if empty.
};

/// A child process. It receives SIGTERM from the destructor, or when the parent process dies.
class Process {
public:
    explicit Process(const ProcessOptions& process_options);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Returns the exit status, 128 plus the terminating signal, or nullopt while the process runs.
    [[nodiscard]] std::optional<int> get_exit_status();
    /// Blocks until the process exits, and returns get_exit_status().
    int wait_for_exit();
    /// Sends `signal` and waits for the process to exit.
    void terminate_with_signal(int signal);
    /// Returns the process ID.
    [[nodiscard]] pid_t get_pid() const { return pid_; }

private:
    void collect_exit_status(int wait_flags);

    pid_t pid_ = 0;
    std::optional<int> exit_status_;
};

} // namespace choque::test
