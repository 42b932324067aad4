#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::scenes {
namespace {

// Pixels per frame. opponent_speed is below the vertical speed of a steep return, so the player can
// win.
constexpr double serve_speed = 2.6;
constexpr double speed_increment = 0.2;
constexpr double max_ball_speed = 8;
constexpr double opponent_speed = 1.5;
constexpr int winning_score = 5;

class PongGame : public simulation::Cloneable<PongGame> {
public:
    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        const World& world = scene_instance.get_world();
        const BodyId paddle =
            find_first_movable_body(world, scene_instance.find_bodies_by_tag("paddle"));
        const BodyId opponent =
            find_first_movable_body(world, scene_instance.find_bodies_by_tag("rival"));
        const BodyId ball =
            find_first_movable_body(world, scene_instance.find_bodies_by_tag("ball"));
        if (!paddle || !opponent || !ball) {
            return;
        }
        if (input.is_up_pressed || input.is_down_pressed) {
            scene_instance.move_body(
                paddle, {0, input.get_direction().y * scene_instance.get_player_speed()});
        }
        if (velocity_ == Vec2{}) {
            if (input.is_any_key_pressed()) {
                serve_ball();
            }
            return;
        }
        const double vertical_offset =
            get_shape_center(world.shape(ball)).y - get_shape_center(world.shape(opponent)).y;
        scene_instance.move_body(opponent,
                                 {0, std::clamp(vertical_offset, -opponent_speed, opponent_speed)});
        update_ball(scene_instance, ball, paddle, opponent);
    }

    [[nodiscard]] bool needs_tick(const simulation::SceneInstance& /*scene_instance*/,
                                  const simulation::Input& input) const override {
        return velocity_ != Vec2{} || input.is_any_key_pressed();
    }

    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& /*scene_instance*/) const override {
        const char* result_text =
            player_score_ > opponent_score_ ? ". You win!" : ". The rival wins.";
        return std::format("You {} : {} Rival{}", player_score_, opponent_score_,
                           is_game_over() ? result_text : "");
    }

    [[nodiscard]] simulation::Tint get_tint(const simulation::SceneInstance& scene_instance,
                                            BodyId body) const override {
        return has_tag(scene_instance, body, "paddle") ? simulation::Tint::accent
                                                       : simulation::Tint::normal;
    }

    [[nodiscard]] bool is_fast_paced() const override { return true; }

private:
    [[nodiscard]] bool is_game_over() const {
        return std::max(player_score_, opponent_score_) >= winning_score;
    }

    void serve_ball() {
        if (is_game_over()) {
            player_score_ = opponent_score_ = 0;
        }
        velocity_ =
            Vec2{0.96, (player_score_ + opponent_score_) % 2 == 0 ? 0.28 : -0.28} * serve_speed;
    }

    void update_ball(simulation::SceneInstance& scene_instance, BodyId ball, BodyId paddle,
                     BodyId opponent) {
        World& world = scene_instance.get_world();
        const MoveResult result = move_ball(scene_instance, ball, velocity_);
        for (const Contact& contact : result.contacts) {
            const BodyId hit_body = contact.target.body;
            const Vec2 paddle_normal{hit_body == paddle ? 1.0 : -1.0, 0};
            if ((hit_body == paddle || hit_body == opponent) &&
                dot(contact.normal, paddle_normal) > 0) {
                velocity_ =
                    compute_return_direction(world.bounds(hit_body), paddle_normal, contact.point) *
                    std::min(length(velocity_) + speed_increment, max_ball_speed);
            }
        }
        // A bounce off a paddle's corner can make the velocity vertical.
        if (std::abs(velocity_.x) < 1) {
            velocity_.x = std::copysign(1.0, velocity_.x);
        }
        if (!is_in_arena(world, result.position)) {
            ++(velocity_.x > 0 ? player_score_ : opponent_score_);
            velocity_ = {};
            world.set_position(ball,
                               get_shape_position(scene_instance.find_scene_body(ball)->shape));
        }
    }

    Vec2 velocity_; // Zero until the ball is served.
    int player_score_ = 0;
    int opponent_score_ = 0;
};

} // namespace

std::unique_ptr<simulation::Game> make_pong_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<PongGame>();
}

} // namespace choque::scenes
