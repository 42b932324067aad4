#include "support/random_generator.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <cstdlib>

namespace {

std::atomic<std::size_t> allocation_count;
std::atomic<std::size_t> allocated_bytes;

/// Precedes each allocated block.
struct alignas(std::max_align_t) BlockHeader {
    std::size_t size;
};

} // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocation_count;
    allocated_bytes += size;
    void* const block = std::malloc(sizeof(BlockHeader) + size);
    return block == nullptr ? nullptr : ::new (block) BlockHeader{size} + 1;
}

void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    if (memory != nullptr) {
        BlockHeader* const header = static_cast<BlockHeader*>(memory) - 1;
        allocated_bytes -= header->size;
        std::free(header);
    }
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace choque::testing {
namespace {

/// Randomly moving boxes that cover one fifth of a square area.
struct MovingBoxesFixture {
    explicit MovingBoxesFixture(int body_count) {
        const int side_length = static_cast<int>(std::sqrt(body_count * 1280.0));
        bodies.reserve(body_count);
        positions.reserve(body_count);
        pairs.reserve(body_count);
        results.reserve(1000);
        hits.reserve(1000);
        baseline_bytes = allocated_bytes;
        for (int i = 0; i < body_count; ++i) {
            const Vec2 position = positions.emplace_back(rng.generate_point(0, side_length));
            bodies.push_back(world.add(Box{position.x, position.y, rng.generate_pixels(8, 24),
                                           rng.generate_pixels(8, 24)}));
        }
    }

    void move_bodies(std::size_t moving_count) {
        for (Vec2& position : std::span(positions).first(moving_count)) {
            position =
                position + Vec2{1.0 * rng.generate_int(-6, 6), 1.0 * rng.generate_int(-6, 6)};
        }
        world.set_positions(std::span(bodies).first(moving_count),
                            std::span(positions).first(moving_count));
        world.overlapping_pairs(pairs);
    }

    void run_queries() {
        const Vec2 position = positions[rng.generate_int(0, 99)];
        world.query(Box{position.x - 500, position.y - 500, 1000, 1000}, results);
        world.query(position, results);
        world.ray_all(position, {900, 700}, hits);
        EXPECT_TRUE(world.ray(position, {900, 700}));
        EXPECT_TRUE(world.cast(Circle{position.x, position.y, 5}, {-300, 200}));
    }

    RandomGenerator rng{1};
    World world;
    std::vector<BodyId> bodies;
    std::vector<Vec2> positions;
    std::vector<BodyPair> pairs;
    std::vector<Target> results;
    std::vector<Hit> hits;
    std::size_t baseline_bytes;
};

template <class FrameFunction>
std::size_t count_steady_state_allocations(FrameFunction run_frame) {
    std::size_t warmup_allocation_count = 0;
    for (int i = 0; i < 250; ++i) {
        warmup_allocation_count = i == 150 ? allocation_count.load() : warmup_allocation_count;
        run_frame();
    }
    return allocation_count - warmup_allocation_count;
}

TEST(Memory, SteadyStateFrameDoesNotAllocate) {
    for (const std::size_t moving_count : {2000, 100}) {
        MovingBoxesFixture fixture(2000);
        const auto run_frame = [&] {
            fixture.move_bodies(moving_count);
            fixture.run_queries();
        };
        EXPECT_EQ(count_steady_state_allocations(run_frame), 0U) << moving_count << " moving";
    }
}

TEST(Memory, SteadyStateFrameWithLargeBodiesDoesNotAllocate) {
    MovingBoxesFixture fixture(2000);
    for (int i = 0; i < 40; ++i) {
        const Vec2 position = fixture.rng.generate_point(0, 1000);
        fixture.world.add(Box{position.x, position.y, 600, 600}, {.kind = Kind::trigger});
    }
    EXPECT_EQ(count_steady_state_allocations([&] { fixture.move_bodies(2000); }), 0U);
}

TEST(Memory, SteadyStateMovesAndRespawnsDoNotAllocate) {
    MovingBoxesFixture fixture(1000);
    const auto run_frame = [&] {
        for (int i = 0; i < 100; ++i) {
            BodyId& body = fixture.bodies[fixture.rng.generate_int(0, 999)];
            fixture.world.move(body, fixture.rng.generate_point(-6, 6));
            if (i % 10 == 0) {
                const Shape shape = fixture.world.shape(body);
                fixture.world.remove(body);
                body = fixture.world.add(shape);
            }
        }
        fixture.world.overlapping_pairs(fixture.pairs);
    };
    EXPECT_EQ(count_steady_state_allocations(run_frame), 0U);
}

TEST(Memory, ASnapshotAllocatesOnlyForWhatChanged) {
    MovingBoxesFixture fixture(10'000);
    const Snapshot first_snapshot = fixture.world.snapshot();
    fixture.world.set_position(fixture.bodies[5000], {0, 0});
    const std::size_t bytes_before = allocated_bytes;
    const Snapshot second_snapshot = fixture.world.snapshot();
    EXPECT_LT(allocated_bytes - bytes_before, 8192U);
}

TEST(Memory, SteadyStateRingOfSnapshotsDoesNotAllocate) {
    MovingBoxesFixture fixture(300);
    std::array<Snapshot, 8> snapshots;
    std::size_t frame = 0;
    const auto run_frame = [&] {
        fixture.world.snapshot(snapshots[++frame % snapshots.size()]);
        fixture.world.set_positions(fixture.bodies, fixture.positions);
        if (frame > 8 && frame % 3 == 0) {
            fixture.world.restore(snapshots[(frame - 2) % snapshots.size()]);
        }
    };
    EXPECT_EQ(count_steady_state_allocations(run_frame), 0U);
}

TEST(Memory, MillionBodiesUseAtMost128BytesEach) {
    constexpr int body_count = 1'000'000;
    MovingBoxesFixture fixture(body_count);
    // Each index update strategy has its own buffers, so exercise all of them.
    fixture.move_bodies(0);
    for (int frame = 0; frame < 8; ++frame) {
        fixture.move_bodies(body_count / 20);
    }
    const std::size_t bytes_per_body = (allocated_bytes - fixture.baseline_bytes) / body_count;
    RecordProperty("bytes_per_body", static_cast<int>(bytes_per_body));
    EXPECT_LE(bytes_per_body, 128U);
    // Large body counts use a separate binning code path that no other test covers.
    for (int i = 0; i < body_count; i += 997) {
        fixture.world.query(fixture.positions[i] + Vec2{4, 4}, fixture.results);
        EXPECT_EQ(std::ranges::count(fixture.results, fixture.bodies[i], &Target::body), 1) << i;
    }
}

} // namespace
} // namespace choque::testing
