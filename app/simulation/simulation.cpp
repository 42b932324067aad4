#include "simulation/simulation.hpp"

#include "simulation/command_resolver.hpp"

#include <choque/io/world_options.hpp>

#include <algorithm>
#include <utility>

namespace choque::simulation {
namespace {

constexpr std::size_t max_keyframe_trace_count = 8;

// `exact` is verified by the tests, and a game with a custom resolver reports its own faults.
bool needs_validation(const Resolver* resolver) {
    return resolver != &resolvers::exact() &&
           (std::ranges::contains(resolvers::get_all(), resolver) ||
            dynamic_cast<const CommandResolver*>(resolver) != nullptr);
}

} // namespace

Simulation::Simulation(SceneInstance scene_instance, std::unique_ptr<Game> game)
    : scene_instance_(std::move(scene_instance)), game_(std::move(game)) {}

Simulation::Simulation(const Simulation& other)
    : Simulation(other, std::make_shared<EntityTable>(other.scene_instance_.get_entity_table())) {}

Simulation::Simulation(const Simulation& other, std::shared_ptr<EntityTable> entity_table)
    : MoveInterceptor(other), scene_instance_(other.scene_instance_), game_(other.game_->clone()),
      traces_(other.traces_), last_moved_body_(other.last_moved_body_),
      keyframe_entity_table_(other.keyframe_entity_table_) {
    scene_instance_.entity_table_ = std::move(entity_table);
}

Simulation Simulation::make_keyframe() const {
    if (!keyframe_entity_table_) {
        keyframe_entity_table_ = std::make_shared<EntityTable>(scene_instance_.get_entity_table());
    }
    Simulation copy(*this, keyframe_entity_table_);
    if (copy.traces_.size() > max_keyframe_trace_count) {
        copy.traces_ = {};
        if (const BodyTraces* watched_traces = find_traces(logging_context_.watched_body)) {
            copy.traces_[logging_context_.watched_body.index] = *watched_traces;
        }
    }
    return copy;
}

template <class Function>
void Simulation::run_with_logging(const LoggingContext& logging_context, const Function& function) {
    logging_context_ = logging_context;
    scene_instance_.interceptor_ = game_->is_recordable() ? this : nullptr;
    try {
        function();
    } catch (const Error& error) {
        if (logging_context.log != nullptr && error.get_code() == ErrorCode::resolver_failure) {
            logging_context.log->add_unresolved_frame(logging_context.frame);
        } else if (logging_context.log != nullptr) {
            logging_context.log->add_error(logging_context.frame, error.what());
        }
    }
    scene_instance_.interceptor_ = nullptr;
}

void Simulation::run_tick(const Input& input, const LoggingContext& logging_context) {
    run_with_logging(logging_context, [&] { game_->run_tick(scene_instance_, input); });
    ++scene_instance_.tick_count_;
}

void Simulation::apply_action(const Action& action, const LoggingContext& logging_context) {
    run_with_logging(logging_context, [&] {
        std::visit([this](const auto& typed_action) { this->execute_action(typed_action); },
                   action);
        game_->on_edited(scene_instance_);
    });
}

bool Simulation::should_trace(BodyId body) const {
    if (scene_instance_.get_world().body_count() <= max_traced_body_count ||
        body == logging_context_.watched_body) {
        return true;
    }
    const io::SceneBody* scene_body = scene_instance_.find_scene_body(body);
    return scene_body != nullptr && scene_body->player;
}

MoveResult Simulation::move_body(SceneInstance& scene_instance, BodyId body, Vec2 displacement,
                                 MoveOptions options) {
    World& world = scene_instance.get_world();
    if (!should_trace(body) || exceeds_trace_limit(world, body)) {
        return world.move(body, displacement, options);
    }
    if (spare_trace_.use_count() != 1) {
        spare_trace_ = std::make_shared<Trace>();
    }
    Trace* caller_trace = std::exchange(options.trace, spare_trace_.get());
    MoveResult result = world.move(body, displacement, options);
    std::string debug_output = take_debug_output(options.resolver);
    const Trace& trace = *spare_trace_;
    if (caller_trace != nullptr) {
        *caller_trace = trace;
    }
    if (logging_context_.log != nullptr) {
        logging_context_.log->add_move(logging_context_.frame, trace);
        if (needs_validation(options.resolver)) {
            if (const auto fault =
                    validate_move(world, body, trace.from, trace.by, result, options)) {
                report_fault(body, *fault);
            }
        }
    }
    BodyTraces& traces = traces_[body.index];
    if (!result.contacts.empty() || !trace.corrections.empty()) {
        traces.contact_trace = spare_trace_;
    }
    traces.debug_output = world.options(body).kind == Kind::solid ? std::move(debug_output) : "";
    std::swap(traces.last_trace, spare_trace_);
    last_moved_body_ = body;
    return result;
}

void Simulation::report_fault(BodyId body, const Fault& fault) {
    if (logging_context_.log != nullptr) {
        logging_context_.log->add_fault({logging_context_.frame, body, fault});
    }
}

const Simulation::BodyTraces* Simulation::find_traces(BodyId body) const {
    const auto iterator = traces_.find(body.index);
    return iterator != traces_.end() && iterator->second.last_trace->body == body
               ? &iterator->second
               : nullptr;
}

std::string Simulation::get_body_name(BodyId body) const {
    const io::SceneBody* scene_body = scene_instance_.find_scene_body(body);
    const std::string name = scene_body != nullptr ? scene_body->name : game_->get_body_name(body);
    return name.empty() ? "body " + std::to_string(body.index) : name;
}

const Trace* Simulation::get_last_trace(BodyId body) const {
    const BodyTraces* traces = find_traces(body);
    return traces != nullptr ? traces->last_trace.get() : nullptr;
}

std::string Simulation::get_debug_output(BodyId body) const {
    const BodyTraces* traces = find_traces(body);
    return traces != nullptr ? traces->debug_output : std::string();
}

const Trace* Simulation::get_last_contact_trace(BodyId body) const {
    const BodyTraces* traces = find_traces(body);
    const bool has_contact_trace =
        traces != nullptr && traces->contact_trace && traces->contact_trace->body == body;
    return has_contact_trace ? traces->contact_trace.get() : nullptr;
}

void Simulation::execute_action(const Drag& drag) {
    if (scene_instance_.get_world().contains(drag.body)) {
        logging_context_.watched_body = drag.body;
        move_body(scene_instance_, drag.body, drag.displacement,
                  {.resolver = scene_instance_.resolver_, .drop_through = drag.drop_through});
    }
}

void Simulation::update_entity(Entity entity, const BodyChange& change) {
    const io::SceneBody& old_body = entity.definition->get_body();
    const io::SceneBody& new_body = change.definition->get_body();
    const bool is_same_script = old_body.moves == new_body.moves && old_body.loop == new_body.loop;
    if (!change.is_already_moved && (old_body.shape != new_body.shape || !is_same_script)) {
        World& world = scene_instance_.get_world();
        // A resized body stays where play has taken it, and so does a body along its route.
        const bool keeps_play_offset =
            is_same_script && (!new_body.moves.empty() ||
                               placed_at(old_body.shape, {}) != placed_at(new_body.shape, {}));
        const Vec2 play_offset =
            keeps_play_offset ? world.position(entity.id) - get_shape_position(old_body.shape)
                              : Vec2{};
        world.set_shape(
            entity.id, placed_at(new_body.shape, get_shape_position(new_body.shape) + play_offset));
        traces_.erase(entity.id.index);
    }
    if (const BodyOptions options = io::make_world_options(new_body);
        options != io::make_world_options(old_body)) {
        scene_instance_.get_world().set_options(entity.id, options);
    }
    if (!is_same_script) {
        entity.script_start_tick = scene_instance_.tick_count_;
    }
    entity.definition = change.definition;
    entity.file_order = change.file_order.value_or(entity.file_order);
    scene_instance_.entity_table_->set_entity(std::move(entity));
}

void Simulation::execute_action(const EditBodies& edit) {
    World& world = scene_instance_.get_world();
    EntityTable& entity_table = *scene_instance_.entity_table_;
    keyframe_entity_table_.reset();
    for (const BodyChange& change : edit.changes) {
        const Entity* entity = entity_table.find_entity(change.key);
        if (entity == nullptr || !world.contains(entity->id)) {
            continue;
        }
        if (change.definition) {
            update_entity(*entity, change);
        } else {
            world.remove(entity->id);
            entity_table.remove_entity(change.key);
        }
    }
    for (const BodyChange& change : edit.changes) {
        if (change.is_new) {
            const io::SceneBody& body = change.definition->get_body();
            entity_table.set_entity(
                {change.key, world.add(body.shape, io::make_world_options(body)), change.definition,
                 change.file_order.value(), scene_instance_.tick_count_});
        }
    }
}

void Simulation::execute_action(const SetTiles& tiles) {
    World& world = scene_instance_.get_world();
    for (std::size_t map_index = 0;
         map_index < std::max(tiles.maps.size(), world.tile_maps().size()); ++map_index) {
        world.set_tiles(map_index < tiles.maps.size() ? tiles.maps[map_index] : TileMap(),
                        map_index);
    }
}

void Simulation::execute_action(const SetResolver& action) {
    scene_instance_.resolver_ = action.resolver;
    scene_instance_.is_resolver_overridden_ = true;
}

void Simulation::execute_action(const SetSpeed& action) {
    scene_instance_.player_speed_ = action.speed;
}

void Simulation::execute_action(const SetCharacter& action) {
    scene_instance_.character_ = action.settings;
}

void Simulation::execute_action(const SetOption& option) {
    game_->set_option(scene_instance_, option.index, option.value);
}

} // namespace choque::simulation
