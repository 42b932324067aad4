#pragma once

#include "narrow_phase/convex_hull.hpp"

#include <choque/move.hpp>

#include <array>
#include <bit>
#include <vector>

namespace choque {
class World;
} // namespace choque

namespace choque::detail {

class MaskedGrid;
struct Clearance;

/// Executes a move of `body`, whose cached clearance is `clearance`, by (`x`, `y`) pixels.
using MoveRoute = MoveResult(World& world, BodyId body, const MoveOptions& options,
                             const Clearance& clearance, double x, double y);

/// An inclusive range of positions for the top-left corner of a body.
class PositionRange {
public:
    PositionRange() = default;
    /// The positions at which `region` contains `bounds`. It must do so now.
    PositionRange(const Rect& region, const Rect& bounds)
        : min_x_(region.left), min_y_(region.top),
          width_(bounds.left - region.left + region.right - bounds.right),
          height_(bounds.top - region.top + region.bottom - bounds.bottom) {}

    /// Returns true if `bounds` is in the range before and after a translation by `segment`.
    [[nodiscard]] bool contains_move(const Rect& bounds, Point segment) const {
        const std::uint32_t x = bounds.left - min_x_;
        const std::uint32_t y = bounds.top - min_y_;
        return x <= width_ && y <= height_ && x + static_cast<std::uint32_t>(segment.x) <= width_ &&
               y + static_cast<std::uint32_t>(segment.y) <= height_;
    }

    /// Intersects the range with `other`. They must share a position.
    void clip_to(const PositionRange& other) {
        const auto clip_axis = [](std::int32_t& min, std::uint32_t& size, std::int32_t other_min,
                                  std::uint32_t other_size) {
            const std::int64_t max =
                std::min(std::int64_t{min} + size, std::int64_t{other_min} + other_size);
            min = std::max(min, other_min);
            size = static_cast<std::uint32_t>(max - min);
        };
        clip_axis(min_x_, width_, other.min_x_, other.width_);
        clip_axis(min_y_, height_, other.min_y_, other.height_);
    }

private:
    std::int32_t min_x_ = 0;
    std::int32_t min_y_ = 0;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
};

/// What the body of a Clearance stands on.
enum class FloorType : std::uint8_t {
    none,
    tiles,    ///< A row of full tiles of one kind.
    box_body, ///< The top of one box body.
    slope,    ///< One sloped edge of a tile or body.
};

/// The positions at which one body touches no tile but its floor. Other bodies are not excluded:
/// each move searches for them.
struct Clearance {
    static constexpr std::size_t max_known_body_count = 4;

    PositionRange positions;
    // These depend on the other bodies, and are valid while WorldData::get_route_version() is
    // unchanged.
    MoveRoute* route = nullptr;
    const MaskedGrid* grid = nullptr; ///< Of the bodies that the body can meet, or null.
    std::uint32_t route_version = 0;

    std::int32_t radius = 0; ///< The body's; 0 for a box.
    FloorType floor_type = FloorType::none;
    bool is_walker = false;
    bool needs_trigger_sweep = false; ///< A move can cause an event, whatever bodies are near.
    bool has_floor_body = false;
    bool is_floor_one_way = false;
    std::uint8_t known_body_count = 0;
    Target floor; ///< For FloorType::tiles, any tile of the row.

    /// The indices of the floor body, if any, and of the partners of the body's trigger overlaps.
    std::array<std::uint32_t, max_known_body_count> known_bodies{};
    std::uint32_t known_version_sum = 0; ///< Of ClearanceCache::get_body_version().

    // Only for FloorType::box_body and FloorType::slope:
    std::int32_t floor_left = 0; ///< Of the bounds of the floor's shape.
    std::int32_t floor_top = 0;
    const HullEdge* floor_edge = nullptr;
};

/// The last Clearance of recently moved bodies, in a direct-mapped table. It is derived data, so a
/// copy starts empty.
class ClearanceCache {
public:
    ClearanceCache() = default;
    ClearanceCache(const ClearanceCache& /*other*/) {}
    ClearanceCache& operator=(const ClearanceCache&) = delete;

    /// Returns the clearance of `body`, or null. A stale handle has none.
    [[nodiscard]] Clearance* find_clearance(BodyId body) {
        Entry& entry = entries_[body.index & index_mask_];
        return entry.epoch == epoch_ && std::bit_cast<std::uint64_t>(body) == entry.body_bits
                   ? &entry.clearance
                   : nullptr;
    }
    /// Calls `compute(clearance)`, and caches and returns the clearance if that returns true.
    template <class Function>
    Clearance* renew_clearance(BodyId body, Function compute) {
        if (body.index > index_mask_ && entries_.size() < max_entry_count) [[unlikely]] {
            grow_table(body.index);
        }
        Entry& entry = entries_[body.index & index_mask_];
        entry.epoch = 0;
        if (!compute(entry.clearance)) {
            return nullptr;
        }
        entry.epoch = epoch_;
        entry.body_bits = std::bit_cast<std::uint64_t>(body);
        return &entry.clearance;
    }

    /// Returns what body `index` last stood on, unless that was a full tile. It may be any target.
    [[nodiscard]] const Target& get_floor_hint(std::uint32_t index) const {
        return slot_data_[index & index_mask_].floor_hint;
    }
    void set_floor_hint(std::uint32_t index, const Target& floor) {
        // Near a body, a route goes to the general path without renewing the clearance.
        if (const Clearance& clearance = entries_[index & index_mask_].clearance;
            floor.body && (!clearance.has_floor_body || clearance.floor.body != floor.body)) {
            invalidate_body(index);
        }
        slot_data_[index & index_mask_].floor_hint = floor;
    }

    /// Returns a number that mark_body_changed() changes.
    [[nodiscard]] std::uint32_t get_body_version(std::uint32_t index) const {
        return slot_data_[index & index_mask_].body_version;
    }
    /// Call after body `index` was removed, or its shape or options changed.
    void mark_body_changed(std::uint32_t index) {
        invalidate_body(index);
        ++slot_data_[index & index_mask_].body_version;
    }
    /// Call after the trigger overlaps of body `index` changed.
    void invalidate_body(std::uint32_t index) { entries_[index & index_mask_].epoch = 0; }
    /// Call after a tile changed, or a snapshot was restored.
    void invalidate_all() { ++epoch_; }

private:
    static constexpr std::uint32_t max_entry_count = 1U << 14U;

    /// A move in open air reads only the first cache line.
    struct alignas(64) Entry {
        std::uint64_t epoch = 0;
        std::uint64_t body_bits = 0; ///< The BodyId.
        Clearance clearance;
    };
    struct SlotData {
        Target floor_hint;
        std::uint32_t body_version = 0;
    };

    [[gnu::noinline]] void grow_table(std::uint32_t index) {
        const std::uint32_t entry_count = std::min(std::bit_ceil(index + 1), max_entry_count);
        slot_data_.resize(entry_count);
        entries_.resize(entry_count);
        index_mask_ = static_cast<std::uint32_t>(entries_.size() - 1);
        invalidate_all();
    }

    std::vector<Entry> entries_{1};
    std::vector<SlotData> slot_data_{1};
    std::uint32_t index_mask_ = 0;
    std::uint64_t epoch_ = 1;
};

} // namespace choque::detail
