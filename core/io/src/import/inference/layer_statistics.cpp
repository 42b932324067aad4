#include "import/inference/layer_statistics.hpp"

#include <algorithm>

namespace choque::io {
namespace {

Term get_effective_term(const ImportedLayer& layer) {
    Term term = get_layer_term(layer.name);
    if (term == Term::none && has_terrain_word(layer.name)) {
        term = Term::terrain;
    }
    const bool is_in_background = std::ranges::any_of(layer.groups, [](const Attributes& group) {
        return get_exact_term(group.name) == Term::background;
    });
    return layer.has_parallax || (is_in_background && term > Term::trigger) ? Term::background
                                                                            : term;
}

/// A thin object counts as one cell thick, so that a polyline compares with the tiles it traces.
double get_area(const ShapeOccurrence& occurrence) {
    const Vec2 tile_size = occurrence.layer.tile_size;
    const Box bounds = occurrence.object != nullptr ? occurrence.object->bounds : Box{};
    return double(occurrence.get_instance_count()) * std::max(bounds.w, tile_size.x) *
           std::max(bounds.h, tile_size.y);
}

bool is_anonymous(const ImportedObject& object) {
    return object.attributes.name.empty() && object.attributes.class_name.empty() &&
           object.attributes.properties.empty() && !object.tile.tileset;
}

/// Adds one cell value or object, of which `occurrence` is the deciding shape.
void add_owner(const ShapeOccurrence& occurrence, const RoleClassifier& classifier,
               LayerStatistics& statistics,
               std::unordered_map<RoleClassifier::PartIndex, std::size_t>& variant_indices) {
    const Classification classification = classifier.classify(occurrence);
    const RoleClassifier::ShapeParts& parts = classifier.get_shape_parts(occurrence);
    const double area = get_area(occurrence);
    const bool is_solid = classification.role == Role::solid;
    const Term term = classification.term;
    statistics.total_area += area;
    statistics.solid_area += is_solid ? area : 0;
    statistics.blocking_area += classification.is_blocking() ? area : 0;

    if (is_solid && !classification.is_from_layer && term <= Term::wall) {
        statistics.wall_count += occurrence.get_instance_count();
    }
    statistics.has_collision_markup |=
        is_solid &&
        (term == Term::collision || term == Term::obstacle || statistics.is_marked_solid);
    if (classification.deciding_part == nullptr) {
        statistics.unmarked_area += area;
        statistics.anonymous_count +=
            occurrence.object != nullptr && is_anonymous(*occurrence.object) ? 1 : 0;
        const auto add_if_unclear = [&](const RoleClassifier::PartLabel& label) {
            // An object's collision properties, such as a mask, are those of a moving body.
            if (label.is_unclear &&
                (occurrence.object == nullptr || label.group != PartGroup::property)) {
                statistics.unclear_labels.push_back(label);
            }
        };
        for (const auto* labels : {&parts.own, &statistics.parts->labels, &parts.fallback}) {
            std::ranges::for_each(*labels, add_if_unclear);
        }
        if (parts.identity) {
            add_if_unclear(*parts.identity);
        }
    }
    if (parts.identity) {
        const auto [iterator, is_new] =
            variant_indices.try_emplace(parts.identity->part, statistics.variants.size());
        if (is_new) {
            statistics.variants.push_back({*parts.identity, 0, classification});
        }
        statistics.variants[iterator->second].area += area;
    }
}

LayerStatistics compute_statistics(const ImportedLayer& layer, const RoleClassifier& classifier) {
    LayerStatistics statistics{&layer, &classifier.get_layer_parts(layer),
                               get_effective_term(layer)};
    statistics.is_marked_solid =
        std::ranges::any_of(statistics.parts->labels, [](const RoleClassifier::PartLabel& label) {
            return label.role == Role::solid && label.term != Term::platform;
        });
    // A cell or object with several shapes counts once, by a blocking shape if it has one.
    std::vector<ShapeOccurrence> deciding_shapes;
    for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
        if (occurrence.is_first_shape()) {
            deciding_shapes.push_back(occurrence);
        } else if (classifier.classify(occurrence).is_blocking()) {
            deciding_shapes.pop_back();
            deciding_shapes.push_back(occurrence);
        }
    });
    std::unordered_map<RoleClassifier::PartIndex, std::size_t> variant_indices;
    for (const ShapeOccurrence& occurrence : deciding_shapes) {
        add_owner(occurrence, classifier, statistics, variant_indices);
    }
    statistics.has_spawn = statistics.term == Term::obstacle &&
                           std::ranges::any_of(layer.objects, [](const ImportedObject& object) {
                               return get_spawn_score(object.attributes.name) +
                                          get_spawn_score(object.attributes.class_name) >
                                      0;
                           });
    return statistics;
}

} // namespace

bool LayerStatistics::is_full() const {
    constexpr std::size_t min_cell_count = 20;
    const std::size_t filled_count = layer->cells.count_filled_cells();
    return filled_count >= min_cell_count && filled_count * 20 >= layer->cell_capacity * 19;
}

std::vector<LayerStatistics> compute_layer_statistics(const ImportedMap& imported_map,
                                                      const RoleClassifier& classifier) {
    std::vector<LayerStatistics> layers;
    for (const ImportedLayer& layer : imported_map.layers) {
        if (layer.kind != LayerKind::art) {
            layers.push_back(compute_statistics(layer, classifier));
        }
    }
    std::erase_if(layers,
                  [](const LayerStatistics& statistics) { return statistics.total_area == 0; });
    return layers;
}

} // namespace choque::io
