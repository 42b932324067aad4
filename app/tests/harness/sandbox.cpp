#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>

#include <cmath>
#include <csignal>
#include <format>
#include <fstream>
#include <ranges>
#include <span>

namespace choque::test {

namespace {

/// Outside the application's home directory, because tests list the files there.
const std::filesystem::path& get_widget_map_path() {
    static const TemporaryDirectory directory;
    static const std::filesystem::path path = directory / "widgets.txt";
    return path;
}

std::multimap<std::string, Box> load_widget_map() {
    std::multimap<std::string, Box> widgets;
    std::ifstream stream(get_widget_map_path());
    Box area;
    for (std::string id;
         std::getline((stream >> area.x >> area.y >> area.w >> area.h).ignore(), id);) {
        widgets.emplace(id, area);
    }
    return widgets;
}

} // namespace

std::uint32_t to_screen_color(overlay::Color color) {
    return overlay::make_rgb(color & 0xFFFFFFU) & 0xFFFFFFU;
}

void SandboxTest::TearDown() {
    if (process) {
        EXPECT_EQ(process->get_exit_status(), std::nullopt) << read_output();
        kill_application();
    }
    EXPECT_EQ(read_output().find("runtime error"), std::string::npos) << read_output();
}

ProcessOptions SandboxTest::make_process_options(const std::vector<std::string>& arguments) const {
    ProcessOptions process_options{{CHOQUE_PROGRAM},
                                   display.get_environment(),
                                   temp_directory.get_path(),
                                   temp_directory / ".output",
                                   input_path};
    process_options.arguments.insert(process_options.arguments.end(), arguments.begin(),
                                     arguments.end());
    process_options.environment.insert(process_options.environment.end(),
                                       {"HOME=" + temp_directory.get_path().string(),
                                        "CHOQUE_WIDGET_MAP=" + get_widget_map_path().string(),
                                        "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"});
    return process_options;
}

void SandboxTest::start_application(const std::vector<std::string>& arguments) {
    display.run_xdotool("mousemove 1279 719");
    std::filesystem::remove(get_widget_map_path());
    process = std::make_unique<Process>(make_process_options(arguments));
    const bool is_window_visible = wait_until_or_exit([this] {
        return display.get_window_title().ends_with(" - Choque") &&
               display.capture_screenshot({2, 2, 1, 1}).count_pixels(0, 0) == 0;
    });
    if (!is_window_visible) {
        throw std::runtime_error("the window did not open: " + read_output());
    }
}

void SandboxTest::open_without_panels(const std::string& scene_text) {
    io::write_file(get_scene_path(), scene_text);
    const io::View view = io::load_scene(get_scene_path()).view.value_or(io::View{});
    camera = {view.center, view.zoom, {0, 0, 640, 480}};
    start_application({get_scene_path(), "--window", "640x480", "--no-panels"});
}

void SandboxTest::open_with_panels(const std::string& scene_text) {
    io::write_file(get_scene_path(), scene_text);
    start_application({get_scene_path(), "--window", "1280x720"});
}

int SandboxTest::run_until_exit(const std::vector<std::string>& arguments,
                                const std::vector<std::string>& environment) {
    ProcessOptions process_options = make_process_options(arguments);
    process_options.environment.insert(process_options.environment.end(), environment.begin(),
                                       environment.end());
    process = std::make_unique<Process>(process_options);
    return wait_for_exit();
}

void SandboxTest::kill_application() {
    process->terminate_with_signal(SIGKILL);
    process.reset();
    EXPECT_TRUE(wait_until([this] { return display.get_window_title().empty(); }));
}

int SandboxTest::wait_for_exit() {
    EXPECT_TRUE(wait_until([this] { return process->get_exit_status().has_value(); }));
    const int exit_status = process->get_exit_status().value_or(-1);
    kill_application();
    return exit_status;
}

std::string SandboxTest::read_output() const {
    return std::filesystem::exists(temp_directory / ".output")
               ? io::read_file(temp_directory / ".output")
               : "";
}

void SandboxTest::press_keys(const std::string& key_names) const {
    display.run_xdotool("key --delay 4 " + key_names);
}

std::string SandboxTest::format_mouse_move(Vec2 position) {
    return std::format(" mousemove {} {} ", std::lround(position.x), std::lround(position.y));
}

void SandboxTest::click_mouse(Vec2 position, int button) const { drag_mouse({position}, button); }

void SandboxTest::drag_mouse(const std::vector<Vec2>& positions, int button) const {
    std::string commands =
        format_mouse_move(positions.front()) + std::format("mousedown {}", button);
    for (const Vec2 position : std::span(positions).subspan(1)) {
        commands += format_mouse_move(position);
    }
    display.run_xdotool(commands + std::format(" mouseup {}", button));
}

std::multimap<std::string, Box> SandboxTest::read_widgets() {
    // Input is processed in order, so a map with this pointer position follows all earlier input.
    // The first move gives the layout another update in which to converge.
    const Vec2 marker_position{1, 100.0 + ++read_count_ % 64};
    display.run_xdotool(format_mouse_move({2, 100}) + "sleep 0.02" +
                        format_mouse_move(marker_position));
    std::multimap<std::string, Box> widgets;
    if (!wait_until_or_exit([&] {
            widgets = load_widget_map();
            const auto pointer = widgets.find("pointer");
            return pointer != widgets.end() && get_shape_center(pointer->second) == marker_position;
        })) {
        throw std::runtime_error("the widget map was not written: " + read_output());
    }
    const Box canvas = widgets.find("canvas")->second;
    const Box visible_world = widgets.find("visible world")->second;
    camera = {get_shape_center(visible_world), canvas.w / visible_world.w, canvas};
    return widgets;
}

Box SandboxTest::find_widget(const std::string& id, std::size_t index) {
    std::multimap<std::string, Box> widgets;
    if (!wait_until_or_exit([&] { return (widgets = read_widgets()).count(id) > index; })) {
        std::string visible_ids;
        for (const std::string& visible_id : std::views::keys(widgets)) {
            visible_ids += std::format(" \"{}\"", visible_id);
        }
        throw std::runtime_error(std::format("find_widget: no widget \"{}\" with index {} among{}",
                                             id, index, visible_ids));
    }
    return std::next(widgets.lower_bound(id), std::ptrdiff_t(index))->second;
}

void SandboxTest::click_widget(const std::string& id, std::size_t index) {
    click_mouse(get_shape_center(find_widget(id, index)));
}

void SandboxTest::type_into_widget(const std::string& id, const std::string& text) {
    click_widget(id);
    display.type_text(text);
}

void SandboxTest::drag_world(std::vector<Vec2> points, int button) {
    read_widgets();
    for (Vec2& point : points) {
        point = camera.to_window(point);
    }
    drag_mouse(points, button);
}

Screenshot SandboxTest::capture_world_area(const Box& area) const {
    const Vec2 top_left = to_window_position(area.x, area.y);
    return display.capture_screenshot(
        {top_left.x, top_left.y, area.w * camera.zoom, area.h * camera.zoom});
}

io::Scene SandboxTest::save_and_load_scene() {
    const auto backdated_time =
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
    std::filesystem::last_write_time(get_scene_path(), backdated_time);
    const auto previous_write_time = std::filesystem::last_write_time(get_scene_path());
    press_keys("ctrl+s");
    if (!wait_until_or_exit([&] {
            return std::filesystem::last_write_time(get_scene_path()) != previous_write_time;
        })) {
        throw std::runtime_error("Ctrl+S did not save: " + read_output());
    }
    return io::load_scene(get_scene_path());
}

bool SandboxTest::wait_until_or_exit(const std::function<bool()>& condition) {
    bool is_satisfied = false;
    return wait_until([&] { return (is_satisfied = condition()) || process->get_exit_status(); }) &&
           is_satisfied;
}

bool SandboxTest::wait_for_title(const std::string& name) {
    return wait_until_or_exit([&] { return display.get_window_title() == name + " - Choque"; });
}

} // namespace choque::test
