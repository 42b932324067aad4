#pragma once

#include <choque/world.hpp>

namespace choque::detail {

/// The observers of one world. It forwards each notification to all of them, so the world has one
/// pointer to test. An observer may be added, removed or destroyed during a notification.
class ObserverList final : public WorldObserver {
public:
    explicit ObserverList(World& world) : world_(&world) {}
    ObserverList(const ObserverList&) = delete;
    ObserverList& operator=(const ObserverList&) = delete;
    ~ObserverList() override;

    /// Returns the list of `world`, which is created on first use.
    static ObserverList& get_or_create(World& world);

    void add_observer(WorldObserver& observer);
    void remove_observer(WorldObserver& observer);
    /// Implements World::set_journal.
    void replace_journal(WorldObserver* observer);
    /// Moves all observers of `source` to `destination`.
    static void transfer_observers(World& source, World& destination);

    void on_body_added(BodyId body, const Shape& shape, const BodyOptions& options) override;
    void on_body_removed(BodyId body) override;
    void on_position_changed(BodyId body, Vec2 position) override;
    void on_shape_changed(BodyId body, const Shape& shape) override;
    void on_options_changed(BodyId body, const BodyOptions& options) override;
    void on_tile_changed(std::size_t map_index, Cell cell, Tile tile) override;
    void on_body_moved(const MoveRecord& move) override;
    void on_world_replaced(const World& world) override;
    void on_world_restored(const World& world, const WorldDelta& delta) override;

private:
    template <class Method, class... Arguments>
    void notify_observers(Method method, const Arguments&... arguments);
    void update_world_pointer();

    World* world_;
    std::vector<WorldObserver*> observers_; ///< A removal leaves null until the next addition.
    WorldObserver* journal_ = nullptr;
    bool is_notifying_ = false;
};

} // namespace choque::detail
