#include "document/levels/choice_edits.hpp"

#include <algorithm>
#include <cctype>

namespace choque::model {

io::ImportChoices ChoiceEdits::apply_to(io::ImportChoices choices) const {
    for (const auto& [part_id, role] : roles) {
        if (role && std::ranges::contains(choices.roles, io::RoleOverride{part_id, *role})) {
            continue;
        }
        std::erase_if(choices.roles,
                      [&](const io::RoleOverride& choice) { return names_part(choice, part_id); });
        if (role) {
            choices.roles.push_back({part_id, *role});
        }
    }
    choices.uses_default_rules = uses_default_rules.value_or(choices.uses_default_rules);
    choices.tile_size = tile_size ? tile_size : choices.tile_size;
    return choices;
}

bool names_part(const io::RoleOverride& choice, std::string_view part_id) {
    const std::string_view name = part_id.substr(part_id.find(':') + 1);
    // The single-character values of a grid are case-sensitive.
    const auto is_same_letter = [&](unsigned char a, unsigned char b) {
        return name.size() == 1 ? a == b : std::tolower(a) == std::tolower(b);
    };
    return std::ranges::equal(choice.part_id, part_id, is_same_letter) ||
           std::ranges::equal(choice.part_id, name, is_same_letter);
}

} // namespace choque::model
