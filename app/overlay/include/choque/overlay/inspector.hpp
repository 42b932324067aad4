#pragma once

#include <choque/overlay/explain.hpp>

#include <optional>
#include <span>
#include <string_view>

// Widgets for the current Dear ImGui window.
namespace choque::overlay {

/// Summarizes `trace`, lists its events and returns the hovered row, for
/// DrawInput::hovered_event_index. `event_index` is the selected row, for DrawInput::event_index: a
/// click sets it, and a second click clears it.
std::optional<std::size_t> inspect_move(const Trace& trace, std::optional<std::size_t>& event_index,
                                        const BodyNameProvider& names = {});

/// Like inspect_move, without the summary above the list.
std::optional<std::size_t> inspect_trace_events(const Trace& trace,
                                                std::optional<std::size_t>& event_index,
                                                const BodyNameProvider& names = {});

/// Shows why two shapes overlap or not: four comparisons, or a distance against the radii.
void inspect_pair(const Shape& a, const Shape& b, std::string_view name_a = "A",
                  std::string_view name_b = "B");

/// Lists the hits of a ray or a cast.
void inspect_hits(std::span<const Hit> hits, const BodyNameProvider& names = {});

} // namespace choque::overlay
