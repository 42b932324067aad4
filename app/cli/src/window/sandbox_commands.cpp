#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/resolver_arguments.hpp"
#include "common/trace_arguments.hpp"
#include "scenes/catalog.hpp"
#include "ui/sandbox.hpp"

#include <choque/format.hpp>

#include <choque/io/export.hpp>
#include <choque/io/png.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <memory>

namespace choque::cli {
namespace {

constexpr double min_window_size = 16;
constexpr double max_window_size = 16'384;
constexpr double min_scale = 0.5;
constexpr double max_scale = 4;
constexpr std::int64_t max_frame_count = 1'000'000;

/// Arguments of `open` and `screenshot`. Only `screenshot` uses `output_path` and `frame_count`.
struct SandboxArguments {
    LevelArguments level;
    ResolverArguments resolver;
    TraceArguments trace;
    std::string scene_name;
    std::string trace_path;
    std::string workspace_name;
    std::string window_size;
    double scale = 0;
    bool should_hide_panels = false;
    std::string output_path;
    std::int64_t frame_count = 0;

    void register_arguments(Command& command);
    [[nodiscard]] ui::SandboxOptions get_options() const;
};

void SandboxArguments::register_arguments(Command& command) {
    std::vector<std::string> scene_names;
    for (const scenes::BuiltInScene& built_in_scene : scenes::get_built_in_scenes()) {
        scene_names.emplace_back(built_in_scene.name);
    }
    command.arguments.insert(
        command.arguments.end(),
        {{"FILE", &level.file, "A scene, a level, a recording or a trace table"},
         {"--scene", &scene_name, "A built-in scene, instead of FILE", false, scene_names},
         {"--trace",
          &trace_path,
          "A trace table to play over the level, or - for standard input",
          false,
          {},
          "CSV"},
         {"--workspace", &workspace_name, "The initial workspace. The default depends on FILE",
          false, std::vector<std::string>(ui::workspace_names.begin(), ui::workspace_names.end())},
         {"--window", &window_size, "The window size", false, {}, "WxH"},
         {"--scale", &scale, "The scale of text and panels, from 0.5 to 4"},
         {"--no-panels", &should_hide_panels,
          "Hide the panels, so that the canvas fills the window"}});
    resolver.register_options(command);
    trace.register_options(command);
    level.register_options(command);
}

std::optional<ui::WorkspaceType> find_workspace(std::string_view name) {
    const auto index =
        std::size_t(std::ranges::find(ui::workspace_names, name) - ui::workspace_names.begin());
    return index < ui::workspace_names.size() ? std::optional(ui::WorkspaceType(index))
                                              : std::nullopt;
}

Vec2 parse_window_size(const std::string& text) {
    const Vec2 size = parse_size("--window", text);
    for (const double dimension : {size.x, size.y}) {
        if (dimension < min_window_size || dimension > max_window_size ||
            dimension != std::floor(dimension)) {
            throw Error(std::format("--window is \"{}\"; expected two integers in [{}, {}]", text,
                                    format_decimal(min_window_size),
                                    format_decimal(max_window_size)));
        }
    }
    return size;
}

ui::SandboxOptions SandboxArguments::get_options() const {
    resolver.validate_options();
    if (!level.file.empty() && !scene_name.empty()) {
        throw Error("both FILE and --scene are given; expected at most one");
    }
    if (scale != 0 && !(scale >= min_scale && scale <= max_scale)) {
        throw Error(std::format("--scale is {}; expected a value in [{}, {}]",
                                format_decimal(scale), format_decimal(min_scale),
                                format_decimal(max_scale)));
    }
    return {.file_path = io::utf8_to_path(level.file),
            .level_options = level.get_options(),
            .scene_name = scene_name,
            .trace_path = io::utf8_to_path(trace_path),
            .window_size =
                window_size.empty() ? std::nullopt : std::optional(parse_window_size(window_size)),
            .scale = scale == 0 ? std::nullopt : std::optional(scale),
            .should_show_panels = !should_hide_panels,
            .workspace = find_workspace(workspace_name),
            .trace_options = trace.get_options(),
            .resolver_name = resolver.name,
            .resolver_command = resolver.command};
}

/// A screenshot replaces an existing PNG file, unless the level reads it.
io::OverwritePolicy get_screenshot_policy(const SandboxArguments& arguments,
                                          const std::filesystem::path& output_path) {
    std::error_code ignored_error;
    if (!is_regular_file(output_path, ignored_error) || is_empty(output_path, ignored_error)) {
        return {};
    }
    if (!io::is_png(io::read_file(output_path))) {
        throw Error(arguments.output_path +
                        ": not replaced, because it is not a PNG file; choose another name",
                    ErrorCode::file_exists);
    }
    io::LevelOptions options = arguments.level.get_options().value_or(io::LevelOptions{});
    options.interactive = true;
    try {
        return {true, io::get_input_paths(
                          io::load_level(io::utf8_to_path(arguments.level.file), options))};
    } catch (const Error&) {
        // A recording, a trace or a built-in scene reads no image. The sandbox reports an invalid
        // level.
        return {true};
    }
}

ExitCode run_screenshot(const SandboxArguments& arguments) {
    const std::filesystem::path output_path = io::utf8_to_path(arguments.output_path);
    if (io::get_lowercase_extension(output_path) != ".png") {
        throw Error(arguments.output_path +
                    ": unsupported extension for a screenshot; expected .png");
    }
    if (arguments.frame_count < 0 || arguments.frame_count > max_frame_count) {
        throw Error(std::format("--step is {}; expected a value in [0, {}]", arguments.frame_count,
                                max_frame_count));
    }
    io::validate_output_path(output_path, get_screenshot_policy(arguments, output_path));
    ui::write_screenshot(arguments.get_options(), arguments.frame_count, output_path);
    return ExitCode::success;
}

} // namespace

Command make_open_command() {
    const auto arguments = std::make_shared<SandboxArguments>();
    Command command{.name = "open",
                    .summary = "Open the sandbox (the default command)",
                    .examples = {"choque level.tmx", "choque --scene platformer",
                                 "choque level.tmx --trace trace.csv",
                                 "game | choque level.tmx --trace -",
                                 "choque level.tmx --resolver-command \"python3 mine.py\"",
                                 "choque scene.json --window 1280x720 --no-panels"},
                    .handler = [arguments] {
                        ui::run_sandbox(arguments->get_options());
                        return ExitCode::success;
                    }};
    arguments->register_arguments(command);
    return command;
}

Command make_screenshot_command() {
    const auto arguments = std::make_shared<SandboxArguments>();
    Command command{
        .name = "screenshot",
        .summary = "Render the sandbox to a PNG file",
        .examples = {"choque screenshot scene.json -o scene.png --step 30",
                     "choque screenshot --scene maze -o maze.png --scale 2"},
        .arguments =
            {{"-o,--output", &arguments->output_path, "The file to write", true, {}, "OUT.png"},
             {"--step", &arguments->frame_count, "Simulate this many frames first"}},
        .handler = [arguments] { return run_screenshot(*arguments); }};
    arguments->register_arguments(command);
    return command;
}

} // namespace choque::cli
