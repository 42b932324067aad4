// Rules for layers whose evidence is in conflict or implausible.
#include "import/inference/inference_state.hpp"

#include <algorithm>
#include <functional>

namespace choque::io {
namespace {

/// Returns 0 for a layer that the player moves in, 1 for a foreground and 2 for a background.
/// Decoration such as barrels may block, unless the level has a layer for its solids.
int get_scenery_rank(const LayerStatistics& statistics, bool has_solid_layer) {
    const LayerKind kind = statistics.layer->kind;
    if ((kind != LayerKind::tiles && kind != LayerKind::auto_tiles) || statistics.is_marked_solid ||
        (statistics.term == Term::decoration && !has_solid_layer)) {
        return 0;
    }
    return statistics.is_scenery() ? 2 : statistics.term == Term::foreground ? 1 : 0;
}

void check_mixed_variant(InferenceState& state, const LayerStatistics& statistics,
                         const VariantStatistics& variant) {
    const bool is_inherited =
        variant.classification.is_from_layer && variant.classification.role == Role::solid;
    const bool is_terrain = is_terrain_term(variant.label.term);
    if (is_inherited && statistics.has_spawn) {
        state.infer_role(variant.label.part, Role::ignore,
                         "as its layer mixes walls with the player and other entities");
    } else if (variant.is_unmarked() ||
               (is_inherited && !is_terrain && !state.is_unnamed(statistics, variant))) {
        state.guess_role(variant.label.part,
                         statistics.layer->has_cells() &&
                             (is_inherited || (is_terrain && !statistics.is_full())),
                         format_cause(statistics, "names its walls, but also has other content"));
    }
}

} // namespace

void check_unclear_labels(InferenceState& state) {
    for (const LayerStatistics& statistics : state.update_statistics()) {
        for (const RoleClassifier::PartLabel& label : statistics.unclear_labels) {
            state.guess_role(
                label.part, label.term != Term::character,
                "Some names or properties concern collision, but do not say what is solid.");
        }
    }
}

void exclude_scenery(InferenceState& state) {
    const std::vector<LayerStatistics>& layers = state.update_statistics();
    const bool has_solid_layer = std::ranges::any_of(layers, &LayerStatistics::is_solid_layer);
    for (const LayerStatistics& statistics : layers) {
        const int rank = get_scenery_rank(statistics, has_solid_layer);
        const double area = statistics.blocking_area;
        if (rank == 0 || area == 0 || state.is_chosen(statistics.parts->whole)) {
            continue;
        }
        double main_area = 0;
        for (const LayerStatistics& other : layers) {
            main_area += get_scenery_rank(other, has_solid_layer) < rank ? other.solid_area : 0;
        }
        // Many platformers call their main layer the foreground.
        if (main_area == 0 || (statistics.term == Term::foreground && area >= main_area)) {
            continue;
        }
        if (has_solid_layer || (3 * area <= main_area && !statistics.is_full())) {
            state.infer_role(statistics.parts->marked, Role::ignore,
                             "as scenery beside solid layers");
        } else {
            state.guess_role(
                statistics.parts->marked, statistics.is_full(),
                format_cause(statistics,
                             "is named as scenery, but has tiles that are marked solid"));
        }
    }
}

void check_mixed_layers(InferenceState& state) {
    for (const LayerStatistics& statistics : state.update_statistics()) {
        const ImportedLayer& layer = *statistics.layer;
        const bool is_mixed = layer.kind == LayerKind::int_grid
                                  ? statistics.wall_count > 0
                                  : layer.kind == LayerKind::objects &&
                                        statistics.term == Term::obstacle &&
                                        2 * statistics.wall_count > layer.objects.size();
        if (is_mixed && !state.is_chosen(statistics.parts->whole)) {
            for (const VariantStatistics& variant : statistics.variants) {
                check_mixed_variant(state, statistics, variant);
            }
        }
    }
}

void check_full_layers(InferenceState& state) {
    for (const LayerStatistics& statistics : state.update_statistics()) {
        if (!statistics.is_full() || statistics.variants.size() < 2 ||
            statistics.blocking_area < statistics.total_area) {
            continue;
        }
        std::vector<VariantStatistics> variants = statistics.variants;
        std::erase_if(variants, [](const VariantStatistics& variant) {
            return !variant.classification.is_from_layer;
        });
        // The most frequent tile is the likeliest to be the empty one.
        std::ranges::stable_sort(variants, std::greater(), &VariantStatistics::area);
        for (const VariantStatistics& variant : variants) {
            state.guess_role(
                variant.label.part, &variant != variants.data(),
                format_cause(statistics,
                             "has no empty cell, so some of its tiles cannot be solid"));
        }
    }
}

} // namespace choque::io
