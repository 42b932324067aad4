// Rules for layers, or parts of layers, that have no evidence.
#include "import/inference/inference_state.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <ranges>

namespace choque::io {
namespace {

using LayerList = std::vector<const LayerStatistics*>;

/// A sole layer with more distinct tiles than this probably includes decoration.
constexpr std::size_t max_sole_layer_variant_count = 16;
/// An object layer with this many anonymous shapes may be a hand-drawn collision layer.
constexpr std::size_t min_anonymous_count = 2;
/// An unmarked layer this many times larger than all solids makes any evidence partial.
constexpr double overwhelming_ratio = 10;

/// Returns whether the unmarked content of a layer could be the level's solids.
bool is_candidate(const LayerStatistics& statistics) {
    if (statistics.unmarked_area == 0 || statistics.is_scenery() ||
        statistics.term == Term::character) {
        return false;
    }
    const bool is_hand_drawn =
        statistics.term == Term::none && statistics.anonymous_count >= min_anonymous_count;
    return statistics.layer->has_cells() || (statistics.layer->kind == LayerKind::objects &&
                                             (is_terrain_term(statistics.term) || is_hand_drawn));
}

bool is_int_grid(const LayerStatistics& statistics) {
    return statistics.layer->kind == LayerKind::int_grid;
}

bool has_solids(const LayerStatistics& statistics) { return statistics.solid_area > 0; }

LayerList select_layers(const std::vector<LayerStatistics>& layers,
                        const std::function<bool(const LayerStatistics&)>& predicate) {
    LayerList selection;
    for (const LayerStatistics& statistics : layers) {
        if (predicate(statistics)) {
            selection.push_back(&statistics);
        }
    }
    return selection;
}

/// Returns the part that stands for the unmarked content of a layer.
InferenceState::PartIndex get_unmarked_part(const LayerStatistics& statistics) {
    return statistics.is_wholly_unmarked() ? statistics.parts->whole : statistics.parts->unmarked;
}

void infer_sole_int_grid(InferenceState& state) {
    const std::vector<LayerStatistics>& layers = state.update_statistics();
    const LayerList candidates = select_layers(layers, [](const LayerStatistics& statistics) {
        return is_int_grid(statistics) && is_candidate(statistics);
    });
    if (candidates.size() != 1 || std::ranges::any_of(layers, has_solids)) {
        return;
    }
    const LayerStatistics& statistics = *candidates.front();
    auto variants = statistics.variants | std::views::filter(&VariantStatistics::is_unmarked);
    const auto is_terrain = [](const VariantStatistics& variant) {
        return is_terrain_term(variant.label.term);
    };
    const bool is_sole_value = std::ranges::distance(variants) == 1;
    if (std::ranges::all_of(variants, [&](const VariantStatistics& variant) {
            return variant.label.term == Term::material ||
                   (is_sole_value &&
                    (is_terrain(variant) || state.is_unnamed(statistics, variant)));
        })) {
        state.infer_role(get_unmarked_part(statistics), Role::solid, "as the only IntGrid layer");
        return;
    }
    const bool has_terrain = std::ranges::any_of(variants, is_terrain);
    for (const VariantStatistics& variant : variants) {
        state.guess_role(variant.label.part, !has_terrain || is_terrain(variant),
                         format_cause(statistics, "has no value that is named as solid"));
    }
}

/// Makes the layers that are named like walls solid if the file marks no solids. Returns them.
std::vector<InferenceState::PartIndex> infer_wall_layers(InferenceState& state) {
    const std::vector<LayerStatistics>& layers = state.update_statistics();
    const bool has_evidence = std::ranges::any_of(layers, [](const LayerStatistics& statistics) {
        return statistics.wall_count > 0 || statistics.has_collision_markup ||
               (is_int_grid(statistics) && has_solids(statistics));
    });
    std::vector<InferenceState::PartIndex> parts;
    for (const LayerStatistics& statistics : layers) {
        if (!has_evidence && is_wall_term(statistics.term) && is_candidate(statistics)) {
            parts.push_back(get_unmarked_part(statistics));
            state.infer_role(parts.back(), Role::solid, "by its name, as nothing is marked solid");
        }
    }
    return parts;
}

void infer_sole_layer(InferenceState& state, const LayerStatistics& statistics) {
    // check_full_layers asks about the tiles of a full layer instead.
    if (statistics.layer->has_cells() &&
        statistics.variants.size() > max_sole_layer_variant_count && !statistics.is_full()) {
        state.guess_role(
            get_unmarked_part(statistics), true,
            format_cause(statistics, std::format("has {} different tiles, and none is marked solid",
                                                 statistics.variants.size())));
    } else {
        state.infer_role(get_unmarked_part(statistics), Role::solid,
                         state.get_format() == Format::grid ? "wherever it is not empty"
                                                            : "as the only layer");
    }
}

/// Guesses the candidates with the best score: hand-drawn shapes and hidden tiles are likely
/// collision data, and a full layer cannot be solid.
void guess_solid_layers(InferenceState& state, const LayerList& candidates) {
    const auto get_score = [](const LayerStatistics* statistics) {
        const bool is_data = statistics->anonymous_count > 0 || statistics->layer->opacity == 0 ||
                             is_int_grid(*statistics);
        return statistics->is_full()
                   ? 0
                   : (is_data ? 3 : 1) + (is_terrain_term(statistics->term) ? 1 : 0);
    };
    const auto best =
        std::ranges::max_element(candidates, {}, [&](const LayerStatistics* statistics) {
            return std::pair(get_score(statistics), statistics->unmarked_area);
        });
    for (const LayerStatistics* statistics : candidates) {
        const int score = get_score(statistics);
        state.guess_role(get_unmarked_part(*statistics),
                         statistics == *best || (score >= 2 && score == get_score(*best)),
                         "Nothing is marked solid.");
    }
}

void infer_without_solids(InferenceState& state, const std::vector<LayerStatistics>& layers) {
    const LayerList unmarked_layers = select_layers(
        layers, [](const LayerStatistics& statistics) { return statistics.unmarked_area > 0; });
    const LayerList candidates = select_layers(layers, is_candidate);
    const bool has_scenery_tiles =
        std::ranges::any_of(unmarked_layers, [](const LayerStatistics* statistics) {
            return statistics->layer->has_cells() && !is_candidate(*statistics);
        });
    const bool has_choices = std::ranges::any_of(layers, [&](const LayerStatistics& statistics) {
        return state.is_chosen(statistics.parts->whole) ||
               state.is_chosen(statistics.parts->unmarked);
    });
    if (!has_scenery_tiles && candidates.size() == 1) {
        infer_sole_layer(state, *candidates.front());
    } else if (!has_scenery_tiles && layers.size() == 1 && !unmarked_layers.empty()) {
        infer_sole_layer(state, layers.front());
    } else {
        guess_solid_layers(state,
                           candidates.empty() && !has_choices ? unmarked_layers : candidates);
    }
}

/// How a level marks the solids that it has.
struct SolidCoverage {
    double blocking_area = 0;
    bool is_inferred = false; ///< Its solids are only layers named like walls.
    bool has_markup = false;
    bool has_solid_layer = false;
    bool has_wall_layer = false;
};

/// Returns whether the solids of `coverage` leave it open that the unmarked `statistics` is solid.
bool is_left_open(const LayerStatistics& statistics, const SolidCoverage& coverage) {
    const bool is_terrain = is_terrain_term(statistics.term) || is_int_grid(statistics);
    const double ratio = statistics.unmarked_area / coverage.blocking_area;
    if (!statistics.layer->has_cells()) {
        return statistics.anonymous_count > 0 &&
               (is_terrain || (!coverage.has_markup && ratio > 1));
    }
    if (statistics.is_full()) {
        // Beside walls, it is the floor of a top-down game.
        return coverage.is_inferred && !(coverage.has_wall_layer && is_terrain);
    }
    // Walls of tiles are the art of a collision layer, if there is one.
    const bool is_unmarked_wall = is_wall_term(statistics.term) &&
                                  statistics.is_wholly_unmarked() &&
                                  (!coverage.has_solid_layer || is_int_grid(statistics));
    if (coverage.is_inferred || is_unmarked_wall) {
        return true;
    }
    return coverage.has_markup
               ? is_terrain && statistics.is_wholly_unmarked() && ratio > overwhelming_ratio
               : ratio > (is_terrain ? 1 : overwhelming_ratio);
}

void check_partial_evidence(InferenceState& state, const std::vector<LayerStatistics>& layers,
                            const std::vector<InferenceState::PartIndex>& wall_parts) {
    SolidCoverage coverage{.is_inferred = !wall_parts.empty()};
    for (const LayerStatistics& statistics : layers) {
        coverage.blocking_area += statistics.blocking_area;
        coverage.has_markup |= statistics.has_collision_markup;
        coverage.has_solid_layer |= statistics.is_solid_layer();
        coverage.has_wall_layer |= statistics.term == Term::wall && has_solids(statistics);
    }
    for (const LayerStatistics* statistics : select_layers(layers, is_candidate)) {
        if (!is_left_open(*statistics, coverage)) {
            continue;
        }
        const std::string cause =
            format_cause(*statistics, "may be solid too, but nothing marks it");
        const bool is_likely =
            is_terrain_term(statistics->term) || is_int_grid(*statistics) ||
            (!coverage.has_wall_layer && statistics->unmarked_area > coverage.blocking_area);
        state.guess_role(get_unmarked_part(*statistics), is_likely && !statistics->is_full(),
                         cause);
        for (const InferenceState::PartIndex part : wall_parts) {
            state.guess_role(part, true, cause);
        }
    }
}

} // namespace

void infer_unmarked_layers(InferenceState& state) {
    infer_sole_int_grid(state);
    const std::vector<InferenceState::PartIndex> wall_parts = infer_wall_layers(state);
    if (const std::vector<LayerStatistics>& layers = state.update_statistics();
        std::ranges::any_of(layers, has_solids)) {
        check_partial_evidence(state, layers, wall_parts);
    } else {
        infer_without_solids(state, layers);
    }
}

} // namespace choque::io
