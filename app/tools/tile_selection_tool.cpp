// The tools that select, move and stamp rectangles of tiles.
#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "tools/gesture.hpp"

#include <algorithm>
#include <cmath>

namespace choque::model {
namespace {

/// Selects a rectangle of cells, or copies it to the stamp.
class TileMarqueeGesture : public Gesture {
public:
    TileMarqueeGesture(ToolContext context, const PointerState& pointer)
        : context_(context), press_position_(pointer.position),
          current_position_(pointer.position) {
        context.options.tile_selection.reset();
    }

    void handle_move(const PointerState& pointer) override { current_position_ = pointer.position; }
    void handle_release(const PointerState& /*pointer*/) override {
        const TileMap& map = context_.get_active_tile_map();
        const CellRange range = get_cell_range();
        if (context_.options.tool == Tool::stamp) {
            context_.options.stamp.emplace(TilePattern(map, range));
        } else if (!context_.is_click(press_position_, current_position_) ||
                   map.at(range.first) != empty_tile) {
            context_.options.tile_selection = range;
        }
    }
    [[nodiscard]] Preview get_preview() const override {
        return {.area = compute_range_bounds(context_.get_active_tile_map(), get_cell_range()),
                .label = format_range_size(get_cell_range())};
    }

private:
    [[nodiscard]] CellRange get_cell_range() const {
        const TileMap& map = context_.get_active_tile_map();
        return make_cell_range(map.cell_at(press_position_), map.cell_at(current_position_));
    }

    ToolContext context_;
    Vec2 press_position_;
    Vec2 current_position_;
};

/// Moves the selected tiles, or a copy of them with Ctrl. Tiles that they pass over are restored.
class TileMoveGesture : public Gesture {
public:
    TileMoveGesture(ToolContext context, const PointerState& pointer, const CellRange& range)
        : context_(context), base_map_(context.get_active_tile_map()), pattern_(base_map_, range),
          initial_range_(range), range_(range), press_cell_(base_map_.cell_at(pointer.position)) {
        if (!pointer.is_ctrl_pressed) {
            paint_range(base_map_, range, empty_tile);
        }
        context.workspace.document.begin_transaction(pointer.is_ctrl_pressed ? "Copy tiles"
                                                                             : "Move tiles");
    }

    void handle_move(const PointerState& pointer) override {
        const Cell cell = base_map_.cell_at(pointer.position);
        const CellRange range =
            pattern_.get_range_at({initial_range_.first.column + cell.column - press_cell_.column,
                                   initial_range_.first.row + cell.row - press_cell_.row});
        if (std::exchange(range_, range) != range &&
            count_range_cells(range) <= max_preview_cell_count) {
            write_tiles();
        }
    }
    void handle_release(const PointerState& /*pointer*/) override {
        if (range_ == initial_range_) {
            context_.workspace.document.rollback_transaction();
        } else {
            write_tiles();
            context_.options.tile_selection = range_;
        }
    }
    [[nodiscard]] Preview get_preview() const override {
        return {.area = compute_range_bounds(base_map_, range_)};
    }

private:
    void write_tiles() {
        TileMap map = base_map_;
        pattern_.stamp_onto(map, range_.first);
        context_.workspace.document.set_tiles(context_.options.map_index, std::move(map));
    }

    ToolContext context_;
    TileMap base_map_;
    TilePattern pattern_;
    CellRange initial_range_;
    CellRange range_;
    Cell press_cell_;
};

/// Stamps the pattern at the press, and then edge to edge along the drag.
class StampGesture : public Gesture {
public:
    StampGesture(ToolContext context, const PointerState& pointer, TilePattern pattern)
        : context_(context), pattern_(std::move(pattern)),
          press_cell_(context.get_active_tile_map().cell_at(pointer.position)) {
        context.workspace.document.begin_transaction("Stamp");
    }

    void handle_move(const PointerState& pointer) override {
        TileMap map = context_.get_active_tile_map();
        const Cell cell = map.cell_at(pointer.position);
        // In multiples of the pattern's size, from the press.
        const Cell target{
            int(std::lround(double(cell.column - press_cell_.column) /
                            pattern_.get_column_count())),
            int(std::lround(double(cell.row - press_cell_.row) / pattern_.get_row_count()))};
        if (last_target_ == target) {
            return;
        }
        const Cell start = last_target_.value_or(target);
        validate_painted_range(make_cell_range(get_range(start).first, get_range(target).first));
        const int stamp_count =
            std::max({std::abs(target.column - start.column), std::abs(target.row - start.row), 1});
        for (int index = 1; index <= stamp_count; ++index) {
            pattern_.stamp_onto(
                map, get_range({start.column + (target.column - start.column) * index / stamp_count,
                                start.row + (target.row - start.row) * index / stamp_count})
                         .first);
        }
        context_.workspace.document.set_tiles(context_.options.map_index, std::move(map));
        last_target_ = target;
    }

private:
    [[nodiscard]] CellRange get_range(Cell target) const {
        return pattern_.get_range_around(
            {press_cell_.column + target.column * pattern_.get_column_count(),
             press_cell_.row + target.row * pattern_.get_row_count()});
    }

    ToolContext context_;
    TilePattern pattern_;
    Cell press_cell_;
    std::optional<Cell> last_target_;
};

} // namespace

std::unique_ptr<Gesture> begin_tile_selection_gesture(ToolContext context,
                                                      const PointerState& pointer) {
    const std::optional<CellRange> range = context.options.tile_selection;
    if (range &&
        range_contains_cell(*range, context.get_active_tile_map().cell_at(pointer.position))) {
        return std::make_unique<TileMoveGesture>(context, pointer, *range);
    }
    return std::make_unique<TileMarqueeGesture>(context, pointer);
}

std::unique_ptr<Gesture> begin_stamp_gesture(ToolContext context, const PointerState& pointer,
                                             bool should_capture) {
    if (should_capture || !context.options.stamp) {
        return std::make_unique<TileMarqueeGesture>(context, pointer);
    }
    return std::make_unique<StampGesture>(context, pointer, *context.options.stamp);
}

Preview make_stamp_preview(const TilePattern& pattern, const TileMap& map, Cell cell) {
    constexpr std::int64_t max_outlined_cell_count = 1024;
    const CellRange range = pattern.get_range_around(cell);
    Preview preview{.area = compute_range_bounds(map, range)};
    if (count_range_cells(range) > max_outlined_cell_count) {
        return preview;
    }
    TileMap tiles = pattern.get_tiles();
    tiles.set_grid(map.tile_size(), {});
    for (int row = 0; row < pattern.get_row_count(); ++row) {
        for (int column = 0; column < pattern.get_column_count(); ++column) {
            for (const Shape& shape : tiles.shapes_at({column, row})) {
                preview.fills.push_back(translate_shape(shape, get_shape_position(*preview.area)));
            }
        }
    }
    return preview;
}

} // namespace choque::model
