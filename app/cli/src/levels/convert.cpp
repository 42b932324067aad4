#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/output_arguments.hpp"

#include <choque/io/file.hpp>

#include <memory>

namespace choque::cli {
namespace {

struct ConvertArguments {
    LevelArguments level;
    std::string output_path;
    bool should_omit_player = false;
    io::OverwritePolicy overwrite_policy;
};

ExitCode run_convert(const ConvertArguments& arguments) {
    const std::filesystem::path output_path = io::utf8_to_path(arguments.output_path);
    // A grid cannot store the player, so adding one would only produce a warning.
    const bool should_add_player =
        !arguments.should_omit_player && io::get_export_format(output_path) != io::Format::grid;
    const io::Level level = arguments.level.load_and_report(should_add_player);
    io::OverwritePolicy policy = arguments.overwrite_policy;
    // Only a scene with no unknown keys can be converted in place without a loss of data.
    if (level.format != io::Format::scene || !level.warnings.empty() ||
        io::get_export_format(output_path) != io::Format::scene) {
        policy.input_paths = io::get_input_paths(level);
    }
    print_warnings(io::export_level(output_path, level.scene, policy));
    return ExitCode::success;
}

} // namespace

Command make_convert_command() {
    const auto arguments = std::make_shared<ConvertArguments>();
    Command command{
        .name = "convert",
        .summary = "Convert any level to a scene, a Tiled map or a grid",
        .examples = {"choque convert level.tmx scene.json",
                     "choque convert world.ldtk cave.tmx --level Cave",
                     "choque convert level.tmx walls.csv --only --solid Walls"},
        .arguments = {{"IN", &arguments->level.file, "A scene, Tiled map, LDtk project or grid",
                       true},
                      {"OUT", &arguments->output_path,
                       "A scene (.json), Tiled map (.tmx, .tmj) or grid (.csv, .txt)", true},
                      {"--no-player", &arguments->should_omit_player,
                       "Do not add a player to an imported level"},
                      make_force_argument(arguments->overwrite_policy)},
        .handler = [arguments] { return run_convert(*arguments); }};
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
