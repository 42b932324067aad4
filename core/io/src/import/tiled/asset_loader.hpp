#pragma once

#include "import/tiled/property_reader.hpp"
#include "import/tiled/syntax.hpp"

#include <memory>

namespace choque::io::tiled {

struct Tileset;

/// A tile of a tileset, with flip flags.
struct TileReference {
    const Tileset* tileset = nullptr; ///< Null if no tileset has the gid.
    std::uint32_t id = 0;             ///< Within the tileset.
    Flip flip = {};
};

/// The tilesets of a file, keyed by first gid.
struct TilesetTable {
    std::map<std::uint32_t, const Tileset*> by_first_gid;

    [[nodiscard]] TileReference find_tile(std::uint32_t gid) const;
};

/// An object with its template applied.
struct Object {
    Attributes attributes; ///< Without class defaults.
    Vec2 position;
    Vec2 size;
    double rotation = 0; ///< Degrees clockwise about `position`.
    bool is_visible = true;
    bool is_text = false;
    std::optional<Outline::Type> outline_type = Outline::Type::rectangle; ///< Unset for a point.
    std::vector<Vec2> points; ///< Of a polygon or polyline.
    std::optional<TileReference> tile;

    /// Returns the transform from local to parent coordinates.
    [[nodiscard]] AffineTransform get_transform() const {
        return AffineTransform::make_rotation(position, rotation);
    }
    /// Returns the outline in parent coordinates, or nullopt if the object has no shape.
    [[nodiscard]] std::optional<Outline> get_outline() const;
};

/// A rectangular region of an image.
struct ImageRegion {
    std::optional<std::uint32_t> image; ///< Index into ImportedMap::images.
    Box source;
};

/// Per-tile data of a tileset.
struct TileDetails {
    Attributes attributes; ///< Without class defaults.
    std::vector<Object> shapes;
    ImageRegion region; ///< Set only in an image collection tileset.
};

/// A tileset.
struct Tileset {
    std::shared_ptr<const Attributes> attributes;
    Vec2 tile_size;
    Vec2 offset;
    Vec2 alignment{0, 1}; ///< Anchor of a tile object, as fractions of its size.
    bool should_fit_grid = false;
    bool should_keep_aspect = false;
    ImageRegion atlas;
    double column_count = 0;
    double margin = 0;
    double spacing = 0;
    std::map<std::uint32_t, TileDetails> tiles;

    [[nodiscard]] const TileDetails& get_tile_details(std::uint32_t id) const;
    [[nodiscard]] ImageRegion get_region(std::uint32_t id) const;
    /// Returns the transform from tile pixels to a box of `size` with its bottom-left corner at the
    /// origin.
    [[nodiscard]] AffineTransform get_transform(std::uint32_t id, Flip flip, Vec2 size) const;
};

/// Loads and caches the tilesets and templates of one map. Each `file` parameter is the path of the
/// document being read.
class AssetLoader {
public:
    AssetLoader(ImportedMap& imported_map, PropertyReader& property_reader)
        : imported_map_(imported_map), property_reader_(property_reader) {}

    /// Reads the tilesets of a map or template.
    TilesetTable read_tilesets(Node owner, const std::filesystem::path& file);
    /// Reads an object of a layer, tile or template.
    Object read_object(Node node, const std::filesystem::path& file, const TilesetTable& tilesets);
    /// Reads the full image region of a tileset, tile or image layer.
    ImageRegion read_image_region(Node owner, const std::filesystem::path& file);

private:
    const Tileset* read_tileset(Node node, const std::filesystem::path& file);
    const Tileset* load_external_tileset(Node source, const std::filesystem::path& file);
    TileDetails read_tile(Node node, const std::filesystem::path& file);
    const Object& load_template(Node source, const std::filesystem::path& file);
    void visit_file(const std::filesystem::path& path, Node source, std::string_view content_type,
                    const std::function<void(Node)>& read_root);

    ImportedMap& imported_map_;
    PropertyReader& property_reader_;
    std::deque<Tileset> tilesets_;
    std::map<std::filesystem::path, const Tileset*> tileset_files_;
    std::map<std::filesystem::path, Object> templates_;
    std::vector<std::filesystem::path> file_stack_;
};

} // namespace choque::io::tiled
