#pragma once

#include <choque/body.hpp>
#include <choque/move.hpp>
#include <choque/query.hpp>
#include <choque/shapes.hpp>
#include <choque/state.hpp>
#include <choque/tile_map.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace choque {

namespace detail {
struct SnapshotData;
struct WorldAccess;
struct WorldData;
} // namespace detail

/// The point of a body that World::try_resize keeps in position. Feet and head follow
/// Walker::up_direction.
enum class Anchor : std::uint8_t {
    feet,     ///< The middle of the lower edge. A body that widens on a slope rises to stay on it.
    center,   ///< The center.
    head,     ///< The middle of the upper edge.
    top_left, ///< The top-left corner of its bounds.
};

/// A copy of a world's state, for rollback. Copies are cheap.
class Snapshot {
    friend class World;
    std::shared_ptr<detail::SnapshotData> data_;
};

/// A set of bodies and tile maps. All lengths are in pixels. Const methods may be called
/// concurrently. An invalid argument or a stale handle throws Error and has no side effects.
class World {
public:
    /// A world with no bodies and one empty tile map.
    World();
    /// A world with no bodies and this tile map.
    explicit World(TileMap tiles);
    /// Restores a world from `state`; the original handles remain valid.
    explicit World(const WorldState& state);
    /// Copies everything except the observers.
    World(const World& other);
    /// Takes the observers too. Afterwards `other` may only be assigned to or destroyed.
    World(World&& other) noexcept;
    /// Copies the bodies and tiles of `other`; keeps the current observers.
    World& operator=(const World& other);
    /// Takes the bodies, tiles and observers of `other`; keeps the current observers too.
    World& operator=(World&& other) noexcept;
    ~World();

    /// Adds a body. If it overlaps a solid, its first move depenetrates it.
    BodyId add(const Shape& shape, const BodyOptions& options = {});
    /// Removes a body. Its trigger overlaps end without exit events.
    void remove(BodyId body);
    /// Returns true if `body` refers to a live body. Never throws.
    [[nodiscard]] bool contains(BodyId body) const;
    /// The number of bodies.
    [[nodiscard]] std::size_t body_count() const;
    /// Returns all bodies, sorted by index.
    [[nodiscard]] std::vector<BodyId> bodies() const;

    /// Returns a circle's centre, or the top-left corner of any other body's bounds.
    [[nodiscard]] Vec2 position(BodyId body) const;
    /// Returns the body's shape in world coordinates.
    [[nodiscard]] Shape shape(BodyId body) const;
    /// Returns the body's axis-aligned bounding box.
    [[nodiscard]] Box bounds(BodyId body) const;
    /// A body's options.
    [[nodiscard]] BodyOptions options(BodyId body) const;
    /// Teleports a body without collision tests.
    void set_position(BodyId body, Vec2 position);
    /// Teleports many bodies at once. `bodies` and `positions` must have the same size.
    void set_positions(std::span<const BodyId> bodies, std::span<const Vec2> positions);
    /// Replaces the body's shape, including its position, without collision tests. An edge that
    /// `shape` has within half a subpixel of the old edge stays exactly where it is.
    void set_shape(BodyId body, const Shape& shape);
    /// Sets the width and height of a box or circle, keeping `anchor` in position. Returns false
    /// and changes nothing if the body would grow into a solid that blocks its moves and that
    /// `filter` accepts. One-way surfaces are ignored.
    bool try_resize(BodyId body, Vec2 size, Anchor anchor = Anchor::feet, TargetFilter filter = {});
    /// Changes a body's options.
    void set_options(BodyId body, const BodyOptions& options);

    /// Every tile map. There is at least one, and each has its own grid.
    [[nodiscard]] std::span<const TileMap> tile_maps() const;
    /// One tile map.
    [[nodiscard]] const TileMap& tiles(std::size_t map_index = 0) const;
    /// Replaces a tile map, or appends one if `map_index` equals the number of maps.
    void set_tiles(TileMap tiles, std::size_t map_index = 0);
    /// Sets one cell; empty_tile erases it.
    void set_tile(Cell cell, Tile tile, std::size_t map_index = 0);

    /// Moves a body by `displacement`, resolving collisions with solids. A polygon can move only if
    /// it is a platform or a trigger.
    MoveResult move(BodyId body, Vec2 displacement, const MoveOptions& options = {});
    /// Returns the result that move() would return, without side effects.
    [[nodiscard]] MoveResult preview(BodyId body, Vec2 displacement,
                                     const MoveOptions& options = {}) const;
    /// The floor, ceiling and walls that a box or circle touches.
    [[nodiscard]] SurfaceContacts touching(BodyId body) const;
    /// Fills `targets` with the triggers that `body` is in now (for a trigger, the bodies in it)
    /// and its overlaps through BodyOptions::overlap_mask. They are in the order of query(), with
    /// only the first cell of each tile kind.
    void query_triggers(BodyId body, std::vector<Target>& targets) const;

    /// Fills `targets` with the tiles and bodies that contain `point`: tiles by map, row and
    /// column, then bodies by index.
    void query(Vec2 point, std::vector<Target>& targets, const QueryOptions& options = {}) const;
    /// Fills `targets` with the tiles and bodies that overlap `shape`, in the same order.
    void query(const Shape& shape, std::vector<Target>& targets,
               const QueryOptions& options = {}) const;
    /// Returns true if `shape` overlaps no solid. One-way surfaces are ignored.
    [[nodiscard]] bool can_fit(const Shape& shape, const QueryOptions& options = {}) const;
    /// Returns the closest hit of the ray from `from` to `from + displacement`.
    [[nodiscard]] std::optional<Hit> ray(Vec2 from, Vec2 displacement,
                                         const QueryOptions& options = {}) const;
    /// Returns true if the ray hits any target.
    [[nodiscard]] bool ray_any(Vec2 from, Vec2 displacement,
                               const QueryOptions& options = {}) const;
    /// Fills `hits` with each tile and body that a ray enters, closest first.
    void ray_all(Vec2 from, Vec2 displacement, std::vector<Hit>& hits,
                 const QueryOptions& options = {}) const;
    /// Returns the first hit of a box or circle swept along `displacement`: the contact that a move
    /// with Response::touch reports.
    [[nodiscard]] std::optional<Hit> cast(const Shape& shape, Vec2 displacement,
                                          const QueryOptions& options = {}) const;
    /// Fills `pairs`, sorted, with all overlapping bodies where the mask of either intersects the
    /// layers of the other.
    PairCounts overlapping_pairs(std::vector<BodyPair>& pairs) const;
    /// The occupied cells of the broad phase within an area.
    [[nodiscard]] std::vector<BroadPhaseCell> broad_phase_cells(const Box& area) const;

    /// Returns a snapshot of the current state.
    [[nodiscard]] Snapshot snapshot() const;
    /// Writes a snapshot into `destination`, reusing its memory.
    void snapshot(Snapshot& destination) const;
    /// Restores `snapshot`. Handles refer to the bodies that they referred to when it was taken.
    void restore(const Snapshot& snapshot);
    /// Returns a platform-independent hash of the simulation state, excluding user data.
    [[nodiscard]] std::uint64_t hash() const;
    /// Returns the simulation state as serializable data.
    [[nodiscard]] WorldState state() const;
    /// Notifies `observer` of every later change, after the observers added before it. Adding it
    /// again has no effect.
    void add_observer(WorldObserver& observer);
    /// Stops notifying `observer`. Has no effect if it does not observe this world.
    void remove_observer(WorldObserver& observer);
    /// Replaces the observer of the previous set_journal call with `observer`, which may be null.
    /// Other observers are not affected.
    void set_journal(WorldObserver* observer);

private:
    friend struct detail::WorldAccess;
    friend class detail::ObserverList;

    std::unique_ptr<detail::WorldData> data_;
    std::unique_ptr<detail::ObserverList> observer_list_;
    WorldObserver* observer_ = nullptr; ///< `observer_list_` while it is not empty, or null.
};

} // namespace choque
