#include "import/model/cell_grid.hpp"

#include <algorithm>

namespace choque::io {

void CellGrid::add_row(Cell first_cell, std::span<const std::uint32_t> values) {
    const auto is_filled = [](std::uint32_t value) { return value != 0; };
    const auto begin = std::find_if(values.begin(), values.end(), is_filled);
    if (begin == values.end()) {
        return;
    }
    const auto end = std::find_if(values.rbegin(), values.rend(), is_filled).base();
    const Cell left_cell{first_cell.column + std::int32_t(begin - values.begin()), first_cell.row};
    const Cell right_cell{first_cell.column + std::int32_t(end - values.begin()) - 1,
                          first_cell.row};
    const CellRange previous_bounds = bounds_.value_or(CellRange{left_cell, right_cell});
    bounds_ = {{std::min(previous_bounds.first.column, left_cell.column),
                std::min(previous_bounds.first.row, left_cell.row)},
               {std::max(previous_bounds.last.column, right_cell.column),
                std::max(previous_bounds.last.row, right_cell.row)}};

    std::vector<std::uint32_t>& entries =
        get_or_add_block(first_cell, std::int32_t(values.size())).entries;
    entries.resize(entries.size() + values.size());
    auto output = entries.end() - std::ssize(values);
    std::uint32_t entry = 0;
    for (const std::uint32_t value : values) {
        if (value != palette_[entry].value) {
            entry = get_or_add_entry(value);
        }
        ++palette_[entry].cell_count;
        *output++ = entry;
    }
}

void CellGrid::translate_cells(Cell offset) {
    const auto translate_cell = [&](Cell& cell) {
        cell = {cell.column + offset.column, cell.row + offset.row};
    };
    for (Block& block : blocks_) {
        translate_cell(block.first_cell);
    }
    if (bounds_) {
        translate_cell(bounds_->first);
        translate_cell(bounds_->last);
    }
}

std::size_t CellGrid::count_filled_cells() const {
    std::size_t filled_count = 0;
    for (const PaletteEntry& entry : std::span(palette_).subspan(1)) {
        filled_count += entry.cell_count;
    }
    return filled_count;
}

std::uint32_t CellGrid::get_or_add_entry(std::uint32_t value) {
    const auto [iterator, is_new] = entries_by_value_.try_emplace(value, palette_.size());
    if (is_new) {
        palette_.push_back({value, 0});
    }
    return iterator->second;
}

CellGrid::Block& CellGrid::get_or_add_block(Cell first_cell, std::int32_t width) {
    // Small blocks limit copying on growth and allow culling against the visible area.
    constexpr std::int32_t max_row_count = 16;
    if (!blocks_.empty()) {
        Block& last_block = blocks_.back();
        if (last_block.width == width && last_block.get_height() < max_row_count &&
            first_cell == Cell{last_block.first_cell.column,
                               last_block.first_cell.row + last_block.get_height()}) {
            last_block.entries.reserve(std::size_t{max_row_count} * width);
            return last_block;
        }
    }
    return blocks_.emplace_back(Block{first_cell, width, {}});
}

} // namespace choque::io
