#pragma once

#include "support/random_world_fixture.hpp"

#include <array>

namespace choque::testing {

/// Performs `move_count` moves, cycling through the moving bodies of `fixture`.
inline std::vector<MoveResult> run_moves(RandomWorldFixture& fixture, std::size_t move_count) {
    std::vector<MoveResult> results;
    results.reserve(move_count);
    for (std::size_t iteration = 0; iteration < move_count; ++iteration) {
        const std::size_t body_index = iteration % fixture.moving_bodies.size();
        // The factor 43/128 yields fractional subpixels, which exercises remainders, and the
        // product is exact in floating point.
        const Vec2 displacement = fixture.generate_displacement(body_index) * (43.0 / 128);
        results.push_back(fixture.world.move(fixture.moving_bodies[body_index], displacement));
    }
    return results;
}

using Hashes = std::array<std::uint64_t, 4>;

inline constexpr std::size_t long_run_move_count = 20'000;

inline RandomWorldFixture make_long_run_fixture(std::size_t run_index) {
    return RandomWorldFixture(run_index + 100, {-300, 1'000'000},
                              run_index % 2 == 0 ? FeatureSet::basic : FeatureSet::all);
}

/// Returns the final world hash of each of four long runs.
inline Hashes compute_long_run_hashes() {
    Hashes hashes{};
    for (std::size_t run_index = 0; run_index < hashes.size(); ++run_index) {
        RandomWorldFixture fixture = make_long_run_fixture(run_index);
        run_moves(fixture, long_run_move_count);
        hashes[run_index] = fixture.world.hash();
    }
    return hashes;
}

// These values must match for every compiler and all flags. Changing one breaks recordings and
// lockstep games, and requires a changelog entry.
inline constexpr Hashes golden_hashes{11961227281055124085U, 1519560252360351279U,
                                      951115852500921316U, 9484190009352354983U};

} // namespace choque::testing
