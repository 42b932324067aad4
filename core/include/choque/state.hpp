#pragma once

#include <choque/move.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace choque {

class World;

namespace detail {
class ObserverList;
} // namespace detail

/// The link between a rider and the one body that carries it. It lets platforms that move one after
/// the other, by the same displacement, act on the rider as a single move. Lengths are in pixels.
struct RideState {
    BodyId carrier = {}; ///< Null if there is no link. May be stale.
    Vec2 position = {};  ///< The rider's position when the link was stored.
    /// How far platforms that have not all moved yet displaced the rider relative to `carrier`.
    Vec2 slip = {};
    BodyId slip_source = {};       ///< The last platform that changed `slip`. May be stale.
    Vec2 source_displacement = {}; ///< The displacement of that platform's move.

    bool operator==(const RideState&) const = default;
};

/// One body slot of a world, in use or free.
struct BodyState {
    std::uint32_t generation = 0; ///< Of the slot's current or last body.
    bool is_live = false;         ///< The fields below are valid only if true.
    Shape shape = {};             ///< Pixels.
    BodyOptions options = {};     ///< As set.
    std::array<std::int16_t, 2> displacement_remainder = {}; ///< Not yet applied, in 2^-23 px.
    std::vector<Target> trigger_overlaps = {}; ///< Triggers it overlaps, or for a trigger, bodies.
    RideState ride = {};                       ///< Its link to its carrier.
    /// Its center before World::set_shape made it overlap a solid, in pixels. Depenetration keeps
    /// the body on the same side of every solid as this point.
    std::optional<Vec2> growth_origin = {};
};

/// The complete simulation state of a world, as serializable data.
struct WorldState {
    std::vector<TileMap> tile_maps;          ///< At least one.
    std::vector<BodyState> bodies;           ///< Indexed by BodyId::index.
    std::vector<std::uint32_t> free_indices; ///< A stack: the last is reused first.
};

/// A move as reported to a WorldObserver, with enough data to replay it.
struct MoveRecord {
    BodyId body;                              ///< The moving body.
    Vec2 displacement;                        ///< In pixels, as passed to World::move.
    const Resolver* resolver;                 ///< Null selects `exact`.
    bool drop_through;                        ///< From MoveOptions.
    std::span<const Target> rejected_targets; ///< Targets that the move's filter rejected.
    const MoveResult& result;                 ///< The returned result.
};

/// The value of one body slot after a change.
struct BodyChange {
    std::uint32_t index = 0; ///< BodyId::index.
    BodyState state = {};    ///< The whole new state of the slot.
};

/// The value of one cell after a change.
struct TileChange {
    std::size_t map_index = 0; ///< Index of the tile map.
    Cell cell = {};            ///< The changed cell.
    Tile tile = empty_tile;    ///< Its new tile.
};

/// The difference between two states of a world whose tile maps have the same grids and kinds.
struct WorldDelta {
    std::size_t slot_count = 0;            ///< The new size of WorldState::bodies.
    std::vector<BodyChange> bodies;        ///< The slots that differ or are new, by index.
    std::size_t kept_free_index_count = 0; ///< The unchanged start of WorldState::free_indices.
    std::vector<std::uint32_t> pushed_free_indices; ///< The rest of the new free indices.
    std::vector<TileChange> tiles;                  ///< The cells that differ.
};

/// Notified immediately after each change to a world, which it must not modify. A world can have
/// any number of observers; either may be destroyed first. io::Recorder uses this interface.
class WorldObserver {
public:
    WorldObserver() = default;
    /// The copy observes no world.
    WorldObserver(const WorldObserver& /*other*/) {}
    /// Keeps observing the same worlds.
    WorldObserver& operator=(const WorldObserver& /*other*/) {
        return *this;
    } // NOLINT(cert-oop54-cpp)
    /// Removes the observer from every world.
    virtual ~WorldObserver();

    /// After World::add.
    virtual void on_body_added(BodyId body, const Shape& shape, const BodyOptions& options) = 0;
    /// After World::remove.
    virtual void on_body_removed(BodyId body) = 0;
    /// After World::set_position, and for each body of World::set_positions.
    virtual void on_position_changed(BodyId body, Vec2 position) = 0;
    /// After World::set_shape.
    virtual void on_shape_changed(BodyId body, const Shape& shape) = 0;
    /// After World::set_options.
    virtual void on_options_changed(BodyId body, const BodyOptions& options) = 0;
    /// After World::set_tile.
    virtual void on_tile_changed(std::size_t map_index, Cell cell, Tile tile) = 0;
    /// After World::move.
    virtual void on_body_moved(const MoveRecord& move) = 0;
    /// After a change that is not reported incrementally: an assignment, World::set_tiles, or a
    /// restore that no WorldDelta can describe.
    virtual void on_world_replaced(const World& world) = 0;
    /// After World::restore, which changed `world` by `delta`.
    virtual void on_world_restored(const World& world, const WorldDelta& /*delta*/) {
        on_world_replaced(world);
    }
    /// After the observed world was moved into `world`, which is observed from now on.
    virtual void on_world_relocated(const World& /*world*/) noexcept {}
    /// When the observed world is destroyed.
    virtual void on_world_destroyed() noexcept {}

private:
    friend class detail::ObserverList;
    std::vector<detail::ObserverList*> observer_lists_;
};

} // namespace choque
