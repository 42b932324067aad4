#pragma once

#include <choque/tile_map.hpp>

namespace choque::model {

/// A rectangle of tiles with their kinds, which can be stamped on any map.
class TilePattern {
public:
    /// Copies `range` of `map`. Throws Error if it has more than max_painted_cell_count cells.
    TilePattern(const TileMap& map, const CellRange& range);

    /// Returns the tiles. The pattern's top-left cell is (0, 0).
    [[nodiscard]] const TileMap& get_tiles() const { return tiles_; }
    /// Returns the cells that the pattern covers if its top-left cell is `first_cell`.
    [[nodiscard]] CellRange get_range_at(Cell first_cell) const;
    /// Returns the cells that the pattern covers if it is centered on `cell`.
    [[nodiscard]] CellRange get_range_around(Cell cell) const;
    /// Returns the width in cells.
    [[nodiscard]] int get_column_count() const { return column_count_; }
    /// Returns the height in cells.
    [[nodiscard]] int get_row_count() const { return row_count_; }

    /// Reflects the arrangement and each tile's shape and one-way side.
    void apply_flip(Flip flip);
    /// Writes the pattern to `map` at `first_cell`, adding missing kinds. Empty cells leave `map`
    /// unchanged. If it throws Error, `map` may be partially painted.
    void stamp_onto(TileMap& map, Cell first_cell) const;

private:
    TileMap tiles_;
    int column_count_;
    int row_count_;
};

} // namespace choque::model
