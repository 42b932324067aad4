#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

#include <cmath>
#include <format>

namespace choque::scenes {
namespace {

class BreakoutGame : public simulation::Cloneable<BreakoutGame> {
public:
    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        const BodyId paddle = find_first_movable_body(scene_instance.get_world(),
                                                      scene_instance.find_bodies_by_tag("paddle"));
        const BodyId ball = find_first_movable_body(scene_instance.get_world(),
                                                    scene_instance.find_bodies_by_tag("ball"));
        if (!paddle || !ball) {
            return;
        }
        if (input.is_left_pressed || input.is_right_pressed) {
            scene_instance.move_body(
                paddle, {input.get_direction().x * scene_instance.get_player_speed(), 0});
        }
        if (velocity_ != Vec2{}) {
            update_ball(scene_instance, ball, paddle);
        } else if (input.is_up_pressed || input.is_jump_pressed) {
            velocity_ = Vec2{0.6, -0.8} * get_ball_speed();
        }
        if (velocity_ == Vec2{}) {
            const Box paddle_bounds = scene_instance.get_world().bounds(paddle);
            const double ball_height = scene_instance.get_world().bounds(ball).h;
            scene_instance.get_world().set_position(
                ball, {paddle_bounds.x + paddle_bounds.w / 2, paddle_bounds.y - ball_height});
        }
    }

    [[nodiscard]] bool needs_tick(const simulation::SceneInstance& /*scene_instance*/,
                                  const simulation::Input& input) const override {
        return velocity_ != Vec2{} || input.is_any_key_pressed();
    }

    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& scene_instance) const override {
        const std::size_t remaining_count = scene_instance.find_bodies_by_tag("brick").size();
        return std::format("{} of {} bricks, {} balls lost{}", broken_brick_count_,
                           broken_brick_count_ + remaining_count, lost_ball_count_,
                           remaining_count == 0 ? ". You win!" : "");
    }

    [[nodiscard]] simulation::Tint get_tint(const simulation::SceneInstance& scene_instance,
                                            BodyId body) const override {
        if (!has_tag(scene_instance, body, "brick")) {
            return has_tag(scene_instance, body, "paddle") ? simulation::Tint::accent
                                                           : simulation::Tint::normal;
        }
        const Box brick_bounds = scene_instance.get_world().bounds(body);
        return std::lround(brick_bounds.y / (brick_bounds.h + 2) + 0.25) % 2 == 0
                   ? simulation::Tint::accent
                   : simulation::Tint::normal;
    }

    [[nodiscard]] bool is_fast_paced() const override { return true; }

private:
    // Pixels per frame.
    [[nodiscard]] double get_ball_speed() const { return 2.5 + 0.03 * broken_brick_count_; }

    void update_ball(simulation::SceneInstance& scene_instance, BodyId ball, BodyId paddle) {
        World& world = scene_instance.get_world();
        const MoveResult result = move_ball(scene_instance, ball, velocity_);
        for (const Contact& contact : result.contacts) {
            if (contact.target.body == paddle && contact.normal.y < 0) {
                velocity_ = compute_return_direction(world.bounds(paddle), {0, -1}, contact.point) *
                            get_ball_speed();
            } else if (has_tag(scene_instance, contact.target.body, "brick")) {
                world.remove(contact.target.body);
                ++broken_brick_count_;
            }
        }
        // A bounce off a brick's corner can make the velocity horizontal, so the ball would never
        // return.
        if (std::abs(velocity_.y) < 0.5) {
            velocity_.y = std::copysign(0.5, velocity_.y);
        }
        if (!is_in_arena(world, result.position)) {
            ++lost_ball_count_;
            velocity_ = {};
        } else if (scene_instance.find_bodies_by_tag("brick").empty()) {
            velocity_ = {};
        }
    }

    Vec2 velocity_; // Zero until the ball is served.
    int broken_brick_count_ = 0;
    int lost_ball_count_ = 0;
};

} // namespace

std::unique_ptr<simulation::Game>
make_breakout_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<BreakoutGame>();
}

} // namespace choque::scenes
