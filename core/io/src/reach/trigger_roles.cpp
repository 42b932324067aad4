#include <choque/io/reach.hpp>

#include "parsing/text.hpp"

#include <algorithm>

namespace choque::io {
namespace {

// Returns the role of the last word of `name` that has one: "lava coin" is a target.
std::optional<TriggerRole> find_named_role(std::string_view name) {
    using enum TriggerRole;
    constexpr std::array<std::pair<std::string_view, TriggerRole>, 18> roles{{
        {"hazard", hazard},
        {"spike", hazard},
        {"lava", hazard},
        {"acid", hazard},
        {"kill", hazard},
        {"death", hazard},
        {"deadly", hazard},
        {"ladder", ladder},
        {"rope", ladder},
        {"vine", ladder},
        {"climbable", ladder},
        {"target", target},
        {"goal", target},
        {"exit", target},
        {"coin", target},
        {"key", target},
        {"checkpoint", target},
        {"scenery", none},
    }};
    std::optional<TriggerRole> role;
    for (std::string& word : split_words(name)) {
        word.resize(word.size() - (word.ends_with('s') ? 1 : 0));
        if (const auto* entry = std::ranges::find(roles, word, &decltype(roles)::value_type::first);
            entry != roles.end()) {
            role = entry->second;
        }
    }
    return role;
}

std::optional<TriggerRole> find_first_role(std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (const auto role = find_named_role(name)) {
            return role;
        }
    }
    return std::nullopt;
}

std::optional<TriggerRole> find_tile_role(const Scene& scene, const std::string& kind_name) {
    std::vector<std::string> names{kind_name};
    if (const TileData* data = scene.data.find_tile_data(kind_name)) {
        names.append_range(std::array{data->name, data->class_name, data->layer});
        names.append_range(data->tags);
    }
    return find_first_role(names);
}

} // namespace

TriggerRole get_trigger_role(const Scene& scene, const SceneBody& body) {
    std::vector<std::string> names{body.tag};
    if (body.object_index && *body.object_index < scene.data.objects.size()) {
        const LevelObject& object = scene.data.objects[*body.object_index];
        names.append_range(object.tags);
        names.append_range(std::array{object.class_name, object.name, object.layer});
    } else {
        names.push_back(body.name);
    }
    return find_first_role(names)
        .or_else([&] { return find_tile_role(scene, body.tile_name); })
        .value_or(TriggerRole::target);
}

TriggerRole get_trigger_role(const Scene& scene, const TileKind& kind) {
    const TriggerRole role = find_tile_role(scene, kind.name).value_or(TriggerRole::none);
    return role == TriggerRole::target ? TriggerRole::none : role;
}

} // namespace choque::io
