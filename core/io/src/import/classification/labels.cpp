#include "import/classification/labels.hpp"

#include "parsing/text.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <format>

namespace choque::io {
namespace {

std::optional<Role> get_term_role(Term term) {
    switch (term) {
    case Term::one_way:
        return Role::one_way;
    case Term::collision:
    case Term::obstacle:
    case Term::wall:
    case Term::platform:
        return Role::solid;
    case Term::sensor:
    case Term::trigger:
        return Role::trigger;
    case Term::foreground:
    case Term::terrain:
    case Term::material:
    case Term::none:
        return std::nullopt;
    default:
        return Role::ignore;
    }
}

/// `side_name` is the text that may end in a one-way side.
Label make_label(PartGroup group, std::string name, Term term, std::string_view side_name) {
    const OneWay side = term == Term::one_way ? get_named_side(side_name) : OneWay::none;
    return {group, std::move(name), term, get_term_role(term),
            side == OneWay::none ? OneWay::up : side};
}

Label make_name_label(PartGroup group, const std::string& name, Term term) {
    if (term != Term::none && is_enemy_barrier(name)) {
        return {.group = group, .name = name, .term = Term::character, .is_unclear = true};
    }
    return make_label(group, name, term, name);
}

/// Returns the term of a Boolean property whose name has `name_term`.
Term get_boolean_term(std::string_view name, Term name_term, bool value) {
    if (name_term == Term::empty) {
        const bool is_passability = to_lowercase(name).contains("able");
        return !is_passability ? Term::none : value ? Term::empty : Term::obstacle;
    }
    if (!value) {
        return name_term == Term::collision || name_term == Term::obstacle ? Term::no_collision
                                                                           : Term::none;
    }
    return name_term != Term::player && name_term <= Term::platform ? name_term : Term::none;
}

/// `path` is the property's name, prefixed with those of enclosing class properties.
Label make_property_label(const std::string& path, const std::string& value, bool is_enum) {
    const std::string_view name = std::string_view(path).substr(path.find_last_of(":.") + 1);
    // A filler member such as "collision.enabled" has the meaning of its class property.
    const Term name_term =
        get_exact_term(name) != Term::none ? get_exact_term(name) : get_exact_term(path);
    const std::string text = to_lowercase(value);
    // "collisionLayer" is an index, whatever its value.
    const bool is_bit = !is_enum && !to_lowercase(name).ends_with("layer");
    // Many engines test only that a property exists, but an empty "trigger" is an unset script.
    const bool is_flag = text.empty() && name_term != Term::sensor;
    const bool is_true = text == "true" || text == "yes" || (is_bit && (is_flag || text == "1"));
    const bool is_false = text == "false" || text == "no" ||
                          (text == "none" && name_term != Term::none) || (is_bit && text == "0");
    Term term = Term::none;
    if (is_true || is_false) {
        // "collideTop" says nothing about the other sides.
        const bool is_one_sided =
            name_term != Term::one_way && get_named_side(name) != OneWay::none;
        term = is_one_sided ? Term::none : get_boolean_term(name, name_term, is_true);
    } else if (name_term == Term::one_way && get_named_side(value) != OneWay::none) {
        term = Term::one_way;
    } else if (is_type_name(name)) {
        term = text == "static" ? Term::wall : get_head_term(value);
        // "collisionType=none" turns collision off, but "type=none" is merely unset.
        term = term == Term::empty && get_first_term(name) != Term::collision ? Term::none : term;
    } else if (is_enum && (get_exact_term(value) == Term::collision ||
                           get_exact_term(value) == Term::one_way)) {
        term = get_exact_term(value);
    }
    Label label =
        make_label(PartGroup::property,
                   text.empty() || text == "true" ? path : std::format("{}={}", path, value), term,
                   is_true ? name : value);
    label.is_unclear = !label.role && !is_false && get_first_term(name) == Term::collision;
    return label;
}

void add_property_labels(const Properties& properties, const std::string& prefix,
                         std::vector<Label>& labels, std::vector<Label>& class_labels) {
    constexpr std::size_t max_value_length = 24;
    for (const auto& [name, value] : properties) {
        const std::string path = prefix + name;
        if (const auto* boolean = std::get_if<bool>(&value)) {
            labels.push_back(make_property_label(path, *boolean ? "true" : "false", false));
        } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
            labels.push_back(make_property_label(path, std::to_string(*integer), false));
        } else if (const auto* number = std::get_if<double>(&value)) {
            labels.push_back(make_property_label(path, format_decimal(*number), false));
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            if (text->size() <= max_value_length && !text->contains('\n')) {
                labels.push_back(make_property_label(path, *text, false));
            }
        } else if (const auto* enum_value = std::get_if<EnumValue>(&value)) {
            for (const std::string& value_name : enum_value->names) {
                labels.push_back(make_property_label(path, value_name, true));
            }
        } else if (const auto* instance = std::get_if<ClassValue>(&value)) {
            // Its members have precedence over its presence.
            add_property_labels(instance->members, path + ".", labels, class_labels);
            class_labels.push_back(make_property_label(path, "true", false));
        }
    }
}

/// Appends the labels of the properties, then those of the class and tags.
void add_attribute_labels(const Attributes& attributes, std::vector<Label>& labels) {
    std::vector<Label> property_labels;
    std::vector<Label> class_labels;
    add_property_labels(attributes.properties, {}, property_labels, class_labels);
    if (!attributes.class_name.empty()) {
        class_labels.push_back(make_name_label(PartGroup::class_name, attributes.class_name,
                                               get_head_term(attributes.class_name)));
    }
    for (const std::string& tag : attributes.tags) {
        class_labels.push_back(make_name_label(PartGroup::class_name, tag, get_head_term(tag)));
    }
    for (std::vector<Label>* source : {&property_labels, &class_labels}) {
        std::ranges::stable_sort(*source, {}, &Label::term);
        labels.insert(labels.end(), source->begin(), source->end());
    }
}

/// Many maps use the name of an object or a collision shape in place of a class. Only a name with
/// no other word has the precedence of one.
void add_object_labels(const Attributes& attributes, ShapeLabels& labels) {
    add_attribute_labels(attributes, labels.own);
    const std::string& name = attributes.name;
    if (name.empty() || name == attributes.class_name) {
        return;
    }
    if (const Term term = get_exact_term(name); get_term_role(term)) {
        // Unlike the class "player", that name must not override a collision property.
        labels.own.push_back(make_name_label(PartGroup::class_name, name,
                                             term == Term::player ? Term::spawn : term));
    } else if (attributes.class_name.empty()) {
        labels.fallback.push_back(
            make_name_label(PartGroup::class_name, name, get_head_term(name)));
        labels.fallback.back().term = Term::none;
    }
}

Label make_value_label(const ImportedLayer& layer, const TileTemplate& tile_template,
                       Format format) {
    const std::string& name = tile_template.attributes.name;
    if (format == Format::grid) {
        return make_name_label(PartGroup::value, name,
                               name == "="   ? Term::one_way
                               : name == "~" ? Term::trigger
                                             : Term::none);
    }
    if (layer.kind != LayerKind::int_grid || name.empty()) {
        const std::string number = std::to_string(tile_template.value.value_or(0));
        return {PartGroup::value, format == Format::tiled ? number : layer.name + "/" + number};
    }
    Label label = make_name_label(PartGroup::value, name, get_head_term(name));
    // Beside walls, an IntGrid needs a separate platform value only if it behaves differently.
    label.role = label.term == Term::platform ? Role::one_way : label.role;
    return label;
}

void add_tileset_labels(const TileSource& tile, ShapeLabels& labels) {
    if (!tile.tileset) {
        return;
    }
    add_attribute_labels(*tile.tileset, labels.own);
    if (const std::string& name = tile.tileset->name; !name.empty()) {
        // A tileset named after what it shows, such as "walls" or "water", is no evidence.
        const Term term = get_exact_term(name);
        const bool is_evidence = term == Term::collision || term == Term::one_way;
        labels.fallback.push_back(
            make_name_label(PartGroup::tileset, name, is_evidence ? term : Term::none));
        labels.identity =
            labels.identity.value_or(Label{PartGroup::tile, std::format("{}/{}", name, tile.id)});
    }
}

ShapeLabels add_owner_labels(const ImportedObject& object, ShapeLabels labels) {
    const Attributes& attributes = object.attributes;
    if (object.outline && object.outline->type == Outline::Type::polyline &&
        get_head_term(attributes.class_name) == Term::platform) {
        labels.own.push_back(make_label(PartGroup::class_name, attributes.class_name + " polyline",
                                        Term::one_way, {}));
    }
    add_object_labels(attributes, labels);
    if (const std::string& name =
            attributes.class_name.empty() ? attributes.name : attributes.class_name;
        !name.empty()) {
        // A hand-drawn shape named "ground" has no art to be the floor of a top-down game.
        const bool is_terrain = !object.tile.tileset && get_exact_term(name) == Term::terrain;
        labels.identity = {.group = PartGroup::class_name, .name = name, .is_unclear = is_terrain};
    }
    add_tileset_labels(object.tile, labels);
    return labels;
}

} // namespace

void for_each_occurrence(const ImportedLayer& layer,
                         const std::function<void(const ShapeOccurrence&)>& visitor) {
    for (std::size_t palette_index = 1; palette_index < layer.tile_templates.size();
         ++palette_index) {
        for (const ImportedShape& imported_shape : layer.tile_templates[palette_index].shapes) {
            visitor({layer, imported_shape, nullptr, palette_index});
        }
    }
    for (const ImportedObject& object : layer.objects) {
        for (const ImportedShape& imported_shape : object.shapes) {
            visitor({layer, imported_shape, &object, 0});
        }
    }
}

ShapeLabels get_shape_labels(const ShapeOccurrence& occurrence, Format format) {
    ShapeLabels labels;
    if (occurrence.shape.is_collision_shape) {
        labels.fallback.push_back(
            make_name_label(PartGroup::collision_shapes, "shapes", Term::wall));
    }
    add_object_labels(occurrence.shape.attributes, labels);
    if (occurrence.object != nullptr) {
        return add_owner_labels(*occurrence.object, std::move(labels));
    }
    const TileTemplate& tile_template = occurrence.get_tile_template();
    if (!tile_template.is_stack) {
        add_attribute_labels(tile_template.attributes, labels.own);
    }
    add_tileset_labels(tile_template.tile, labels);
    if (tile_template.value || format == Format::grid) {
        labels.own.push_back(make_value_label(occurrence.layer, tile_template, format));
        labels.identity = labels.identity.value_or(labels.own.back());
    }
    return labels;
}

std::vector<Label> get_layer_labels(const ImportedLayer& layer, const std::string& unique_name) {
    const bool has_objects = layer.kind == LayerKind::objects || layer.kind == LayerKind::entities;
    // A layer of tiles that is named after walls may be only their art. Scenery is no evidence
    // either: it decides only against other layers.
    const auto is_evidence = [&](Term term) {
        if (term == Term::wall || term == Term::platform) {
            return has_objects || (term == Term::wall && layer.kind == LayerKind::int_grid);
        }
        return term != Term::player && term <= Term::trigger;
    };
    std::vector<Label> labels;
    const auto add_labels = [&](const Attributes& attributes, const std::string& name, Term term) {
        const std::size_t first_index = labels.size();
        add_attribute_labels(attributes, labels);
        labels.push_back(make_name_label(PartGroup::layer, name, term));
        for (Label& label : std::span(labels).subspan(first_index)) {
            if ((label.group != PartGroup::property && !is_evidence(label.term)) ||
                layer.kind == LayerKind::auto_tiles) {
                label.role.reset();
            }
        }
    };
    add_labels(layer.attributes, unique_name, get_layer_term(layer.name));
    if (unique_name != layer.name) {
        labels.push_back({PartGroup::layer, layer.name});
    }
    for (const Attributes& group : layer.groups) {
        add_labels(group, group.name, get_exact_term(group.name));
    }
    return labels;
}

} // namespace choque::io
