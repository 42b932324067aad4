#pragma once

#include "import/inference/layer_statistics.hpp"

namespace choque::io {

/// The level as the inference rules see it, and the two ways in which they assign a role. Neither
/// changes a role that the user chose.
class InferenceState {
public:
    using PartIndex = RoleClassifier::PartIndex;

    /// Guesses append their cause to `causes`. If `can_guess` is false, they do nothing.
    InferenceState(const ImportedMap& imported_map, RoleClassifier& classifier, bool can_guess,
                   std::vector<std::string>& causes)
        : imported_map_(imported_map), classifier_(classifier), can_guess_(can_guess),
          causes_(causes) {}

    /// Returns the statistics under the current roles, valid until the next call.
    const std::vector<LayerStatistics>& update_statistics();
    [[nodiscard]] Format get_format() const { return imported_map_.format; }
    /// Returns whether the user assigned a role to `part`.
    [[nodiscard]] bool is_chosen(PartIndex part) const {
        return classifier_.get_role_source(part) == RoleSource::choice;
    }
    /// Returns whether `variant` is an IntGrid value of `statistics` with no identifier.
    [[nodiscard]] bool is_unnamed(const LayerStatistics& statistics,
                                  const VariantStatistics& variant) const;

    /// Assigns a role that needs no confirmation. `reason` must be a literal.
    void infer_role(PartIndex part, Role role, std::string_view reason);
    /// Assigns Role::solid or Role::ignore as a guess, which makes the level ambiguous.
    void guess_role(PartIndex part, bool is_solid, const std::string& cause);

private:
    const ImportedMap& imported_map_;
    RoleClassifier& classifier_;
    bool can_guess_;
    std::vector<std::string>& causes_;
    std::vector<LayerStatistics> layers_;
    bool is_stale_ = true; ///< A role was assigned after `layers_` was computed.
};

/// The LevelPart::rule of a guess.
inline constexpr std::string_view guess_reason = "as a guess";

/// Returns the sentence `Layer "name" predicate.`
[[nodiscard]] std::string format_cause(const LayerStatistics& statistics,
                                       std::string_view predicate);

// The rules, in the order in which they run.

/// Asks about names and properties that concern collision but state no role.
void check_unclear_labels(InferenceState& state);
/// Games reuse solid tiles in their backgrounds and foregrounds, and do not collide with those.
void exclude_scenery(InferenceState& state);
/// Where a layer names some of its content as walls, its other names may mean anything.
void check_mixed_layers(InferenceState& state);
/// Decides or asks which of the layers that nothing marks are solid.
void infer_unmarked_layers(InferenceState& state);
/// If a layer is solid from edge to edge, some of its tiles must stand for empty space.
void check_full_layers(InferenceState& state);

} // namespace choque::io
