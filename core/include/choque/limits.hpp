#pragma once

#include <cstddef>
#include <cstdint>

/// Documented limits. Exceeding one throws Error and has no side effects.
namespace choque::limits {

/// Every position and size is an integer number of subpixels.
inline constexpr std::int32_t subpixels_per_pixel = 256;
/// Maximum absolute coordinate of any part of a shape or tile, in pixels.
inline constexpr std::int32_t max_coordinate = 2'000'000;
/// Maximum displacement of a move or shape cast on each axis, in pixels.
inline constexpr std::int32_t max_displacement = 16'384;
/// Maximum number of columns, and of rows, that the non-empty tiles of one map may span.
inline constexpr std::int32_t max_tiles_per_side = 16'384;
/// Maximum number of tile kinds in one map, including empty and solid.
inline constexpr std::size_t max_tile_kind_count = 65'536;
/// Maximum number of tile maps in one world.
inline constexpr std::size_t max_tile_map_count = 256;
/// Maximum number of bodies in one world.
inline constexpr std::size_t max_body_count = 4'000'000;
/// Maximum number of vertices of one polygon.
inline constexpr std::size_t max_polygon_point_count = 32;
/// Maximum number of segments in one move. A move that exceeds it ends with Status::gave_up.
inline constexpr int max_move_iterations = 4'096;
/// A trace with this many events omits further sweep and skip events, but no contact or correction.
inline constexpr std::size_t max_trace_event_count = 16'384;
/// Maximum size of a file, and of its decompressed content, in bytes.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;
/// Maximum nesting depth in a file.
inline constexpr int max_nesting_depth = 64;

} // namespace choque::limits
