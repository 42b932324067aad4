#pragma once

#include "broad_phase/spatial_hash.hpp"

#include <array>
#include <utility>

namespace choque::detail {

/// Buffers query results in unspecified order and passes them to consume_results() when it is full.
class ResultBatch {
public:
    static constexpr std::size_t capacity = 256;

    /// Passes the buffered results to consume_results() and empties the buffer.
    void flush() {
        if (count != 0) {
            consume_results();
            count = 0;
        }
    }
    void push_result(PackedBodyId body) {
        results[count] = body;
        payloads[count] = query_body;
        if (++count >= capacity) {
            flush();
        }
    }

    std::size_t count = 0;
    /// Set by the consumer to end a search for pairs early. Some more results may still follow.
    bool is_canceled = false;
    std::uint64_t test_count = 0; ///< Number of AABB tests so far.
    PackedBodyId query_body = 0;  ///< The body whose bounds are being queried, if any.
    /// Packed body ids, unless the query documents another content.
    std::array<std::uint32_t, capacity + SortedAabbArrays::max_lane_count> results;
    /// One value per result: `query_body`, unless the query documents another content.
    std::array<std::uint32_t, capacity + SortedAabbArrays::max_lane_count> payloads;

protected:
    // Not defaulted, because value initialization would then zero the arrays.
    ResultBatch() {} // NOLINT(modernize-use-equals-default)
    ~ResultBatch() = default;

private:
    virtual void consume_results() = 0;
};

/// A ResultBatch that passes its results to `callback(batch)`.
template <class Callback>
class CallbackBatch final : public ResultBatch {
public:
    explicit CallbackBatch(Callback callback) : callback_(std::move(callback)) {}

private:
    void consume_results() override { callback_(static_cast<ResultBatch&>(*this)); }

    Callback callback_;
};

} // namespace choque::detail
