#include "simulation/run_archive.hpp"

#include <choque/io/file.hpp>
#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>

#include <chrono>
#include <format>
#include <set>

namespace choque::simulation {

void save_recording(const History& history, const std::filesystem::path& path) {
    if (!history.get_game().is_recordable()) {
        throw Error("save_recording: this scene has too many bodies to be recorded",
                    ErrorCode::invalid_operation);
    }
    Simulation simulation = history.get_initial_simulation();
    const auto apply_actions = [&](const Frame& frame) {
        for (const Action& action : frame.actions) {
            simulation.apply_action(action, {});
        }
    };
    apply_actions(history.get_frames().front());
    io::Recorder recorder(simulation.get_world());
    std::set<BodyId> named_bodies;
    const auto name_new_bodies = [&] {
        for (const BodyId body : simulation.get_world().bodies()) {
            if (named_bodies.insert(body).second) {
                recorder.name(body, simulation.get_body_name(body));
            }
        }
    };
    name_new_bodies();
    for (int index = 1; index <= history.get_last_frame(); ++index) {
        const Frame& frame = history.get_frames()[index];
        const std::size_t body_count = simulation.get_world().body_count();
        if (frame.input) {
            simulation.run_tick(*frame.input, {});
        }
        apply_actions(frame);
        if (simulation.get_world().body_count() != body_count) {
            name_new_bodies();
        }
        recorder.end_frame();
    }
    const std::string bytes = recorder.bytes();
    if (io::Recording(bytes, io::path_to_utf8(path)).get_first_frame() != 0) {
        throw Error(std::format("{}: a recording of {} frames exceeds the file size limit",
                                io::path_to_utf8(path), history.get_last_frame()),
                    ErrorCode::limit_exceeded);
    }
    io::write_file(path, bytes);
}

RunArchive::RunArchive(History& history, std::filesystem::path directory)
    : history_(history), directory_(std::move(directory)) {
    history.add_observer(*this);
}

std::vector<std::filesystem::path> RunArchive::list_runs() const {
    std::vector<std::filesystem::path> paths;
    std::error_code ignored_error;
    for (const auto& entry : std::filesystem::directory_iterator(directory_, ignored_error)) {
        if (entry.path().extension() == ".choque") {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths, std::greater{});
    return paths;
}

// The names sort by time, in UTC.
std::filesystem::path RunArchive::write_run() const {
    std::filesystem::create_directories(directory_);
    auto time = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    std::filesystem::path path;
    do {
        path = directory_ / std::format("run-{:%Y%m%d-%H%M%S}.choque", time++);
    } while (exists(path));
    save_recording(history_, path);
    for (auto paths = list_runs(); paths.size() > max_run_count; paths.pop_back()) {
        std::error_code ignored_error;
        remove(paths.back(), ignored_error);
    }
    return path;
}

void RunArchive::on_discarding_frames(int first_frame) {
    const auto& faults = history_.get_log().get_faults();
    if (!is_enabled || directory_.empty() || !history_.get_source().is_interactive() ||
        faults.empty() || faults.back().frame < first_frame) {
        return;
    }
    const std::string subject = std::format("The previous run had {} {}", faults.size(),
                                            faults.size() == 1 ? "wrong move" : "wrong moves");
    try {
        message_ =
            std::format("{}, so it was saved as {}. Recording, on the Debug timeline, reopens it.",
                        subject, io::path_to_utf8(write_run().filename()));
    } catch (const std::exception& error) {
        message_ = std::format("{}, but could not be saved: {}", subject, error.what());
    }
}

} // namespace choque::simulation
