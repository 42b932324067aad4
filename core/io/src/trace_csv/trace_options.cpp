#include <choque/io/trace_options.hpp>

#include "trace_csv/dynamic_body_bounds.hpp"

#include <choque/format.hpp>

#include <format>
#include <utility>

namespace choque::io {
namespace {

void validate_option(std::string_view name, double value, double min, double max) {
    if (!(value >= min && value <= max)) {
        throw Error(std::format("trace option {} is {}; expected a value in [{}, {}]", name,
                                format_decimal(value), format_decimal(min), format_decimal(max)));
    }
}

} // namespace

std::optional<Box> compute_level_bounds(const Scene& level) {
    std::optional<Box> bounds = level.bounds;
    const auto include_box = [&](const Box& box) {
        bounds = merge_boxes(bounds.value_or(box), box);
    };
    for (const TileMap& map : level.tile_maps) {
        if (const auto extent = map.extent()) {
            include_box(map.cell_box(extent->first));
            include_box(map.cell_box(extent->last));
        }
    }
    for (const SceneBody& body : level.bodies) {
        if (!body.player && body.options.kind != Kind::trigger) {
            include_box(get_shape_bounds(body.shape));
        }
    }
    return bounds;
}

TraceConverter::TraceConverter(const Scene& level, const TraceOptions& options)
    : options_(options), origin_(options.origin.value_or(Vec2{})) {
    validate_option("tolerance", options.tolerance, 0, 16);
    validate_option("skin", options.skin, 0, 16);
    validate_option("pixels-per-unit", options.pixels_per_unit, 0.0001, 10'000);
    validate_option("origin x", origin_.x, -limits::max_coordinate, limits::max_coordinate);
    validate_option("origin y", origin_.y, -limits::max_coordinate, limits::max_coordinate);
    if (options.is_y_up && !options.origin) {
        const Box bounds =
            level.bounds.or_else([&] { return compute_level_bounds(level); }).value_or(Box{});
        origin_.y = bounds.y + bounds.h;
    }
}

TraceRow TraceConverter::convert_row(TraceRow row) const {
    constexpr std::array<Vec2, anchor_names.size()> anchor_fractions{
        {{0, 0}, {0.5, 0.5}, {0.5, 1}, {0, 1}}};
    const auto convert_vector = [&](Vec2 vector) {
        return Vec2{vector.x, options_.is_y_up ? -vector.y : vector.y} * options_.pixels_per_unit;
    };
    const Vec2 fraction =
        row.size.y == 0 ? Vec2{} : anchor_fractions[std::to_underlying(options_.anchor)];
    row.size = row.size * options_.pixels_per_unit;
    row.position = origin_ + convert_vector(row.position) -
                   Vec2{row.size.x * fraction.x, row.size.y * fraction.y};
    row.displacement = row.displacement.transform(convert_vector);
    return row;
}

std::string format_trace_options(const TraceOptions& options) {
    std::string text;
    if (options.anchor != TraceAnchor::top_left) {
        text += std::format(" --anchor {}", anchor_names[std::to_underlying(options.anchor)]);
    }
    if (options.is_y_up) {
        text += " --y-up";
    }
    if (options.origin) {
        text += std::format(" --origin {},{}", format_decimal(options.origin->x),
                            format_decimal(options.origin->y));
    }
    if (options.pixels_per_unit != 1) {
        text += " --pixels-per-unit " + format_decimal(options.pixels_per_unit);
    }
    if (options.skin != 0) {
        text += " --skin " + format_decimal(options.skin);
    }
    return text.erase(0, 1);
}

} // namespace choque::io
