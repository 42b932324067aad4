#include "math/argument_checks.hpp"
#include "math/hash.hpp"
#include "tiles/tile_editing.hpp"
#include "tiles/tile_kinds.hpp"

#include <choque/tile_map.hpp>

#include <format>

namespace choque {
namespace {

detail::TileStore make_empty_store(Vec2 tile_size, Vec2 origin) {
    const detail::Point corner = detail::to_checked_point(origin, "TileMap: origin");
    detail::Rect tile_rect{};
    if (detail::round_box({0, 0, tile_size.x, tile_size.y}, tile_rect) != nullptr) {
        detail::throw_argument_error(
            "TileMap: tile_size", detail::format_vector(tile_size),
            std::format("sides in [1/256, {}] px", limits::max_coordinate));
    }
    const detail::Point size = tile_rect.get_size();
    return {{corner.x, size.x},
            {corner.y, size.y},
            std::make_shared<detail::KindTable>(detail::make_default_kinds(size))};
}

constexpr std::size_t first_added_kind = solid_tile + 1;

} // namespace

TileMap::TileMap() : TileMap({16, 15}) {}

TileMap::TileMap(Vec2 tile_size, Vec2 origin)
    : store_(std::make_shared<detail::TileStore>(make_empty_store(tile_size, origin))) {}

TileMap TileMap::from_rows(const std::vector<std::string_view>& rows, Vec2 tile_size, Vec2 origin) {
    TileMap map(tile_size, origin);
    std::vector<Tile> tiles;
    std::int32_t row = 0;
    for (const std::string_view row_text : rows) {
        tiles.clear();
        for (const char character : row_text) {
            tiles.push_back(character == '0' || character == '.' || character == ' ' ? empty_tile
                                                                                     : solid_tile);
        }
        map.set_row({0, row++}, tiles);
    }
    return map;
}

Vec2 TileMap::tile_size() const { return detail::to_pixels(store_->get_tile_size()); }

Vec2 TileMap::origin() const { return detail::to_pixels(store_->get_cell_origin({0, 0})); }

void TileMap::set_grid(Vec2 tile_size, Vec2 origin) {
    TileMap updated_map(tile_size, origin);
    if (const auto cells = extent()) {
        detail::validate_cell_range(*updated_map.store_, *cells, "set_grid");
    }
    const Vec2 old_size = this->tile_size();
    const Vec2 new_size = updated_map.tile_size();
    for (TileKind kind : kinds().subspan(first_added_kind)) {
        for (Polygon& polygon : kind.polygons) {
            for (Vec2& point : polygon.points) {
                point = {round_to_subpixel(point.x * new_size.x / old_size.x),
                         round_to_subpixel(point.y * new_size.y / old_size.y)};
            }
        }
        updated_map.add_kind(kind);
    }
    detail::TileStore& store = get_mutable_store();
    store.columns = updated_map.store_->columns;
    store.rows = updated_map.store_->rows;
    store.kinds = updated_map.store_->kinds;
}

Tile TileMap::add_kind(const TileKind& kind) {
    detail::append_kind(detail::ensure_unique(get_mutable_store().kinds), kind,
                        store_->get_tile_size());
    return static_cast<Tile>(kinds().size() - 1);
}

void TileMap::set_kind(Tile tile, const TileKind& kind) {
    if (tile < first_added_kind || tile >= kinds().size()) {
        detail::throw_argument_error("set_kind: tile", std::to_string(tile),
                                     "a value that add_kind returned");
    }
    TileMap updated_map(tile_size());
    for (std::size_t index = first_added_kind; index < kinds().size(); ++index) {
        updated_map.add_kind(index == tile ? kind : kinds()[index]);
    }
    get_mutable_store().kinds = updated_map.store_->kinds;
}

std::span<const TileKind> TileMap::kinds() const { return store_->kinds->kinds; }

Tile TileMap::at(Cell cell) const { return store_->get_tile(cell); }

void TileMap::set(Cell cell, Tile tile) {
    if (at(cell) != tile) {
        set_row(cell, {&tile, 1});
    }
}

void TileMap::set_row(Cell first, std::span<const Tile> tiles) {
    detail::write_tile_row(get_mutable_store(), first, tiles);
}

void TileMap::read_row(Cell first, std::span<Tile> tiles) const {
    std::fill(tiles.begin(), tiles.end(), empty_tile);
    const auto last_column = static_cast<std::int32_t>(std::min<std::int64_t>(
        first.column + static_cast<std::int64_t>(tiles.size()) - 1, store_->bounds.last.column));
    store_->for_each_tile({first, {last_column, first.row}}, [&](Cell cell, Tile tile) {
        tiles[static_cast<std::size_t>(cell.column - first.column)] = tile;
    });
}

Cell TileMap::cell_at(Vec2 point) const {
    detail::to_checked_point(point, "cell_at: point");
    const auto floor_to_subpixels = [](double pixels) {
        return static_cast<std::int64_t>(std::floor(pixels * limits::subpixels_per_pixel));
    };
    return store_->find_cell({floor_to_subpixels(point.x), floor_to_subpixels(point.y)});
}

Box TileMap::cell_box(Cell cell) const {
    const Vec2 corner = detail::to_pixels(store_->get_cell_origin(cell));
    return {corner.x, corner.y, tile_size().x, tile_size().y};
}

std::vector<Shape> TileMap::shapes_at(Cell cell) const {
    std::vector<Shape> shapes;
    store_->for_each_shape(cell, at(cell), [&](const detail::FixedShapeView& fixed_shape) {
        shapes.push_back(detail::to_pixel_shape(fixed_shape));
    });
    return shapes;
}

std::size_t TileMap::filled() const { return store_->tile_count; }

std::optional<CellRange> TileMap::extent() const { return detail::compute_extent(*store_); }

std::vector<Chunk> TileMap::chunks() const {
    std::vector<Chunk> result;
    detail::for_each_chunk(
        *store_, [&](Cell first, const auto& chunk) { result.push_back({first, chunk->hash}); });
    return result;
}

std::uint64_t TileMap::hash() const {
    return detail::combine_hash(store_->tiles_hash, store_->kinds->hash,
                                store_->columns.get_origin(), store_->columns.get_cell_size(),
                                store_->rows.get_origin(), store_->rows.get_cell_size());
}

detail::TileStore& TileMap::get_mutable_store() { return detail::ensure_unique(store_); }

} // namespace choque
