#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/output_arguments.hpp"
#include "common/resolver_arguments.hpp"
#include "debugging/progress_indicator.hpp"

#include <choque/format.hpp>
#include <choque/hunt.hpp>
#include <choque/io/file.hpp>
#include <choque/io/test_case_scene.hpp>

#include <algorithm>
#include <array>
#include <format>
#include <memory>
#include <print>

namespace choque::cli {
namespace {

struct HuntArguments {
    LevelArguments level;
    ResolverArguments resolver;
    std::string output_path;
    std::string test_path;
    std::string body_name;
    std::string fault_kind_name;
    HuntOptions options;
    std::int64_t seed = 1;
    io::OverwritePolicy overwrite_policy;
};

// Returns the first that exists of: the --body body, the player, a scripted solid, a null BodyId.
BodyId select_test_body(const HuntArguments& arguments, const io::Scene& scene,
                        const World& world) {
    const auto find_first_body = [&](const auto& predicate) {
        const auto match = std::find_if(scene.bodies.begin(), scene.bodies.end(), predicate);
        return match != scene.bodies.end() ? world.bodies()[match - scene.bodies.begin()]
                                           : BodyId{};
    };
    if (!arguments.body_name.empty()) {
        const BodyId named_body =
            find_first_body([&](const auto& body) { return body.name == arguments.body_name; });
        if (!named_body) {
            throw Error(std::format("{}: --body is \"{}\", but no body has that name",
                                    arguments.level.file, arguments.body_name));
        }
        return named_body;
    }
    const auto is_solid = [](const io::SceneBody& body) {
        return body.options.kind == Kind::solid;
    };
    const BodyId player =
        find_first_body([&](const auto& body) { return is_solid(body) && body.player; });
    return player ? player : find_first_body([&](const auto& body) {
        return is_solid(body) && !body.moves.empty();
    });
}

void print_counterexamples(const HuntResult& result, const Resolver& resolver,
                           bool should_print_requests) {
    if (result.catches.empty()) {
        std::println("{} made no invalid move in {} moves", resolver.name(), result.tried);
        return;
    }
    std::println("Invalid moves by {} in {} moves, with the smallest of each kind:",
                 resolver.name(), result.tried);
    for (const Catch& counterexample : result.catches) {
        const Vec2 start = get_shape_position(counterexample.move.moving_body.shape);
        std::println("{:>8} {:<9} from ({}, {}) by ({}, {}) to ({}, {}): {}",
                     result.faults[std::size_t(counterexample.fault.kind)],
                     name_of(counterexample.fault.kind), format_decimal(start.x),
                     format_decimal(start.y), format_decimal(counterexample.move.displacement.x),
                     format_decimal(counterexample.move.displacement.y),
                     format_decimal(counterexample.position.x),
                     format_decimal(counterexample.position.y),
                     describe(counterexample.fault, "a body"));
        if (should_print_requests) {
            std::println("{:19}{}", "", external::format_request(counterexample.move));
        }
    }
}

// The request is written beside the scene: fault.json gives fault.request.jsonl.
std::filesystem::path get_request_path(const HuntArguments& arguments) {
    return arguments.resolver.command.empty() || arguments.output_path.empty()
               ? std::filesystem::path()
               : io::utf8_to_path(arguments.output_path).replace_extension(".request.jsonl");
}

void write_counterexample(const HuntArguments& arguments, const Catch& counterexample,
                          const Resolver& resolver, const io::OverwritePolicy& policy) {
    const auto print_output_path = [&](const std::string& file) {
        std::println("Wrote the {} move to {}", name_of(counterexample.fault.kind), file);
    };
    if (!arguments.output_path.empty()) {
        print_warnings(io::export_level(io::utf8_to_path(arguments.output_path),
                                        io::make_test_case_scene(counterexample.move, resolver),
                                        policy));
        print_output_path(arguments.output_path);
    }
    if (const std::filesystem::path path = get_request_path(arguments); !path.empty()) {
        const std::string line = external::format_request(counterexample.move) + '\n';
        io::write_files(std::array{io::OutputFile{path, line}}, policy);
        std::println("Wrote its request to {}", io::path_to_utf8(path));
    }
    if (!arguments.test_path.empty()) {
        const std::string source_code = as_cpp_test(counterexample.move, resolver);
        io::write_files(
            std::array{io::OutputFile{io::utf8_to_path(arguments.test_path), source_code}}, policy);
        print_output_path(arguments.test_path);
    }
}

void validate_output_paths(const HuntArguments& arguments, const io::OverwritePolicy& policy) {
    const std::filesystem::path scene_path = io::utf8_to_path(arguments.output_path);
    const std::filesystem::path test_path = io::utf8_to_path(arguments.test_path);
    if (!scene_path.empty()) {
        validate_scene_output(scene_path, policy);
    }
    for (const std::filesystem::path& path : {test_path, get_request_path(arguments)}) {
        if (!path.empty()) {
            io::validate_output_path(path, policy);
        }
    }
    if (!scene_path.empty() && !test_path.empty() &&
        weakly_canonical(absolute(scene_path)) == weakly_canonical(absolute(test_path))) {
        throw Error(std::format("--output and --test are both {}; expected two files",
                                arguments.test_path));
    }
}

ExitCode run_hunt(HuntArguments& arguments) {
    const io::Level level = arguments.level.load_and_report(false);
    const io::Scene& scene = level.scene;
    const io::OverwritePolicy policy{arguments.overwrite_policy.should_replace,
                                     io::get_input_paths(level)};
    validate_output_paths(arguments, policy);
    const Resolver& resolver = arguments.resolver.select_resolver(scene);
    const World world = io::make_world(scene);
    HuntResult result = [&] {
        ProgressIndicator progress("Fuzzing");
        HuntOptions options = arguments.options;
        options.body = select_test_body(arguments, scene, world);
        options.seed = static_cast<std::uint64_t>(arguments.seed);
        options.progress = [&](double fraction) {
            progress.update_progress(fraction);
            return true;
        };
        return hunt(world, resolver, options);
    }();
    if (result.tried == 0) {
        throw Error(arguments.level.file +
                    ": no move can be tested: the level has no solid or no free space");
    }
    print_counterexamples(result, resolver, !arguments.resolver.command.empty());
    const auto selected_counterexample = std::find_if(
        result.catches.begin(), result.catches.end(), [&](const Catch& counterexample) {
            return arguments.fault_kind_name.empty() ||
                   name_of(counterexample.fault.kind) == arguments.fault_kind_name;
        });
    if (selected_counterexample != result.catches.end()) {
        write_counterexample(arguments, *selected_counterexample, resolver, policy);
    } else if (!arguments.fault_kind_name.empty()) {
        std::println("No fault was of the kind {}", arguments.fault_kind_name);
    }
    return result.catches.empty() ? ExitCode::success : ExitCode::faults_found;
}

} // namespace

Command make_hunt_command() {
    const auto arguments = std::make_shared<HuntArguments>();
    Command command{
        .name = "hunt",
        .summary = "Fuzz a resolver on a level, and minimize its invalid moves",
        .examples = {"choque hunt maze.json --resolver snap -o corner.json",
                     "choque hunt level.tmx --resolver predict --kind gap --test gap_test.cpp",
                     "choque hunt level.tmx --resolver exact --moves 1000000 --speed 200",
                     "choque hunt level.tmx --resolver-command \"python3 mine.py\" -o fault.json"},
        .arguments = {{"LEVEL", &arguments->level.file, "A scene, Tiled map, LDtk project or grid",
                       true},

                      {"-o,--output",
                       &arguments->output_path,
                       "Save the minimized counterexample as a scene (.json) or Tiled map",
                       false,
                       {},
                       "SCENE"},
                      {"--test",
                       &arguments->test_path,
                       "Save the counterexample as a C++ test",
                       false,
                       {},
                       "FILE"},
                      make_force_argument(arguments->overwrite_policy),
                      {"--kind",
                       &arguments->fault_kind_name,
                       "The kind of fault to save (default: the first found)",
                       false,
                       {fault_names.begin(), fault_names.end()}},
                      {"--body",
                       &arguments->body_name,
                       "The body to move (default: the player, or a tile-sized box)",
                       false,
                       {},
                       "NAME"},
                      {"--moves",
                       &arguments->options.moves,
                       "The number of moves to test (default: 100000)",
                       false,
                       {},
                       "N"},
                      {"--speed",
                       &arguments->options.speed,
                       "The maximum displacement on each axis (default: 40)",
                       false,
                       {},
                       "PX"},
                      {"--seed", &arguments->seed, "The random seed (default: 1)", false, {}, "N"}},
        .handler = [arguments] { return run_hunt(*arguments); }};
    arguments->resolver.register_options(command);
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
