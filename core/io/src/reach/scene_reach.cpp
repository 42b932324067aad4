#include <choque/io/reach.hpp>

#include "parsing/text.hpp"

#include <choque/io/trace_options.hpp>

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace choque::io {
namespace {

// Ten minutes.
constexpr std::size_t max_script_frame_count = 36'000;

const SceneBody* find_player(const Scene& scene) {
    const auto player = std::ranges::find(scene.bodies, true, &SceneBody::player);
    return player != scene.bodies.end() ? &*player : nullptr;
}

void add_script(const SceneBody& body, BodyId id, SceneReach& reach) {
    ScriptedBody& script = reach.problem.scripted_bodies.emplace_back(id);
    Vec2 drift;
    bool is_truncated = false;
    for (const ScriptedMove& move : body.moves) {
        const auto count =
            std::min<std::size_t>(move.repeat_count, max_script_frame_count - script.moves.size());
        is_truncated = is_truncated || std::cmp_less(count, move.repeat_count);
        script.moves.insert(script.moves.end(), count,
                            {move.displacement, move.should_drop_through});
        drift = drift + move.displacement * static_cast<double>(count);
    }
    script.is_looping =
        body.loop && !is_truncated && length(drift) < 0.5 / limits::subpixels_per_pixel;
    if (is_truncated || body.loop != script.is_looping) {
        reach.limitations.push_back(std::format("{} stops after {} frames here, since its moves "
                                                "are too long or do not return it to its start.",
                                                quote_excerpt(body.name), script.moves.size()));
    }
}

void add_trigger_roles(const Scene& scene, SceneReach& reach) {
    std::vector<TriggerRole> body_roles;
    body_roles.reserve(scene.bodies.size());
    for (const SceneBody& body : scene.bodies) {
        // With overlap_mask, a solid such as an enemy can be a hazard too.
        body_roles.push_back(get_trigger_role(scene, body));
    }
    std::vector<std::vector<TriggerRole>> tile_roles;
    std::vector<std::string> ignored_names;
    for (const TileMap& map : scene.tile_maps) {
        tile_roles.emplace_back();
        for (const TileKind& kind : map.kinds()) {
            tile_roles.back().push_back(kind.trigger ? get_trigger_role(scene, kind)
                                                     : TriggerRole::none);
            if (kind.trigger && tile_roles.back().back() == TriggerRole::none) {
                ignored_names.push_back(quote_excerpt(kind.name));
            }
        }
    }
    if (!ignored_names.empty()) {
        reach.limitations.push_back(
            std::format("Trigger tiles that are neither hazards nor ladders have no effect: {:n:}.",
                        ignored_names | std::views::take(8)));
    }
    reach.problem.get_trigger_role = [body_roles, tile_roles](const Target& target) {
        return target.is_tile() ? tile_roles[target.map][target.tile]
                                : body_roles[target.body.index];
    };
}

// Returns `frame_count` frames of the repeating `moves`, with equal neighbors merged.
std::vector<ScriptedMove> compress_moves(std::span<const CharacterMove> moves,
                                         std::size_t frame_count) {
    std::vector<ScriptedMove> runs;
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        const CharacterMove& move = moves[frame % moves.size()];
        if (!runs.empty() && runs.back().displacement == move.displacement &&
            runs.back().should_drop_through == move.drop_through) {
            ++runs.back().repeat_count;
        } else {
            runs.push_back({move.displacement, 1, move.drop_through});
        }
    }
    return runs;
}

} // namespace

CharacterSettings get_character_settings(const Scene& scene) {
    return get_character_settings(scene, find_player(scene));
}

CharacterSettings get_character_settings(const Scene& scene, const SceneBody* player) {
    const bool is_walker =
        player != nullptr && player->options.walker && !player->options.walker->top_down;
    CharacterSettings settings{.run_speed =
                                   std::min(scene.speed, character_setting_infos.front().max)};
    settings.gravity = is_walker || scene.game == "platformer" ? settings.gravity : 0;
    if (scene.game == "platformer") {
        // That game's default jump is a little over three tiles of any size.
        const double scale = std::clamp(scene.tile_maps.front().tile_size().y / 16, 1.0 / 16, 64.0);
        for (double* value : {&settings.gravity, &settings.jump_speed, &settings.max_fall_speed,
                              &settings.climb_speed}) {
            *value *= scale;
        }
    }
    return scene.character.value_or(settings);
}

BodyOptions make_player_options(BodyOptions options, const CharacterSettings& settings) {
    if (!settings.is_top_down() && (!options.walker || options.walker->top_down)) {
        options.walker = make_character_walker(settings);
    } else if (settings.is_top_down() && options.walker) {
        options.walker->top_down = true;
    }
    return options;
}

SceneReach make_scene_reach(const Scene& scene) {
    const SceneBody* player = find_player(scene);
    if (player == nullptr) {
        throw Error("the scene has no player; expected a body with \"player\": true",
                    ErrorCode::invalid_operation);
    }
    SceneReach reach{
        {.world = make_world(scene),
         .character = get_character_settings(scene),
         .bounds = compute_level_bounds(scene).value_or(get_shape_bounds(player->shape))}};
    ReachProblem& problem = reach.problem;
    for (const BodyId id : problem.world.bodies()) {
        const SceneBody& body = scene.bodies[id.index];
        if (&body == player) {
            problem.player = id;
            problem.world.set_options(
                id, make_player_options(problem.world.options(id), problem.character));
        } else if (!body.moves.empty()) {
            add_script(body, id, reach);
        }
    }
    add_trigger_roles(scene, reach);
    if (!scene.game.empty() && scene.game != "platformer") {
        reach.limitations.push_back(
            std::format("The rules of the game {} are not searched.", quote_excerpt(scene.game)));
    }
    if (std::ranges::count(scene.bodies, true, &SceneBody::player) > 1) {
        reach.limitations.emplace_back("Only the first player moves.");
    }
    if (scene.resolver != resolvers::exact().name()) {
        reach.limitations.push_back(std::format("The search uses the resolver exact, and not {}.",
                                                quote_excerpt(scene.resolver)));
    }
    return reach;
}

ReachResult search_scene(const SceneReach& reach, const ReachOptions& options) {
    ReachResult result = search_reachability(reach.problem, options);
    result.limitations.append_range(reach.limitations);
    return result;
}

Scene make_route_scene(Scene scene, const ReachProblem& problem,
                       std::span<const RouteFrame> frames) {
    for (const ScriptedBody& script : problem.scripted_bodies) {
        const std::size_t pass_length = script.moves.size();
        const std::size_t pass_count =
            script.is_looping && pass_length > 0 ? frames.size() / pass_length + 1 : 1;
        scene.bodies[script.body.index].moves =
            compress_moves(script.moves, pass_count * pass_length);
        scene.bodies[script.body.index].loop = script.is_looping;
    }
    SceneBody player = std::move(scene.bodies[problem.player.index]);
    scene.bodies.erase(scene.bodies.begin() + problem.player.index);
    player.options = make_player_options(player.options, problem.character);
    player.loop = false;
    player.moves.clear();
    for (const RouteFrame& frame : frames) {
        player.moves.push_back({frame.move.displacement, 1, frame.move.drop_through});
    }
    scene.bodies.push_back(std::move(player));
    scene.resolver = resolvers::exact().name();
    // The moves already include gravity.
    scene.game.clear();
    scene.character.reset();
    return scene;
}

} // namespace choque::io
