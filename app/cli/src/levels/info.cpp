#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"

#include <choque/io/info.hpp>

#include <iostream>
#include <memory>

namespace choque::cli {
namespace {

struct InfoArguments {
    LevelArguments level;
    bool should_print_json = false;
};

ExitCode run_info(const InfoArguments& arguments) {
    const io::Level level = arguments.level.read_level(true, true);
    std::cout << (arguments.should_print_json
                      ? io::format_info_json(level)
                      : escape_control_characters(io::format_info_text(level), "\n"))
              << std::flush;
    print_warnings(level.warnings);
    return ExitCode::success;
}

} // namespace

Command make_info_command() {
    const auto arguments = std::make_shared<InfoArguments>();
    Command command{.name = "info",
                    .summary = "Print a level file's content and which parts are solid",
                    .examples = {"choque info level.tmx",
                                 "choque info world.ldtk --level Cave --json",
                                 "choque info level.tmx --solid Ground --one-way class:Bridge"},
                    .arguments = {{"FILE", &arguments->level.file,
                                   "A scene, Tiled map, LDtk project or grid", true},
                                  {"--json", &arguments->should_print_json,
                                   "Print JSON, with every part listed"}},
                    .handler = [arguments] { return run_info(*arguments); }};
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
