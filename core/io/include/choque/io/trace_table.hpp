#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// What the `kind` column says about a row.
enum class RowKind : std::uint8_t {
    unspecified, ///< The body keeps its kind. At first, it is the level's, or blocks no other body.
    solid,       ///< It blocks other bodies, and its own moves are validated.
    platform,    ///< It blocks other bodies, and its own moves ignore the level.
    one_way,     ///< A platform that blocks from above only.
    trigger,     ///< It neither blocks nor is blocked.
    set_tile,    ///< Not a body: the cells under the shape became solid.
    clear_tile,  ///< Not a body: the cells under the shape became empty.
};

/// The state of one body after one frame, in the units of the engine that logged it. Its numbers
/// can be NaN or infinite.
struct TraceRow {
    std::int64_t frame = 0;              ///< As logged.
    std::uint32_t body_index = 0;        ///< Index into TraceTable::body_names.
    std::uint32_t line_number = 0;       ///< 1-based line in the file.
    Vec2 position;                       ///< A box's anchor or a circle's center.
    Vec2 size;                           ///< Box size, or (radius, 0) for a circle.
    std::optional<Vec2> displacement;    ///< The requested displacement.
    bool is_teleport = false;            ///< The position was set without a move.
    bool should_drop_through = false;    ///< The move ignored one-way surfaces.
    RowKind kind = RowKind::unspecified; ///< From the `kind` column.

    /// Whether the row describes tiles instead of a body.
    [[nodiscard]] bool is_tile_change() const { return kind >= RowKind::set_tile; }
    /// Returns the body's shape at `position`.
    [[nodiscard]] Shape get_shape() const {
        return size.y == 0 ? Shape(Circle{position.x, position.y, size.x})
                           : Shape(Box{position.x, position.y, size.x, size.y});
    }
};

/// A log of one row per body per frame.
struct TraceTable {
    std::vector<std::string> body_names; ///< In order of first appearance.
    std::vector<TraceRow> rows;          ///< parse_trace_table sorts them by frame.
    std::vector<std::string> warnings;   ///< Skipped input.
};

/// Parses a trace table that arrives in pieces, such as from a pipe.
class TraceReader {
public:
    /// `name` identifies the input in messages.
    explicit TraceReader(std::string name);
    TraceReader(const TraceReader&) = delete;
    TraceReader& operator=(const TraceReader&) = delete;
    ~TraceReader();

    /// Parses the lines that `text` completes, or with `is_last` all that remains. Returns their
    /// rows and warnings, valid until the next call. The index of a body that has had no row for a
    /// long time is reused, which bounds the memory. Throws Error with the line number and the
    /// cause.
    const TraceTable& read_text(std::string_view text, bool is_last = false);

private:
    friend TraceTable parse_trace_table(std::string_view text, std::string_view name);

    struct State;
    std::unique_ptr<State> state_;
};

/// Whether the first lines of `text` contain a trace table header.
[[nodiscard]] bool is_trace_table(std::string_view text);
/// Parses CSV `text`. Throws Error with `name`, the line number and the cause.
[[nodiscard]] TraceTable parse_trace_table(std::string_view text, std::string_view name);
/// Loads a file with parse_trace_table.
[[nodiscard]] TraceTable load_trace_table(const std::filesystem::path& path);

} // namespace choque::io
