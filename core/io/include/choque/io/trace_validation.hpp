#pragma once

#include <choque/io/trace_options.hpp>
#include <choque/validation.hpp>

#include <functional>
#include <memory>
#include <span>

namespace choque::io {

/// Why a move was not validated, or only in part.
enum class SkipReason : std::uint8_t {
    teleport,         ///< Its row says so.
    missing_frames,   ///< The body has no row for the frame before.
    inside_solid,     ///< It started inside a solid.
    outside_level,    ///< No body had entered the level's bounds yet.
    invalid_start,    ///< The row before was out of range, or had another type of shape.
    near_moving_body, ///< It deviated from its displacement beside something that can explain it.
};
/// Indexed by SkipReason. Each follows a count of moves.
inline constexpr std::array<std::string_view, 6> skip_reason_names{
    "marked as a teleport",
    "after missing frames",
    "from inside a solid",
    "outside the level",
    "from an invalid position or another shape",
    "deflected beside a moving body"};

/// One row of a trace table, with the result of its validation.
struct ValidatedRow {
    /// In level pixels. If it is out of range, it repeats the body's last valid shape.
    TraceRow row;
    BodyOptions options = {}; ///< From the level's matching body and the row's kind.
    /// The index of the level's body that this body replaces, if any.
    std::optional<std::size_t> level_body_index = {};
    bool is_collider = false; ///< Other bodies' moves are validated against it.
    bool is_move = false;     ///< The body moved here from its previous row, with the same size.
    std::optional<SkipReason> skip_reason = {}; ///< Set if the move was not validated.
    /// A continuous overlap is reported once. A body in it is identified by `message` only.
    std::optional<Fault> fault = {};
    std::string message = {}; ///< Describes `fault`; it follows the body's name.
};

/// Counts over all validated rows.
struct TraceSummary {
    std::size_t validated_move_count = 0; ///< Moves that were judged.
    /// Those of them that had no dx and dy, so that only `inside` and `through` were tested.
    std::size_t partial_move_count = 0;
    std::array<std::size_t, skip_reason_names.size()> skip_counts{}; ///< Indexed by SkipReason.
    std::array<std::size_t, fault_names.size()> fault_counts{};      ///< Indexed by FaultKind.

    /// Returns the sum of `fault_counts`.
    [[nodiscard]] std::size_t get_fault_count() const;
};

/// Validates an engine's moves one frame at a time, against the level, the logged tile changes and
/// the logged solids and platforms. Its memory does not grow with the number of frames.
class TraceValidator {
public:
    /// Receives the rows of one frame, in their order in the table.
    using FrameCallback = std::function<void(std::span<const ValidatedRow>)>;

    /// `level` must outlive the validator. Throws Error if a value of `options` is out of range.
    TraceValidator(const Scene& level, const TraceOptions& options, FrameCallback on_frame);
    TraceValidator(const TraceValidator&) = delete;
    TraceValidator& operator=(const TraceValidator&) = delete;
    ~TraceValidator();

    /// Adds the rows of `table`, and validates each frame that a row of another frame follows. A
    /// lower frame number starts a new run in the unchanged level.
    void add_rows(const TraceTable& table);
    /// Whether the last frame has a row for as many bodies as the frame before it.
    [[nodiscard]] bool is_frame_complete() const;
    /// Validates the last frame. Call it at the end, and when a complete frame waits for input.
    void flush_frame();

    /// Returns the counts so far.
    [[nodiscard]] const TraceSummary& get_summary() const;
    /// Returns a message for each moving body of the level that the trace has not logged.
    [[nodiscard]] std::vector<std::string> get_warnings() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

/// Fills or clears each cell whose center the shape of `row` covers, as `row.kind` says. `row` is
/// in level pixels. Throws Error if that is more than 65,536 cells.
void apply_tile_change(World& world, const TraceRow& row);

/// Formats `summary` as one line, such as "2 snag in 28 judged moves; not judged: 1 marked as a
/// teleport". It says "No fault" only if every move was judged in full.
[[nodiscard]] std::string format_trace_summary(const TraceSummary& summary);
/// Formats the fault of `result` as one line of JSON, without a line end.
[[nodiscard]] std::string format_fault_json(const ValidatedRow& result, std::string_view body_name);

} // namespace choque::io
