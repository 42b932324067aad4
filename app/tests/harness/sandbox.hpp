#pragma once

#include "tests/harness/virtual_display.hpp"

#include <choque/io/scene.hpp>
#include <choque/overlay/camera.hpp>
#include <choque/overlay/palette.hpp>

#include <gtest/gtest.h>

#include <map>

namespace choque::test {

/// Converts a canvas color to the 0xRRGGBB format of Screenshot.
[[nodiscard]] std::uint32_t to_screen_color(overlay::Color color);

/// Fixture that drives the application with xdotool. Its home and working directory are
/// `temp_directory`. The test fails if the application exits unexpectedly or reports undefined
/// behavior.
class SandboxTest : public testing::Test {
protected:
    void TearDown() override;

    /// Starts the application with `arguments` and waits for its first rendered frame.
    void start_application(const std::vector<std::string>& arguments);
    /// Writes `scene_text` to get_scene_path() and opens it without panels, so that `camera`
    /// matches the window.
    void open_without_panels(const std::string& scene_text);
    /// Writes `scene_text` to get_scene_path() and opens it with panels in a 1280 x 720 window, in
    /// the Edit workspace.
    void open_with_panels(const std::string& scene_text);
    /// Runs the application until it exits, and returns its exit status. See also read_output().
    int run_until_exit(const std::vector<std::string>& arguments,
                       const std::vector<std::string>& environment = {});
    /// Sends SIGKILL to simulate a crash.
    void kill_application();
    /// Waits for the application to exit, and returns its exit status.
    int wait_for_exit();
    /// Returns the application's stdout and stderr so far.
    [[nodiscard]] std::string read_output() const;

    /// Presses `key_names` in order, in xdotool syntax: "b ctrl+z".
    void press_keys(const std::string& key_names) const;
    /// Clicks at `position`, in window coordinates.
    void click_mouse(Vec2 position, int button = 1) const;
    /// Presses at the first of `positions` (window coordinates), moves through the rest and
    /// releases, with no delays.
    void drag_mouse(const std::vector<Vec2>& positions, int button = 1) const;

    /// Returns the visible widgets (see ui/style/widget_map.hpp) once all earlier input has been
    /// processed, and updates `camera`. Moves the pointer to the left edge of the window.
    std::multimap<std::string, Box> read_widgets();
    /// True if a widget `id` is visible.
    bool has_widget(const std::string& id) { return read_widgets().contains(id); }
    /// Waits for the widget `id` and returns its bounds. `index` selects among widgets with the
    /// same id, in drawing order. Throws on timeout.
    Box find_widget(const std::string& id, std::size_t index = 0);
    /// Returns the simulated bounds of the watched body, in world coordinates.
    Box read_watched_bounds() { return find_widget("watched body"); }
    /// Clicks the center of find_widget(id, index).
    void click_widget(const std::string& id, std::size_t index = 0);
    /// Clicks the field `id` and types `text`.
    void type_into_widget(const std::string& id, const std::string& text);
    /// Clicks the canvas at the world point `point`.
    void click_world(Vec2 point, int button = 1) { drag_world({point}, button); }
    /// Like drag_mouse(), for world points.
    void drag_world(std::vector<Vec2> points, int button = 1);

    /// Converts world to window coordinates with `camera`.
    [[nodiscard]] Vec2 to_window_position(double x, double y) const {
        return camera.to_window({x, y});
    }
    /// Captures `area`, in world coordinates, with `camera`.
    [[nodiscard]] Screenshot capture_world_area(const Box& area) const;
    /// Returns the xdotool command that moves the pointer to `position`, in window coordinates.
    [[nodiscard]] static std::string format_mouse_move(Vec2 position);

    /// Presses Ctrl+S and loads get_scene_path(). On return, all earlier input has been processed.
    io::Scene save_and_load_scene();
    /// Like wait_until(), but returns false immediately if the application exits.
    [[nodiscard]] bool wait_until_or_exit(const std::function<bool()>& condition);
    /// Waits until the window title is `name` followed by " - Choque". Returns false on timeout or
    /// exit.
    [[nodiscard]] bool wait_for_title(const std::string& name);
    /// Returns the path that open_without_panels() and open_with_panels() write.
    [[nodiscard]] std::filesystem::path get_scene_path() const {
        return temp_directory / "scene.json";
    }

    VirtualDisplay& display = VirtualDisplay::get_instance(); ///< Screen, mouse and keyboard.
    TemporaryDirectory temp_directory;                        ///< The application's home directory.
    overlay::Camera camera;           ///< As of open_without_panels() or read_widgets().
    std::filesystem::path input_path; ///< The application's standard input, if set.
    std::unique_ptr<Process> process; ///< Null unless the application is expected to be running.

private:
    [[nodiscard]] ProcessOptions
    make_process_options(const std::vector<std::string>& arguments) const;

    int read_count_ = 0;
};

} // namespace choque::test
