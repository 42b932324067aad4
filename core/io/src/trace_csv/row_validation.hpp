#pragma once

#include "trace_csv/trace_world.hpp"

namespace choque::io::table {

/// Validates single rows against a TraceWorld that is in its state after their frame.
class RowValidator {
public:
    /// `world` must outlive this object.
    RowValidator(TraceWorld& world, const TraceOptions& options)
        : world_(world), options_(options) {}

    /// Forgets the bounds that were added for the previous frame.
    void begin_frame() { dynamic_bounds_.clear(); }
    /// Registers the swept bounds of a logged body that the world does not hold as a static solid.
    void add_dynamic_body(const TraceRow& row);
    /// Registers tiles that this frame changed, before or after any of its moves.
    void add_changed_tiles(const TraceRow& row);

    /// Sets `result.fault` or `result.skip_reason` for the move from the body's previous row.
    void validate_move(const TrackedBody& body, ValidatedRow& result);
    /// Returns the `inside` fault of the body at `row`, if any.
    [[nodiscard]] std::optional<Fault> find_overlap(const TrackedBody& body,
                                                    const TraceRow& row) const;

private:
    [[nodiscard]] std::optional<Fault> find_static_fault(ObservedMove move) const;
    [[nodiscard]] std::optional<Fault> find_relative_fault(ObservedMove move,
                                                           const TrackedBody& collider) const;
    [[nodiscard]] std::optional<Fault> find_resized_fault(ObservedMove move, const TraceRow& start,
                                                          const TraceRow& end) const;
    [[nodiscard]] std::optional<Fault> find_fault(const ObservedMove& move) const;
    [[nodiscard]] bool is_explained_by_neighbors(const Fault& fault) const;

    TraceWorld& world_;
    TraceOptions options_;
    DynamicBodyBounds dynamic_bounds_;
    std::vector<const TrackedBody*> neighbors_; // Of the current move. Null stands for tiles.
};

/// Whether two rows have the same type of shape and, within `tolerance`, the same size.
[[nodiscard]] bool has_same_shape(const TraceRow& a, const TraceRow& b, double tolerance);

} // namespace choque::io::table
