#pragma once

#include <choque/move.hpp>

#include <array>
#include <string_view>

// Enumerator names used by files, commands and the sandbox, indexed by enumerator value.
namespace choque {

/// Indexed by Kind.
inline constexpr std::array<std::string_view, 3> kind_names{"solid", "trigger", "platform"};
/// Indexed by Response.
inline constexpr std::array<std::string_view, 3> response_names{"slide", "bounce", "touch"};
/// Indexed by OneWay.
inline constexpr std::array<std::string_view, 5> one_way_names{"none", "up", "down", "left",
                                                               "right"};
/// Indexed by Status.
inline constexpr std::array<std::string_view, 5> status_names{"ok", "pushed_out", "stuck",
                                                              "gave_up", "crushing"};
/// Indexed by EventType.
inline constexpr std::array<std::string_view, 3> event_names{"enter", "exit", "crush"};

/// Returns the name of a body kind.
constexpr std::string_view name_of(Kind value) { return kind_names[std::size_t(value)]; }
/// Returns the name of a response.
constexpr std::string_view name_of(Response value) { return response_names[std::size_t(value)]; }
/// Returns the name of a one-way side.
constexpr std::string_view name_of(OneWay value) { return one_way_names[std::size_t(value)]; }
/// Returns the name of a status.
constexpr std::string_view name_of(Status value) { return status_names[std::size_t(value)]; }
/// Returns the name of an event type.
constexpr std::string_view name_of(EventType value) { return event_names[std::size_t(value)]; }

} // namespace choque
