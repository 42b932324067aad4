#pragma once

#include "import/classification/labels.hpp"

#include <unordered_map>

namespace choque::io {

/// The role of an ImportedShape and the part that determined it.
struct Classification {
    Role role = Role::ignore;
    OneWay one_way_side = OneWay::none;
    const LevelPart* deciding_part = nullptr; ///< Null if the shape is unmarked.
    std::string_view reason = {};             ///< Short explanation for the report.
    Term term = Term::none;                   ///< Of the evidence; Term::none for an assigned role.
    bool is_from_layer = false;               ///< The deciding part is its layer or a group.

    [[nodiscard]] bool is_blocking() const { return role == Role::solid || role == Role::one_way; }
};

/// Where an assigned role comes from.
enum class RoleSource : std::uint8_t { choice, inference, guess };

/// Gives each shape of an ImportedMap a role, from the roles assigned to its parts and otherwise
/// from the evidence of its labels.
class RoleClassifier {
public:
    /// An index into get_parts().
    using PartIndex = std::size_t;

    /// A Label whose name is resolved to a part.
    struct PartLabel {
        PartIndex part;
        PartGroup group;
        Term term;
        std::optional<Role> role;
        OneWay one_way_side;
        bool is_unclear;
    };
    /// The labels of a layer, and the parts that stand for it.
    struct LayerParts {
        std::vector<PartLabel> labels;
        PartIndex whole;
        PartIndex unmarked; ///< Its shapes that have no evidence.
        PartIndex marked;   ///< Its shapes that block by evidence.
    };
    /// ShapeLabels, resolved to parts.
    struct ShapeParts {
        std::vector<PartLabel> own;
        std::vector<PartLabel> fallback;
        std::optional<PartLabel> identity;
    };

    /// If `uses_evidence` is false, only assigned roles apply. `imported_map` must outlive this.
    RoleClassifier(const ImportedMap& imported_map, bool uses_evidence);

    /// Returns the part with the id or bare name `part_id`, in any case.
    [[nodiscard]] std::optional<PartIndex> find_part(std::string_view part_id) const;
    /// Assigns `role` to `part`. `reason` must outlive this.
    void assign_role(PartIndex part, Role role, RoleSource source, std::string_view reason);
    /// Returns the source of the role assigned to `part`, if any.
    [[nodiscard]] std::optional<RoleSource> get_role_source(PartIndex part) const;

    [[nodiscard]] Classification classify(const ShapeOccurrence& occurrence) const;
    [[nodiscard]] const LayerParts& get_layer_parts(const ImportedLayer& layer) const {
        return layer_parts_.at(&layer);
    }
    [[nodiscard]] const ShapeParts& get_shape_parts(const ShapeOccurrence& occurrence) const {
        return shape_parts_.at(&occurrence.shape);
    }
    [[nodiscard]] const std::vector<LevelPart>& get_parts() const { return parts_; }
    /// Returns the parts for Level::parts: without unused `marked` and `unmarked` ones.
    [[nodiscard]] std::vector<LevelPart> list_parts() const;

private:
    struct Assignment {
        Role role;
        RoleSource source;
        std::string_view reason;
    };

    PartLabel add_part(const Label& label);
    void add_layer(const ImportedLayer& layer, const std::string& unique_name, Format format);
    [[nodiscard]] Classification get_assigned(PartIndex part, bool is_from_layer) const;
    [[nodiscard]] Classification find_assigned(const ShapeParts& shape,
                                               const Classification& evidence) const;
    [[nodiscard]] Classification resolve_evidence(const ShapeParts& shape,
                                                  const LayerParts& layer) const;

    bool uses_evidence_;
    std::vector<LevelPart> parts_;
    std::vector<std::optional<Assignment>> assignments_; ///< Parallel to `parts_`.
    std::unordered_map<std::string, PartIndex> part_indices_;
    std::unordered_map<const ImportedLayer*, LayerParts> layer_parts_;
    std::unordered_map<const ImportedShape*, ShapeParts> shape_parts_;
};

} // namespace choque::io
