#pragma once

#include "conversion.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

// The memory behind choque_move_result and choque_query_result.
namespace choque::c_api {

/// Owns one array of a result. `pointer` is the result's pointer to it, which changes only when the
/// array grows. The first elements are inline, to touch few cache lines in a move.
template <class Element, std::uint32_t InlineCapacity = 1>
class ResultArray {
public:
    explicit ResultArray(const Element*& pointer) { pointer = inline_elements_.data(); }

    /// Converts `values`, and returns their count.
    template <class Range>
    std::uint32_t assign(const Element*& pointer, const Range& values) {
        const auto count = static_cast<std::uint32_t>(values.size());
        if (count > InlineCapacity) [[unlikely]] {
            pointer = ensure_size(count);
        }
        auto* output = const_cast<Element*>(pointer);
        for (const auto& value : values) {
            *output++ = to_c(value);
        }
        return count;
    }

private:
    [[gnu::noinline]] Element* ensure_size(std::size_t count) {
        heap_elements_.resize(std::max(count, heap_elements_.size()));
        return heap_elements_.data();
    }

    std::array<Element, InlineCapacity> inline_elements_{};
    std::vector<Element> heap_elements_;
};

struct MoveResultStorage : choque_move_result {
    MoveResultStorage() : choque_move_result{} {}

    /// Converts the members that are not lists.
    void assign_summary(const MoveResult& source) {
        position = to_c(source.position);
        status = static_cast<std::int32_t>(source.status);
        grounded = source.grounded;
        on_wall = source.on_wall;
        on_ceiling = source.on_ceiling;
        on_left_wall = source.on_left_wall;
        on_right_wall = source.on_right_wall;
    }

    /// Stores the result of `make_move()` in `deferred_source`, without copying it.
    template <class MoveFunction>
    void assign_deferred(const MoveFunction& make_move) {
        std::destroy_at(&deferred_source);
        try {
            ::new (&deferred_source) MoveResult(make_move());
        } catch (...) {
            ::new (&deferred_source) MoveResult;
            throw;
        }
        is_deferred = true;
        assign_summary(deferred_source);
        event_count = static_cast<std::uint32_t>(deferred_source.events.size());
        bumped_target_count = static_cast<std::uint32_t>(deferred_source.bumped_targets.size());
    }

    void assign(const MoveResult& source) {
        is_deferred = false;
        assign_summary(source);
        has_floor = source.floor.has_value();
        if (source.floor) {
            floor = to_c(*source.floor);
        }
        path_count = path_array.assign(path, source.path);
        contact_count = contact_array.assign(contacts, source.contacts);
        event_count = carried_count = bumped_target_count = 0;
        if (source.events.size() + source.carried.size() + source.bumped_targets.size() != 0)
            [[unlikely]] {
            event_count = event_array.assign(events, source.events);
            carried_count = carried_array.assign(carried, source.carried);
            bumped_target_count = bumped_target_array.assign(bumped_targets, source.bumped_targets);
        }
    }

    bool is_deferred = false;
    MoveResult deferred_source;
    ResultArray<choque_vec2, 3> path_array{path};
    ResultArray<choque_contact, 2> contact_array{contacts};
    ResultArray<choque_event> event_array{events};
    ResultArray<choque_carried_body> carried_array{carried};
    ResultArray<choque_target> bumped_target_array{bumped_targets};
};

struct QueryResultStorage : choque_query_result {
    QueryResultStorage() : choque_query_result{} {}

    ResultArray<choque_target> target_array{targets};
    ResultArray<choque_hit> hit_array{hits};
    ResultArray<choque_body_pair> pair_array{pairs};
    ResultArray<choque_body_id> body_array{bodies};
    ResultArray<choque_shape> shape_array{shapes};
    // Output buffers for the core, kept so that a steady frame does not allocate.
    std::vector<Target> target_buffer;
    std::vector<Hit> hit_buffer;
    std::vector<BodyPair> pair_buffer;
};

[[noreturn]] void throw_uncreated_result();

// The null array detects a zeroed struct that the caller declared instead of creating it.
inline MoveResultStorage& get_storage(choque_move_result* result) {
    if (dereference(result, "result").path == nullptr) [[unlikely]] {
        throw_uncreated_result();
    }
    return *static_cast<MoveResultStorage*>(result);
}

inline QueryResultStorage& get_storage(choque_query_result* result) {
    if (dereference(result, "result").targets == nullptr) [[unlikely]] {
        throw_uncreated_result();
    }
    return *static_cast<QueryResultStorage*>(result);
}

} // namespace choque::c_api
