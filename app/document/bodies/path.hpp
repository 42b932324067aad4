#pragma once

#include <choque/io/scene.hpp>

#include <cstdint>
#include <vector>

// A body's scripted moves as a path. A scene stores only the moves, so any script can be edited.
namespace choque::model {

/// A longer script, such as a recorded route, is drawn but has no editable waypoints.
inline constexpr std::size_t max_editable_waypoint_count = 64;

/// A point at which a body turns or waits.
struct Waypoint {
    Vec2 offset;                       ///< From the body's start, in pixels.
    double speed = 1;                  ///< Of the segment that ends here, in pixels per frame.
    std::int64_t wait_frame_count = 0; ///< Frames without movement after arriving.
    bool should_drop_through = false;  ///< That segment ignores one-way surfaces.

    bool operator==(const Waypoint&) const = default;
};

/// What a body does at its last waypoint.
enum class PathMode : std::uint8_t {
    reverse, ///< Returns through the same waypoints, forever.
    cycle,   ///< Returns directly to the start, forever.
    once,    ///< Stops.
    repeat,  ///< Makes the same moves again from there, forever.
};

/// The route of a scripted body.
struct Path {
    std::vector<Waypoint> waypoints{Waypoint{}}; ///< The first is the start, at offset (0, 0).
    PathMode mode = PathMode::reverse;           ///< Applies at the last waypoint.

    /// Inserts a waypoint at `offset` before `index`, with the speed of the segment that it splits.
    void insert_waypoint(std::size_t index, Vec2 offset);
    /// Returns the number of straight segments between waypoints, with the one that closes a cycle.
    [[nodiscard]] std::size_t get_segment_count() const {
        return waypoints.size() - (mode == PathMode::cycle ? 0 : 1);
    }

    bool operator==(const Path&) const = default;
};

/// Returns the path that the moves of `body` describe.
[[nodiscard]] Path decode_path(const io::SceneBody& body);
/// Replaces the moves of `body` with those of `path`. Throws Error, and changes nothing, if a speed
/// or a wait is out of range.
void encode_path(const Path& path, io::SceneBody& body);

} // namespace choque::model
