#include <choque/choque.hpp>
#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>
#include <choque/io/scene.hpp>

#include <gtest/gtest.h>

#include <set>

namespace choque::io {
namespace {

// Each entry differs from every other in at least one field.
std::vector<BodyOptions> list_option_variants() {
    std::vector<BodyOptions> variants{{},
                                      {.movable = true},
                                      {.pushable = true},
                                      {.carries_riders = true},
                                      {.overlap_mask = 1},
                                      {.overlap_mask = all_layers},
                                      {.continues_on_crush = true},
                                      {.walker = Walker{.top_down = true}, .overlap_mask = 6},
                                      {.walker = Walker{.stops_at_ceilings = true}}};
    for (const Vec2 up_direction : up_directions) {
        variants.push_back({.walker = Walker{.up_direction = up_direction}});
    }
    return variants;
}

TEST(BodyOptionsEncoding, SurvivesSnapshotsStatesRecordingsAndScenes) {
    for (const BodyOptions& options : list_option_variants()) {
        World world;
        const BodyId body = world.add(Box{0, 0, 8, 8}, options);
        const Snapshot snapshot = world.snapshot();
        world.set_options(body, {});
        EXPECT_EQ(world.options(body), BodyOptions{});
        world.restore(snapshot);
        EXPECT_EQ(world.options(body), options);
        EXPECT_EQ(World(world.state()).options(body), options);

        World replayed_world;
        const Replay replay(Recording(Recorder(world).bytes(), "run"), replayed_world);
        EXPECT_EQ(replayed_world.options(body), options);

        const Scene scene{.bodies = {{.shape = Box{0, 0, 8, 8}, .options = options}}};
        EXPECT_EQ(parse_scene(serialize_scene(scene), "a.json").bodies.at(0).options, options);
    }
}

TEST(BodyStateEncoding, GrowthOriginSurvivesRecording) {
    World world;
    world.add(Box{-50, 0, 100, 1});
    const BodyId body = world.add(Box{0, -4, 8, 4}, {.walker = Walker{}});
    world.set_shape(body, Box{0, -4, 8, 14});
    World replayed_world;
    const Replay replay(Recording(Recorder(world).bytes(), "run"), replayed_world);
    EXPECT_EQ(replayed_world.hash(), world.hash());
    EXPECT_EQ(replayed_world.move(body, {}).position, (Vec2{0, -14}));
}

TEST(BodyOptionsEncoding, EveryFieldChangesTheHash) {
    std::set<std::uint64_t> hashes;
    for (const BodyOptions& options : list_option_variants()) {
        World world;
        world.add(Box{0, 0, 8, 8}, options);
        EXPECT_TRUE(hashes.insert(world.hash()).second);
    }
}

TEST(BodyOptionsEncoding, RejectsUpDirectionThatIsNotAUnitAxis) {
    for (const Vec2 direction : {Vec2{0, 0}, Vec2{1, 1}, Vec2{0, -2}}) {
        const BodyOptions options{.walker = Walker{.up_direction = direction}};
        EXPECT_THROW(World().add(Box{0, 0, 8, 8}, options), Error);
        const Scene scene{.bodies = {{.shape = Box{0, 0, 8, 8}, .options = options}}};
        EXPECT_THROW((void)parse_scene(serialize_scene(scene), "a.json"), Error);
    }
}

} // namespace
} // namespace choque::io
