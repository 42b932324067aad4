#include "simulation/sources/trace_source.hpp"

#include <choque/io/recorded_position_resolver.hpp>

#include <algorithm>
#include <map>

namespace choque::simulation {
namespace {

// A body that the scene lacks is removed after this many frames without a row, unless it is a
// collider that was logged only once.
constexpr std::int64_t max_idle_frame_count = 2;

struct LoggedBody {
    BodyId id;
    std::shared_ptr<const std::string> name;
    bool is_in_scene = false;
    bool is_permanent = true;
    std::int64_t last_tick = 0;
};

// What the game of every keyframe shares.
struct TraceLevel {
    std::shared_ptr<const TraceTimeline> timeline;
    std::vector<TileMap> tile_maps;                  // Before any tile change.
    std::map<std::string, BodyId> scene_bodies = {}; // The logged bodies of the scene, by name.
    std::map<std::size_t, BodyId> level_bodies = {}; // The others, by their index in the level.
};

class TraceTableGame : public Cloneable<TraceTableGame> {
public:
    explicit TraceTableGame(std::shared_ptr<const TraceLevel> level) : level_(std::move(level)) {}

    void run_tick(SceneInstance& scene_instance, const Input& /*input*/) override {
        World& world = scene_instance.get_world();
        const std::int64_t tick = scene_instance.get_tick_count();
        const TraceFrame& frame = *level_->timeline->frames.at(tick);
        for (std::size_t index = 0; frame.starts_new_run && index < level_->tile_maps.size();
             ++index) {
            world.set_tiles(level_->tile_maps[index], index);
        }
        for (std::size_t index = 0; index < frame.rows.size(); ++index) {
            const io::ValidatedRow& result = frame.rows[index];
            if (result.row.is_tile_change()) {
                io::apply_tile_change(world, result.row);
            } else if (const BodyId body = track_body(world, result, frame.body_names[index], tick);
                       world.contains(body)) {
                replay_row(scene_instance, body, result);
            }
        }
        std::erase_if(bodies_, [&](const auto& entry) {
            const LoggedBody& body = entry.second;
            const bool is_idle =
                !body.is_permanent && tick - body.last_tick >= max_idle_frame_count;
            if (is_idle && world.contains(body.id)) {
                world.remove(body.id);
            }
            return is_idle;
        });
    }

    [[nodiscard]] std::string get_body_name(BodyId body) const override {
        const auto entry =
            std::ranges::find(bodies_, body, [](const auto& pair) { return pair.second.id; });
        return entry != bodies_.end() ? *entry->second.name : std::string();
    }

private:
    [[nodiscard]] BodyId find_scene_body(const io::ValidatedRow& result,
                                         const std::string& name) const {
        if (level_->scene_bodies.contains(name)) {
            return level_->scene_bodies.at(name);
        }
        return result.level_body_index && level_->level_bodies.contains(*result.level_body_index)
                   ? level_->level_bodies.at(*result.level_body_index)
                   : BodyId{};
    }

    // Returns the body of `result`, which is added to `world` if it is new.
    BodyId track_body(World& world, const io::ValidatedRow& result,
                      const std::shared_ptr<const std::string>& name, std::int64_t tick) {
        LoggedBody& body = bodies_[result.row.body_index];
        if (body.name && *body.name == *name) {
            body.is_permanent =
                body.is_in_scene || (body.is_permanent && body.last_tick < tick - 1);
            body.last_tick = tick;
            return body.id;
        }
        const BodyId scene_body = find_scene_body(result, *name);
        body = {.id = scene_body ? scene_body : world.add(result.row.get_shape(), result.options),
                .name = name,
                .is_in_scene = bool(scene_body),
                .is_permanent = scene_body || result.is_collider,
                .last_tick = tick};
        return body.id;
    }

    static void replay_row(SceneInstance& scene_instance, BodyId body,
                           const io::ValidatedRow& result) {
        const io::TraceRow& row = result.row;
        World& world = scene_instance.get_world();
        const Vec2 displacement = row.displacement.value_or(row.position - world.position(body));
        const bool is_solid = world.options(body).kind == Kind::solid;
        const bool is_move =
            is_solid && result.is_move && length(displacement) <= limits::max_displacement;
        if (is_move && scene_instance.is_resolver_overridden()) {
            scene_instance.move_body(body, displacement, {.drop_through = row.should_drop_through});
            return;
        }
        if (!is_move) {
            world.set_shape(body, row.get_shape());
        }
        if (is_solid) {
            const io::RecordedPositionResolver recorded_resolver(row.position);
            scene_instance.move_body(
                body, is_move ? displacement : Vec2{},
                {.resolver = &recorded_resolver, .drop_through = row.should_drop_through});
        }
        if (result.fault) {
            scene_instance.report_fault(body, *result.fault);
        }
    }

    std::shared_ptr<const TraceLevel> level_;
    std::map<std::uint32_t, LoggedBody> bodies_; // By TraceRow::body_index.
};

class TraceSource : public FrameSource {
public:
    explicit TraceSource(std::shared_ptr<const TraceLevel> level) : level_(std::move(level)) {}

    [[nodiscard]] Simulation create_simulation(const io::Scene& scene) const override {
        return {SceneInstance(scene), std::make_unique<TraceTableGame>(level_)};
    }
    [[nodiscard]] bool is_live() const override { return level_->timeline->is_live; }
    [[nodiscard]] int get_frame_count() const override {
        return static_cast<int>(level_->timeline->frames.size());
    }
    [[nodiscard]] std::int64_t get_frame_label(int frame) const override {
        const int table_frame = std::clamp(frame, 1, get_frame_count());
        return level_->timeline->frames[table_frame - 1]->rows.front().row.frame +
               (frame - table_frame);
    }

private:
    std::shared_ptr<const TraceLevel> level_;
};

/// Builds the scene of a trace: the logged bodies, and then the level's other bodies.
class TraceSceneBuilder {
public:
    explicit TraceSceneBuilder(const io::Scene& level)
        : level_(level), scene_(level), is_replaced_(level.bodies.size()) {
        scene_.game.clear();
        scene_.resolver = resolvers::exact().name();
        scene_.bodies.clear();
    }

    // Adds each new body of `frame` at its logged position.
    void add_bodies(const TraceFrame& frame) {
        for (std::size_t index = 0; index < frame.rows.size(); ++index) {
            const io::ValidatedRow& result = frame.rows[index];
            const std::string& name = *frame.body_names[index];
            if (result.row.is_tile_change() ||
                !index_by_name_.try_emplace(name, scene_.bodies.size()).second) {
                continue;
            }
            scene_.bodies.push_back(
                {.name = name, .shape = result.row.get_shape(), .options = result.options});
            if (result.level_body_index) {
                is_replaced_[*result.level_body_index] = true;
            }
        }
    }

    // Makes the body `watched_name`, or else the first, the player, and completes `trace_level`.
    io::Scene finish_scene(const std::string* watched_name, TraceLevel& trace_level) {
        if (!scene_.bodies.empty()) {
            scene_.bodies[watched_name != nullptr ? index_by_name_.at(*watched_name) : 0].player =
                true;
        }
        std::map<std::size_t, std::size_t> index_by_level_index;
        for (std::size_t index = 0; index < level_.bodies.size(); ++index) {
            if (!is_replaced_[index] && !level_.bodies[index].player) {
                index_by_level_index[index] = scene_.bodies.size();
                scene_.bodies.emplace_back(level_.bodies[index]).probe.reset();
            }
        }
        World world = io::make_world(scene_);
        const std::vector<BodyId> ids = world.bodies();
        for (const auto& [name, index] : index_by_name_) {
            trace_level.scene_bodies[name] = ids[index];
        }
        for (const auto& [level_index, index] : index_by_level_index) {
            trace_level.level_bodies[level_index] = ids[index];
        }
        for (const io::ValidatedRow& result : trace_level.timeline->earlier_rows.rows) {
            if (result.row.is_tile_change()) {
                io::apply_tile_change(world, result.row);
            }
        }
        scene_.tile_maps.assign(world.tile_maps().begin(), world.tile_maps().end());
        return std::move(scene_);
    }

private:
    const io::Scene& level_;
    io::Scene scene_;
    std::vector<bool> is_replaced_;
    std::map<std::string, std::size_t> index_by_name_;
};

} // namespace

TracePlayback make_trace_playback(const io::Scene& level,
                                  std::shared_ptr<const TraceTimeline> timeline) {
    const auto& frames = timeline->frames;
    TracePlayback playback;
    const std::string* watched_name = nullptr;
    for (std::size_t index = 0; index < frames.size() && watched_name == nullptr; ++index) {
        const std::vector<io::ValidatedRow>& rows = frames[index]->rows;
        const auto faulty_row =
            std::ranges::find_if(rows, [](const auto& result) { return result.fault.has_value(); });
        if (faulty_row != rows.end()) {
            playback.first_fault_frame = static_cast<int>(index + 1);
            watched_name = frames[index]->body_names[faulty_row - rows.begin()].get();
        }
    }
    // A running game can spawn any number of bodies, so its scene has only those of one frame.
    watched_name = timeline->is_live ? nullptr : watched_name;
    TraceSceneBuilder builder(level);
    for (const auto& frame : std::span(frames).first(timeline->is_live ? 1 : frames.size())) {
        builder.add_bodies(*frame);
    }
    builder.add_bodies(timeline->earlier_rows);
    const auto trace_level = std::make_shared<TraceLevel>(std::move(timeline), level.tile_maps);
    playback.scene = builder.finish_scene(watched_name, *trace_level);
    playback.source = std::make_unique<TraceSource>(trace_level);
    return playback;
}

} // namespace choque::simulation
