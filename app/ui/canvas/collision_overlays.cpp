#include "ui/canvas/canvas_overlays.hpp"

#include "ui/style/widgets.hpp"

#include <choque/overlay/draw.hpp>

namespace choque::ui {
namespace {

constexpr std::size_t trail_move_count = 240;
constexpr std::size_t max_trail_count = 32;
constexpr std::size_t max_highlighted_targets = 2000;

overlay::History build_trail_history(const model::Workspace& workspace) {
    std::vector<BodyId> bodies = workspace.history.get_scene_instance().get_players();
    for (const simulation::Entity& entity :
         workspace.history.get_scene_instance().get_entity_table().get_scripted_entities()) {
        if (bodies.size() >= max_trail_count) {
            break;
        }
        bodies.push_back(entity.id);
    }
    bodies.push_back(workspace.inspection.get_watched_body());

    overlay::History history;
    for (const BodyId body : bodies) {
        if (!workspace.history.get_world().contains(body) || history.get_trails().contains(body)) {
            continue;
        }
        const Vec2 center_offset = get_shape_center(workspace.history.get_world().shape(body)) -
                                   workspace.history.get_world().position(body);
        for (const Vec2 position : workspace.inspection.get_trail(body, trail_move_count)) {
            history.append_trail_point(body, position + center_offset);
        }
    }
    return history;
}

void draw_overlap_highlights(const World& world, const overlay::Pen& pen,
                             std::span<const Target> overlapping_targets) {
    for (const Target& target :
         overlapping_targets.first(std::min(overlapping_targets.size(), max_highlighted_targets))) {
        for (const Shape& shape : target.is_tile() ? world.tiles(target.map).shapes_at(target.cell)
                                                   : std::vector{world.shape(target.body)}) {
            pen.fill(shape, overlay::scale_opacity(overlay::palette::hit, 0.25));
            pen.outline(shape, {overlay::palette::hit});
        }
    }
}

void draw_query(const World& world, const overlay::Pen& pen, const io::SceneQuery& query,
                const model::QueryResult& query_result) {
    const bool is_point = query.shape == io::QueryShape::point;
    if (query.displacement == Vec2{}) {
        draw_overlap_highlights(world, pen, query_result.overlapping_targets);
        if (!is_point) {
            pen.outline(model::make_query_shape(query), {overlay::palette::predicted, 1.5F, 4});
        }
        pen.dot(query.origin, overlay::palette::predicted);
    } else if (query_result.has_any_hit) {
        const auto color =
            *query_result.has_any_hit ? overlay::palette::hit : overlay::palette::no_hit;
        pen.arrow(query.origin, query.origin + query.displacement, {color});
        pen.label(query.origin + query.displacement,
                  *query_result.has_any_hit ? "blocked" : "clear", color);
    } else if (is_point) {
        overlay::draw_ray(pen, query.origin, query.displacement, query_result.hits);
    } else {
        overlay::draw_cast(pen, model::make_query_shape(query), query.displacement,
                           query_result.hits.empty() ? std::nullopt
                                                     : std::optional(query_result.hits.front()));
    }
}

} // namespace

void draw_collision_overlays(const model::Workspace& workspace, const InspectionCache& inspection,
                             std::span<const BodyPair> pairs, overlay::OverlaySet enabled_overlays,
                             const overlay::Pen& pen) {
    const overlay::History trails = enabled_overlays.contains(overlay::OverlayType::trails)
                                        ? build_trail_history(workspace)
                                        : overlay::History();
    const bool is_executed_move = inspection.get_move_trace() != nullptr && !inspection.is_probe();
    if (workspace.history.get_game().is_fast_paced() && !workspace.clock.is_paused()) {
        enabled_overlays.set_enabled(overlay::OverlayType::magnifier, false);
    }
    overlay::draw(pen,
                  {.world = workspace.history.get_world(),
                   .move_trace = inspection.get_move_trace(),
                   .history = &trails,
                   .body = workspace.inspection.get_watched_body(),
                   .event_index = inspection.get_event_index(workspace.inspection),
                   .hovered_event_index = inspection.hovered_event_index,
                   .pairs = pairs,
                   .names = make_name_provider(workspace.history),
                   .last_contact = is_executed_move
                                       ? workspace.history.get_simulation().get_last_contact_trace(
                                             workspace.inspection.get_watched_body())
                                       : nullptr},
                  enabled_overlays);

    if (const auto pair = workspace.get_compared_indices()) {
        overlay::draw_pair(pen, workspace.get_current_shape(pair->first),
                           workspace.get_current_shape(pair->second));
    }
    if (const auto& query = workspace.document.get_scene().query) {
        draw_query(workspace.history.get_world(), pen, *query, inspection.get_query_result());
    }
}

void draw_probe_handle(model::Editor& editor, const InspectionCache& inspection,
                       const overlay::Pen& pen) {
    const Trace* trace = inspection.get_move_trace();
    const model::ToolContext context = editor.get_tool_context();
    if (!inspection.is_probe() || inspection.get_event_index(context.workspace.inspection)) {
        return;
    }
    const Vec2 tip = trace->center + trace->by;
    if (model::find_probe_at(context, tip)) {
        const bool is_hovered =
            model::find_probe_at(context, editor.get_pointer_position()).has_value();
        const Circle handle{tip.x, tip.y, context.get_pick_radius()};
        pen.fill(handle,
                 overlay::scale_opacity(overlay::palette::predicted, is_hovered ? 0.6 : 0.18));
        pen.outline(handle, {overlay::palette::predicted, 1.25F});
    }
}

void reserve_watched_body(const model::Workspace& workspace, const InspectionCache& inspection,
                          const overlay::Pen& pen) {
    const World& world = workspace.history.get_world();
    if (const BodyId body = workspace.inspection.get_watched_body(); world.contains(body)) {
        pen.reserve(world.bounds(body));
    }
    if (const Trace* trace = inspection.get_move_trace()) {
        overlay::reserve_move(pen, *trace, inspection.get_event_index(workspace.inspection));
    }
}

overlay::Color apply_tint(overlay::Color base_color, simulation::Tint tint) {
    const std::array colors{base_color, overlay::palette::no_hit, overlay::palette::fault,
                            overlay::palette::solid_neighbor,
                            overlay::scale_opacity(base_color, 0.3)};
    return colors[std::size_t(tint)];
}

} // namespace choque::ui
