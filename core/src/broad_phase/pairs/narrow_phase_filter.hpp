#pragma once

#include "bodies/body_table.hpp"

#include <choque/query.hpp>

#include <span>
#include <vector>

namespace choque::detail {

/// Returns whether either body's mask matches the other's layers and their shapes overlap. Requires
/// that their bounds overlap.
bool are_colliding(const BodyTable& bodies, std::uint32_t a, std::uint32_t b);

/// Takes pairs whose bounds overlap and writes those that pass are_colliding() to `output`.
struct NarrowPhaseFilter {
    NarrowPhaseFilter(const BodyTable& table, BodyPair* first_output)
        : bodies(table), simple_generations(table.simple_generations.data()), output(first_output) {
    }

    void operator()(std::uint32_t a, std::uint32_t b) {
        const BodyPair pair{{a, simple_generations[a]}, {b, simple_generations[b]}};
        if (pair.a && pair.b) [[likely]] {
            *output++ = pair;
        } else {
            *output = {bodies.get_id(a), bodies.get_id(b)};
            output += are_colliding(bodies, a, b) ? 1 : 0;
        }
    }

    const BodyTable& bodies;
    const std::uint8_t* simple_generations;
    BodyPair* output;
};

/// Applies NarrowPhaseFilter to `pairs` in place, and returns the number that remain. Only the
/// indices of the input need to be valid.
std::size_t filter_pairs(const BodyTable& bodies, std::span<BodyPair> pairs);

/// Up to this many body indices, testing every pair is faster than binning.
inline constexpr std::size_t max_brute_force_body_count = 32;
PairCounts find_pairs_brute_force(const BodyTable& bodies, std::vector<BodyPair>& pairs);

} // namespace choque::detail
