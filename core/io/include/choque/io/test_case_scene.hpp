#pragma once

#include <choque/io/scene.hpp>
#include <choque/move_test_case.hpp>

namespace choque::io {

/// Returns a scene whose player executes `test_case` with the built-in `resolver`. The caption
/// describes the outcome.
[[nodiscard]] Scene make_test_case_scene(const MoveTestCase& test_case, const Resolver& resolver);

} // namespace choque::io
