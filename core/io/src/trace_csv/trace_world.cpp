#include "trace_csv/trace_world.hpp"

#include <utility>

namespace choque::io::table {
namespace {

bool is_scripted_solid(const SceneBody& body) {
    return !body.moves.empty() && !body.player && body.options.kind != Kind::trigger;
}

// Returns the bounds of all positions along the script of `body`.
Box compute_script_bounds(const SceneBody& body) {
    Box bounds = get_shape_bounds(body.shape);
    Box total_bounds = bounds;
    for (const ScriptedMove& move : body.moves) {
        bounds = translate_box(bounds, move.displacement * static_cast<double>(move.repeat_count));
        total_bounds = merge_boxes(total_bounds, bounds);
    }
    return total_bounds;
}

} // namespace

TraceWorld::TraceWorld(const Scene& level)
    : level_(level), world_(make_world(level)), level_ids_(world_.bodies()),
      is_matched_(level.bodies.size()) {
    for (std::size_t index = 0; index < level.bodies.size(); ++index) {
        const SceneBody& body = level.bodies[index];
        level_indices_by_name_.emplace(body.name, index);
        if (body.options.kind != Kind::trigger) {
            level_indices_by_shape_.emplace(make_shape_key(body.shape), index);
        }
        if (is_scripted_solid(body)) {
            script_bounds_.add_bounds(compute_script_bounds(body), index);
        }
        if (body.player || is_scripted_solid(body)) {
            world_.remove(level_ids_[index]);
        }
    }
}

TraceWorld::ShapeKey TraceWorld::make_shape_key(const Shape& shape) {
    const Box box = get_shape_bounds(shape);
    return {shape.index(), round_to_subpixel(box.x), round_to_subpixel(box.y),
            round_to_subpixel(box.w), round_to_subpixel(box.h)};
}

std::optional<std::size_t> TraceWorld::match_level_body(const TraceRow& row,
                                                        const std::string& name) {
    if (const auto entry = level_indices_by_name_.find(name);
        entry != level_indices_by_name_.end()) {
        return entry->second;
    }
    if (problem_with(row.get_shape()) != nullptr) {
        return std::nullopt;
    }
    const auto entry = level_indices_by_shape_.find(make_shape_key(row.get_shape()));
    return entry != level_indices_by_shape_.end() && !is_matched_[entry->second]
               ? std::optional(entry->second)
               : std::nullopt;
}

void TraceWorld::add_body(const TraceRow& row, const std::string& name) {
    bodies_.resize(std::max<std::size_t>(bodies_.size(), row.body_index + 1));
    TrackedBody& body = bodies_[row.body_index];
    remove_collider(body);
    body = {.name = name, .level_body_index = match_level_body(row, name)};
    if (const auto index = body.level_body_index) {
        const SceneBody& level_body = level_.bodies[*index];
        is_matched_[*index] = true;
        body.options = level_body.options;
        body.is_collider = !level_body.player && body.options.kind != Kind::trigger;
        if (world_.contains(level_ids_[*index])) {
            world_.remove(level_ids_[*index]);
        }
    }
}

void TraceWorld::remove_collider(TrackedBody& body) {
    if (body.id) {
        collider_indices_.erase(body.id);
        world_.remove(std::exchange(body.id, {}));
    }
}

void TraceWorld::update_body(const TraceRow& row) {
    TrackedBody& body = bodies_[row.body_index];
    if (row.kind != RowKind::unspecified) {
        BodyOptions options = body.options;
        options.kind = row.kind == RowKind::solid     ? Kind::solid
                       : row.kind == RowKind::trigger ? Kind::trigger
                                                      : Kind::platform;
        options.one_way = row.kind == RowKind::one_way ? OneWay::up : options.one_way;
        body.is_collider = options.kind != Kind::trigger;
        if (options != body.options) {
            remove_collider(body);
            body.options = options;
        }
    }
    if (!body.is_collider) {
        return;
    }
    if (!body.id) {
        body.id = world_.add(row.get_shape(), body.options);
        collider_indices_[body.id] = row.body_index;
    } else if (body.translation != Vec2{}) {
        world_.set_shape(body.id, row.get_shape());
    }
}

void TraceWorld::remove_missing_colliders(std::int64_t frame_index) {
    for (auto entry = collider_indices_.begin(); entry != collider_indices_.end();) {
        TrackedBody& body = bodies_[(entry++)->second];
        if (body.last_frame_index != frame_index) {
            body.translation = Vec2{};
            if (body.is_logged_each_frame) {
                remove_collider(body);
            }
        }
    }
}

const TrackedBody* TraceWorld::find_tracked_body(BodyId id) const {
    const auto entry = collider_indices_.find(id);
    return entry != collider_indices_.end() ? &bodies_[entry->second] : nullptr;
}

std::string_view TraceWorld::get_name(BodyId id) const {
    const TrackedBody* body = find_tracked_body(id);
    return body != nullptr ? body->name : level_.bodies[id.index].name;
}

bool TraceWorld::is_near_unlogged_body(const Box& bounds, double margin) {
    bool is_near = false;
    script_bounds_.for_each_near(
        bounds, margin, [&](std::size_t index) { is_near = is_near || !is_matched_[index]; });
    return is_near;
}

std::vector<std::string> TraceWorld::get_unlogged_names() const {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < is_matched_.size(); ++index) {
        if (!is_matched_[index] && is_scripted_solid(level_.bodies[index])) {
            names.push_back(level_.bodies[index].name);
        }
    }
    return names;
}

} // namespace choque::io::table
