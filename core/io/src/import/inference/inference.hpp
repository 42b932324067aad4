#pragma once

#include "import/classification/role_classifier.hpp"

namespace choque::io {

/// Assigns roles to the parts that evidence and choices leave undecided. Where more than one role
/// is plausible, assigns the best guess if `can_guess`, and nothing otherwise. Returns one sentence
/// for each cause of ambiguity.
[[nodiscard]] std::vector<std::string> infer_roles(const ImportedMap& imported_map,
                                                   RoleClassifier& classifier, bool can_guess);

} // namespace choque::io
