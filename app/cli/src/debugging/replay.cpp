#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "debugging/progress_indicator.hpp"

#include <choque/format.hpp>
#include <choque/io/file.hpp>
#include <choque/io/recording.hpp>

#include <format>
#include <memory>
#include <print>

namespace choque::cli {
namespace {

struct ReplayArguments {
    std::string file;
    std::string resolver_name;
};

std::optional<io::ReplayDivergence> find_first_divergence(const io::Recording& recording,
                                                          const std::string& resolver_name) {
    World world;
    io::Replay replay(recording, world);
    io::Replay::MoveCallback move_callback;
    if (!resolver_name.empty()) {
        move_callback = [&world, resolver = &get_resolver_by_name(resolver_name)](
                            BodyId body, Vec2 displacement, MoveOptions options) {
            options.resolver = resolver;
            return world.move(body, displacement, options);
        };
    }
    ProgressIndicator progress("Replaying");
    for (double frame_index = 0; !replay.is_finished(); ++frame_index) {
        progress.update_progress(frame_index / static_cast<double>(recording.get_frame_count()));
        if (auto divergence = replay.play_frame(world, move_callback)) {
            return divergence;
        }
    }
    return std::nullopt;
}

ExitCode run_replay(const ReplayArguments& arguments) {
    const auto recording = io::Recording::load_file(io::utf8_to_path(arguments.file));
    const std::int64_t last_frame =
        recording.get_first_frame() + static_cast<std::int64_t>(recording.get_frame_count());
    if (recording.get_frame_count() == 0) {
        throw Error(arguments.file + ": the recording has no complete frame, so nothing was "
                                     "replayed; a game must call Recorder::end_frame",
                    ErrorCode::invalid_file);
    }
    if (recording.is_truncated()) {
        print_warnings({std::format("{} is truncated after frame {}", arguments.file, last_frame)});
    }
    const auto divergence = find_first_divergence(recording, arguments.resolver_name);
    if (!divergence) {
        std::println("Frames {} to {} replay exactly", recording.get_first_frame() + 1, last_frame);
        return ExitCode::success;
    }
    const auto& [frame, body_name, recorded_position, replayed_position] = *divergence;
    std::println("Frame {} differs: {} was recorded at ({}, {}), and {}", frame,
                 escape_control_characters(body_name), format_decimal(recorded_position.x),
                 format_decimal(recorded_position.y),
                 recorded_position == replayed_position
                     ? "ends there with different contacts, events or riders"
                     : std::format("now ends at ({}, {})", format_decimal(replayed_position.x),
                                   format_decimal(replayed_position.y)));
    return ExitCode::faults_found;
}

} // namespace

Command make_replay_command() {
    const auto arguments = std::make_shared<ReplayArguments>();
    return {.name = "replay",
            .summary = "Replay a game's recording, and report the first frame that differs",
            .examples = {"choque replay run.choque", "choque replay run.choque --resolver exact"},
            .arguments = {{"RECORDING", &arguments->file, "A file from choque::io::Recorder", true},
                          {"--resolver", &arguments->resolver_name,
                           "Use this resolver for every move instead of the recorded one", false,
                           get_resolver_names()}},
            .handler = [arguments] { return run_replay(*arguments); }};
}

} // namespace choque::cli
