#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

#include <algorithm>
#include <cmath>

namespace choque::scenes {
namespace {

class PointerFollowGame : public simulation::Cloneable<PointerFollowGame> {
public:
    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        if (const std::optional<Vec2> position = compute_target_position(scene_instance, input)) {
            scene_instance.get_world().set_position(find_follower(scene_instance), *position);
        }
    }

    [[nodiscard]] bool needs_tick(const simulation::SceneInstance& scene_instance,
                                  const simulation::Input& input) const override {
        const std::optional<Vec2> position = compute_target_position(scene_instance, input);
        return position &&
               *position != scene_instance.get_world().position(find_follower(scene_instance));
    }

    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& scene_instance) const override {
        for (const BodyId target : scene_instance.find_bodies_by_tag("target")) {
            if (overlaps_follower(scene_instance, target)) {
                return "Collision with " + scene_instance.find_scene_body(target)->name;
            }
        }
        return "No collision";
    }

    [[nodiscard]] simulation::Tint get_tint(const simulation::SceneInstance& scene_instance,
                                            BodyId body) const override {
        if (has_tag(scene_instance, body, "follower")) {
            return simulation::Tint::accent;
        }
        return has_tag(scene_instance, body, "target") && overlaps_follower(scene_instance, body)
                   ? simulation::Tint::success
                   : simulation::Tint::normal;
    }

    [[nodiscard]] simulation::Tint
    get_hud_tint(const simulation::SceneInstance& scene_instance) const override {
        return std::ranges::any_of(
                   scene_instance.find_bodies_by_tag("target"),
                   [&](BodyId target) { return overlaps_follower(scene_instance, target); })
                   ? simulation::Tint::success
                   : simulation::Tint::normal;
    }

    // Returns the follower and the target with the smallest gap to it.
    [[nodiscard]] std::optional<BodyPair>
    get_compared_pair(const simulation::SceneInstance& scene_instance) const override {
        const World& world = scene_instance.get_world();
        const BodyId body = find_follower(scene_instance);
        const std::vector<BodyId> targets = scene_instance.find_bodies_by_tag("target");
        if (!body || targets.empty()) {
            return std::nullopt;
        }
        const auto compute_gap = [&](BodyId target) {
            return length(get_shape_center(world.shape(target)) -
                          get_shape_center(world.shape(body))) -
                   world.bounds(target).w / 2;
        };
        return BodyPair{body,
                        *std::min_element(targets.begin(), targets.end(), [&](BodyId a, BodyId b) {
                            return compute_gap(a) < compute_gap(b);
                        })};
    }

private:
    static BodyId find_follower(const simulation::SceneInstance& scene_instance) {
        return find_first_movable_body(scene_instance.get_world(),
                                       scene_instance.find_bodies_by_tag("follower"));
    }

    static bool overlaps_follower(const simulation::SceneInstance& scene_instance, BodyId target) {
        const BodyId body = find_follower(scene_instance);
        return body && overlaps(scene_instance.get_world().shape(body),
                                scene_instance.get_world().shape(target));
    }

    // Centers the follower on the pointer, rounded to whole pixels so that the displayed
    // comparisons are easy to read.
    static std::optional<Vec2>
    compute_target_position(const simulation::SceneInstance& scene_instance,
                            const simulation::Input& input) {
        const BodyId body = find_follower(scene_instance);
        const std::optional<Box> arena = compute_arena_bounds(scene_instance.get_world(), 1);
        if (!body || !arena || !input.pointer_position) {
            return std::nullopt;
        }
        const Box bounds = scene_instance.get_world().bounds(body);
        const auto clamp_axis = [](double center, double size, double range_start,
                                   double range_size) {
            return std::max(range_start, std::min(std::round(center - size / 2),
                                                  range_start + range_size - size));
        };
        const Vec2 corner{clamp_axis(input.pointer_position->x, bounds.w, arena->x, arena->w),
                          clamp_axis(input.pointer_position->y, bounds.h, arena->y, arena->h)};
        return corner + (scene_instance.get_world().position(body) - Vec2{bounds.x, bounds.y});
    }
};

} // namespace

std::unique_ptr<simulation::Game> make_follow_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<PointerFollowGame>();
}

} // namespace choque::scenes
