#pragma once

#include <choque/io/scene.hpp>
#include <choque/io/trace_table.hpp>

#include <array>

namespace choque::io {

/// The point of a box, as seen on screen, that a row's x and y give. A circle's is its center.
enum class TraceAnchor : std::uint8_t { top_left, center, bottom_center, bottom_left };
/// Indexed by TraceAnchor.
inline constexpr std::array<std::string_view, 4> anchor_names{"top-left", "center", "bottom-center",
                                                              "bottom-left"};

/// The conventions of the engine that wrote a trace table, and the tolerance of its validation.
struct TraceOptions {
    TraceAnchor anchor = TraceAnchor::top_left; ///< What x and y refer to.
    bool is_y_up = false;                       ///< y and dy point up.
    /// The engine's origin in level pixels. The default is (0, 0), or with `is_y_up` the point of
    /// the level's bottom edge at x = 0.
    std::optional<Vec2> origin = {};
    double pixels_per_unit = 1; ///< Scales positions, sizes and displacements.
    double skin = 0;            ///< The gap that the engine keeps from solids, in pixels.
    double tolerance = 0.05;    ///< Error in pixels that is accepted as rounding.

    bool operator==(const TraceOptions&) const = default;
};

/// Returns the rectangle that a level's rows and static bodies cover, or nullopt if it is empty.
[[nodiscard]] std::optional<Box> compute_level_bounds(const Scene& level);

/// Converts rows from an engine's conventions to level pixels.
class TraceConverter {
public:
    /// Throws Error if a value of `options` is out of range.
    TraceConverter(const Scene& level, const TraceOptions& options);

    /// Returns `row` in level pixels, with y down and a box's top-left corner as its position.
    [[nodiscard]] TraceRow convert_row(TraceRow row) const;

private:
    TraceOptions options_;
    Vec2 origin_;
};

/// Returns conventions that explain the first rows of `table` far better than `options`, if any do.
[[nodiscard]] std::optional<TraceOptions>
suggest_trace_options(const Scene& level, const TraceTable& table, const TraceOptions& options);
/// Returns the command-line options for the conventions in `options`, such as "--anchor center".
[[nodiscard]] std::string format_trace_options(const TraceOptions& options);

} // namespace choque::io
