#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

#include <choque/format.hpp>
#include <choque/validation.hpp>

#include <format>

namespace choque::scenes {
namespace {

constexpr std::string_view fault_prefix = "Fault:";

std::string format_validation_result(const simulation::SceneInstance& scene_instance, BodyId player,
                                     Vec2 displacement) {
    const World& world = scene_instance.get_world();
    const MoveOptions options{.resolver = &scene_instance.get_resolver()};
    const MoveResult result = world.preview(player, displacement, options);
    const std::string_view resolver_name = scene_instance.get_resolver().name();
    if (const auto fault =
            validate_move(world, player, world.position(player), displacement, result, options)) {
        return std::format("{} {} {}", fault_prefix, resolver_name, describe(*fault));
    }
    // Move validation accepts a move that starts inside a wall, but remaining there is the defect
    // of the `overlap` resolver.
    const Shape end_shape = placed_at(world.shape(player), result.position);
    if (const auto fault = validate_position(World(world.tiles()), end_shape)) {
        return std::format("{} {} {}", fault_prefix, resolver_name, describe(*fault));
    }
    return std::format("No fault: {} ended at ({}, {})", resolver_name,
                       format_decimal(result.position.x), format_decimal(result.position.y));
}

class ValidationGame : public simulation::Cloneable<ValidationGame, simulation::DefaultGame> {
public:
    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& scene_instance) const override {
        const BodyId player =
            find_first_movable_body(scene_instance.get_world(), scene_instance.get_players());
        const std::optional<Vec2> probe =
            player ? scene_instance.find_scene_body(player)->probe : std::nullopt;
        try {
            return probe ? format_validation_result(scene_instance, player, *probe) : "";
        } catch (const Error& error) {
            return error.what();
        }
    }

    [[nodiscard]] simulation::Tint
    get_hud_tint(const simulation::SceneInstance& scene_instance) const override {
        return get_hud_text(scene_instance).starts_with(fault_prefix) ? simulation::Tint::error
                                                                      : simulation::Tint::success;
    }
};

} // namespace

std::unique_ptr<simulation::Game>
make_validation_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<ValidationGame>();
}

} // namespace choque::scenes
