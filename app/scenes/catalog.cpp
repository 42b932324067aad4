#include "scenes/catalog.hpp"

#include "scenes/games/games.hpp"
#include "scenes/levels/levels.hpp"

#include <algorithm>
#include <array>

namespace choque::scenes {
namespace {

constexpr const char* overview_group = "Overview";
constexpr const char* overlap_group = "Are these two touching?";
constexpr const char* tile_map_group = "A player on a tile map";
constexpr const char* snap_flaws_group = "The flaws of snap";
constexpr const char* exact_group = "The solution";
constexpr const char* games_group = "Games";

constexpr std::array<BuiltInScene, 22> built_in_scenes{{
    {"start", "One move, up close", overview_group, make_start_scene},
    {"boxes", "Two boxes", overlap_group, make_follow_box_scene},
    {"circles", "Two circles", overlap_group, make_circle_range_scene},
    {"coins", "Five coins", overlap_group, make_coins_scene},
    {"none", "none walks through walls", tile_map_group, make_none_resolver_scene},
    {"overlap", "overlap sticks in the wall", tile_map_group, make_overlap_resolver_scene},
    {"predict", "predict leaves a gap", tile_map_group, make_predict_resolver_scene},
    {"snap", "snap closes the gap", tile_map_group, make_snap_resolver_scene},
    {"corner", "It enters a corner", snap_flaws_group, make_corner_flaw_scene},
    {"reach", "The wall is not a neighbour", snap_flaws_group, make_neighbor_flaw_scene},
    {"tunnel", "It tunnels", snap_flaws_group, make_tunneling_flaw_scene},
    {"diagonal", "It slips between two tiles", snap_flaws_group, make_diagonal_flaw_scene},
    {"order", "The order of the tests matters", snap_flaws_group, make_order_flaw_scene},
    {"stale", "A stale centre stops it", snap_flaws_group, make_stale_center_flaw_scene},
    {"exact", "exact sweeps the whole path", exact_group, make_exact_resolver_scene},
    {"maze", "The maze", games_group, make_maze_scene},
    {"particles", "Thousands of particles", games_group, make_particles_scene},
    {"platformer", "Platformer", games_group, make_platformer_scene},
    {"mechanics", "Platformer mechanics", games_group, make_mechanics_scene},
    {"room", "Top-down room", games_group, make_top_down_scene},
    {"breakout", "Breakout", games_group, make_breakout_scene},
    {"pong", "Pong", games_group, make_pong_scene},
}};

struct NamedGame {
    std::string_view name;
    std::unique_ptr<simulation::Game> (*factory)(simulation::SceneInstance&);
};

constexpr std::array<NamedGame, 9> named_games{{{"follow", make_follow_game},
                                                {"coins", make_coins_game},
                                                {"coin lesson", make_coin_lesson_game},
                                                {"judged", make_validation_game},
                                                {"particles", make_particles_game},
                                                {"platformer", make_platformer_game},
                                                {"mechanics", make_mechanics_game},
                                                {"breakout", make_breakout_game},
                                                {"pong", make_pong_game}}};

} // namespace

io::Scene BuiltInScene::make_scene() const {
    io::Scene scene = factory();
    scene.title = title;
    return scene;
}

std::span<const BuiltInScene> get_built_in_scenes() { return built_in_scenes; }

const BuiltInScene* find_built_in_scene(std::string_view name) {
    const auto iterator =
        std::find_if(built_in_scenes.begin(), built_in_scenes.end(),
                     [name](const BuiltInScene& scene) { return scene.name == name; });
    return iterator == built_in_scenes.end() ? nullptr : &*iterator;
}

bool is_built_in_game(std::string_view name) {
    return std::ranges::find(named_games, name, &NamedGame::name) != named_games.end();
}

std::unique_ptr<simulation::Game> make_game(std::string_view name,
                                            simulation::SceneInstance& scene_instance) {
    for (const NamedGame& game : named_games) {
        if (game.name == name) {
            return game.factory(scene_instance);
        }
    }
    return nullptr;
}

} // namespace choque::scenes
