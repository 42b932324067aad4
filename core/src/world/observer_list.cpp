#include "world/observer_list.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace choque {
namespace detail {

ObserverList::~ObserverList() {
    // No iterator is kept, because a notification may destroy another observer.
    while (!observers_.empty()) {
        WorldObserver* const observer = observers_.back();
        observers_.pop_back();
        if (observer != nullptr) {
            remove_observer(*observer);
            observer->on_world_destroyed();
        }
    }
}

ObserverList& ObserverList::get_or_create(World& world) {
    if (!world.observer_list_) {
        world.observer_list_ = std::make_unique<ObserverList>(world);
    }
    return *world.observer_list_;
}

void ObserverList::update_world_pointer() {
    const bool has_observer = std::ranges::any_of(
        observers_, [](const WorldObserver* observer) { return observer != nullptr; });
    world_->observer_ = has_observer ? this : nullptr;
}

void ObserverList::add_observer(WorldObserver& observer) {
    if (std::ranges::contains(observers_, &observer)) {
        return;
    }
    if (!is_notifying_) {
        std::erase(observers_, nullptr);
    }
    // Reserved first, so that an allocation failure leaves neither link.
    observers_.reserve(observers_.size() + 1);
    observer.observer_lists_.push_back(this);
    observers_.push_back(&observer);
    update_world_pointer();
}

void ObserverList::remove_observer(WorldObserver& observer) {
    std::ranges::replace(observers_, &observer, nullptr);
    std::erase(observer.observer_lists_, this);
    if (journal_ == &observer) {
        journal_ = nullptr;
    }
    update_world_pointer();
}

void ObserverList::replace_journal(WorldObserver* observer) {
    if (observer != nullptr) {
        add_observer(*observer);
    }
    if (journal_ != nullptr && journal_ != observer) {
        remove_observer(*journal_);
    }
    journal_ = observer;
}

void ObserverList::transfer_observers(World& source, World& destination) {
    if (source.observer_ == nullptr) {
        return;
    }
    ObserverList& source_list = *source.observer_list_;
    ObserverList& destination_list = get_or_create(destination);
    if (destination_list.journal_ == nullptr) {
        destination_list.journal_ = source_list.journal_;
    }
    for (std::size_t index = 0; index < source_list.observers_.size(); ++index) {
        if (WorldObserver* const observer = source_list.observers_[index]) {
            destination_list.add_observer(*observer);
            source_list.remove_observer(*observer);
            observer->on_world_relocated(destination);
        }
    }
}

/// The change has already happened, so an exception from one observer must not hide it from the
/// others. The first exception is rethrown at the end.
template <class Method, class... Arguments>
void ObserverList::notify_observers(Method method, const Arguments&... arguments) {
    std::exception_ptr first_exception;
    const bool was_notifying = std::exchange(is_notifying_, true);
    // An observer that is added meanwhile has already seen the change.
    const std::size_t observer_count = observers_.size();
    for (std::size_t index = 0; index < observer_count; ++index) {
        try {
            if (WorldObserver* const observer = observers_[index]) {
                (observer->*method)(arguments...);
            }
        } catch (...) {
            if (!first_exception) {
                first_exception = std::current_exception();
            }
        }
    }
    is_notifying_ = was_notifying;
    if (first_exception) [[unlikely]] {
        std::rethrow_exception(first_exception);
    }
}

void ObserverList::on_body_added(BodyId body, const Shape& shape, const BodyOptions& options) {
    notify_observers(&WorldObserver::on_body_added, body, shape, options);
}

void ObserverList::on_body_removed(BodyId body) {
    notify_observers(&WorldObserver::on_body_removed, body);
}

void ObserverList::on_position_changed(BodyId body, Vec2 position) {
    notify_observers(&WorldObserver::on_position_changed, body, position);
}

void ObserverList::on_shape_changed(BodyId body, const Shape& shape) {
    notify_observers(&WorldObserver::on_shape_changed, body, shape);
}

void ObserverList::on_options_changed(BodyId body, const BodyOptions& options) {
    notify_observers(&WorldObserver::on_options_changed, body, options);
}

void ObserverList::on_tile_changed(std::size_t map_index, Cell cell, Tile tile) {
    notify_observers(&WorldObserver::on_tile_changed, map_index, cell, tile);
}

void ObserverList::on_body_moved(const MoveRecord& move) {
    notify_observers(&WorldObserver::on_body_moved, move);
}

void ObserverList::on_world_replaced(const World& world) {
    notify_observers(&WorldObserver::on_world_replaced, world);
}

void ObserverList::on_world_restored(const World& world, const WorldDelta& delta) {
    notify_observers(&WorldObserver::on_world_restored, world, delta);
}

} // namespace detail

WorldObserver::~WorldObserver() {
    while (!observer_lists_.empty()) {
        observer_lists_.back()->remove_observer(*this);
    }
}

void World::add_observer(WorldObserver& observer) {
    detail::ObserverList::get_or_create(*this).add_observer(observer);
}

void World::remove_observer(WorldObserver& observer) {
    if (observer_list_) {
        observer_list_->remove_observer(observer);
    }
}

void World::set_journal(WorldObserver* observer) {
    detail::ObserverList::get_or_create(*this).replace_journal(observer);
}

} // namespace choque
