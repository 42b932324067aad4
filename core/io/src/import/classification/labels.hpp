#pragma once

#include "import/classification/terms.hpp"
#include "import/model/imported_map.hpp"

// Labels are the names by which a role can be assigned, each with the evidence that it gives.
// Every list of labels is in order of precedence.
namespace choque::io {

/// Indexes part_group_names.
enum class PartGroup : std::uint8_t {
    layer,
    value,
    property,
    class_name,
    collision_shapes,
    tileset,
    tile,
    unmarked,
    marked
};

/// A name, value, class or property that the file attaches to a layer, tile or object.
struct Label {
    PartGroup group;
    std::string name; ///< A property with a value other than true is "name=value".
    Term term = Term::none;
    std::optional<Role> role = {}; ///< Unset if the label is no evidence.
    OneWay one_way_side = OneWay::up;
    bool is_unclear = false; ///< It concerns collision, but does not determine a role.
};

/// An ImportedShape of a cell value or an object, with its layer.
struct ShapeOccurrence {
    const ImportedLayer& layer;
    const ImportedShape& shape;
    const ImportedObject* object; ///< Null for cells.
    std::size_t palette_index;    ///< For cells: the index into the layer's palette.

    /// Returns the number of cells or objects that use the shape.
    [[nodiscard]] std::size_t get_instance_count() const {
        return object != nullptr ? 1 : layer.cells.get_palette()[palette_index].cell_count;
    }
    /// Requires that the shape belongs to a cell value.
    [[nodiscard]] const TileTemplate& get_tile_template() const {
        return layer.tile_templates[palette_index];
    }
    /// Returns the attributes of the object or the tile.
    [[nodiscard]] const Attributes& get_attributes() const {
        return object != nullptr ? object->attributes : get_tile_template().attributes;
    }
    /// Returns whether it is the first shape of its object or tile.
    [[nodiscard]] bool is_first_shape() const {
        return &shape == (object != nullptr ? object->shapes : get_tile_template().shapes).data();
    }
};

/// Calls `visitor` for each shape of `layer`. Shapes of the same cell value or object are
/// consecutive.
void for_each_occurrence(const ImportedLayer& layer,
                         const std::function<void(const ShapeOccurrence&)>& visitor);

/// The labels of one shape, except those of its layer.
struct ShapeLabels {
    std::vector<Label> own;        ///< Have precedence over the layer's.
    std::vector<Label> fallback;   ///< Apply if the layer gives no evidence.
    std::optional<Label> identity; ///< Tells it from others in its layer: a value, tile or class.
};

/// Returns the labels of the shape, its tile or object, and its tileset.
[[nodiscard]] ShapeLabels get_shape_labels(const ShapeOccurrence& occurrence, Format format);
/// Returns the labels of `layer` and its groups. `unique_name` differs from the layer's name if
/// other layers share that.
[[nodiscard]] std::vector<Label> get_layer_labels(const ImportedLayer& layer,
                                                  const std::string& unique_name);

} // namespace choque::io
