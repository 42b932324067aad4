#include <choque/overlay/pen.hpp>

#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>
#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::overlay {
namespace {

constexpr float base_font_size = 15;
// Lines are clipped this many window units outside the viewport, to stay within float precision.
constexpr double clip_margin = 32;

ImVec2 to_imgui(Vec2 window_point) {
    return {static_cast<float>(window_point.x), static_cast<float>(window_point.y)};
}

std::vector<ImVec2> to_imgui(const Camera& camera, const std::vector<Vec2>& points) {
    std::vector<ImVec2> window_points;
    window_points.reserve(points.size());
    for (const Vec2 point : points) {
        window_points.push_back(to_imgui(camera.to_window(point)));
    }
    return window_points;
}

// Clips the line parameter interval [min_fraction, max_fraction] to [low, high] on one axis.
void clip_interval(double start, double delta, double low, double high, double& min_fraction,
                   double& max_fraction) {
    if (delta != 0) {
        const double a = (low - start) / delta;
        const double b = (high - start) / delta;
        min_fraction = std::max(min_fraction, std::min(a, b));
        max_fraction = std::min(max_fraction, std::max(a, b));
    } else if (start < low || start > high) {
        max_fraction = -1;
    }
}

// Clips a line to `box`. Returns false if nothing remains.
bool clip_line(const Box& box, Vec2& from, Vec2& to) {
    const Vec2 delta = to - from;
    double min_fraction = 0;
    double max_fraction = 1;
    clip_interval(from.x, delta.x, box.x, box.x + box.w, min_fraction, max_fraction);
    clip_interval(from.y, delta.y, box.y, box.y + box.h, min_fraction, max_fraction);
    to = from + delta * max_fraction;
    from = from + delta * min_fraction;
    return min_fraction < max_fraction;
}

void draw_window_line(const Pen& pen, Vec2 from, Vec2 to, const Stroke& stroke) {
    const std::array endpoints{to_imgui(from), to_imgui(to)};
    compat::draw_polyline(pen.list(), endpoints.data(), 2, stroke.color, stroke.width * pen.unit(),
                          false);
}

// `dash_offset` is the outline's length before this line, so that the dash pattern continues around
// a curve.
void draw_line(const Pen& pen, Vec2 from, Vec2 to, const Stroke& stroke, double dash_offset) {
    Vec2 start = pen.camera().to_window(from);
    Vec2 end = pen.camera().to_window(to);
    if (!clip_line(expand_box(pen.camera().viewport, clip_margin), start, end)) {
        return;
    }
    if (stroke.dash_length <= 0) {
        draw_window_line(pen, start, end, stroke);
        return;
    }
    const double dash_length = stroke.dash_length * pen.unit();
    const double period = dash_length * 1.8;
    const double line_length = length(end - start);
    const Vec2 direction = normalize_or_zero(end - start);
    const double phase = std::fmod(dash_offset, period);
    for (int i = 0; i * period - phase < line_length; ++i) {
        const double dash_start = i * period - phase;
        if (dash_start + dash_length > 0) {
            draw_window_line(pen, start + direction * std::max(dash_start, 0.0),
                             start + direction * std::min(dash_start + dash_length, line_length),
                             stroke);
        }
    }
}

Vec2 measure_text(std::string_view content) {
    const ImVec2 size = ImGui::CalcTextSize(content.data(), content.data() + content.size());
    return {size.x, size.y};
}

void draw_text(ImDrawList& list, Vec2 corner, std::string_view content, Color color) {
    list.AddText(to_imgui({std::round(corner.x), std::round(corner.y)}), color, content.data(),
                 content.data() + content.size());
}

// Returns a box of `size` at distance `gap` from `window_point` towards `side`, clamped to
// `bounds`.
Box compute_label_box(Vec2 window_point, Vec2 size, Vec2 side, double gap, const Box& bounds) {
    const Vec2 corner =
        window_point + side * gap + Vec2{size.x * (side.x - 1), size.y * (side.y - 1)} * 0.5;
    return {std::max(bounds.x, std::min(corner.x, bounds.x + bounds.w - size.x)),
            std::max(bounds.y, std::min(corner.y, bounds.y + bounds.h - size.y)), size.x, size.y};
}

// Returns the nearest free label box. The preferred `side` is searched twice as far as the others.
std::optional<Box> find_free_label_box(const Pen& pen, Vec2 window_point, Vec2 size, Vec2 side) {
    constexpr int ring_count = 24;
    constexpr double ring_spacing = 12;
    constexpr std::array<Vec2, 8> other_sides{
        {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    const Box bounds = expand_box(pen.camera().viewport, -2 * pen.unit());
    const auto try_candidate = [&](Vec2 direction, int ring) -> std::optional<Box> {
        const Box box = compute_label_box(window_point, size, direction,
                                          (8 + ring_spacing * ring) * pen.unit(), bounds);
        return pen.is_window_area_free(expand_box(box, 2 * pen.unit())) ? std::optional(box)
                                                                        : std::nullopt;
    };
    for (int ring = 0; ring < ring_count; ++ring) {
        for (const int preferred_ring : {2 * ring, 2 * ring + 1}) {
            if (const std::optional<Box> box = try_candidate(side, preferred_ring)) {
                return box;
            }
        }
        for (const Vec2 other_side : other_sides) {
            if (const std::optional<Box> box = try_candidate(other_side, ring)) {
                return box;
            }
        }
    }
    return std::nullopt;
}

bool is_in_view(const Pen& pen, const Box& bounds) {
    return intersect_boxes(expand_box(pen.camera().visible(), pen.pixels(4)), bounds).has_value();
}

} // namespace

Pen::Pen(ImDrawList& list, const Camera& camera)
    : list_(&list), camera_(camera), unit_(std::max(1.0F, ImGui::GetFontSize() / base_font_size)) {}

void Pen::line(Vec2 from, Vec2 to, Stroke stroke) const { draw_line(*this, from, to, stroke, 0); }

void Pen::arrow(Vec2 from, Vec2 to, Stroke stroke) const {
    const double arrow_length = length(to - from);
    if (arrow_length == 0) {
        return;
    }
    // The minimum head length keeps the direction of a short arrow visible.
    const double head_length =
        std::max(pixels(5), std::min(arrow_length * 0.6, pixels(4 + 3.5 * stroke.width)));
    const Vec2 direction = normalize_or_zero(to - from);
    const Vec2 lateral_offset = Vec2{-direction.y, direction.x} * (head_length * 0.48);
    const Vec2 base = to - direction * head_length;
    if (arrow_length > head_length) {
        line(from, base, stroke);
    }
    fill(Polygon{{to, base + lateral_offset, base - lateral_offset}}, stroke.color);
}

void Pen::outline(const Shape& shape, Stroke stroke) const {
    const Box bounds = get_shape_bounds(shape);
    if (!is_in_view(*this, bounds)) {
        return;
    }
    const std::vector<Vec2> points = compute_outline_points(shape, camera_.zoom);
    const bool is_small = std::max(bounds.w, bounds.h) * camera_.zoom < 8192;
    if (stroke.dash_length <= 0 && is_small) {
        const std::vector<ImVec2> window_points = to_imgui(camera_, points);
        compat::draw_polyline(*list_, window_points.data(), static_cast<int>(window_points.size()),
                              stroke.color, stroke.width * unit_, window_points.size() > 2);
        return;
    }
    const std::size_t edge_count = points.size() > 2 ? points.size() : 1;
    double dash_offset = 0;
    for (std::size_t i = 0; i < edge_count; ++i) {
        const Vec2 next_point = points[(i + 1) % points.size()];
        draw_line(*this, points[i], next_point, stroke, dash_offset);
        dash_offset += length(next_point - points[i]) * camera_.zoom;
    }
}

void Pen::fill(const Shape& shape, Color color) const {
    const Box view = expand_box(camera_.visible(), clip_margin / camera_.zoom);
    const std::optional<Box> visible_bounds = intersect_boxes(view, get_shape_bounds(shape));
    if (!visible_bounds) {
        return;
    }
    if (std::holds_alternative<Box>(shape)) {
        list_->AddRectFilled(to_imgui(camera_.to_window(get_box_point(*visible_bounds, {0, 0}))),
                             to_imgui(camera_.to_window(get_box_point(*visible_bounds, {1, 1}))),
                             color);
        return;
    }
    const std::vector<ImVec2> window_points =
        to_imgui(camera_, clip_polygon(compute_outline_points(shape, camera_.zoom),
                                       compute_outline_points(view, camera_.zoom)));
    list_->AddConvexPolyFilled(window_points.data(), static_cast<int>(window_points.size()), color);
}

void Pen::hatch(const Shape& shape, Color color) const {
    const std::optional<Box> visible_bounds =
        intersect_boxes(camera_.visible(), get_shape_bounds(shape));
    if (!visible_bounds) {
        return;
    }
    const std::vector<Vec2> boundary = compute_outline_points(shape, camera_.zoom);
    const double spacing = pixels(7);
    for (int i = 1; i * spacing < visible_bounds->w + visible_bounds->h; ++i) {
        const Vec2 top{visible_bounds->x + i * spacing, visible_bounds->y};
        const std::vector<Vec2> endpoints =
            clip_polygon({top, top + Vec2{-visible_bounds->h, visible_bounds->h}}, boundary);
        if (!endpoints.empty()) {
            const auto [left, right] = std::minmax_element(
                endpoints.begin(), endpoints.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; });
            line(*left, *right, {color, 1});
        }
    }
}

void Pen::dot(Vec2 point, Color color, float radius) const {
    if (is_in_view(*this, {point.x, point.y, 0, 0})) {
        const ImVec2 window_point = to_imgui(camera_.to_window(point));
        const Color border_color =
            scale_opacity(palette::label_background, 0.8 * (color >> 24U) / 255);
        list_->AddCircleFilled(window_point, (radius + 1) * unit_, border_color);
        list_->AddCircleFilled(window_point, radius * unit_, color);
    }
}

void Pen::text(Vec2 point, std::string_view content, Color color, Vec2 align) const {
    if (content.empty() || !is_in_view(*this, {point.x, point.y, 0, 0})) {
        return;
    }
    const Vec2 size = measure_text(content);
    draw_text(*list_, camera_.to_window(point) - Vec2{size.x * align.x, size.y * align.y}, content,
              color);
}

std::optional<Box> Pen::label(Vec2 point, std::string_view content, Color color, Vec2 side) const {
    if (content.empty() || !is_in_view(*this, {point.x, point.y, 0, 0})) {
        return std::nullopt;
    }
    const Vec2 padding = Vec2{6, 2.5} * unit_;
    const Vec2 window_point = camera_.to_window(point);
    const std::optional<Box> box =
        find_free_label_box(*this, window_point, measure_text(content) + padding * 2, side);
    if (!box) {
        return std::nullopt;
    }
    reserved_areas_.push_back(*box);
    labels_.push_back({std::string(content), *box});

    const Vec2 nearest_point{std::clamp(window_point.x, box->x, box->x + box->w),
                             std::clamp(window_point.y, box->y, box->y + box->h)};
    if (length(nearest_point - window_point) > 14 * unit_) {
        draw_window_line(*this, window_point, nearest_point, {scale_opacity(color, 0.55), 1});
    }
    const ImVec2 min_corner = to_imgui({std::round(box->x), std::round(box->y)});
    const ImVec2 max_corner = to_imgui({std::round(box->x + box->w), std::round(box->y + box->h)});
    list_->AddRectFilled(min_corner, max_corner, scale_opacity(palette::label_background, 0.92),
                         4 * unit_);
    compat::draw_rect(*list_, min_corner, max_corner, scale_opacity(color, 0.4), 4 * unit_);
    draw_text(*list_, get_box_point(*box, {0, 0}) + padding, content, color);
    return box;
}

void Pen::reserve(const Box& area) const { reserve_window_area(camera_.to_window_box(area)); }

bool Pen::is_window_area_free(const Box& area) const {
    return std::ranges::none_of(reserved_areas_, [&](const Box& reserved_area) {
        return intersect_boxes(area, reserved_area).has_value();
    });
}

} // namespace choque::overlay
