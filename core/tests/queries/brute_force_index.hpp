#pragma once

#include <choque/choque.hpp>

namespace choque::testing {

/// A copy of every body's data, for brute-force reference queries.
struct BruteForceIndex {
    explicit BruteForceIndex(const World& world) : bodies(world.bodies()) {
        for (const BodyId body : bodies) {
            shapes.push_back(world.shape(body));
            boxes.push_back(world.bounds(body));
            options.push_back(world.options(body));
        }
    }

    [[nodiscard]] std::vector<BodyPair> find_pairs() const {
        std::vector<BodyPair> results;
        const Box* const begin = boxes.data();
        const Box* const end = begin + boxes.size();
        for (const Box* a = begin; a != end; ++a) {
            for (const Box* b = a + 1; b != end; ++b) {
                if (a->x <= b->x + b->w && b->x <= a->x + a->w && a->y <= b->y + b->h &&
                    b->y <= a->y + a->h && is_overlapping_pair(a - begin, b - begin)) {
                    results.push_back({bodies[a - begin], bodies[b - begin]});
                }
            }
        }
        return results;
    }
    [[nodiscard]] bool is_overlapping_pair(std::size_t a, std::size_t b) const {
        return ((options[a].mask & options[b].layers) | (options[b].mask & options[a].layers)) !=
                   0 &&
               overlaps(shapes[a], shapes[b]);
    }

    template <class Predicate>
    [[nodiscard]] std::vector<Target> find_targets(const QueryOptions& query_options,
                                                   Predicate predicate) const {
        std::vector<Target> results;
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if ((options[index].layers & query_options.mask) != 0 &&
                bodies[index] != query_options.ignore &&
                (query_options.triggers || options[index].kind != Kind::trigger) &&
                predicate(shapes[index])) {
                results.push_back({.body = bodies[index]});
            }
        }
        return results;
    }

    std::vector<BodyId> bodies;
    std::vector<Shape> shapes;
    std::vector<Box> boxes;
    std::vector<BodyOptions> options;
};

} // namespace choque::testing
