#pragma once

#include <choque/io/import_choices.hpp>

#include <map>

namespace choque::model {

/// Changes to a choque-import.json that are not saved yet. They are kept apart from its content, so
/// that saving preserves what another window or an editor has changed meanwhile.
struct ChoiceEdits {
    std::map<std::string, std::optional<io::Role>> roles =
        {}; ///< By part id; unset removes a role.
    std::optional<bool> uses_default_rules = {};
    std::optional<Vec2> tile_size = {};

    /// Returns `choices` with these changes.
    [[nodiscard]] io::ImportChoices apply_to(io::ImportChoices choices) const;

    bool operator==(const ChoiceEdits&) const = default;
};

/// Returns whether `choice` names the part `part_id`, by that id or by its bare name.
[[nodiscard]] bool names_part(const io::RoleOverride& choice, std::string_view part_id);

} // namespace choque::model
