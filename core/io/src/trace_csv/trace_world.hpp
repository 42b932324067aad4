#pragma once

#include "trace_csv/dynamic_body_bounds.hpp"

#include <choque/io/trace_validation.hpp>

#include <map>
#include <tuple>

namespace choque::io::table {

/// What is known about one logged body.
struct TrackedBody {
    std::string name;
    BodyOptions options;
    std::optional<std::size_t> level_body_index;
    bool is_collider = false;
    BodyId id; ///< Set while it is a collider in the world.

    std::optional<TraceRow> previous_row;  ///< Its last valid row before the current frame.
    std::int64_t previous_frame_index = 0; ///< Counts distinct frames, whatever their numbers.
    std::int64_t last_frame_index = -1;    ///< The same for its latest row, valid or not.
    bool is_logged_each_frame = false;     ///< It had rows in two consecutive frames.
    bool is_out_of_range = false;          ///< Its previous row was.
    bool is_inside = false;                ///< It ended its previous row inside a solid.
    bool has_integer_positions = true;
    bool has_fractional_requests = false;

    /// Its translation in the current frame; nullopt if it appeared, teleported or was resized.
    std::optional<Vec2> translation;
};

/// The level as a trace changes it: its tiles, its static bodies and the logged colliders.
class TraceWorld {
public:
    /// `level` must outlive this object.
    explicit TraceWorld(const Scene& level);

    /// Starts to track the body of `row`, matched to a body of the level by name or else by shape.
    void add_body(const TraceRow& row, const std::string& name);
    /// Applies `row.kind`, and moves the body to its position in `row` if it is a collider.
    void update_body(const TraceRow& row);
    /// Removes each collider that was logged in every frame, and not in frame `frame_index`.
    void remove_missing_colliders(std::int64_t frame_index);
    /// Applies a row that changes tiles.
    void change_tiles(const TraceRow& row) { apply_tile_change(world_, row); }

    [[nodiscard]] const World& get_world() const { return world_; }
    [[nodiscard]] TrackedBody& get_body(std::uint32_t body_index) { return bodies_[body_index]; }
    /// Returns the logged body that `id` refers to, or null for a body of the level.
    [[nodiscard]] const TrackedBody* find_tracked_body(BodyId id) const;
    /// Returns the name of a body of the world.
    [[nodiscard]] std::string_view get_name(BodyId id) const;
    /// Whether `bounds` meets the path of a scripted body that the trace has not logged.
    [[nodiscard]] bool is_near_unlogged_body(const Box& bounds, double margin);
    /// Returns the names of those bodies.
    [[nodiscard]] std::vector<std::string> get_unlogged_names() const;

private:
    using ShapeKey = std::tuple<std::size_t, double, double, double, double>;

    static ShapeKey make_shape_key(const Shape& shape);
    std::optional<std::size_t> match_level_body(const TraceRow& row, const std::string& name);
    void remove_collider(TrackedBody& body);

    const Scene& level_;
    World world_;
    std::vector<BodyId> level_ids_;
    std::vector<bool> is_matched_;
    std::map<std::string_view, std::size_t> level_indices_by_name_;
    std::map<ShapeKey, std::size_t> level_indices_by_shape_;
    DynamicBodyBounds script_bounds_;
    std::vector<TrackedBody> bodies_;
    std::map<BodyId, std::uint32_t> collider_indices_;
};

} // namespace choque::io::table
