#include "import/model/art.hpp"

#include <choque/io/file.hpp>
#include <choque/io/png.hpp>

#include <algorithm>
#include <cmath>

namespace choque::io {
namespace detail {

struct ArtStore {
    std::vector<ArtImage> images;
    std::vector<ImportedLayer> layers;
};

} // namespace detail

namespace {

Box compute_sprite_bounds(const Sprite& sprite) {
    const Vec2 size{std::abs(sprite.x_axis.x) + std::abs(sprite.y_axis.x),
                    std::abs(sprite.x_axis.y) + std::abs(sprite.y_axis.y)};
    const Vec2 corner = sprite.origin + (sprite.x_axis + sprite.y_axis - size) * 0.5;
    return {corner.x, corner.y, size.x, size.y};
}

/// Collects the sprites that overlap `area` until their count exceeds `max_sprite_count`.
struct SpriteCollector {
    Box area;
    std::size_t max_sprite_count;
    std::vector<Sprite>& sprites;

    [[nodiscard]] bool is_full() const { return sprites.size() > max_sprite_count; }

    void add_sprite(Sprite sprite, Vec2 offset, float opacity) {
        sprite.origin = sprite.origin + offset;
        sprite.opacity *= opacity;
        const Box box = compute_sprite_bounds(sprite);
        if (box.x < area.x + area.w && area.x < box.x + box.w && box.y < area.y + area.h &&
            area.y < box.y + box.h && !is_full()) {
            sprites.push_back(sprite);
        }
    }

    /// Returns the range of cells whose sprites may overlap `area`.
    [[nodiscard]] CellRange get_visible_cells(const ImportedLayer& layer) const {
        double max_extent = 0;
        for (const TileTemplate& tile_template : layer.tile_templates) {
            const Box box =
                tile_template.sprite ? compute_sprite_bounds(*tile_template.sprite) : Box{};
            max_extent = std::max({max_extent, -box.x, -box.y, box.x + box.w, box.y + box.h});
        }
        const auto to_cell = [&](Vec2 point) {
            const auto to_index = [](double cell_coordinate) {
                return std::int32_t(std::fmin(std::fmax(std::floor(cell_coordinate), -1e9), 1e9));
            };
            return Cell{to_index((point.x - layer.offset.x) / layer.tile_size.x),
                        to_index((point.y - layer.offset.y) / layer.tile_size.y)};
        };
        return {to_cell({area.x - max_extent, area.y - max_extent}),
                to_cell({area.x + area.w + max_extent, area.y + area.h + max_extent})};
    }

    void add_block(const ImportedLayer& layer, const CellGrid::Block& block,
                   CellRange visible_cells) {
        const std::int32_t left = std::max(visible_cells.first.column - block.first_cell.column, 0);
        const std::int32_t right =
            std::min(visible_cells.last.column - block.first_cell.column, block.width - 1);
        const std::int32_t bottom =
            std::min(visible_cells.last.row - block.first_cell.row, block.get_height() - 1);
        for (std::int32_t y = std::max(visible_cells.first.row - block.first_cell.row, 0);
             y <= bottom && !is_full(); ++y) {
            const std::span<const std::uint32_t> row = block.get_row(y);
            for (std::int32_t x = left; x <= right; ++x) {
                if (const std::optional<Sprite>& sprite = layer.tile_templates[row[x]].sprite) {
                    const Vec2 corner{(block.first_cell.column + x) * layer.tile_size.x,
                                      (block.first_cell.row + y) * layer.tile_size.y};
                    add_sprite(*sprite, layer.offset + corner, layer.opacity);
                }
            }
        }
    }
};

/// Drops what is not drawn, and maps the image of each sprite through `image_indices`.
ImportedLayer make_art_layer(ImportedLayer layer, const std::vector<std::uint32_t>& image_indices) {
    bool has_cell_sprites = false;
    for (TileTemplate& tile_template : layer.tile_templates) {
        if (tile_template.sprite) {
            tile_template.sprite->image_index = image_indices[tile_template.sprite->image_index];
            has_cell_sprites = true;
        }
    }
    for (Sprite& sprite : layer.sprites) {
        sprite.image_index = image_indices[sprite.image_index];
    }
    if (!has_cell_sprites) {
        layer.cells = {};
    }
    layer.objects = {};
    return layer;
}

} // namespace

std::span<const ArtImage> TileArt::get_images() const {
    return store_ ? store_->images : std::span<const ArtImage>();
}

void TileArt::collect_sprites(const Box& area, std::size_t max_sprite_count,
                              std::vector<Sprite>& sprites) const {
    sprites.clear();
    SpriteCollector collector{area, max_sprite_count, sprites};
    for (const ImportedLayer& layer : store_ ? store_->layers : std::span<const ImportedLayer>()) {
        if (!layer.cells.get_blocks().empty()) {
            const CellRange visible_cells = collector.get_visible_cells(layer);
            for (const CellGrid::Block& block : layer.cells.get_blocks()) {
                collector.add_block(layer, block, visible_cells);
            }
        }
        for (const Sprite& sprite : layer.sprites) {
            collector.add_sprite(sprite, {}, layer.opacity);
        }
    }
    if (collector.is_full()) {
        sprites.clear();
    }
}

Sprite make_sprite(std::uint32_t image, const Box& source, const AffineTransform& transform) {
    return {image, source, transform.origin, transform.x_axis * source.w,
            transform.y_axis * source.h};
}

Vec2 read_png_size(const std::filesystem::path& path) {
    try {
        return get_png_size(read_file(path));
    } catch (const Error&) {
        return {}; // A missing image loses only the art.
    }
}

TileArt extract_tile_art(std::span<ImportedMap> rooms) {
    auto store = std::make_shared<detail::ArtStore>();
    ImportedMap shared_images;
    for (ImportedMap& room : rooms) {
        std::vector<std::uint32_t> image_indices;
        image_indices.reserve(room.images.size());
        for (const ArtImage& image : room.images) {
            image_indices.push_back(shared_images.add_image(image));
        }
        for (ImportedLayer& layer : room.layers) {
            if (layer.opacity > 0) {
                store->layers.push_back(make_art_layer(std::move(layer), image_indices));
            }
        }
    }
    store->images = std::move(shared_images.images);
    return TileArt(std::move(store));
}

} // namespace choque::io
