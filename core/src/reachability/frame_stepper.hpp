#pragma once

#include <choque/reachability.hpp>

namespace choque::reachability {

/// Everything that determines the future of a route.
struct PlayerState {
    Vec2 position;
    CharacterState character = {};
    std::int32_t frame = 0;
    bool can_climb = false;
    bool has_contact = false; ///< A solid blocked the last move.
    Target floor = {};        ///< What it stands on, while `character.is_grounded`.
};

/// Returns the role of a trigger in `problem`.
TriggerRole get_trigger_role(const ReachProblem& problem, const Target& trigger);

/// Computes one frame from any state. It only previews moves, so that its world keeps no history.
class FrameStepper {
public:
    /// `problem` must outlive this object.
    explicit FrameStepper(const ReachProblem& problem);

    /// Advances `state`. Returns false if the route ends: at a hazard, outside the level, or where
    /// the player would change the motion of another body.
    bool advance_frame(PlayerState& state, CharacterInput input);
    /// The targets that the last frame touched.
    [[nodiscard]] const std::vector<BodyId>& get_touched_targets() const {
        return touched_targets_;
    }

    /// Returns the player's box at `position`.
    [[nodiscard]] Box get_player_bounds(Vec2 position) const {
        return {position.x + local_bounds_.x, position.y + local_bounds_.y, local_bounds_.w,
                local_bounds_.h};
    }
    /// Returns the number of frames after which the scripted bodies whose paths come within
    /// `margin` of `position` repeat their positions, or 0 if there are none.
    [[nodiscard]] int get_cycle_length(Vec2 position, double margin) const;
    /// Returns a hash of the phases of the scripted bodies that are now within `margin` of the
    /// player, or 0 if there are none.
    [[nodiscard]] std::uint64_t hash_phases(const PlayerState& state, double margin,
                                            int frames_per_phase) const;
    /// Whether `body` is scripted.
    [[nodiscard]] bool is_scripted(BodyId body) const;
    /// Whether `target` is a one-way surface.
    [[nodiscard]] bool is_one_way(const Target& target) const;

    /// The longest cycle that get_cycle_length returns.
    static constexpr int max_cycle_length = 2400;

private:
    /// The positions of a scripted body when the player is not there.
    struct Track {
        const ScriptedBody* script = nullptr;
        Box local_bounds;
        std::vector<Vec2> positions = {}; ///< Before each move, and after the last.
        Box path_bounds = {};

        [[nodiscard]] std::size_t get_phase(std::int32_t frame) const;
    };

    void record_tracks();
    bool advance_scripted_bodies(PlayerState& state);
    bool handle_trigger(const Target& trigger);

    const ReachProblem& problem_;
    World world_;
    Box local_bounds_; // Relative to the player's position.
    Box allowed_bounds_;
    std::vector<Track> tracks_;
    std::vector<const Track*> nearby_tracks_;
    std::vector<BodyId> touched_targets_;
};

} // namespace choque::reachability
