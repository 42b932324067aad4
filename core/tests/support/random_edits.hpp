#pragma once

#include "support/random_generator.hpp"

namespace choque::testing {

inline BodyOptions generate_any_options(RandomGenerator& rng) {
    return {.kind = rng.pick_value({Kind::solid, Kind::solid, Kind::trigger, Kind::platform}),
            .layers = rng.pick_value({1U, 1U, 2U}),
            .mask = rng.pick_value({all_layers, 1U}),
            .walker = rng.is_one_in(4) ? std::optional(Walker{.snap = 4}) : std::nullopt,
            .user_data = static_cast<std::uint64_t>(rng.generate_int(0, 3)),
            .pushable = rng.is_one_in(8),
            .overlap_mask = rng.is_one_in(8) ? 2U : 0U};
}

/// Calls `edit_count` of the mutating functions of `world`. Bodies are added more often than
/// removed.
inline void apply_random_edits(World& world, RandomGenerator& rng, int edit_count) {
    for (; edit_count > 0; --edit_count) {
        const std::vector<BodyId> bodies = world.bodies();
        const Vec2 position = rng.generate_point(-150, 150);
        const int edit_type = bodies.empty() ? 0 : rng.generate_int(0, 11);
        const BodyId body = bodies.empty()
                                ? BodyId{}
                                : bodies[rng.generate_int(0, static_cast<int>(bodies.size()) - 1)];
        if (edit_type <= 2) {
            const Shape shape = rng.generate_shape(position, 30);
            world.add(shape, generate_any_options(rng));
        } else if (edit_type == 3) {
            world.remove(body);
        } else if (edit_type == 4) {
            world.set_shape(body, rng.generate_shape(position, 30));
        } else if (edit_type == 5) {
            world.set_options(body, generate_any_options(rng));
        } else if (edit_type == 6) {
            world.set_positions({&body, 1}, {&position, 1});
        } else if (edit_type == 7) {
            const Cell cell{rng.generate_int(-9, 9) * rng.pick_value({1, 100}),
                            rng.generate_int(-3, 3)};
            world.set_tile(cell, rng.pick_value({empty_tile, solid_tile}));
        } else if (!std::holds_alternative<Polygon>(world.shape(body))) {
            world.move(body, position * 0.3);
        }
    }
}

} // namespace choque::testing
