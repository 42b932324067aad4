#pragma once

#include "tests/harness/process.hpp"

#include <choque/shapes.hpp>

#include <cstdint>
#include <memory>

namespace choque::test {

/// The captured pixels of a screen region.
struct Screenshot {
    int width = 0;                     ///< In pixels.
    std::vector<std::uint32_t> pixels; ///< Row-major, each 0xRRGGBB.

    /// Counts the pixels within `tolerance` of `color` (0xRRGGBB) in every channel.
    [[nodiscard]] int count_pixels(std::uint32_t color, int tolerance = 12) const;
    bool operator==(const Screenshot&) const = default;
};

/// A private Xvfb server with no window manager.
class VirtualDisplay {
public:
    /// Returns the singleton. The first call starts the server.
    [[nodiscard]] static VirtualDisplay& get_instance();
    ~VirtualDisplay();

    /// Returns the environment settings that connect a process to this display.
    [[nodiscard]] std::vector<std::string> get_environment() const;
    /// Splits `commands` at spaces, runs xdotool with them and waits for it to exit.
    void run_xdotool(const std::string& commands) const;
    /// Types `text`, which may contain spaces.
    void type_text(const std::string& text) const;
    /// Captures `area`, given in screen pixels.
    [[nodiscard]] Screenshot capture_screenshot(const Box& area) const;
    /// Returns the title of the application window, or an empty string if none is mapped.
    [[nodiscard]] std::string get_window_title() const;
    /// Resizes the application window to `size` pixels.
    void resize_window(Vec2 size) const;
    /// Sends WM_DELETE_WINDOW to the application window.
    void request_close() const;
    /// Drops `file` on the application window through the XDND protocol.
    void drop_file(const std::filesystem::path& file) const;

private:
    struct Connection;
    VirtualDisplay();
    void spawn_xdotool(std::vector<std::string> arguments) const;

    TemporaryDirectory temp_directory_;
    std::unique_ptr<Process> server_;
    std::string display_number_;
    std::unique_ptr<Connection> connection_;
};

} // namespace choque::test
