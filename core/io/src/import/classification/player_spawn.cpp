#include "import/classification/scene_builder.hpp"
#include "parsing/text.hpp"

#include <cmath>
#include <format>

namespace choque::io {
namespace {

/// An area that the level labels as a spawn point.
struct SpawnCandidate {
    int score = 0;
    Box area;
    std::string name;
    const ImportedObject* object = nullptr; ///< Null for a cell.
    std::size_t object_index = 0;           ///< Of `object` in LevelData::objects.
};

void update_best_spawn(const Attributes& attributes, const SpawnCandidate& candidate,
                       SpawnCandidate& best_spawn) {
    std::vector<std::string_view> names{attributes.class_name, attributes.name};
    names.append_range(attributes.tags);
    for (const std::string_view name : names) {
        if (const int score = 2 * get_spawn_score(name); score > best_spawn.score) {
            best_spawn = {score, candidate.area, std::string(name), candidate.object,
                          candidate.object_index};
        }
    }
}

Box find_first_cell_box(const ImportedLayer& layer, std::size_t entry) {
    for (const CellGrid::Block& block : layer.cells.get_blocks()) {
        const auto iterator = std::find(block.entries.begin(), block.entries.end(), entry);
        if (iterator != block.entries.end()) {
            const std::div_t cell_offset =
                std::div(int(iterator - block.entries.begin()), block.width);
            return {layer.offset.x +
                        (block.first_cell.column + cell_offset.rem) * layer.tile_size.x,
                    layer.offset.y + (block.first_cell.row + cell_offset.quot) * layer.tile_size.y,
                    layer.tile_size.x, layer.tile_size.y};
        }
    }
    return {};
}

/// `object_count` is the number of objects before the room's, and is advanced past them.
SpawnCandidate find_room_spawn(const ImportedMap& imported_map, std::size_t& object_count) {
    SpawnCandidate best_spawn;
    for (const ImportedLayer& layer : imported_map.layers) {
        for (const ImportedObject& object : layer.objects) {
            update_best_spawn(object.attributes, {0, object.bounds, {}, &object, object_count++},
                              best_spawn);
        }
        // A layer name scores slightly lower than an object name.
        if (const int score = 2 * get_spawn_score(layer.name) - 1;
            score > best_spawn.score && !layer.objects.empty()) {
            best_spawn = {score, layer.objects.front().bounds, layer.name, layer.objects.data(),
                          object_count - layer.objects.size()};
        }
        for (std::size_t entry = 1; entry < layer.tile_templates.size(); ++entry) {
            const int previous_score = best_spawn.score;
            update_best_spawn(layer.tile_templates[entry].attributes, {}, best_spawn);
            best_spawn.area = best_spawn.score > previous_score ? find_first_cell_box(layer, entry)
                                                                : best_spawn.area;
        }
    }
    return best_spawn;
}

/// Returns the spawn point of the selected room or, if `should_search_all_rooms`, of the first that
/// has one.
SpawnCandidate find_spawn(const ImportedWorld& world, bool should_search_all_rooms) {
    std::size_t object_count = 0;
    for (const ImportedMap& room : world.rooms) {
        if (SpawnCandidate spawn = find_room_spawn(room, object_count);
            spawn.score > 0 || !should_search_all_rooms) {
            return spawn;
        }
    }
    return {};
}

/// Returns the box of the player's entity: the bounds of its collision shapes, or else its own. A
/// large area that is only named like a start is a zone, not the player.
std::optional<Box> get_entity_box(const SpawnCandidate& spawn, Vec2 tile_size) {
    constexpr double max_marker_tile_count = 3;
    std::vector<Vec2> points;
    for (const ImportedShape& shape :
         spawn.object != nullptr ? spawn.object->shapes : std::span<const ImportedShape>()) {
        points.append_range(shape.outline.points);
    }
    if (points.empty()) {
        return std::nullopt;
    }
    const Box box = compute_point_bounds(points);
    const bool is_zone =
        get_spawn_score(spawn.name) < 2 && (box.w > max_marker_tile_count * tile_size.x ||
                                            box.h > max_marker_tile_count * tile_size.y);
    return is_zone || problem_with(box) != nullptr
               ? std::nullopt
               : std::optional(get_shape_bounds(round_shape_to_subpixels(box)));
}

/// Returns the bounds of all colliders, or of cell (0, 0) if there are none.
Box compute_scene_bounds(const Scene& scene) {
    std::vector<Vec2> points;
    const auto add_box = [&](const Box& box) {
        points.insert(points.end(), {{box.x, box.y}, {box.x + box.w, box.y + box.h}});
    };
    for (const TileMap& map : scene.tile_maps) {
        if (const std::optional<CellRange> cells = map.extent()) {
            add_box(map.cell_box(cells->first));
            add_box(map.cell_box(cells->last));
        }
    }
    for (const SceneBody& body : scene.bodies) {
        add_box(get_shape_bounds(body.shape));
    }
    return points.empty() ? scene.tile_maps.front().cell_box({}) : compute_point_bounds(points);
}

/// Returns a box of `size` at the bottom center of `area`, or centered on it if `area` is a point.
Box align_to_floor(const Box& area, Vec2 size) {
    const double top = area.h > 0 ? area.y + area.h - size.y : area.y - size.y / 2;
    const auto snap_coordinate = [&](double pixels) {
        return size.x >= 2 ? std::floor(pixels) : round_to_subpixel(pixels);
    };
    return {snap_coordinate(area.x + (area.w - size.x) / 2), snap_coordinate(top), size.x, size.y};
}

/// Tests `preferred_box`, then the surrounding cells in rings of increasing radius. Prefers boxes
/// inside `level_bounds`.
std::optional<Box> find_nearest_free_box(const World& world, const Box& preferred_box,
                                         const Box& level_bounds) {
    constexpr std::int32_t max_ring_radius = 128;
    std::vector<Target> overlaps;
    const auto is_blocking = [&](const Target& target) {
        return (target.is_tile() ? world.tiles(target.map).kinds()[target.tile].one_way
                                 : world.options(target.body).one_way) == OneWay::none;
    };
    const auto is_free = [&](const Box& box) {
        return problem_with(box) == nullptr &&
               (world.query(box, overlaps, {.filter = is_blocking}), overlaps.empty());
    };
    if (problem_with(preferred_box) != nullptr || is_free(preferred_box)) {
        return is_free(preferred_box) ? std::optional(preferred_box) : std::nullopt;
    }
    const Cell start_cell = world.tiles().cell_at(get_shape_center(preferred_box));
    std::optional<Box> outside_candidate;
    for (std::int32_t ring_radius = 0; ring_radius <= max_ring_radius; ++ring_radius) {
        for (std::int32_t row_offset = -ring_radius; row_offset <= ring_radius; ++row_offset) {
            const std::int32_t stride = std::abs(row_offset) == ring_radius ? 1 : 2 * ring_radius;
            // Test the start column first in each row.
            for (std::int32_t column_index = 0; column_index <= 2 * ring_radius;
                 column_index += stride) {
                const std::int32_t column_offset =
                    stride == 1
                        ? (column_index % 2 == 0 ? column_index / 2 : -(column_index + 1) / 2)
                        : column_index - ring_radius;
                const Box box =
                    align_to_floor(world.tiles().cell_box({start_cell.column + column_offset,
                                                           start_cell.row + row_offset}),
                                   {preferred_box.w, preferred_box.h});
                const bool is_inside = box.x >= level_bounds.x && box.y >= level_bounds.y &&
                                       box.x + box.w <= level_bounds.x + level_bounds.w &&
                                       box.y + box.h <= level_bounds.y + level_bounds.h;
                if ((is_inside || !outside_candidate) && is_free(box)) {
                    if (is_inside || ring_radius <= 1) {
                        return box;
                    }
                    outside_candidate = box;
                }
            }
        }
    }
    return outside_candidate;
}

} // namespace

std::string add_player(const ImportedWorld& world, Scene& scene) {
    // Smaller than a tile, so that the player fits a one-tile corridor.
    const Vec2 tile_size = scene.tile_maps.front().tile_size();
    const double side_length = std::min(tile_size.x, tile_size.y) * 0.75;
    const Vec2 default_size =
        Vec2{1, 1} * (side_length >= 2 ? std::floor(side_length) : round_to_subpixel(side_length));
    scene.speed = std::min(round_to_subpixel(side_length / 6), double(limits::max_displacement));

    const ImportedMap& first_room = world.rooms.front();
    const SpawnCandidate spawn = find_spawn(world, first_room.level_index == 0);
    const std::optional<Box> entity_box = get_entity_box(spawn, tile_size);
    const Vec2 size = entity_box ? Vec2{entity_box->w, entity_box->h} : default_size;
    const Box level_bounds =
        world.is_whole_world && spawn.score == 0 ? first_room.bounds : compute_scene_bounds(scene);
    const TileMap& tile_map = scene.tile_maps.front();
    const Box preferred_box = entity_box.value_or(align_to_floor(
        spawn.score > 0 ? spawn.area
                        : tile_map.cell_box(tile_map.cell_at(get_shape_center(level_bounds))),
        size));
    const Box fallback_box =
        align_to_floor({level_bounds.x, level_bounds.y - size.y, level_bounds.w, size.y}, size);
    const Box box = find_nearest_free_box(make_world(scene), preferred_box, level_bounds)
                        .value_or(fallback_box);
    if (problem_with(box) != nullptr) {
        return "No player is added: there is no free position within the coordinate limit.";
    }
    scene.bodies.push_back({.name = "player",
                            .shape = box,
                            .player = true,
                            .object_index = spawn.object != nullptr
                                                ? std::optional(spawn.object_index)
                                                : std::nullopt});
    if (spawn.score == 0) {
        return "The level has no spawn point, so the player starts at a free position.";
    }
    return std::format("The player starts {} {}.",
                       box == preferred_box ? "at" : "at a free position near",
                       quote_excerpt(spawn.name));
}

} // namespace choque::io
