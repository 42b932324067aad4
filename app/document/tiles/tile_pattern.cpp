#include "document/tiles/tile_pattern.hpp"

#include "document/tiles/brush.hpp"
#include "document/tiles/tile_painting.hpp"

#include <utility>
#include <vector>

namespace choque::model {
namespace {

/// Maps the tiles of one map to the equivalent tiles of another, adding kinds on first use.
class TileTranslator {
public:
    TileTranslator(const TileMap& source, TileMap& destination, Flip flip = {})
        : source_(source), destination_(destination), flip_(flip),
          translated_tiles_(source.kinds().size(), empty_tile) {}

    Tile translate_tile(Tile tile) {
        if (tile != empty_tile && translated_tiles_[tile] == empty_tile) {
            Brush brush;
            brush.copy_tile_kind(source_, tile);
            brush.apply_flip(flip_);
            translated_tiles_[tile] = brush.find_or_add_tile(destination_);
        }
        return translated_tiles_[tile];
    }

private:
    const TileMap& source_;
    TileMap& destination_;
    Flip flip_;
    std::vector<Tile> translated_tiles_;
};

} // namespace

TilePattern::TilePattern(const TileMap& map, const CellRange& range)
    : tiles_(map.tile_size()), column_count_(range.last.column - range.first.column + 1),
      row_count_(range.last.row - range.first.row + 1) {
    validate_painted_range(range);
    TileTranslator translator(map, tiles_);
    std::vector<Tile> row_tiles(column_count_);
    for (int row = 0; row < row_count_; ++row) {
        map.read_row({range.first.column, range.first.row + row}, row_tiles);
        for (Tile& tile : row_tiles) {
            tile = translator.translate_tile(tile);
        }
        tiles_.set_row({0, row}, row_tiles);
    }
}

CellRange TilePattern::get_range_at(Cell first_cell) const {
    return {first_cell, {first_cell.column + column_count_ - 1, first_cell.row + row_count_ - 1}};
}

CellRange TilePattern::get_range_around(Cell cell) const {
    return get_range_at({cell.column - (column_count_ - 1) / 2, cell.row - (row_count_ - 1) / 2});
}

void TilePattern::apply_flip(Flip flip) {
    const auto [column_count, row_count] =
        flip.diagonal ? std::pair(row_count_, column_count_) : std::pair(column_count_, row_count_);
    TileMap flipped_tiles(tiles_.tile_size());
    TileTranslator translator(tiles_, flipped_tiles, flip);
    std::vector<Tile> row_tiles(column_count);
    for (int row = 0; row < row_count; ++row) {
        for (int column = 0; column < column_count; ++column) {
            const int x = flip.horizontal ? column_count - 1 - column : column;
            const int y = flip.vertical ? row_count - 1 - row : row;
            row_tiles[column] =
                translator.translate_tile(tiles_.at(flip.diagonal ? Cell{y, x} : Cell{x, y}));
        }
        flipped_tiles.set_row({0, row}, row_tiles);
    }
    tiles_ = std::move(flipped_tiles);
    column_count_ = column_count;
    row_count_ = row_count;
}

void TilePattern::stamp_onto(TileMap& map, Cell first_cell) const {
    TileTranslator translator(tiles_, map);
    std::vector<Tile> pattern_row(column_count_);
    std::vector<Tile> map_row(column_count_);
    for (int row = 0; row < row_count_; ++row) {
        const Cell row_start{first_cell.column, first_cell.row + row};
        tiles_.read_row({0, row}, pattern_row);
        map.read_row(row_start, map_row);
        for (int column = 0; column < column_count_; ++column) {
            if (pattern_row[column] != empty_tile) {
                map_row[column] = translator.translate_tile(pattern_row[column]);
            }
        }
        map.set_row(row_start, map_row);
    }
}

} // namespace choque::model
