#pragma once

#include <choque/overlay/correction.hpp>
#include <choque/overlay/draw.hpp>

#include <vector>

// Internal functions used by overlay::draw.
namespace choque::overlay {

/// Scope guard that clips drawing to the pen's viewport.
class ViewportClip {
public:
    explicit ViewportClip(const Pen& pen);
    ViewportClip(const ViewportClip&) = delete;
    ViewportClip& operator=(const ViewportClip&) = delete;
    ~ViewportClip();

private:
    ImDrawList& list_;
};

/// Returns the visible bodies, or none if there are too many to mark individually.
[[nodiscard]] std::vector<BodyId> find_visible_bodies(const Pen& pen, const World& world);
/// Per-frame tile tests skip a body that covers more cells than this.
inline constexpr double max_covered_cell_count = 1'000;
/// Returns the number of cells of `map` that `area` covers.
[[nodiscard]] double count_covered_cells(const TileMap& map, const Box& area);

/// Draws lines every `spacing` pixels through `origin`, fading them as they become dense.
void draw_grid(const Pen& pen, Vec2 origin, Vec2 spacing);
/// Outlines the collision geometry; `should_fill` also fills it.
void draw_geometry(const Pen& pen, const World& world, std::span<const BodyId> bodies,
                   bool should_fill);
/// The occupied cells of the broad phase, with their counts.
void draw_broad_phase(const Pen& pen, const World& world);
/// Draws the past positions of bodies.
void draw_trails(const Pen& pen, const World& world, const History& history);
/// Draws body-body and body-tile overlap regions.
void draw_overlaps(const Pen& pen, const DrawInput& input, std::span<const BodyId> bodies);
/// Draws the regions in which `body`, given `shape`, would overlap solid tiles.
void draw_tile_overlaps(const Pen& pen, const World& world, BodyId body, const Shape& shape);
/// Draws the markers of one-way bodies, triggers, platforms and walkers.
void draw_body_markers(const Pen& pen, const World& world, std::span<const BodyId> bodies);

/// A move's trace and its drawing options.
struct MoveView {
    const Trace& trace;                     ///< The move.
    OverlaySet enabled_overlays;            ///< The overlays to draw.
    std::optional<std::size_t> event_index; ///< Draw only the trace events up to this index.
    std::optional<Vec2> anchor = {}; ///< Offset from the body's position to all arrow origins.

    /// The body's shape at a position.
    [[nodiscard]] Shape get_shape_at(Vec2 position) const {
        return placed_at(trace.shape, position);
    }
    /// Returns the offset from the body's position to the origin of the displacement arrow.
    [[nodiscard]] Vec2 get_arrow_offset() const {
        return anchor.value_or(trace.center - trace.from);
    }
};

/// Returns the bounds of the body's cell and its 8 neighbours.
[[nodiscard]] Box get_neighborhood_bounds(const Trace& trace);
/// The swept cells, the 8 neighbours and the body's own cell.
void draw_cells(const Pen& pen, const MoveView& view);
/// Draws the predicted positions, arrows and contacts of a move.
void draw_move(const Pen& pen, const World& world, const MoveView& view);
/// Returns the offset from the body's position to the point at which `total` is drawn.
[[nodiscard]] Vec2 compute_correction_offset(const MoveView& view, const TotalCorrection& total);
/// Draws the labels of a move. Call it last, so that they cover the lines.
void label_move(const Pen& pen, const World& world, const MoveView& view,
                const BodyNameProvider& names);
/// Returns true if label_move names the predicted displacement.
[[nodiscard]] bool has_displacement_label(const Pen& pen, const MoveView& view);
/// Returns the name and value of the predicted displacement.
[[nodiscard]] std::string format_displacement_label(const Trace& trace);
/// Draws an earlier contact, faded, at its original position.
void draw_past_contact(const Pen& pen, const MoveView& view);
/// Highlights the target and the tested position of `trace_event`.
void highlight_event(const Pen& pen, const MoveView& view, const Step& trace_event);
/// A point of contact and its normal.
void draw_normal(const Pen& pen, Vec2 point, Vec2 normal, Color color);
/// Returns the magnifier's camera and reserves its area, if the move is too small to read and a
/// corner of the viewport is free. Call it after reserve_move.
std::optional<Camera> layout_magnifier(const Pen& pen, const MoveView& view);
/// Draws an enlarged inset of the leading edge of a move, with `magnifier_camera`.
void draw_magnifier(const Pen& pen, const Camera& magnifier_camera, const World& world,
                    const MoveView& view);

} // namespace choque::overlay
