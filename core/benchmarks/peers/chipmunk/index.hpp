#pragma once

#include "peers/bounds.hpp"

#include <chipmunk/chipmunk.h>

#include <numeric>

namespace choque::bench {

/// One of Chipmunk's three spatial indexes, over a list of boxes.
class ChipmunkIndex {
public:
    enum class Type { hash, tree, sweep };
    struct Settings {
        Type type = Type::tree;
        int cell_size = 0;     ///< Hash only; in pixels.
        int slots_per_box = 0; ///< Hash only.

        [[nodiscard]] std::string format_name() const {
            if (type == Type::hash) {
                return "hash of cell " + std::to_string(cell_size) + ", " +
                       std::to_string(slots_per_box) + " slots a box";
            }
            return type == Type::tree ? "tree" : "sweep";
        }
    };

    /// Indexes the boxes in `box_indices`. Its pairs include those with `static_index`.
    ChipmunkIndex(const std::vector<Bounds>& boxes, const std::vector<std::uint32_t>& box_indices,
                  Settings settings, const ChipmunkIndex* static_index)
        : boxes_(boxes), index_(create_index(settings, box_indices.size(),
                                             static_index ? static_index->index_.get() : nullptr)) {
        for (const std::uint32_t box_index : box_indices) {
            insert_box(box_index);
        }
        if (settings.type == Type::tree && box_indices.size() > 1) {
            cpBBTreeOptimize(index_.get());
        }
    }
    /// Indexes all boxes.
    ChipmunkIndex(const std::vector<Bounds>& boxes, Settings settings)
        : ChipmunkIndex(boxes, make_index_sequence(boxes.size()), settings, nullptr) {}

    static std::vector<std::uint32_t> make_index_sequence(std::size_t count) {
        std::vector<std::uint32_t> box_indices(count);
        std::iota(box_indices.begin(), box_indices.end(), 0U);
        return box_indices;
    }

    void insert_box(std::uint32_t box_index) {
        cpSpatialIndexInsert(index_.get(), get_object(box_index), box_index);
    }
    void remove_box(std::uint32_t box_index) {
        cpSpatialIndexRemove(index_.get(), get_object(box_index), box_index);
    }
    void update_box(std::uint32_t box_index, const Bounds& /*before*/) {
        cpSpatialIndexReindexObject(index_.get(), get_object(box_index), box_index);
    }

    template <class Visitor>
    void query_overlaps(const Bounds& bounds, Visitor visitor) {
        auto test_overlap = [&](void* box) {
            if (static_cast<const Bounds*>(box)->overlaps(bounds)) {
                visitor(get_box_index(box));
            }
        };
        const auto invoke_callback = [](void* function, void* box, cpCollisionID id, void*) {
            (*static_cast<decltype(test_overlap)*>(function))(box);
            return id;
        };
        cpSpatialIndexQuery(index_.get(), &test_overlap, to_bb(bounds), invoke_callback, nullptr);
    }
    template <class Visitor>
    void query_ray(Vec2 origin, Vec2 displacement, Visitor visitor) {
        const auto invoke_callback = [](void* self, void* box, void* function) -> cpFloat {
            return (*static_cast<Visitor*>(function))(
                static_cast<ChipmunkIndex*>(self)->get_box_index(box));
        };
        cpSpatialIndexSegmentQuery(index_.get(), this, {origin.x, origin.y},
                                   {origin.x + displacement.x, origin.y + displacement.y}, 1,
                                   invoke_callback, &visitor);
    }
    /// Reindexes all boxes and calls `visitor(a, b)` for each candidate pair.
    template <class Visitor>
    void for_each_pair(Visitor visitor) {
        auto visit_indices = [&](void* a, void* b) { visitor(get_box_index(a), get_box_index(b)); };
        const auto invoke_callback = [](void* a, void* b, cpCollisionID id, void* function) {
            (*static_cast<decltype(visit_indices)*>(function))(a, b);
            return id;
        };
        cpSpatialIndexReindexQuery(index_.get(), invoke_callback, &visit_indices);
    }

    static cpBB to_bb(const Bounds& box) { return {box.left, box.top, box.right, box.bottom}; }

private:
    static cpSpatialIndex* create_index(Settings settings, std::size_t count,
                                        cpSpatialIndex* static_index) {
        const auto get_bounds = [](void* box) { return to_bb(*static_cast<const Bounds*>(box)); };
        if (settings.type == Type::hash) {
            const int slot_count = settings.slots_per_box * static_cast<int>(count);
            return cpSpaceHashNew(settings.cell_size, slot_count, get_bounds, static_index);
        }
        return (settings.type == Type::tree ? cpBBTreeNew : cpSweep1DNew)(get_bounds, static_index);
    }
    [[nodiscard]] void* get_object(std::uint32_t box_index) const {
        return const_cast<Bounds*>(&boxes_[box_index]);
    }
    [[nodiscard]] std::uint32_t get_box_index(const void* box) const {
        return static_cast<std::uint32_t>(static_cast<const Bounds*>(box) - boxes_.data());
    }

    struct IndexDeleter {
        void operator()(cpSpatialIndex* index) const { cpSpatialIndexFree(index); }
    };
    const std::vector<Bounds>& boxes_;
    std::unique_ptr<cpSpatialIndex, IndexDeleter> index_;
};

} // namespace choque::bench
