#include "import/classification/role_classifier.hpp"

#include "parsing/text.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace choque::io {
namespace {

/// Names are case-insensitive, except single-character grid values.
std::string make_part_key(PartGroup group, std::string_view name) {
    return char(group) + (name.size() == 1 ? std::string(name) : to_lowercase(name));
}

std::string_view get_evidence_reason(PartGroup group) {
    return group == PartGroup::collision_shapes ? "as its tileset draws it"
           : group == PartGroup::property       ? "by its value"
                                                : "by its name";
}

/// Returns whether parts of `group` usually span tiles with different roles.
bool is_broad_group(PartGroup group) {
    return group == PartGroup::property || group == PartGroup::collision_shapes ||
           group == PartGroup::tileset;
}

} // namespace

RoleClassifier::RoleClassifier(const ImportedMap& imported_map, bool uses_evidence)
    : uses_evidence_(uses_evidence) {
    std::map<std::string, int> name_counts;
    std::map<std::string, int> ordinals;
    for (const ImportedLayer& layer : imported_map.layers) {
        name_counts[to_lowercase(layer.name)] += layer.kind == LayerKind::art ? 0 : 1;
    }
    for (const ImportedLayer& layer : imported_map.layers) {
        if (const std::string key = to_lowercase(layer.name); layer.kind != LayerKind::art) {
            add_layer(layer,
                      name_counts[key] == 1 ? layer.name
                                            : std::format("{} #{}", layer.name, ++ordinals[key]),
                      imported_map.format);
        }
    }
}

RoleClassifier::PartLabel RoleClassifier::add_part(const Label& label) {
    const auto [iterator, is_new] =
        part_indices_.try_emplace(make_part_key(label.group, label.name), parts_.size());
    if (is_new) {
        parts_.push_back(
            {std::string(part_group_names[std::to_underlying(label.group)]), label.name});
        assignments_.emplace_back();
    }
    const std::optional<Role> role = uses_evidence_ ? label.role : std::nullopt;
    if (LevelPart& part = parts_[iterator->second]; role && !part.role) {
        part.role = role;
        part.rule = get_evidence_reason(label.group);
    }
    return {iterator->second, label.group, label.term, role, label.one_way_side, label.is_unclear};
}

void RoleClassifier::add_layer(const ImportedLayer& layer, const std::string& unique_name,
                               Format format) {
    const auto add_parts = [&](const std::vector<Label>& labels) {
        std::vector<PartLabel> part_labels;
        part_labels.reserve(labels.size());
        for (const Label& label : labels) {
            part_labels.push_back(add_part(label));
        }
        return part_labels;
    };
    LayerParts& layer_parts = layer_parts_[&layer];
    layer_parts.whole = add_part({PartGroup::layer, unique_name}).part;
    layer_parts.unmarked = add_part({PartGroup::unmarked, unique_name}).part;
    layer_parts.marked = add_part({PartGroup::marked, unique_name}).part;
    layer_parts.labels = add_parts(get_layer_labels(layer, unique_name));

    // Count a cell or object once per part, even if several of its shapes have the label.
    std::vector<PartIndex> counted_parts;
    for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
        const ShapeLabels labels = get_shape_labels(occurrence, format);
        ShapeParts& shape = shape_parts_[&occurrence.shape];
        shape = {add_parts(labels.own), add_parts(labels.fallback),
                 labels.identity.transform([&](const Label& label) { return add_part(label); })};
        if (occurrence.is_first_shape()) {
            counted_parts.clear();
        }
        const auto count_part = [&](PartIndex part) {
            if (!std::ranges::contains(counted_parts, part)) {
                counted_parts.push_back(part);
                (occurrence.object != nullptr ? parts_[part].object_count
                                              : parts_[part].cell_count) +=
                    occurrence.get_instance_count();
            }
        };
        for (const auto* part_labels : {&shape.own, &shape.fallback, &layer_parts.labels}) {
            std::ranges::for_each(*part_labels, count_part, &PartLabel::part);
        }
        count_part(shape.identity ? shape.identity->part : layer_parts.whole);
        if (const Classification evidence = resolve_evidence(shape, layer_parts);
            evidence.deciding_part == nullptr || evidence.is_blocking()) {
            count_part(evidence.is_blocking() ? layer_parts.marked : layer_parts.unmarked);
        }
    });
}

std::optional<RoleClassifier::PartIndex> RoleClassifier::find_part(std::string_view part_id) const {
    // A bare name matches the first group that contains it, so "1" is a layer before it is a value.
    for (const bool is_bare : {false, true}) {
        for (std::size_t group = 0; group < part_group_names.size(); ++group) {
            const std::string prefix = is_bare ? "" : std::format("{}:", part_group_names[group]);
            if (!to_lowercase(part_id).starts_with(prefix)) {
                continue;
            }
            const auto iterator =
                part_indices_.find(make_part_key(PartGroup(group), part_id.substr(prefix.size())));
            if (iterator != part_indices_.end()) {
                return iterator->second;
            }
        }
    }
    return std::nullopt;
}

void RoleClassifier::assign_role(PartIndex part, Role role, RoleSource source,
                                 std::string_view reason) {
    assignments_[part] = {role, source, reason};
    parts_[part].role = role;
    parts_[part].rule = reason;
    parts_[part].is_uncertain = source == RoleSource::guess;
}

std::optional<RoleSource> RoleClassifier::get_role_source(PartIndex part) const {
    return assignments_[part].transform(
        [](const Assignment& assignment) { return assignment.source; });
}

std::vector<LevelPart> RoleClassifier::list_parts() const {
    std::vector<LevelPart> parts = parts_;
    std::erase_if(
        parts, [](const LevelPart& part) { return !part.role && part.group.ends_with("marked"); });
    return parts;
}

Classification RoleClassifier::get_assigned(PartIndex part, bool is_from_layer) const {
    const std::optional<Assignment>& assignment = assignments_[part];
    if (!assignment) {
        return {};
    }
    return {assignment->role, assignment->role == Role::one_way ? OneWay::up : OneWay::none,
            &parts_[part],    assignment->reason,
            Term::none,       is_from_layer};
}

/// Returns the most specific role that is assigned to a part of the shape.
Classification RoleClassifier::find_assigned(const ShapeParts& shape,
                                             const Classification& evidence) const {
    if (shape.identity && assignments_[shape.identity->part]) {
        return get_assigned(shape.identity->part, false);
    }
    for (const bool is_broad : {false, true}) {
        for (const auto* labels : {&shape.own, &shape.fallback}) {
            for (const PartLabel& label : *labels) {
                if (assignments_[label.part] && is_broad_group(label.group) == is_broad) {
                    const Classification assigned = get_assigned(label.part, false);
                    const bool stays_one_way =
                        is_broad && assigned.role == Role::solid && evidence.role == Role::one_way;
                    return stays_one_way ? evidence : assigned;
                }
            }
        }
    }
    return {};
}

/// The nearest evidence decides, with the exceptions below.
Classification RoleClassifier::resolve_evidence(const ShapeParts& shape,
                                                const LayerParts& layer) const {
    const auto find_evidence = [&](const auto& predicate) -> Classification {
        for (const auto* labels : {&shape.own, &layer.labels, &shape.fallback}) {
            for (const PartLabel& label : *labels) {
                if (label.role && predicate(label, labels == &layer.labels)) {
                    return {*label.role,
                            label.role == Role::one_way ? label.one_way_side : OneWay::none,
                            &parts_[label.part],
                            get_evidence_reason(label.group),
                            label.term,
                            labels == &layer.labels};
                }
            }
        }
        return {};
    };
    const auto find_term_or = [&](Term term, const Classification& default_evidence) {
        const Classification evidence =
            find_evidence([&](const PartLabel& label, bool) { return label.term == term; });
        return evidence.deciding_part != nullptr ? evidence : default_evidence;
    };
    Classification nearest = find_evidence([](const PartLabel&, bool) { return true; });
    // A tileset describes a tile wherever it is used, so a layer can turn its collision off.
    if (const Classification of_layer =
            find_evidence([](const PartLabel&, bool is_layer) { return is_layer; });
        nearest.is_blocking() && of_layer.term == Term::no_collision) {
        return of_layer;
    }
    if (nearest.role == Role::solid) {
        // The marker of the player may have the player's own collision properties.
        nearest = find_term_or(Term::player, find_term_or(Term::one_way, nearest));
    } else if (nearest.term == Term::no_collision && !nearest.is_from_layer) {
        // Triggers are not solid, and many engines do not call one-way platforms solid either.
        const Classification own_one_way = find_evidence([](const PartLabel& label, bool is_layer) {
            return !is_layer && label.term == Term::one_way;
        });
        nearest = own_one_way.deciding_part != nullptr ? own_one_way : nearest;
    }
    return nearest.term == Term::no_collision
               ? find_term_or(Term::sensor, find_term_or(Term::trigger, nearest))
               : nearest;
}

Classification RoleClassifier::classify(const ShapeOccurrence& occurrence) const {
    const ShapeParts& shape = get_shape_parts(occurrence);
    const LayerParts& layer = get_layer_parts(occurrence.layer);
    Classification of_layer;
    for (const PartLabel& label : layer.labels) {
        const Classification assigned = get_assigned(label.part, true);
        if (assigned.deciding_part != nullptr && assigned.role == Role::ignore) {
            return assigned;
        }
        of_layer = of_layer.deciding_part != nullptr ? of_layer : assigned;
    }
    const Classification evidence = resolve_evidence(shape, layer);
    if (const Classification assigned = find_assigned(shape, evidence);
        assigned.deciding_part != nullptr) {
        return assigned;
    }
    if (of_layer.deciding_part != nullptr) {
        // A solid layer keeps its one-way tiles, triggers, spawn points and decorations.
        const bool keeps_own_role = of_layer.role == Role::solid &&
                                    evidence.deciding_part != nullptr && !evidence.is_from_layer &&
                                    evidence.role != Role::solid &&
                                    evidence.term != Term::no_collision;
        return keeps_own_role ? evidence : of_layer;
    }
    if (evidence.deciding_part != nullptr) {
        const Classification of_marked = get_assigned(layer.marked, true);
        const bool is_overridden = evidence.is_blocking() && of_marked.deciding_part != nullptr &&
                                   of_marked.role != Role::solid;
        return is_overridden ? of_marked : evidence;
    }
    if (uses_evidence_ && !assignments_[layer.unmarked] &&
        occurrence.layer.kind == LayerKind::entities) {
        return {Role::trigger,        OneWay::none,
                &parts_[layer.whole], "as LDtk entities are by default",
                Term::none,           true};
    }
    return get_assigned(layer.unmarked, true);
}

} // namespace choque::io
