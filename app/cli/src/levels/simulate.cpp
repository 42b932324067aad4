#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/resolver_arguments.hpp"

#include <choque/io/simulate.hpp>

#include <iostream>
#include <memory>

namespace choque::cli {
namespace {

struct SimulateArguments {
    LevelArguments level;
    ResolverArguments resolver;
};

ExitCode run_simulate(SimulateArguments& arguments) {
    const io::Scene scene = arguments.level.load_and_report().scene;
    const Resolver& resolver = arguments.resolver.select_resolver(
        scene, {.on_debug_print =
                    [](std::string_view line) {
                        std::cerr << escape_control_characters(line, "\t") << '\n';
                    },
                .get_body_name = [&](BodyId body) { return scene.bodies[body.index].name; }});
    try {
        io::simulate_scene(scene, resolver, std::cout);
    } catch (const Error& error) {
        throw Error(arguments.level.file + ": " + error.what(), error.get_code());
    }
    return ExitCode::success;
}

} // namespace

Command make_simulate_command() {
    const auto arguments = std::make_shared<SimulateArguments>();
    Command command{
        .name = "simulate",
        .summary = "Run a scene's scripted moves, and print one line of JSON per move",
        .examples = {"choque simulate scene.json", "choque simulate scene.json --resolver snap",
                     "choque simulate scene.json --resolver-command \"python3 mine.py\""},
        .arguments = {{"SCENE", &arguments->level.file, "The scene file", true}},
        .handler = [arguments] { return run_simulate(*arguments); }};
    arguments->resolver.register_options(command);
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
