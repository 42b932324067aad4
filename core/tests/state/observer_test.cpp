#include <choque/choque.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>

namespace choque {
namespace {

struct CountingObserver : WorldObserver {
    void on_body_added(BodyId /*body*/, const Shape& /*shape*/,
                       const BodyOptions& /*options*/) override {
        ++added_count;
        if (added_callback) {
            added_callback();
        }
    }
    void on_body_removed(BodyId /*body*/) override {}
    void on_position_changed(BodyId /*body*/, Vec2 /*position*/) override {}
    void on_shape_changed(BodyId /*body*/, const Shape& /*shape*/) override {}
    void on_options_changed(BodyId /*body*/, const BodyOptions& /*options*/) override {}
    void on_tile_changed(std::size_t /*map_index*/, Cell /*cell*/, Tile /*tile*/) override {}
    void on_body_moved(const MoveRecord& /*move*/) override {}
    void on_world_replaced(const World& /*world*/) override { ++replaced_count; }
    void on_world_relocated(const World& world) noexcept override { new_world = &world; }
    void on_world_destroyed() noexcept override { ++destroyed_count; }

    int added_count = 0;
    int replaced_count = 0;
    int destroyed_count = 0;
    const World* new_world = nullptr;
    std::function<void()> added_callback;
};

constexpr Box unit_box{0, 0, 1, 1};

TEST(Observers, EachHasItsOwnLifetime) {
    World world;
    CountingObserver first;
    world.add_observer(first);
    world.add_observer(first);
    {
        CountingObserver second;
        world.add_observer(second);
        world.add(unit_box);
        EXPECT_EQ(second.added_count, 1);
    }
    world.add(unit_box);
    world.remove_observer(first);
    world.add(unit_box);
    EXPECT_EQ(first.added_count, 2);
}

TEST(Observers, SetJournalReplacesOnlyThePreviousJournal) {
    World world;
    CountingObserver observer;
    CountingObserver old_journal;
    CountingObserver new_journal;
    world.add_observer(observer);
    world.set_journal(&old_journal);
    world.add(unit_box);
    world.set_journal(&new_journal);
    world.add(unit_box);
    world.set_journal(nullptr);
    world.add(unit_box);
    EXPECT_EQ(observer.added_count, 3);
    EXPECT_EQ(old_journal.added_count, 1);
    EXPECT_EQ(new_journal.added_count, 1);
}

TEST(Observers, OutliveTheWorld) {
    CountingObserver observer;
    auto world = std::make_unique<World>();
    world->add_observer(observer);
    world.reset();
    EXPECT_EQ(observer.destroyed_count, 1);
}

TEST(Observers, FollowAMovedWorldButNotACopy) {
    World first_world;
    World second_world;
    CountingObserver observer;
    first_world.add_observer(observer);
    World(first_world).add(unit_box);
    std::swap(first_world, second_world);
    first_world.add(unit_box);
    EXPECT_EQ(observer.added_count, 0);
    second_world.add(unit_box);
    EXPECT_EQ(observer.added_count, 1);
    EXPECT_EQ(observer.new_world, &second_world);
    EXPECT_EQ(observer.replaced_count + observer.destroyed_count, 0);
    second_world = World();
    EXPECT_EQ(observer.replaced_count, 1);
}

TEST(Observers, CanBeAddedAndDestroyedDuringANotification) {
    World world;
    CountingObserver first;
    auto second = std::make_unique<CountingObserver>();
    CountingObserver third;
    first.added_callback = [&] {
        second.reset();
        world.add_observer(third);
    };
    world.add_observer(first);
    world.add_observer(*second);
    world.add(unit_box);
    EXPECT_EQ(third.added_count, 0);
    world.add(unit_box);
    EXPECT_EQ(third.added_count, 1);
}

TEST(Observers, AnExceptionDoesNotHideAChangeFromTheOthers) {
    World world;
    CountingObserver first;
    CountingObserver second;
    first.added_callback = [] { throw std::runtime_error("observer failed"); };
    world.add_observer(first);
    world.add_observer(second);
    EXPECT_THROW(world.add(unit_box), std::runtime_error);
    EXPECT_EQ(second.added_count, 1);
}

} // namespace
} // namespace choque
