#include "tests/harness/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace choque::test {
namespace {

constexpr std::chrono::seconds timeout{90};
constexpr std::chrono::milliseconds poll_interval{5};
constexpr int exec_failure_status = 127;

[[noreturn]] void exec_child(ProcessOptions process_options) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (std::string& setting : process_options.environment) {
        setting.find('=') == std::string::npos ? unsetenv(setting.c_str()) : putenv(setting.data());
    }
    if (!process_options.log_path.empty()) {
        const int log_descriptor =
            open(process_options.log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
        dup2(log_descriptor, STDOUT_FILENO);
        dup2(log_descriptor, STDERR_FILENO);
    }
    if (!process_options.input_path.empty()) {
        dup2(open(process_options.input_path.c_str(), O_RDONLY), STDIN_FILENO);
    }
    std::vector<char*> argv;
    argv.reserve(process_options.arguments.size() + 1);
    for (std::string& argument : process_options.arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);
    if (process_options.working_directory.empty() ||
        chdir(process_options.working_directory.c_str()) == 0) {
        execvp(argv.front(), argv.data());
    }
    perror(argv.front());
    _exit(exec_failure_status);
}

} // namespace

bool wait_until(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(poll_interval);
    }
    return true;
}

TemporaryDirectory::TemporaryDirectory() {
    std::string path_template = std::filesystem::temp_directory_path() / "choque-test-XXXXXX";
    if (mkdtemp(path_template.data()) == nullptr) {
        throw std::runtime_error("cannot make " + path_template);
    }
    root_ = path_template;
    // Nested deeply, so that random clicks in a file dialog cannot navigate above root_.
    path_ = root_ / "a/b/c/d/e/f/g/h";
    std::filesystem::create_directories(path_);
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored_error;
    std::filesystem::remove_all(root_, ignored_error);
}

Process::Process(const ProcessOptions& process_options) : pid_(fork()) {
    if (pid_ < 0) {
        throw std::runtime_error("cannot start " + process_options.arguments.front());
    }
    if (pid_ == 0) {
        exec_child(process_options);
    }
}

Process::~Process() { terminate_with_signal(SIGTERM); }

void Process::collect_exit_status(int wait_flags) {
    int wait_status = 0;
    if (!exit_status_ && waitpid(pid_, &wait_status, wait_flags) == pid_) {
        exit_status_ =
            WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
    }
}

std::optional<int> Process::get_exit_status() {
    collect_exit_status(WNOHANG);
    return exit_status_;
}

int Process::wait_for_exit() {
    collect_exit_status(0);
    return exit_status_.value_or(-1);
}

void Process::terminate_with_signal(int signal) {
    if (!get_exit_status()) {
        kill(pid_, signal);
        wait_for_exit();
    }
}

} // namespace choque::test
