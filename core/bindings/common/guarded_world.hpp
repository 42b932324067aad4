#pragma once

#include <choque/error.hpp>
#include <choque/world.hpp>

#include <atomic>
#include <utility>

namespace choque::bindings {

/// A world that refuses changes while a filter runs. In C++ such a change is undefined behavior.
class GuardedWorld {
public:
    /// Makes the world read-only for the lifetime of this object.
    class FilterScope {
    public:
        explicit FilterScope(const GuardedWorld& world) : count_(world.active_filter_count_) {
            ++count_;
        }
        FilterScope(const FilterScope&) = delete;
        FilterScope& operator=(const FilterScope&) = delete;
        ~FilterScope() { --count_; }

    private:
        std::atomic<int>& count_;
    };

    explicit GuardedWorld(World world) : world_(std::move(world)) {}

    [[nodiscard]] const World& get_world() const { return world_; }
    [[nodiscard]] World& get_mutable_world() {
        if (active_filter_count_.load(std::memory_order_relaxed) != 0) [[unlikely]] {
            throw_filter_error();
        }
        return world_;
    }

private:
    [[noreturn, gnu::noinline]] static void throw_filter_error() {
        throw Error("the world is read-only while one of its filters runs; change it after the "
                    "move or query returns",
                    ErrorCode::invalid_operation);
    }

    World world_;
    mutable std::atomic<int> active_filter_count_ = 0; // Queries may run concurrently.
};

} // namespace choque::bindings
