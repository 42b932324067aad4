#pragma once

#include <chrono>
#include <cstdio>
#include <print>
#include <string>

#include <unistd.h>

namespace choque::cli {

/// Prints a progress bar to stderr, only if it is a terminal and after `update_interval` has
/// elapsed.
class ProgressIndicator {
public:
    explicit ProgressIndicator(const char* label) : label_(label) {}
    ProgressIndicator(const ProgressIndicator&) = delete;
    ProgressIndicator& operator=(const ProgressIndicator&) = delete;
    ~ProgressIndicator() {
        if (has_printed_) {
            std::fputs("\r\033[K", stderr);
        }
    }

    /// `fraction` is in [0, 1].
    void update_progress(double fraction) {
        if (is_terminal_ && Clock::now() >= next_update_time_) {
            std::print(stderr, "\r{} [{:{}}] {:.0f}%", label_,
                       std::string(static_cast<std::size_t>(fraction * bar_width), '#'), bar_width,
                       100 * fraction);
            next_update_time_ = Clock::now() + update_interval;
            has_printed_ = true;
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr int bar_width = 30;
    static constexpr std::chrono::milliseconds update_interval{200};

    const char* label_;
    bool is_terminal_ = isatty(fileno(stderr)) != 0;
    bool has_printed_ = false;
    Clock::time_point next_update_time_ = Clock::now() + update_interval;
};

} // namespace choque::cli
