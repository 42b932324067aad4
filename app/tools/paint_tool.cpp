#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "tools/gesture.hpp"

namespace choque::model {
namespace {

/// Paints each change on a copy, so a change that exceeds a limit leaves the map unmodified.
class PaintGesture : public Gesture {
public:
    PaintGesture(ToolContext context, const PointerState& pointer, bool should_erase)
        : context_(context), tool_(context.options.tool), map_index_(context.options.map_index),
          base_map_(context.get_active_tile_map()),
          tile_(should_erase ? empty_tile : context.options.brush.find_or_add_tile(base_map_)),
          first_cell_(base_map_.cell_at(pointer.position)), last_cell_(first_cell_) {
        context.workspace.document.begin_transaction(should_erase ? "Erase" : "Paint");
    }

    void handle_move(const PointerState& pointer) override {
        const Cell previous_cell = std::exchange(last_cell_, base_map_.cell_at(pointer.position));
        if (std::exchange(has_started_, true) && previous_cell == last_cell_) {
            return;
        }
        TileMap map = base_map_;
        const int brush_size = context_.options.brush_size;
        if (tool_ == Tool::line) {
            paint_line(map, first_cell_, last_cell_, tile_, brush_size,
                       Connectivity::eight_connected);
        } else if (tool_ == Tool::brush || tool_ == Tool::eraser) {
            const bool is_full_tile = base_map_.kinds()[tile_].polygons.empty();
            paint_line(map, previous_cell, last_cell_, tile_, brush_size,
                       is_full_tile ? Connectivity::four_connected : Connectivity::eight_connected);
            base_map_ = map;
        } else if (tool_ == Tool::rectangle &&
                   count_range_cells(get_cell_range()) <= max_preview_cell_count) {
            paint_range(map, get_cell_range(), tile_);
        } else {
            return;
        }
        context_.workspace.document.set_tiles(map_index_, std::move(map));
    }

    void handle_release(const PointerState& /*pointer*/) override {
        TileMap map = base_map_;
        if (tool_ == Tool::rectangle) {
            paint_range(map, get_cell_range(), tile_);
        } else if (tool_ == Tool::fill) {
            flood_fill(map, last_cell_, tile_);
        } else {
            return;
        }
        context_.workspace.document.set_tiles(map_index_, std::move(map));
    }

    [[nodiscard]] Preview get_preview() const override {
        if (tool_ != Tool::rectangle && tool_ != Tool::line) {
            return {.area = compute_range_bounds(
                        base_map_, make_square_range(last_cell_, context_.options.brush_size))};
        }
        const CellRange cells = get_cell_range();
        return {.area = compute_range_bounds(base_map_, cells), .label = format_range_size(cells)};
    }

private:
    [[nodiscard]] CellRange get_cell_range() const {
        return make_cell_range(first_cell_, last_cell_);
    }

    ToolContext context_;
    Tool tool_;
    std::size_t map_index_;
    TileMap base_map_;
    Tile tile_;
    Cell first_cell_;
    Cell last_cell_;
    bool has_started_ = false;
};

} // namespace

std::unique_ptr<Gesture> begin_paint_gesture(ToolContext context, const PointerState& pointer,
                                             bool should_erase) {
    return std::make_unique<PaintGesture>(context, pointer, should_erase);
}

} // namespace choque::model
