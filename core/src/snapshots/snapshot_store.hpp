#pragma once

#include "bodies/body_table.hpp"
#include "snapshots/page_tree.hpp"

#include <mutex>

namespace choque::detail {

template <class Element, class Tracker>
using PageArray = std::array<Element, Tracker::page_size>;

/// One page of each array of a BodyTable that is indexed by body.
struct SlotPage {
    template <class Element>
    using Column = PageArray<Element, decltype(DirtyBodyPages::slots)>;

    Column<Rect> bounds;
    Column<BodyAttributes> attributes;
    Column<std::uint8_t> simple_generations;
    Column<BodyMotion> motions;
    Column<std::uint64_t> user_data;
};
using ExtraPage = PageArray<BodyExtraData, decltype(DirtyBodyPages::extras)>;
using FreeIndexPage = PageArray<std::uint32_t, decltype(DirtyBodyPages::free_indices)>;

/// An array in a PageTree, which may have unused pages past `size`.
template <class Page>
struct PagedArray {
    PageTree<Page> pages;
    std::size_t size = 0;
};

/// An immutable copy of a BodyTable. It shares its unchanged pages with earlier copies.
struct BodySnapshot {
    PagedArray<SlotPage> slots;
    PagedArray<ExtraPage> extras;
    PagedArray<FreeIndexPage> free_indices;
    BodyStatistics statistics;
};

/// What SnapshotStore::restore_bodies() changed.
struct RestoredChanges {
    /// The slots that differ in their bounds or BodyMotion only.
    std::vector<std::uint32_t> moved_indices;
    /// The slots that are new, or differ in their size or any other array that is indexed by body.
    std::vector<std::uint32_t> changed_indices;
    /// The owners of the extras that may differ. They may be in the other lists too.
    std::vector<std::uint32_t> extra_owner_indices;
    std::size_t kept_free_index_count = 0; ///< The unchanged start of the free indices.
};

/// Takes and restores the snapshots of one BodyTable. It keeps the last of either, from which the
/// table differs only in its dirty pages, so both cost what changed.
class SnapshotStore {
public:
    /// Thread-safe, given that `bodies` is not being modified.
    void save_bodies(const BodyTable& bodies, BodySnapshot& destination) const;
    /// The result is valid until the next call.
    const RestoredChanges& restore_bodies(BodyTable& bodies, const BodySnapshot& source);

private:
    struct Pools {
        PageTree<SlotPage>::Pool slots;
        PageTree<ExtraPage>::Pool extras;
        PageTree<FreeIndexPage>::Pool free_indices;
    };

    void assign_snapshot(BodySnapshot& destination, const BodySnapshot& source) const;
    void restore_slots(BodyTable& bodies, const PagedArray<SlotPage>& source);
    void restore_extras(BodyTable& bodies, const PagedArray<ExtraPage>& source);
    void restore_free_indices(BodyTable& bodies, const PagedArray<FreeIndexPage>& source);

    mutable BodySnapshot base_;
    mutable Pools pools_;
    mutable std::mutex mutex_;
    RestoredChanges changes_;
};

} // namespace choque::detail
