#include "tools/body_edits.hpp"

#include "document/shape_edits.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

namespace choque::model {
namespace {

// Only the bodies for which `is_candidate` is true can be picked.
template <class Predicate>
BodyId pick_body(const Workspace& workspace, Vec2 point, double max_distance,
                 const Predicate& is_candidate) {
    constexpr double max_pick_radius =
        128; // When zoomed out, a larger radius would return thousands of tiles.
    const World& world = workspace.history.get_world();
    const Circle pick_circle{point.x, point.y,
                             std::clamp(max_distance, 1.0 / 128, max_pick_radius)};
    if (problem_with(pick_circle) != nullptr) {
        return {};
    }
    std::vector<Target> candidates;
    world.query(pick_circle, candidates, {.triggers = true});

    BodyId best_body;
    std::tuple<bool, double> best_rank;
    for (const Target& target : candidates) {
        if (target.is_tile() || !is_candidate(target.body)) {
            continue;
        }
        const Box box = world.bounds(target.body);
        const std::tuple rank(!contains(world.shape(target.body), point), box.w * box.h);
        if (!best_body || rank <= best_rank) {
            best_body = target.body;
            best_rank = rank;
        }
    }
    return best_body;
}

} // namespace

std::optional<std::size_t> find_body_at(const Workspace& workspace, Vec2 point,
                                        double max_distance) {
    const auto is_in_scene = [&](BodyId body) {
        return workspace.binding.find_body_index(body).has_value();
    };
    return workspace.binding.find_body_index(
        pick_body(workspace, point, max_distance, is_in_scene));
}

BodyId find_world_body_at(const Workspace& workspace, Vec2 point, double max_distance) {
    return pick_body(workspace, point, max_distance, [](BodyId) { return true; });
}

std::vector<std::size_t> find_bodies_in_area(const Workspace& workspace, const Box& area) {
    std::vector<std::size_t> indices;
    if (problem_with(area) != nullptr) {
        return indices;
    }
    // World::query would also return every tile in `area`, and there can be millions.
    const World& world = workspace.history.get_world();
    for (const simulation::Entity& entity :
         workspace.history.get_scene_instance().get_entity_table().get_entities()) {
        if (world.contains(entity.id) && overlaps(world.shape(entity.id), area)) {
            if (const auto index = workspace.binding.find_body_index(entity.id)) {
                indices.push_back(*index);
            }
        }
    }
    std::ranges::sort(indices);
    return indices;
}

void add_bodies_with_unique_names(Workspace& workspace, std::vector<io::SceneBody> bodies) {
    std::unordered_map<std::string, std::uint64_t> max_number_by_stem;
    const BodyList& scene_bodies = workspace.document.get_scene().bodies;
    for (io::SceneBody& body : bodies) {
        const NumberedName name = parse_numbered_name(body.name);
        const auto entry =
            max_number_by_stem.try_emplace(name.stem, scene_bodies.get_max_name_number(name.stem));
        const std::uint64_t number = ++entry.first->second;
        if (!body.name.empty()) {
            body.name = number == 1 ? name.stem : name.stem + " " + std::to_string(number);
        }
        body.shape = round_shape_to_subpixels(body.shape);
    }
    workspace.document.add_bodies(std::move(bodies));
    workspace.sync_simulation();
}

std::vector<io::SceneBody> copy_selected_bodies(const Workspace& workspace) {
    std::vector<io::SceneBody> copies;
    for (const std::size_t index : workspace.selection.get_indices()) {
        copies.push_back(workspace.document.get_scene().bodies[index]);
        copies.back().shape = workspace.get_current_shape(index);
    }
    return copies;
}

void paste_bodies(Workspace& workspace, std::vector<io::SceneBody> bodies, Vec2 offset) {
    for (io::SceneBody& body : bodies) {
        body.shape = translate_shape(body.shape, offset);
        body.player = false;
    }
    add_bodies_with_unique_names(workspace, std::move(bodies));
}

void delete_selected_bodies(Workspace& workspace) {
    const auto indices = workspace.selection.get_indices();
    workspace.document.remove_bodies({indices.begin(), indices.end()});
    workspace.sync_simulation();
}

void select_all_bodies(Workspace& workspace) {
    std::vector<std::size_t> indices(workspace.document.get_scene().bodies.size());
    std::iota(indices.begin(), indices.end(), 0);
    workspace.selection.set_indices(std::move(indices));
}

} // namespace choque::model
