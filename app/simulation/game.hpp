#pragma once

#include "simulation/input.hpp"
#include "simulation/scene_instance.hpp"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace choque::simulation {

/// The semantic color that a game requests for a body. The canvas maps it to an actual color.
enum class Tint : std::uint8_t { normal, success, error, accent, dimmed };

/// A game setting: a selection from `choices`, or a slider if `choices` is empty.
struct GameOption {
    std::string label;                     ///< Display name.
    double value = 0;                      ///< The index of the choice, or the slider's value.
    std::vector<std::string> choices = {}; ///< Empty for a slider.
    double min = 0;                        ///< The slider's minimum.
    double max = 1;                        ///< The slider's maximum.
};

/// The game logic of a scene. A tick may depend only on the game, the SceneInstance and the input,
/// because the timeline re-simulates it. The user can delete any body between ticks.
class Game {
public:
    virtual ~Game() = default;

    /// Returns a copy with identical state. Derive from Cloneable to implement this.
    [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;
    /// Advances the game by 1/60 s.
    virtual void run_tick(SceneInstance& scene_instance, const Input& input) = 0;
    /// Returns whether a tick would change anything. While false, no ticks run and the window is
    /// idle.
    [[nodiscard]] virtual bool needs_tick(const SceneInstance& /*scene_instance*/,
                                          const Input& /*input*/) const {
        return true;
    }
    /// Called after a user drag or edit between ticks.
    virtual void on_edited(SceneInstance& /*scene_instance*/) {}

    /// Returns one line of text to draw over the canvas, such as the score.
    [[nodiscard]] virtual std::string get_hud_text(const SceneInstance& /*scene_instance*/) const {
        return {};
    }
    /// Returns the tint of get_hud_text().
    [[nodiscard]] virtual Tint get_hud_tint(const SceneInstance& /*scene_instance*/) const {
        return Tint::normal;
    }
    /// Returns the tint of `body`.
    [[nodiscard]] virtual Tint get_tint(const SceneInstance& /*scene_instance*/,
                                        BodyId /*body*/) const {
        return Tint::normal;
    }
    /// Returns the two bodies whose overlap test is shown unless the user has selected exactly two.
    [[nodiscard]] virtual std::optional<BodyPair>
    get_compared_pair(const SceneInstance& /*scene_instance*/) const {
        return std::nullopt;
    }
    /// Returns the name of a body that the game added, or an empty string.
    [[nodiscard]] virtual std::string get_body_name(BodyId /*body*/) const { return {}; }
    /// Returns the game's options with their current values.
    [[nodiscard]] virtual std::vector<GameOption> get_options() const { return {}; }
    /// Sets the value of the option at `index` of get_options().
    virtual void set_option(SceneInstance& /*scene_instance*/, std::size_t /*index*/,
                            double /*value*/) {}
    /// True if the whole level must stay visible. The magnifier is then shown only while paused.
    [[nodiscard]] virtual bool is_fast_paced() const { return false; }
    /// False if the game is too large to record a history. It is then never cloned or traced.
    [[nodiscard]] virtual bool is_recordable() const { return true; }
};

/// Implements clone() with the copy constructor of `Derived`.
template <class Derived, class Base = Game>
class Cloneable : public Base {
public:
    [[nodiscard]] std::unique_ptr<Game> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
};

/// Creates the game called `name`, or returns null for DefaultGame. It may modify `scene_instance`.
using GameFactory =
    std::function<std::unique_ptr<Game>(std::string_view name, SceneInstance& scene_instance)>;

/// Runs the scripted moves in file order, then moves the players from keyboard input.
class DefaultGame : public Cloneable<DefaultGame> {
public:
    void run_tick(SceneInstance& scene_instance, const Input& input) override {
        scene_instance.run_scripts();
        scene_instance.move_players(input);
    }
    [[nodiscard]] bool needs_tick(const SceneInstance& scene_instance,
                                  const Input& input) const override {
        return scene_instance.has_pending_moves(input);
    }
};

} // namespace choque::simulation
