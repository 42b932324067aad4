#include "import/inference/inference.hpp"

#include "import/inference/inference_state.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace choque::io {

const std::vector<LayerStatistics>& InferenceState::update_statistics() {
    if (std::exchange(is_stale_, false)) {
        layers_ = compute_layer_statistics(imported_map_, classifier_);
    }
    return layers_;
}

bool InferenceState::is_unnamed(const LayerStatistics& statistics,
                                const VariantStatistics& variant) const {
    return classifier_.get_parts()[variant.label.part].name.starts_with(statistics.layer->name +
                                                                        "/");
}

void InferenceState::infer_role(PartIndex part, Role role, std::string_view reason) {
    if (!is_chosen(part)) {
        classifier_.assign_role(part, role, RoleSource::inference, reason);
        is_stale_ = true;
    }
}

void InferenceState::guess_role(PartIndex part, bool is_solid, const std::string& cause) {
    if (can_guess_ && !is_chosen(part)) {
        classifier_.assign_role(part, is_solid ? Role::solid : Role::ignore, RoleSource::guess,
                                guess_reason);
        is_stale_ = true;
        if (!std::ranges::contains(causes_, cause)) {
            causes_.push_back(cause);
        }
    }
}

std::string format_cause(const LayerStatistics& statistics, std::string_view predicate) {
    return std::format("Layer {} {}.", quote_excerpt(statistics.layer->name), predicate);
}

std::vector<std::string> infer_roles(const ImportedMap& imported_map, RoleClassifier& classifier,
                                     bool can_guess) {
    // A guess can raise further questions. Treat guesses as answers until none is left, so that
    // saving them gives this same result with no question.
    RoleClassifier answered_classifier = classifier;
    std::vector<std::string> causes;
    std::vector<std::pair<RoleClassifier::PartIndex, Role>> guesses;
    for (bool has_new_guess = true; std::exchange(has_new_guess, false);) {
        InferenceState state(imported_map, classifier, can_guess, causes);
        for (const auto apply_rule : {check_unclear_labels, exclude_scenery, check_mixed_layers,
                                      infer_unmarked_layers, check_full_layers}) {
            apply_rule(state);
        }
        for (RoleClassifier::PartIndex index = 0; index < classifier.get_parts().size(); ++index) {
            if (const LevelPart& part = classifier.get_parts()[index]; part.is_uncertain) {
                guesses.emplace_back(index, part.role.value_or(Role::ignore));
                answered_classifier.assign_role(index, guesses.back().second, RoleSource::choice,
                                                {});
                has_new_guess = true;
            }
        }
        if (has_new_guess) {
            classifier = answered_classifier;
        }
    }
    for (const auto& [index, role] : guesses) {
        classifier.assign_role(index, role, RoleSource::guess, guess_reason);
    }
    return causes;
}

} // namespace choque::io
