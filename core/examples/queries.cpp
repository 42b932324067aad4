// World queries, layer masks and move filters.
#include <choque/choque.hpp>

#include <cstdio>

using namespace choque;

int main() {
    World world(TileMap::from_rows({"0001"}, {16, 16}));

    constexpr Layers enemy_layer = 1U << 1U;
    const BodyId player = world.add(Box{0, 0, 8, 8}, {.mask = all_layers & ~enemy_layer});
    world.add(Circle{10, 4, 4}, {.layers = enemy_layer, .mask = default_layer});
    const BodyId door = world.add(Box{24, 10, 4, 6});

    const auto is_not_door = [&](const Target& target) { return target.body != door; };
    const MoveResult preview_result = world.preview(player, {30, 8}, {.filter = is_not_door});
    std::printf("with the key, it would reach x = %g\n", preview_result.position.x);

    if (const auto hit = world.ray({4, 4}, {200, 0}, {.mask = default_layer, .ignore = player})) {
        const Cell cell = hit->target.cell;
        std::printf("tile %d, %d at x = %g\n", cell.column, cell.row, hit->point.x);
    }
    std::vector<Target> nearby_targets; // Reuse across frames to avoid allocations.
    world.query(Circle{4, 4, 20}, nearby_targets, {.mask = enemy_layer});
    std::vector<BodyPair> pairs;
    world.overlapping_pairs(pairs);

    std::printf("%zu enemy near, %zu pair\n", nearby_targets.size(), pairs.size());
}
