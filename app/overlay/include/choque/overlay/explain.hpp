#pragma once

#include <choque/query.hpp>
#include <choque/trace.hpp>

#include <functional>
#include <string>

// Formats traces and hits as text. Needs no window.
namespace choque::overlay {

/// Returns a body's display name. If the function or its result is empty, "body <index>" is used.
using BodyNameProvider = std::function<std::string(BodyId)>;

/// Formats `pixels` with at most three decimals, enough to distinguish any two subpixels.
[[nodiscard]] std::string format_pixels(double pixels);
/// Formats a point or vector as "(x, y)".
[[nodiscard]] std::string format_point(Vec2 point);
/// Returns a body's name, or "tile (column, row)".
[[nodiscard]] std::string format_target(const Target& target, const BodyNameProvider& names = {});

/// Describes `trace_event` in one sentence, including its values.
[[nodiscard]] std::string explain_event(const Step& trace_event,
                                        const BodyNameProvider& names = {});
/// Describes the requested and actual displacement of a move.
[[nodiscard]] std::string explain_move(const Trace& trace, const BodyNameProvider& names = {});
/// Returns true if `trace` is from none, overlap, predict or snap.
[[nodiscard]] bool is_teaching_move(const Trace& trace);
/// Describes why the resolver of `trace` ignores bodies. Empty unless it is a teaching resolver.
[[nodiscard]] std::string explain_ignored_bodies(const Trace& trace);
/// Describes the target and position of `hit`.
[[nodiscard]] std::string explain_hit(const Hit& hit, const BodyNameProvider& names = {});

} // namespace choque::overlay
