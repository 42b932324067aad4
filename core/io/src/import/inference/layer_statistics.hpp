#pragma once

#include "import/classification/role_classifier.hpp"

namespace choque::io {

/// The cells or objects of a layer that share a value, tile or class.
struct VariantStatistics {
    RoleClassifier::PartLabel label;
    double area = 0; ///< Square pixels.
    Classification classification = {};

    [[nodiscard]] bool is_unmarked() const { return classification.deciding_part == nullptr; }
};

/// How much of a layer the current roles cover. Areas are in square pixels.
struct LayerStatistics {
    const ImportedLayer* layer;
    const RoleClassifier::LayerParts* parts;
    Term term = Term::none; ///< Of its name, or of a group's if that is scenery.
    double total_area = 0;
    double solid_area = 0;
    double blocking_area = 0; ///< Solid or one-way.
    double unmarked_area = 0;
    std::size_t anonymous_count = 0; ///< Unmarked objects with no name, class, property or tile.
    std::size_t wall_count = 0;      ///< Cells or objects whose own name or class is a wall.
    bool has_spawn = false;          ///< Set only for a layer named like "Obstacles".
    bool is_marked_solid = false;    ///< By its own name or property.
    /// It has solids by a collision word, not merely by shapes or a name such as "wall".
    bool has_collision_markup = false;
    std::vector<RoleClassifier::PartLabel> unclear_labels = {}; ///< Of unmarked shapes.
    std::vector<VariantStatistics> variants = {};

    /// Returns whether its cells leave no room to move, as in a backdrop or a top-down floor.
    [[nodiscard]] bool is_full() const;
    [[nodiscard]] bool is_scenery() const {
        return term == Term::background || term == Term::decoration || term == Term::empty;
    }
    [[nodiscard]] bool is_solid_layer() const { return is_marked_solid && solid_area > 0; }
    [[nodiscard]] bool is_wholly_unmarked() const { return unmarked_area == total_area; }
};

/// Returns the statistics of each layer that has shapes, back to front.
[[nodiscard]] std::vector<LayerStatistics>
compute_layer_statistics(const ImportedMap& imported_map, const RoleClassifier& classifier);

} // namespace choque::io
