#pragma once

#include <choque/move_test_case.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace choque {

/// Fuzzing options. The same options and world produce the same moves on every platform.
struct HuntOptions {
    /// The box or circle to move. A null handle selects a box of the tile size.
    BodyId body = {};
    double speed = 40;            ///< Maximum displacement on each axis, in pixels.
    std::int64_t moves = 100'000; ///< Number of moves to test.
    std::uint64_t seed = 1;       ///< Seed of the random generator.
    /// Called periodically with the completed fraction, from 0 to 1. Returning false cancels the
    /// run.
    std::function<bool(double)> progress = {};
};

/// A cell of the first tile map in which faulty moves started.
struct FaultHistogramCell {
    Box box;                      ///< Pixels.
    std::int64_t fault_count = 0; ///< Faulty moves that started with the body's centre in `box`.
};

/// A minimized counterexample.
struct Catch {
    MoveTestCase move; ///< The minimized test case.
    Vec2 position;     ///< Its end position, in pixels.
    Fault fault;       ///< The fault that it produces.
};

/// Result of a fuzzing run.
struct HuntResult {
    std::int64_t tried = 0; ///< Moves tested; 0 with no solid or no free space.
    std::array<std::int64_t, fault_names.size()> faults{}; ///< Fault counts, indexed by FaultKind.
    std::vector<FaultHistogramCell> heat; ///< Histogram of the faults' start cells.
    std::vector<Catch> catches;           ///< Smallest case of each kind found, by FaultKind.
};

/// Fuzzes `resolver`: generates moves near the world's solids, validates each, and minimizes the
/// simplest faulty ones. A teaching resolver ignores bodies, so it is tested against the tiles
/// only, if there are any.
[[nodiscard]] HuntResult hunt(const World& world, const Resolver& resolver,
                              const HuntOptions& options = {});

} // namespace choque
