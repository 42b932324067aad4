#pragma once

#include "bodies/clearance_cache.hpp"
#include "bodies/dirty_pages.hpp"
#include "bodies/packed_body_id.hpp"
#include "bodies/target_set.hpp"
#include "math/argument_checks.hpp"
#include "narrow_phase/fixed_shape.hpp"

#include <choque/body.hpp>
#include <choque/state.hpp>

#include <array>
#include <type_traits>
#include <vector>

namespace choque::detail {

/// The per-body data that queries and other bodies' moves read.
struct BodyAttributes {
    std::uint32_t generation = 0;
    Layers layers = 0;
    Layers mask = 0;
    ShapeType type = ShapeType::box;
    Kind kind = Kind::solid;
    OneWay one_way = OneWay::none;
    bool is_live = false;

    bool operator==(const BodyAttributes&) const = default;
};

/// Requested displacement smaller than one subpixel, not yet applied, in 2^-15 subpixels.
using DisplacementRemainder = std::array<std::int16_t, 2>;

/// The per-body data that only the body's own moves read.
struct BodyMotion {
    DisplacementRemainder displacement_remainder = {};
    std::uint32_t extra_index = 0; ///< Index into `extras`; 0 is the shared default entry.
    Response response = Response::slide;
    bool is_movable = false;
    bool is_pushable = false;
    bool carries_riders = false;

    bool operator==(const BodyMotion&) const = default;
};

/// Returns the cosine of `degrees`, rounded down to a multiple of 2^-20 so that all math libraries
/// agree and a slope of exactly that angle counts as a floor.
double compute_slope_cosine(double degrees);

/// Rarely used per-body data.
struct BodyExtraData {
    std::uint32_t owner_index = 0; ///< Of the body.
    std::optional<Walker> walker;
    double min_floor_cosine = compute_slope_cosine(Walker{}.max_slope); ///< Minimum normal . up.
    Point up_direction = {0, -1}; ///< Walker::up_direction, as a unit vector.
    Layers overlap_mask = 0;
    bool continues_on_crush = false;
    std::shared_ptr<const ConvexHull> hull;
    /// The targets for which the last event was `enter`. Tile targets have a zero `cell`.
    TargetSet trigger_overlaps;
    RideState ride;
    std::optional<Point> growth_origin; ///< See BodyState::growth_origin.
};

/// Counts the bodies on each layer, so that a move can skip the broad phase if its mask matches
/// none.
class LayerUsageCounts {
public:
    /// Returns true if a layer became or ceased to be used, or shared.
    bool update_counts(Layers layers, int delta);
    [[nodiscard]] Layers get_used_layers() const { return used_layers_; }
    /// Returns the layers that remain in use without one body on `layers`.
    [[nodiscard]] Layers get_layers_without(Layers layers) const {
        return shared_layers_ | (used_layers_ & ~layers);
    }

private:
    std::array<std::int32_t, 32> counts_{};
    Layers used_layers_ = 0;
    Layers shared_layers_ = 0; ///< The layers with more than one body.
};

/// Totals over all bodies.
struct BodyStatistics {
    LayerUsageCounts solid_layer_counts; ///< Includes platforms.
    LayerUsageCounts trigger_layer_counts;
    LayerUsageCounts trigger_mask_counts; ///< Counts the layers in each trigger's mask, unless that
                                          ///< is all_layers.
    std::int32_t unmasked_trigger_count = 0; ///< The other triggers.
    LayerUsageCounts overlap_mask_counts;    ///< Counts the layers in every `overlap_mask`.
    LayerUsageCounts overlap_sensor_counts;  ///< Counts the `layers` of the bodies that have one.
    std::int32_t layerless_body_count = 0;   ///< Of those whose `layers` is 0, which no grid lists.
    std::int32_t max_side_length = 0;        ///< Maximum width or height that any body has had.
};
static_assert(std::is_trivially_copyable_v<BodyStatistics>, "Each snapshot copies all of it");

/// All bodies, as a structure of arrays indexed by BodyId::index. A new array also belongs in
/// SlotPage.
struct BodyTable : BodyStatistics {
    std::vector<Rect> bounds;
    std::vector<BodyAttributes> attributes;
    /// The generation of each simple body, and 0 for other bodies. This array stays in the CPU
    /// cache when `attributes` does not. A simple body is a live box that is neither one-way nor a
    /// trigger, has default_layer in both `layers` and `mask`, and has a generation below 256.
    std::vector<std::uint8_t> simple_generations;
    std::vector<BodyMotion> motions;
    std::vector<std::uint64_t> user_data;
    std::vector<BodyExtraData> extras{1};
    std::vector<std::uint32_t> free_indices;
    /// Mutable, because taking a snapshot clears it, under the lock of the SnapshotStore.
    mutable DirtyBodyPages dirty_pages;
    // These are not part of a snapshot.
    ClearanceCache clearances;
    /// By hash. Bodies of one shape share a hull, which keeps a level of repeated polygons in the
    /// CPU cache.
    std::array<std::shared_ptr<const ConvexHull>, 64> recent_hulls;
    std::uint32_t layer_version = 0; ///< Changes with the layers that are used or shared.

    [[nodiscard]] std::size_t get_live_count() const {
        return attributes.size() - free_indices.size();
    }
    [[nodiscard]] bool is_live(std::uint32_t index) const {
        return simple_generations[index] != 0 || attributes[index].is_live;
    }
    [[nodiscard]] bool contains(BodyId body) const {
        return body.index < attributes.size() &&
               attributes[body.index].generation == body.generation &&
               attributes[body.index].is_live;
    }
    /// Returns the index of `body`. Throws Error if it is not live.
    [[nodiscard]] std::uint32_t get_checked_index(BodyId body, const char* function) const {
        if (!contains(body)) [[unlikely]] {
            throw_stale_handle_error(function, body);
        }
        return body.index;
    }
    [[nodiscard]] BodyId get_id(std::uint32_t index) const {
        return {index, attributes[index].generation};
    }
    [[nodiscard]] PackedBodyId get_packed_id(std::uint32_t index) const {
        return index << packed_index_shift | simple_generations[index];
    }
    [[nodiscard]] const BodyExtraData& get_extra(std::uint32_t index) const {
        return extras[motions[index].extra_index];
    }
    [[nodiscard]] FixedShapeView get_shape(std::uint32_t index) const {
        const ShapeType type = attributes[index].type;
        return {bounds[index], type,
                type == ShapeType::polygon ? get_extra(index).hull.get() : nullptr};
    }
    /// Returns a superset of the layers of the bodies that form an overlap with body `index`
    /// through its `overlap_mask` or theirs.
    [[nodiscard]] Layers get_overlap_layers(std::uint32_t index) const {
        const Layers sensed_layers = overlap_mask_counts.get_used_layers();
        if (sensed_layers == 0) [[likely]] {
            return 0;
        }
        return get_extra(index).overlap_mask | ((attributes[index].layers & sensed_layers) != 0
                                                    ? overlap_sensor_counts.get_used_layers()
                                                    : 0);
    }
    /// Returns false if the mask of every trigger excludes body `index`.
    [[nodiscard]] bool is_in_any_trigger_mask(std::uint32_t index) const {
        return unmasked_trigger_count != 0 ||
               (trigger_mask_counts.get_used_layers() & attributes[index].layers) != 0;
    }
    /// Returns false if no other body can form a trigger overlap with solid body `index`.
    [[nodiscard]] bool can_overlap_other_body(std::uint32_t index) const {
        return ((trigger_layer_counts.get_used_layers() & attributes[index].mask) != 0 &&
                is_in_any_trigger_mask(index)) ||
               get_overlap_layers(index) != 0;
    }
    /// Returns false if no other body can block solid body `index` or form an overlap with it.
    [[nodiscard]] bool can_meet_other_body(std::uint32_t index) const {
        return (solid_layer_counts.get_layers_without(attributes[index].layers) &
                attributes[index].mask) != 0 ||
               can_overlap_other_body(index);
    }
    [[nodiscard]] BodyOptions get_options(std::uint32_t index) const;

    /// Appends an unused slot without adding it to `free_indices`, and returns its index.
    std::uint32_t append_slot(std::uint32_t generation);
    /// Returns the index of a free slot, with its generation incremented.
    std::uint32_t allocate_slot();
    /// Creates a body in slot `index`, which must not be live.
    void initialize_body(std::uint32_t index, const FixedShape& fixed_shape,
                         const BodyOptions& options);
    void remove_body(std::uint32_t index);
    void set_shape(std::uint32_t index, const FixedShape& fixed_shape);
    void set_options(std::uint32_t index, const BodyOptions& options);
    /// Adds or removes the trigger overlap between body `index` and `other`, in the lists of both.
    void set_trigger_overlap(std::uint32_t index, const Target& other, bool is_overlapping);
    void set_growth_origin(std::uint32_t index, std::optional<Point> origin);
    BodyExtraData& get_mutable_extra(std::uint32_t index);

private:
    std::shared_ptr<const ConvexHull> intern_hull(const std::shared_ptr<const ConvexHull>& hull);
    void store_options(std::uint32_t index, const BodyOptions& options);
    void update_layer_counts(std::uint32_t index, int delta);
    void update_simple_generation(std::uint32_t index);
    void clear_trigger_overlaps(std::uint32_t index);
};

/// Throws Error if `options` is invalid.
void validate_body_options(const BodyOptions& options, const char* function);

} // namespace choque::detail
