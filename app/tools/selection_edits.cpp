#include "tools/selection_edits.hpp"

#include "document/tiles/tile_painting.hpp"
#include "tools/body_edits.hpp"

namespace choque::model {
namespace {

void commit_tiles(ToolContext context, const char* undo_label, TileMap map) {
    Document& document = context.workspace.document;
    document.begin_transaction(undo_label);
    document.set_tiles(context.options.map_index, std::move(map));
    document.commit_transaction();
}

} // namespace

bool has_selection(ToolContext context) {
    return context.options.tile_selection || !context.workspace.selection.empty();
}

void select_all(ToolContext context) {
    if (is_tile_tool(context.options.tool) && context.options.can_edit_level) {
        context.options.tool = Tool::tile_select;
        context.options.tile_selection = context.get_active_tile_map().extent();
    } else {
        select_all_bodies(context.workspace);
    }
}

void clear_selection(ToolContext context) {
    context.options.tile_selection.reset();
    context.workspace.selection.clear();
}

void delete_selection(ToolContext context) {
    if (const auto range = context.options.tile_selection) {
        TileMap map = context.get_active_tile_map();
        paint_range(map, *range, empty_tile);
        commit_tiles(context, "Delete tiles", std::move(map));
    } else {
        delete_selected_bodies(context.workspace);
    }
}

void duplicate_selection(ToolContext context) {
    TileMap map = context.get_active_tile_map();
    if (const auto range = context.options.tile_selection) {
        const TilePattern pattern(map, *range);
        const Cell first_cell{range->last.column + 1, range->first.row};
        pattern.stamp_onto(map, first_cell);
        commit_tiles(context, "Duplicate tiles", std::move(map));
        context.options.tile_selection = pattern.get_range_at(first_cell);
    } else {
        paste_bodies(context.workspace, copy_selected_bodies(context.workspace), map.tile_size());
    }
}

void flip_tiles(ToolContext context, Flip flip) {
    ToolOptions& options = context.options;
    if (const auto range = options.tile_selection) {
        TileMap map = context.get_active_tile_map();
        TilePattern pattern(map, *range);
        pattern.apply_flip(flip);
        paint_range(map, *range, empty_tile);
        pattern.stamp_onto(map, range->first);
        commit_tiles(context, flip.diagonal ? "Rotate tiles" : "Flip tiles", std::move(map));
        options.tile_selection = pattern.get_range_at(range->first);
    } else if (options.tool == Tool::stamp && options.stamp) {
        options.stamp->apply_flip(flip);
    } else {
        options.brush.apply_flip(flip);
    }
}

void Clipboard::copy_selection(ToolContext context) {
    if (const auto range = context.options.tile_selection) {
        content_ = TilePattern(context.get_active_tile_map(), *range);
    } else if (!context.workspace.selection.empty()) {
        content_ = copy_selected_bodies(context.workspace);
    }
}

void Clipboard::paste_content(ToolContext context, Vec2 position) const {
    if (const auto* bodies = std::get_if<std::vector<io::SceneBody>>(&content_)) {
        context.options.tile_selection.reset();
        paste_bodies(
            context.workspace, *bodies,
            context.round_displacement(position - get_shape_center(bodies->front().shape)));
    } else if (const auto* pattern = std::get_if<TilePattern>(&content_)) {
        if (!context.options.can_edit_level) {
            throw Error("tiles can be pasted only in the Edit workspace",
                        ErrorCode::invalid_operation);
        }
        context.options.stamp = *pattern;
        context.options.tile_selection.reset();
        context.options.tool = Tool::stamp;
    }
}

} // namespace choque::model
