#include "tools/prefab_tool.hpp"

#include "document/shape_edits.hpp"
#include "tools/body_edits.hpp"

#include <utility>

namespace choque::model {
namespace {

/// Returns the center of the bottom edge of `shape`.
Vec2 get_base_point(const Shape& shape) {
    const Box bounds = get_shape_bounds(shape);
    return {bounds.x + bounds.w / 2, bounds.y + bounds.h};
}

std::optional<std::size_t> find_replaced_index(const Workspace& workspace, Prefab prefab) {
    return prefab == Prefab::player ? workspace.document.get_scene().bodies.find_player_index()
                                    : std::nullopt;
}

} // namespace

std::optional<Prefab> get_tool_prefab(Tool tool) {
    if (tool < Tool::player || tool > Tool::coin) {
        return std::nullopt;
    }
    return Prefab(std::to_underlying(tool) - std::to_underlying(Tool::player));
}

io::SceneBody make_prefab_at(ToolContext context, Prefab prefab, Vec2 point) {
    const TileMap& map = context.get_active_tile_map();
    io::SceneBody body = make_prefab(prefab, map.cell_box(map.cell_at(point)));
    if (const auto index = find_replaced_index(context.workspace, prefab)) {
        const Vec2 base_point = get_base_point(body.shape);
        body = context.workspace.document.get_scene().bodies[*index];
        body.shape = translate_shape(body.shape, base_point - get_base_point(body.shape));
    }
    body.shape = round_shape_to_subpixels(body.shape);
    return body;
}

void place_prefab(ToolContext context, Prefab prefab, Vec2 point) {
    Workspace& workspace = context.workspace;
    io::SceneBody body = make_prefab_at(context, prefab, point);
    if (const auto index = find_replaced_index(workspace, prefab)) {
        workspace.document.set_body(*index, std::move(body));
        workspace.selection.set_indices({*index});
        workspace.sync_simulation();
    } else {
        add_bodies_with_unique_names(workspace, {std::move(body)});
    }
}

} // namespace choque::model
