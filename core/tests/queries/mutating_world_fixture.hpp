#pragma once

#include "support/random_generator.hpp"

#include <algorithm>
#include <array>

namespace choque::testing {

enum class Distribution {
    uniform,
    row,
    column,
    diagonal,
    distant_clusters,
    dense_cluster,
    thin_boxes,
    mixed_sizes,
    coordinate_limits
};

inline constexpr std::array distributions{
    Distribution::uniform,          Distribution::row,
    Distribution::column,           Distribution::diagonal,
    Distribution::distant_clusters, Distribution::dense_cluster,
    Distribution::thin_boxes,       Distribution::mixed_sizes,
    Distribution::coordinate_limits};

/// A world that undergoes every type of mutation at random, at positive and negative coordinates.
class MutatingWorldFixture {
public:
    MutatingWorldFixture(Distribution distribution, int body_count, std::uint64_t seed)
        : rng(seed), distribution_(distribution) {
        while (std::ssize(bodies) < body_count) {
            add_body();
        }
    }

    Vec2 generate_position() {
        const double offset = rng.generate_pixels(-2500, 2500);
        const double sign = rng.pick_value({-1, 1});
        switch (distribution_) {
        case Distribution::row:
            return {offset, 0};
        case Distribution::column:
            return {0, offset};
        case Distribution::diagonal:
            return {offset, sign * offset};
        case Distribution::distant_clusters:
            return rng.generate_point(-150, 150) + Vec2{500'000, -500'000} * sign;
        case Distribution::dense_cluster:
            return rng.generate_point(-12, 12);
        case Distribution::coordinate_limits:
            return rng.generate_point(-100, 100) +
                   Vec2{sign, rng.pick_value({-1.0, 1.0})} * 1'997'000;
        default:
            return rng.generate_point(-250, 250);
        }
    }

    Shape generate_shape() {
        const Vec2 position = generate_position();
        if (distribution_ == Distribution::thin_boxes) {
            const double length = rng.generate_pixels(30, 1500);
            return rng.is_one_in(2) ? Box{position.x, position.y, length, 1}
                                    : Box{position.x, position.y, 1, length};
        }
        if (distribution_ == Distribution::coordinate_limits && rng.is_one_in(60)) {
            return Box{-1'997'000, -1'997'000, 3'994'000, rng.pick_value({50.0, 3'994'000.0})};
        }
        return rng.generate_shape(position, distribution_ == Distribution::mixed_sizes
                                                ? rng.pick_value({2, 8, 24, 600})
                                                : 24);
    }

    /// Applies 1 to 400 random mutations, and occasionally saves or restores a snapshot.
    void apply_random_mutations() {
        for (int remaining_count = rng.pick_value({1, 1, 3, 10, 30, 30, 400}); remaining_count > 0;
             --remaining_count) {
            mutate_body(
                static_cast<std::size_t>(rng.generate_int(0, static_cast<int>(bodies.size()) - 1)));
        }
        if (rng.is_one_in(15)) {
            world.snapshot(snapshot_);
            has_snapshot_ = true;
        } else if (has_snapshot_ && rng.is_one_in(25)) {
            world.restore(snapshot_);
            bodies = world.bodies();
        }
    }

    RandomGenerator rng;
    World world;
    std::vector<BodyId> bodies;

private:
    BodyOptions generate_options() {
        return {.kind = rng.is_one_in(8) ? Kind::trigger : Kind::solid,
                .layers = rng.pick_value({1U, 1U, 2U, 3U}),
                .mask = rng.pick_value({all_layers, all_layers, 1U, 0U})};
    }
    void add_body() { bodies.push_back(world.add(generate_shape(), generate_options())); }

    void mutate_body(std::size_t index) {
        const BodyId body = bodies[index];
        const int mutation_type = rng.generate_int(0, 11);
        if (mutation_type == 0) {
            add_body();
        } else if (mutation_type == 1 && bodies.size() > 1) {
            world.remove(body);
            bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(index));
        } else if (mutation_type == 2) {
            world.set_shape(body, generate_shape());
        } else if (mutation_type == 3) {
            world.set_options(body, generate_options());
        } else {
            const Vec2 end_position = world.position(body) + rng.generate_point(-9, 9);
            world.set_positions({&body, 1}, {&end_position, 1});
        }
    }

    Distribution distribution_;
    Snapshot snapshot_;
    bool has_snapshot_ = false;
};

} // namespace choque::testing
