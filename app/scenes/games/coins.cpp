#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

namespace choque::scenes {
namespace {

class CoinsGame : public simulation::Cloneable<CoinsGame, simulation::DefaultGame> {
public:
    explicit CoinsGame(bool has_shape_option) : has_shape_option_(has_shape_option) {}

    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        DefaultGame::run_tick(scene_instance, input);
        collect_coins(scene_instance);
    }

    void on_edited(simulation::SceneInstance& scene_instance) override {
        collect_coins(scene_instance);
        update_bounding_boxes(scene_instance);
    }

    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& scene_instance) const override {
        return format_score(score_, scene_instance.find_bodies_by_tag("coin").size()) +
               (was_corner_hit_ ? ". The last was taken by an empty corner of its box." : "");
    }

    [[nodiscard]] std::vector<simulation::GameOption> get_options() const override {
        if (!has_shape_option_) {
            return {};
        }
        return {{.label = "Test coins as",
                 .value = uses_bounding_boxes_ ? 1.0 : 0.0,
                 .choices = {"circles", "boxes"}}};
    }

    void set_option(simulation::SceneInstance& scene_instance, std::size_t /*index*/,
                    double value) override {
        uses_bounding_boxes_ = value != 0;
        on_edited(scene_instance);
    }

private:
    void collect_coins(simulation::SceneInstance& scene_instance) {
        const int previous_score = score_;
        for (const BodyId player : scene_instance.get_players()) {
            const Shape player_shape = scene_instance.get_world().shape(player);
            for (const BodyId coin : scene_instance.find_bodies_by_tag("coin")) {
                const Shape shape = scene_instance.get_world().shape(coin);
                if (coin != player && overlaps_coin(player_shape, shape, uses_bounding_boxes_)) {
                    was_corner_hit_ = !overlaps(player_shape, shape);
                    scene_instance.get_world().remove(coin);
                    ++score_;
                }
            }
        }
        if (score_ != previous_score) {
            update_bounding_boxes(scene_instance);
        }
    }

    // The boxes are for display only, so their layers and mask are 0.
    void update_bounding_boxes(simulation::SceneInstance& scene_instance) {
        World& world = scene_instance.get_world();
        for (const BodyId box : bounding_box_bodies_) {
            if (world.contains(box)) {
                world.remove(box);
            }
        }
        bounding_box_bodies_.clear();
        if (uses_bounding_boxes_) {
            for (const BodyId coin : scene_instance.find_bodies_by_tag("coin")) {
                bounding_box_bodies_.push_back(
                    world.add(world.bounds(coin), {.kind = Kind::trigger, .layers = 0, .mask = 0}));
            }
        }
    }

    bool has_shape_option_;
    int score_ = 0;
    bool uses_bounding_boxes_ = false;
    bool was_corner_hit_ = false;
    std::vector<BodyId> bounding_box_bodies_;
};

} // namespace

bool overlaps_coin(const Shape& player, const Shape& coin, bool uses_bounding_box) {
    return overlaps(player, uses_bounding_box ? Shape(get_shape_bounds(coin)) : coin);
}

std::unique_ptr<simulation::Game> make_coins_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<CoinsGame>(false);
}

std::unique_ptr<simulation::Game>
make_coin_lesson_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<CoinsGame>(true);
}

} // namespace choque::scenes
