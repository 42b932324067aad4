#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/output_arguments.hpp"

#include <choque/format.hpp>
#include <choque/io/reach.hpp>

#include <algorithm>
#include <format>
#include <memory>
#include <print>

namespace choque::cli {
namespace {

struct ReachArguments {
    LevelArguments level;
    std::string character_path;
    std::string route_name;
    std::string output_path;
    io::OverwritePolicy overwrite_policy;
    std::int64_t max_state_count = static_cast<std::int64_t>(ReachOptions{}.max_state_count);
    bool should_print_json = false;
};

bool has_findings(const ReachResult& result) {
    return !result.is_complete ||
           std::ranges::contains(result.floors, FloorStatus::softlock, &Floor::status) ||
           std::ranges::any_of(result.targets, [](const auto& target) { return !target.route; });
}

void print_reach_text(const io::Scene& scene, const ReachResult& result) {
    for (const ReachedTarget& target : result.targets) {
        std::println("{}: {}", escape_control_characters(io::get_target_name(scene, target)),
                     target.route ? std::format("reached in {} frames", target.frame_count)
                                  : "not reached");
    }
    for (const Floor& floor : result.floors) {
        if (floor.status == FloorStatus::softlock) {
            std::println("Softlock: the floor from x = {} to {} at y = {}",
                         format_decimal(floor.bounds.x),
                         format_decimal(floor.bounds.x + floor.bounds.w),
                         format_decimal(floor.bounds.y + floor.bounds.h));
        }
    }
    const auto count_floors = [&](FloorStatus status) {
        return std::ranges::count(result.floors, status, &Floor::status);
    };
    std::println("{} of {} targets and {} of {} floors reached; softlocks: {}",
                 std::ranges::count_if(result.targets,
                                       [](const auto& target) { return target.route.has_value(); }),
                 result.targets.size(),
                 std::ssize(result.floors) - count_floors(FloorStatus::not_reached),
                 result.floors.size(), count_floors(FloorStatus::softlock));
    std::println("\"Not reached\" is no proof. {}", result.resolution);
    for (const std::string& limitation : result.limitations) {
        std::println("Not modeled: {}", escape_control_characters(limitation));
    }
}

// Of the targets with the requested name, writes the route to the first that was reached.
ExitCode write_route(const ReachArguments& arguments, const io::Scene& scene,
                     const ReachProblem& problem, const ReachResult& result,
                     const io::OverwritePolicy& policy) {
    bool has_target = false;
    for (const ReachedTarget& target : result.targets) {
        if (io::get_target_name(scene, target) != arguments.route_name) {
            continue;
        }
        has_target = true;
        if (target.route) {
            print_warnings(io::export_level(
                io::utf8_to_path(arguments.output_path),
                io::make_route_scene(scene, problem, replay_route(problem, result, *target.route)),
                policy));
            std::println(stderr, "choque: wrote a route of {} frames to {}", target.frame_count,
                         arguments.output_path);
            return ExitCode::success;
        }
    }
    if (!has_target) {
        throw Error(std::format("{}: --route is \"{}\", but no target has that name",
                                arguments.level.file, arguments.route_name));
    }
    print_warnings(
        {std::format("\"{}\" was not reached, so no route is written", arguments.route_name)});
    return ExitCode::faults_found;
}

ExitCode run_reach(const ReachArguments& arguments) {
    if (arguments.route_name.empty() != arguments.output_path.empty()) {
        throw Error("only one of --route and --output was given; expected both or neither");
    }
    if (arguments.max_state_count < 1) {
        throw Error(
            std::format("--max-states is {}; expected at least 1", arguments.max_state_count));
    }
    io::Level level = arguments.level.load_and_report();
    io::Scene& scene = level.scene;
    io::OverwritePolicy policy{arguments.overwrite_policy.should_replace,
                               io::get_input_paths(level)};
    if (!arguments.character_path.empty()) {
        // A misspelled setting would change the verdict, so an unknown key is an error.
        scene.character = io::load_character(
            policy.input_paths.emplace_back(io::utf8_to_path(arguments.character_path)));
    } else if (!scene.character) {
        print_warnings({std::format(
            "{} has no character, so the player {}; --character supplies one", arguments.level.file,
            io::get_character_settings(scene).is_top_down() ? "moves top-down"
                                                            : "has the default jump")});
    }
    if (!arguments.output_path.empty()) {
        validate_scene_output(io::utf8_to_path(arguments.output_path), policy);
    }
    io::SceneReach reach;
    ReachResult result;
    try {
        reach = io::make_scene_reach(scene);
        result = io::search_scene(reach, {static_cast<std::size_t>(arguments.max_state_count)});
    } catch (const Error& error) {
        throw Error(arguments.level.file + ": " + error.what(), error.get_code());
    }
    if (arguments.should_print_json) {
        std::print("{}", io::format_reach_json(scene, result));
    } else {
        print_reach_text(scene, result);
    }
    if (!result.is_complete) {
        print_warnings({std::format("the search stopped at its limit of {} states, so the result "
                                    "is partial; --max-states raises the limit",
                                    result.state_count)});
    }
    if (!arguments.route_name.empty()) {
        return write_route(arguments, scene, reach.problem, result, policy);
    }
    return has_findings(result) ? ExitCode::faults_found : ExitCode::success;
}

} // namespace

Command make_reach_command() {
    const auto arguments = std::make_shared<ReachArguments>();
    Command command{
        .name = "reach",
        .summary = "Search which targets and floors the player can reach, and find softlocks",
        .examples = {"choque reach scene.json",
                     "choque reach level.tmx --character player.json --json",
                     "choque reach scene.json --route goal -o route.json"},
        .arguments = {{"LEVEL", &arguments->level.file, "A scene, Tiled map, LDtk project or grid",
                       true},
                      {.names = "--character",
                       .value = &arguments->character_path,
                       .help_text = "A scene, or a JSON object, with the controller's settings",
                       .placeholder = "FILE"},
                      {"--json", &arguments->should_print_json,
                       "Print the result as one JSON object"},
                      {.names = "--route",
                       .value = &arguments->route_name,
                       .help_text = "The target whose route to save",
                       .placeholder = "NAME"},
                      {.names = "-o,--output",
                       .value = &arguments->output_path,
                       .help_text = "Save the level with that route as the player's moves",
                       .placeholder = "SCENE"},
                      {"--max-states", &arguments->max_state_count,
                       "Stop after this many states (default: 4000000)"},
                      make_force_argument(arguments->overwrite_policy)},
        .handler = [arguments] { return run_reach(*arguments); }};
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
