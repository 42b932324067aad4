#pragma once

#include <choque/overlay/explain.hpp>
#include <choque/overlay/history.hpp>
#include <choque/overlay/layers.hpp>
#include <choque/overlay/pen.hpp>
#include <choque/world.hpp>

#include <optional>
#include <span>

namespace choque::overlay {

/// The input of one draw() call. All fields except `world` are optional.
struct DrawInput {
    const World& world;                ///< In its current state.
    const Trace* move_trace = nullptr; ///< A move or preview; null selects the last in `history`.
    const History* history = nullptr;  ///< Trails and the last contact.
    BodyId body = {};                  ///< Whose cell and neighbours to show if there is no move.
    std::optional<std::size_t> event_index = {}; ///< Shows the move's state at this trace event.
    std::optional<std::size_t> hovered_event_index = {}; ///< Highlights this trace event's target.
    std::span<const BodyPair> pairs = {};                ///< From World::overlapping_pairs.
    BodyNameProvider names = {};                         ///< Supplies body names.
    const Trace* last_contact = nullptr; ///< Drawn faded; null selects the last in `history`.
};

/// Draws `enabled_overlays` for `input`, clipped to the camera's viewport.
void draw(const Pen& pen, const DrawInput& input, OverlaySet enabled_overlays);

/// Keeps later labels of `pen` off the body and the arrows of `trace`. draw() does this itself;
/// call it before any labels that precede draw().
void reserve_move(const Pen& pen, const Trace& trace, std::optional<std::size_t> event_index = {});

/// Draws a ray from `from` along `displacement` (pixels). `hits` is sorted closest first.
void draw_ray(const Pen& pen, Vec2 from, Vec2 displacement, std::span<const Hit> hits);
/// Draws a shape cast along `displacement` (pixels), and its end position.
void draw_cast(const Pen& pen, const Shape& shape, Vec2 displacement,
               const std::optional<Hit>& hit);
/// Draws the overlap test of `a` and `b`: the x and y intervals of two boxes, or the dx, dy
/// triangle and the radii if either is a circle.
void draw_pair(const Pen& pen, const Shape& a, const Shape& b);

} // namespace choque::overlay
