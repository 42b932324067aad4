#pragma once

#include <choque/tile_map.hpp>

#include <span>
#include <unordered_map>
#include <vector>

namespace choque::io {

/// Palette-indexed cell values of a layer. Memory use is proportional to the filled area.
class CellGrid {
public:
    /// Consecutive complete rows. Each entry is an index into the palette.
    struct Block {
        Cell first_cell;
        std::int32_t width = 0;
        std::vector<std::uint32_t> entries;

        [[nodiscard]] std::int32_t get_height() const {
            return std::int32_t(entries.size()) / width;
        }
        /// Returns row `index`, relative to the top of the block.
        [[nodiscard]] std::span<const std::uint32_t> get_row(std::int32_t index) const {
            return std::span(entries).subspan(std::size_t(index) * width, width);
        }
    };
    /// A distinct cell value and its number of occurrences.
    struct PaletteEntry {
        std::uint32_t value = 0;
        std::size_t cell_count = 0;
    };

    /// Adds a row of `values` starting at `first_cell`. The value 0 is empty.
    void add_row(Cell first_cell, std::span<const std::uint32_t> values);
    /// Moves every cell by `offset` columns and rows.
    void translate_cells(Cell offset);

    /// Entry 0 is the empty cell.
    [[nodiscard]] const std::vector<PaletteEntry>& get_palette() const { return palette_; }
    [[nodiscard]] const std::vector<Block>& get_blocks() const { return blocks_; }
    [[nodiscard]] std::size_t count_filled_cells() const;
    [[nodiscard]] std::optional<CellRange> get_bounds() const { return bounds_; }

private:
    std::uint32_t get_or_add_entry(std::uint32_t value);
    Block& get_or_add_block(Cell first_cell, std::int32_t width);

    std::vector<Block> blocks_;
    std::vector<PaletteEntry> palette_{PaletteEntry{}};
    std::unordered_map<std::uint32_t, std::uint32_t> entries_by_value_{{0, 0}};
    std::optional<CellRange> bounds_;
};

} // namespace choque::io
