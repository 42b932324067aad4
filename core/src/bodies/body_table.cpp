#include "bodies/body_table.hpp"

#include "math/hash.hpp"

#include <choque/error.hpp>
#include <choque/format.hpp>

#include <algorithm>
#include <bit>
#include <format>
#include <numbers>
#include <tuple>
#include <utility>

namespace choque::detail {
namespace {

[[noreturn, gnu::noinline]] void throw_option_error(double value, int max_value,
                                                    const char* function, const char* member) {
    throw_argument_error(std::format("{}: options.{}", function, member), format_decimal(value),
                         std::format("a value in [0, {}]", max_value));
}

void validate_option(double value, int max_value, const char* function, const char* member) {
    if (value < 0 || !is_within_range(value, max_value)) [[unlikely]] {
        throw_option_error(value, max_value, function, member);
    }
}

template <class Enum>
void validate_enumerator(Enum value, Enum last_value, const char* function, const char* member) {
    if (value > last_value) [[unlikely]] {
        throw_option_error(std::to_underlying(value), std::to_underlying(last_value), function,
                           member);
    }
}

} // namespace

[[gnu::noinline]] double compute_slope_cosine(double degrees) {
    constexpr double quantization_scale = 1 << 20;
    return (std::round(std::cos(degrees * std::numbers::pi / 180) * quantization_scale) - 1) /
           quantization_scale;
}

void validate_body_options(const BodyOptions& options, const char* function) {
    validate_enumerator(options.kind, Kind::platform, function, "kind");
    validate_enumerator(options.response, Response::touch, function, "response");
    validate_enumerator(options.one_way, OneWay::right, function, "one_way");
    if (!options.walker) {
        return;
    }
    constexpr int max_slope_degrees = 89;
    const Walker& walker = *options.walker;
    validate_option(walker.max_slope, max_slope_degrees, function, "walker.max_slope");
    validate_option(walker.snap, limits::max_displacement, function, "walker.snap");
    validate_option(walker.step_up, limits::max_displacement, function, "walker.step_up");
    validate_option(walker.corner, limits::max_displacement, function, "walker.corner");
    if (!std::ranges::contains(up_directions, walker.up_direction)) {
        throw_argument_error(std::format("{}: options.walker.up_direction", function),
                             format_vector(walker.up_direction),
                             "(0, -1), (0, 1), (-1, 0) or (1, 0)");
    }
}

bool LayerUsageCounts::update_counts(Layers layers, int delta) {
    bool has_changed = false;
    for (; layers != 0; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        const std::int32_t count = counts_[layer] += delta;
        if (count <= 2) [[unlikely]] {
            const Layers bit = Layers{1} << layer;
            used_layers_ = count > 0 ? used_layers_ | bit : used_layers_ & ~bit;
            shared_layers_ = count > 1 ? shared_layers_ | bit : shared_layers_ & ~bit;
            has_changed |= count < 2 || delta > 0;
        }
    }
    return has_changed;
}

BodyOptions BodyTable::get_options(std::uint32_t index) const {
    const BodyAttributes& body_attributes = attributes[index];
    return {.kind = body_attributes.kind,
            .response = motions[index].response,
            .one_way = body_attributes.one_way,
            .layers = body_attributes.layers,
            .mask = body_attributes.mask,
            .walker = get_extra(index).walker,
            .movable = motions[index].is_movable,
            .user_data = user_data[index],
            .pushable = motions[index].is_pushable,
            .carries_riders = motions[index].carries_riders,
            .overlap_mask = get_extra(index).overlap_mask,
            .continues_on_crush = get_extra(index).continues_on_crush};
}

std::uint32_t BodyTable::append_slot(std::uint32_t generation) {
    if (attributes.size() == limits::max_body_count) {
        throw_argument_error("add: the body count", std::to_string(attributes.size() + 1),
                             std::format("at most {}", limits::max_body_count),
                             ErrorCode::limit_exceeded);
    }
    bounds.push_back({});
    attributes.push_back({.generation = generation});
    simple_generations.push_back(0);
    motions.emplace_back();
    user_data.push_back(0);
    return static_cast<std::uint32_t>(attributes.size() - 1);
}

std::uint32_t BodyTable::allocate_slot() {
    if (free_indices.empty()) {
        return append_slot(1);
    }
    const std::uint32_t index = free_indices.back();
    free_indices.pop_back();
    attributes[index].generation = std::max(attributes[index].generation + 1, 1U);
    return index;
}

[[gnu::flatten]] void BodyTable::initialize_body(std::uint32_t index, const FixedShape& fixed_shape,
                                                 const BodyOptions& options) {
    attributes[index].is_live = true;
    motions[index].displacement_remainder = {};
    store_options(index, options);
    set_shape(index, fixed_shape);
}

[[gnu::flatten]] void BodyTable::remove_body(std::uint32_t index) {
    clearances.mark_body_changed(index);
    clear_trigger_overlaps(index);
    set_growth_origin(index, std::nullopt);
    update_layer_counts(index, -1);
    if (get_extra(index).overlap_mask != 0 || get_extra(index).ride.carrier) {
        BodyExtraData& extra_data = get_mutable_extra(index);
        extra_data.overlap_mask = 0;
        extra_data.ride = {};
    }
    attributes[index] = {.generation = attributes[index].generation};
    update_simple_generation(index);
    dirty_pages.free_indices.mark_element(free_indices.size());
    free_indices.push_back(index);
}

void BodyTable::set_shape(std::uint32_t index, const FixedShape& fixed_shape) {
    clearances.mark_body_changed(index);
    bounds[index] = fixed_shape.bounds;
    max_side_length = std::max({max_side_length, fixed_shape.bounds.right - fixed_shape.bounds.left,
                                fixed_shape.bounds.bottom - fixed_shape.bounds.top});
    attributes[index].type = fixed_shape.type;
    update_simple_generation(index);
    if (fixed_shape.hull_owner || get_extra(index).hull) {
        get_mutable_extra(index).hull =
            fixed_shape.hull_owner ? intern_hull(fixed_shape.hull_owner) : nullptr;
    }
}

void BodyTable::set_options(std::uint32_t index, const BodyOptions& options) {
    clearances.mark_body_changed(index);
    update_layer_counts(index, -1);
    store_options(index, options);
    update_simple_generation(index);
}

void BodyTable::store_options(std::uint32_t index, const BodyOptions& options) {
    BodyAttributes& body_attributes = attributes[index];
    body_attributes.kind = options.kind;
    body_attributes.one_way = options.one_way;
    body_attributes.layers = options.layers;
    body_attributes.mask = options.mask;
    motions[index].response = options.response;
    motions[index].is_movable = options.movable;
    motions[index].is_pushable = options.pushable;
    motions[index].carries_riders = options.carries_riders;
    user_data[index] = options.user_data;
    if (options.overlap_mask != get_extra(index).overlap_mask ||
        options.continues_on_crush != get_extra(index).continues_on_crush) {
        BodyExtraData& extra_data = get_mutable_extra(index);
        extra_data.overlap_mask = options.overlap_mask;
        extra_data.continues_on_crush = options.continues_on_crush;
    }
    update_layer_counts(index, 1);
    if (options.walker != get_extra(index).walker) {
        BodyExtraData& extra_data = get_mutable_extra(index);
        extra_data.walker = options.walker;
        extra_data.min_floor_cosine =
            compute_slope_cosine(options.walker.value_or(Walker{}).max_slope);
        extra_data.up_direction = truncate_to_point(options.walker.value_or(Walker{}).up_direction);
    }
}

[[gnu::noinline]] void BodyTable::set_trigger_overlap(std::uint32_t index, const Target& other,
                                                      bool is_overlapping) {
    const auto update_set = [&](std::uint32_t owner_index, const Target& target) {
        TargetSet& overlaps = get_mutable_extra(owner_index).trigger_overlaps;
        is_overlapping ? overlaps.insert(target) : overlaps.erase(target);
        clearances.invalidate_body(owner_index);
    };
    update_set(index, other);
    if (other.body) {
        update_set(other.body.index, {.body = get_id(index)});
    }
}

void BodyTable::set_growth_origin(std::uint32_t index, std::optional<Point> origin) {
    if (get_extra(index).growth_origin != origin) [[unlikely]] {
        get_mutable_extra(index).growth_origin = origin;
    }
}

[[gnu::noinline]] BodyExtraData& BodyTable::get_mutable_extra(std::uint32_t index) {
    if (motions[index].extra_index == 0) {
        motions[index].extra_index = static_cast<std::uint32_t>(extras.size());
        extras.push_back(extras.front());
        extras.back().owner_index = index;
        dirty_pages.slots.mark_element(index);
    }
    dirty_pages.extras.mark_element(motions[index].extra_index);
    return extras[motions[index].extra_index];
}

[[gnu::noinline]] std::shared_ptr<const ConvexHull>
BodyTable::intern_hull(const std::shared_ptr<const ConvexHull>& hull) {
    std::uint64_t hash = 0;
    for (const Point vertex : *hull) {
        hash = combine_hash(hash, (vertex.x << 32U) + vertex.y);
    }
    std::shared_ptr<const ConvexHull>& recent_hull = recent_hulls[hash % recent_hulls.size()];
    if (!recent_hull || *recent_hull != *hull) {
        recent_hull = hull;
    }
    return recent_hull;
}

void BodyTable::update_layer_counts(std::uint32_t index, int delta) {
    const BodyAttributes& body_attributes = attributes[index];
    const auto update_counts = [&](LayerUsageCounts& counts, Layers layers) {
        layer_version += counts.update_counts(layers, delta) ? 1 : 0;
    };
    update_counts(body_attributes.kind == Kind::trigger ? trigger_layer_counts : solid_layer_counts,
                  body_attributes.layers);
    if (body_attributes.kind == Kind::trigger && body_attributes.mask != all_layers) {
        update_counts(trigger_mask_counts, body_attributes.mask);
    } else if (body_attributes.kind == Kind::trigger) {
        unmasked_trigger_count += delta;
        layer_version += unmasked_trigger_count <= 1 ? 1 : 0;
    }
    if (body_attributes.layers == 0) [[unlikely]] {
        layerless_body_count += delta;
        layer_version += layerless_body_count <= 1 ? 1 : 0;
    }
    if (const Layers overlap_mask = get_extra(index).overlap_mask; overlap_mask != 0) [[unlikely]] {
        update_counts(overlap_mask_counts, overlap_mask);
        update_counts(overlap_sensor_counts, body_attributes.layers);
    }
}

void BodyTable::update_simple_generation(std::uint32_t index) {
    const BodyAttributes& body_attributes = attributes[index];
    const bool is_simple = body_attributes.is_live && body_attributes.type == ShapeType::box &&
                           body_attributes.one_way == OneWay::none &&
                           body_attributes.kind != Kind::trigger &&
                           (body_attributes.layers & body_attributes.mask & default_layer) != 0;
    simple_generations[index] = is_simple && body_attributes.generation < 256
                                    ? static_cast<std::uint8_t>(body_attributes.generation)
                                    : 0;
}

void BodyTable::clear_trigger_overlaps(std::uint32_t index) {
    if (get_extra(index).trigger_overlaps.empty()) [[likely]] {
        return;
    }
    for (const Target& target : get_extra(index).trigger_overlaps.get_sorted_list()) {
        set_trigger_overlap(index, target, false);
    }
}

} // namespace choque::detail
