#include "simulation/sources/file_sources.hpp"

#include <format>

namespace choque::simulation {
namespace {

// The number of frames scanned for body names and for a body to track.
constexpr int lookahead_frame_count = 120;

class RecordedGame : public Cloneable<RecordedGame> {
public:
    explicit RecordedGame(io::Replay replay) : replay_(std::move(replay)) {}

    void run_tick(SceneInstance& scene_instance, const Input& /*input*/) override {
        auto divergence = replay_.play_frame(
            scene_instance.get_world(), [&](BodyId body, Vec2 displacement, MoveOptions options) {
                if (scene_instance.is_resolver_overridden()) {
                    options.resolver = &scene_instance.get_resolver();
                }
                const Vec2 from = scene_instance.get_world().position(body);
                MoveResult result = scene_instance.move_body(body, displacement, options);
                const bool uses_custom_resolver =
                    !scene_instance.is_resolver_overridden() &&
                    resolvers::find_by_name(options.resolver->name()) == nullptr;
                if (const auto fault = uses_custom_resolver
                                           ? validate_move(scene_instance.get_world(), body, from,
                                                           displacement, result, options)
                                           : std::nullopt) {
                    scene_instance.report_fault(body, *fault);
                }
                return result;
            });
        if (!divergence_) {
            divergence_ = std::move(divergence);
        }
    }
    [[nodiscard]] std::string get_hud_text(const SceneInstance& /*scene_instance*/) const override {
        return divergence_
                   ? std::format("Differs from the recording since frame {}", divergence_->frame)
                   : std::string();
    }
    [[nodiscard]] std::string get_body_name(BodyId body) const override {
        return replay_.get_body_name(body);
    }

private:
    io::Replay replay_;
    std::optional<io::ReplayDivergence> divergence_;
};

class RecordingSource : public FrameSource {
public:
    explicit RecordingSource(io::Recording recording) : recording_(std::move(recording)) {}

    [[nodiscard]] Simulation create_simulation(const io::Scene& scene) const override {
        World world;
        auto game = std::make_unique<RecordedGame>(io::Replay(recording_, world));
        return {SceneInstance(scene, std::move(world)), std::move(game)};
    }
    [[nodiscard]] int get_frame_count() const override {
        return static_cast<int>(recording_.get_frame_count());
    }
    [[nodiscard]] std::int64_t get_frame_label(int frame) const override {
        return recording_.get_first_frame() + frame;
    }

private:
    io::Recording recording_;
};

// The first solid body that moves is marked as the player, which the camera tracks.
io::Scene make_recording_scene(const io::Recording& recording) {
    World initial_world;
    io::Replay replay(recording, initial_world);
    World world = initial_world;
    BodyId player;
    for (int frame = 0; frame < lookahead_frame_count && !player; ++frame) {
        replay.play_frame(world, [&](BodyId body, Vec2 displacement, const MoveOptions& options) {
            const bool is_player_candidate =
                initial_world.contains(body) && world.options(body).kind == Kind::solid;
            player = !player && is_player_candidate ? body : player;
            return world.move(body, displacement, options);
        });
    }
    io::Scene scene;
    scene.tile_maps.assign(initial_world.tile_maps().begin(), initial_world.tile_maps().end());
    for (const BodyId body : initial_world.bodies()) {
        scene.bodies.push_back({.name = replay.get_body_name(body),
                                .shape = initial_world.shape(body),
                                .options = initial_world.options(body),
                                .player = body == player});
    }
    return scene;
}

} // namespace

OpenedSource open_recording_source(const io::Recording& recording, const std::string& name) {
    OpenedSource opened{make_recording_scene(recording),
                        std::make_unique<RecordingSource>(recording)};
    opened.scene.title = name;
    opened.scene.caption = std::format(
        "{} as it was played. Edit any frame, and the same moves run again from there.", name);
    if (recording.is_truncated()) {
        opened.warnings.push_back(
            std::format("{} is truncated after frame {}", name,
                        opened.source->get_frame_label(opened.source->get_frame_count())));
    }
    return opened;
}

} // namespace choque::simulation
