#include "snapshots/snapshot_store.hpp"

#include <algorithm>
#include <utility>

namespace choque::detail {
namespace {

static_assert(limits::max_body_count / std::tuple_size_v<ExtraPage> <
              PageTree<ExtraPage>::max_page_count);

/// Calls `visitor(page_index, first_index, count)` for each dirty page of an array of `size`.
template <class Tracker, class Visitor>
void for_each_dirty_page(const Tracker& dirty_pages, std::size_t size, Visitor visitor) {
    for (const std::size_t page_index : dirty_pages.get_page_indices()) {
        if (const std::size_t first_index = page_index * Tracker::page_size; first_index < size) {
            visitor(page_index, first_index, std::min(Tracker::page_size, size - first_index));
        }
    }
}

/// Updates `base` to an array of `size`, through `copy_page(page, first_index, count)`.
template <class Page, class Tracker, class Copier>
void save_dirty_pages(PagedArray<Page>& base, Tracker& dirty_pages, std::size_t size,
                      typename PageTree<Page>::Pool& pool, Copier copy_page) {
    // Appended elements need no marking.
    dirty_pages.mark_range(base.size, size);
    for_each_dirty_page(
        dirty_pages, size, [&](std::size_t page_index, std::size_t first_index, std::size_t count) {
            copy_page(base.pages.replace_page(page_index, pool), first_index, count);
        });
    base.size = size;
    pool.max_size = 2 * (size / Tracker::page_size) + 64;
    dirty_pages.clear();
}

template <class Element>
auto make_page_copier(const std::vector<Element>& elements) {
    return [&elements](auto& page, std::size_t first_index, std::size_t count) {
        std::copy_n(&elements[first_index], count, page.begin());
    };
}

/// Calls `visitor(page, first_index, count)` for each page of `source` that may differ from an
/// array of `current_size` that equals `base` outside `dirty_pages`.
template <class Page, class Tracker, class Visitor>
void for_each_page_to_restore(const PagedArray<Page>& source, const PagedArray<Page>& base,
                              Tracker& dirty_pages, std::size_t current_size, Visitor visitor) {
    source.pages.for_each_unshared_page(
        base.pages, [&dirty_pages](std::size_t page_index) { dirty_pages.mark_page(page_index); });
    dirty_pages.mark_range(std::min(current_size, base.size), source.size);
    for_each_dirty_page(dirty_pages, source.size,
                        [&](std::size_t page_index, std::size_t first_index, std::size_t count) {
                            visitor(source.pages.get_page(page_index), first_index, count);
                        });
    dirty_pages.clear();
}

/// Calls `visitor(table_column, page_column)` for each array that is indexed by body.
template <class Table, class Page, class Visitor>
void for_each_column(Table& bodies, Page& page, Visitor visitor) {
    visitor(bodies.bounds, page.bounds);
    visitor(bodies.attributes, page.attributes);
    visitor(bodies.simple_generations, page.simple_generations);
    visitor(bodies.motions, page.motions);
    visitor(bodies.user_data, page.user_data);
}

} // namespace

void SnapshotStore::assign_snapshot(BodySnapshot& destination, const BodySnapshot& source) const {
    destination.slots.pages.assign(source.slots.pages, pools_.slots);
    destination.extras.pages.assign(source.extras.pages, pools_.extras);
    destination.free_indices.pages.assign(source.free_indices.pages, pools_.free_indices);
    destination.slots.size = source.slots.size;
    destination.extras.size = source.extras.size;
    destination.free_indices.size = source.free_indices.size;
}

void SnapshotStore::save_bodies(const BodyTable& bodies, BodySnapshot& destination) const {
    const std::lock_guard lock(mutex_);
    // Released first, so that the pages which only `base_` then uses are overwritten in place.
    destination.slots.pages.assign({}, pools_.slots);
    destination.extras.pages.assign({}, pools_.extras);
    destination.free_indices.pages.assign({}, pools_.free_indices);
    DirtyBodyPages& dirty_pages = bodies.dirty_pages;
    save_dirty_pages(base_.slots, dirty_pages.slots, bodies.bounds.size(), pools_.slots,
                     [&bodies](SlotPage& page, std::size_t first_index, std::size_t count) {
                         for_each_column(bodies, page, [&](const auto& column, auto& page_column) {
                             make_page_copier(column)(page_column, first_index, count);
                         });
                     });
    save_dirty_pages(base_.extras, dirty_pages.extras, bodies.extras.size(), pools_.extras,
                     make_page_copier(bodies.extras));
    save_dirty_pages(base_.free_indices, dirty_pages.free_indices, bodies.free_indices.size(),
                     pools_.free_indices, make_page_copier(bodies.free_indices));
    assign_snapshot(destination, base_);
    destination.statistics = bodies;
}

void SnapshotStore::restore_slots(BodyTable& bodies, const PagedArray<SlotPage>& source) {
    const std::size_t old_size = bodies.bounds.size();
    if (old_size != source.size) {
        const SlotPage unused_page{};
        for_each_column(bodies, unused_page, [&source](auto& column, const auto& /*page_column*/) {
            column.resize(source.size);
        });
    }
    const auto restore_page = [&](const SlotPage& page, std::size_t first_index,
                                  std::size_t count) {
        for (std::size_t offset = 0; offset < count; ++offset) {
            const auto index = static_cast<std::uint32_t>(first_index + offset);
            if (index >= old_size || bodies.attributes[index] != page.attributes[offset] ||
                bodies.user_data[index] != page.user_data[offset] ||
                bodies.bounds[index].get_size() != page.bounds[offset].get_size()) {
                changes_.changed_indices.push_back(index);
            } else if (bodies.bounds[index] != page.bounds[offset] ||
                       bodies.motions[index] != page.motions[offset]) {
                changes_.moved_indices.push_back(index);
            }
        }
        for_each_column(bodies, page, [&](auto& column, const auto& page_column) {
            std::copy_n(page_column.begin(), count, &column[first_index]);
        });
    };
    for_each_page_to_restore(source, base_.slots, bodies.dirty_pages.slots, old_size, restore_page);
}

void SnapshotStore::restore_extras(BodyTable& bodies, const PagedArray<ExtraPage>& source) {
    const std::size_t old_size = bodies.extras.size();
    if (old_size != source.size) {
        bodies.extras.resize(source.size, source.pages.get_page(0).front());
    }
    const auto restore_page = [&](const ExtraPage& page, std::size_t first_index,
                                  std::size_t count) {
        // Entry 0 is the constant default.
        for (std::size_t offset = first_index == 0 ? 1 : 0; offset < count; ++offset) {
            bodies.extras[first_index + offset] = page[offset];
            changes_.extra_owner_indices.push_back(page[offset].owner_index);
        }
    };
    for_each_page_to_restore(source, base_.extras, bodies.dirty_pages.extras, old_size,
                             restore_page);
}

void SnapshotStore::restore_free_indices(BodyTable& bodies,
                                         const PagedArray<FreeIndexPage>& source) {
    const std::size_t old_size = bodies.free_indices.size();
    std::size_t& kept_count = changes_.kept_free_index_count;
    kept_count = std::min(old_size, source.size);
    bodies.free_indices.resize(source.size);
    const auto restore_page = [&](const FreeIndexPage& page, std::size_t first_index,
                                  std::size_t count) {
        for (std::size_t offset = 0; offset < count; ++offset) {
            if (std::exchange(bodies.free_indices[first_index + offset], page[offset]) !=
                page[offset]) {
                kept_count = std::min(kept_count, first_index + offset);
            }
        }
    };
    for_each_page_to_restore(source, base_.free_indices, bodies.dirty_pages.free_indices, old_size,
                             restore_page);
}

const RestoredChanges& SnapshotStore::restore_bodies(BodyTable& bodies,
                                                     const BodySnapshot& source) {
    changes_.moved_indices.clear();
    changes_.changed_indices.clear();
    changes_.extra_owner_indices.clear();
    restore_slots(bodies, source.slots);
    restore_extras(bodies, source.extras);
    restore_free_indices(bodies, source.free_indices);
    static_cast<BodyStatistics&>(bodies) = source.statistics;
    assign_snapshot(base_, source);
    return changes_;
}

} // namespace choque::detail
