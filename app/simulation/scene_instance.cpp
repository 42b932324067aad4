#include "simulation/scene_instance.hpp"

#include "simulation/action.hpp"

#include <choque/io/reach.hpp>

#include <algorithm>

namespace choque::simulation {
namespace {

std::shared_ptr<EntityTable> make_entity_table(const io::Scene& scene, const World& world) {
    const std::vector<BodyId> ids = world.bodies();
    auto entity_table = std::make_shared<EntityTable>();
    for (EntityKey key = 0; key < scene.bodies.size(); ++key) {
        entity_table->set_entity({key, ids.at(key),
                                  std::make_shared<EntityDefinition>(scene.bodies[key]),
                                  get_initial_file_order(key)});
    }
    return entity_table;
}

} // namespace

bool exceeds_trace_limit(const World& world, BodyId body) {
    constexpr double max_cell_count = 64 * 64;
    const Box bounds = world.bounds(body);
    return std::ranges::any_of(world.tile_maps(), [&](const TileMap& map) {
        return double(map.filled()) > max_cell_count &&
               (bounds.w / map.tile_size().x + 1) * (bounds.h / map.tile_size().y + 1) >
                   max_cell_count;
    });
}

bool is_replaced_by_character(std::string_view game_name) {
    return game_name.empty() || game_name == "coins";
}

std::string_view select_game_name(const io::Scene& scene) {
    return scene.character && is_replaced_by_character(scene.game) ? std::string_view("platformer")
                                                                   : scene.game;
}

bool uses_character(const io::Scene& scene) {
    const std::string_view game_name = select_game_name(scene);
    return game_name == "platformer" || game_name == "mechanics";
}

SceneInstance::SceneInstance(const io::Scene& scene)
    : SceneInstance(scene, io::make_world(scene)) {}

SceneInstance::SceneInstance(const io::Scene& scene, World world)
    : world_(std::move(world)), entity_table_(make_entity_table(scene, world_)),
      resolver_(&get_resolver_by_name(scene.resolver)), player_speed_(scene.speed),
      character_(io::get_character_settings(scene)),
      data_scene_(std::make_shared<io::Scene>(io::Scene{.data = scene.data})) {}

TriggerRole SceneInstance::get_trigger_role(const Target& trigger) const {
    if (trigger.is_tile()) {
        return io::get_trigger_role(*data_scene_, world_.tiles(trigger.map).kinds()[trigger.tile]);
    }
    const io::SceneBody* body = find_scene_body(trigger.body);
    return body != nullptr ? io::get_trigger_role(*data_scene_, *body) : TriggerRole::none;
}

MoveResult SceneInstance::move_body(BodyId body, Vec2 displacement, MoveOptions options) {
    if (options.resolver == nullptr) {
        options.resolver = resolver_;
    }
    return interceptor_ != nullptr ? interceptor_->move_body(*this, body, displacement, options)
                                   : world_.move(body, displacement, options);
}

void SceneInstance::report_fault(BodyId body, const Fault& fault) {
    if (interceptor_ != nullptr) {
        interceptor_->report_fault(body, fault);
    }
}

std::vector<BodyId> SceneInstance::find_bodies_by_tag(std::string_view tag) const {
    std::vector<BodyId> body_ids;
    for (const Entity& entity : entity_table_->get_tagged_entities(tag)) {
        if (world_.contains(entity.id)) {
            body_ids.push_back(entity.id);
        }
    }
    return body_ids;
}

std::vector<BodyId> SceneInstance::get_players() const {
    std::vector<BodyId> body_ids;
    for (const Entity& entity : entity_table_->get_players()) {
        if (world_.contains(entity.id)) {
            body_ids.push_back(entity.id);
        }
    }
    return body_ids;
}

const io::SceneBody* SceneInstance::find_scene_body(BodyId body) const {
    const Entity* entity = entity_table_->find_entity(body);
    return entity != nullptr ? &entity->definition->get_body() : nullptr;
}

void SceneInstance::run_scripts() {
    for (const Entity& entity : entity_table_->get_scripted_entities()) {
        const io::ScriptedMove* scripted_move =
            entity.definition->get_scripted_move(tick_count_ - entity.script_start_tick);
        if (scripted_move != nullptr && world_.contains(entity.id)) {
            move_body(entity.id, scripted_move->displacement,
                      {.drop_through = scripted_move->should_drop_through});
        }
    }
}

std::vector<BodyId> SceneInstance::get_controlled_bodies(const Input& input) const {
    if (input.get_direction() == Vec2{}) {
        return {};
    }
    std::vector<BodyId> bodies = get_players();
    if (bodies.empty() && world_.contains(input.controlled_body)) {
        bodies.push_back(input.controlled_body);
    }
    std::erase_if(bodies,
                  [&](BodyId body) { return std::holds_alternative<Polygon>(world_.shape(body)); });
    return bodies;
}

void SceneInstance::move_players(const Input& input) {
    for (const BodyId body : get_controlled_bodies(input)) {
        move_body(body, input.get_direction() * player_speed_,
                  {.drop_through = input.is_drop_pressed});
    }
}

bool SceneInstance::has_pending_moves(const Input& input) const {
    const auto has_move = [&](const Entity& entity) {
        return entity.definition->get_scripted_move(tick_count_ - entity.script_start_tick) !=
                   nullptr &&
               world_.contains(entity.id);
    };
    return std::ranges::any_of(entity_table_->get_scripted_entities(), has_move) ||
           !get_controlled_bodies(input).empty();
}

} // namespace choque::simulation
