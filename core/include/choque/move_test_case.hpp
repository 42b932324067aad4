#pragma once

#include <choque/resolver.hpp>
#include <choque/validation.hpp>

#include <optional>
#include <string>
#include <vector>

namespace choque {

/// A body's shape and options, independent of any world.
struct BodyDefinition {
    Shape shape;              ///< Pixels.
    BodyOptions options = {}; ///< Collision options.
};

/// A self-contained, executable test case: one move and the geometry around it.
struct MoveTestCase {
    std::vector<TileMap> tile_maps{TileMap{}}; ///< At least one.
    std::vector<BodyDefinition> other_bodies;  ///< Nearby bodies.
    BodyDefinition moving_body;                ///< At its start position.
    Vec2 displacement;                         ///< Pixels.
    bool drop_through = false;                 ///< Ignores one-way surfaces.
};

/// Result of running a MoveTestCase with a resolver.
struct TestCaseResult {
    Vec2 position;              ///< End position of the moving body, in pixels.
    std::optional<Fault> fault; ///< Result of validate_move().
};

/// Extracts the move of `body` from `from` by `displacement` (pixels), with only the tiles and
/// bodies in range.
[[nodiscard]] MoveTestCase extract_test_case(const World& world, BodyId body, Vec2 from,
                                             Vec2 displacement, bool drop_through = false);
/// Returns the world of `test_case` before the move. Its last body is the moving one.
[[nodiscard]] World make_test_case_world(const MoveTestCase& test_case);
/// Executes and validates the move.
[[nodiscard]] TestCaseResult run_test_case(const MoveTestCase& test_case, const Resolver& resolver);
/// Returns the case with the fewest solids and simplest values that produces the same FaultKind. A
/// valid move keeps its values and loses only the solids that do not affect its end position.
[[nodiscard]] MoveTestCase minimize_test_case(MoveTestCase test_case, const Resolver& resolver);
/// Generates a GoogleTest case that executes the move and fails while `resolver` produces a fault.
[[nodiscard]] std::string as_cpp_test(const MoveTestCase& test_case, const Resolver& resolver);

} // namespace choque
