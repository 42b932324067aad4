#include "handles.hpp"
#include "results.hpp"

using namespace choque;
using namespace choque::c_api;

namespace {

/// Converts choque_query_options. It must outlive the call that receives get_options().
class QueryOptionsAdapter {
public:
    QueryOptionsAdapter(const choque_world* world, const choque_query_options* options)
        : source_(options != nullptr ? *options : choque_get_default_query_options()),
          filter_adapter_(world, source_.filter, source_.filter_context) {}

    [[nodiscard]] QueryOptions get_options() const {
        return {.mask = source_.mask,
                .triggers = source_.triggers,
                .ignore = decode_body_id(source_.ignore),
                .filter = filter_adapter_.get_filter()};
    }

private:
    choque_query_options source_;
    FilterAdapter filter_adapter_;
};

/// Converts what `query(buffer)` finds, and returns the count. The buffer is taken out meanwhile,
/// because a filter may run another query with the same result.
template <class Value, class Element, class Query>
std::uint32_t run_query(std::vector<Value>& stored_buffer, ResultArray<Element>& array,
                        const Element*& pointer, const Query& query) {
    std::vector<Value> buffer = std::exchange(stored_buffer, {});
    query(buffer);
    const std::uint32_t count = array.assign(pointer, buffer);
    stored_buffer = std::move(buffer);
    return count;
}

template <class Query>
void store_targets(choque_query_result* result, const Query& query) {
    QueryResultStorage& storage = get_storage(result);
    storage.target_count =
        run_query(storage.target_buffer, storage.target_array, storage.targets, query);
}

void store_hit(choque_query_result* result, const std::optional<Hit>& hit) {
    QueryResultStorage& storage = get_storage(result);
    storage.hit_count =
        storage.hit_array.assign(storage.hits, hit ? std::span(&*hit, 1) : std::span<const Hit>());
}

} // namespace

choque_query_options choque_get_default_query_options() { return {.mask = all_layers}; }

choque_error choque_world_query_point(const choque_world* world, double x, double y,
                                      const choque_query_options* options,
                                      choque_query_result* result) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        store_targets(result, [&](std::vector<Target>& targets) {
            get_world(world).query(Vec2{x, y}, targets, adapter.get_options());
        });
    });
}

choque_error choque_world_query_shape(const choque_world* world, const choque_shape* shape,
                                      const choque_query_options* options,
                                      choque_query_result* result) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        store_targets(result, [&](std::vector<Target>& targets) {
            get_world(world).query(to_cpp(dereference(shape, "shape")), targets,
                                   adapter.get_options());
        });
    });
}

choque_error choque_world_query_triggers(const choque_world* world, choque_body_id body,
                                         choque_query_result* result) {
    return call_guarded(__func__, [&] {
        store_targets(result, [&](std::vector<Target>& targets) {
            get_world(world).query_triggers(decode_body_id(body), targets);
        });
    });
}

choque_error choque_world_can_fit(const choque_world* world, const choque_shape* shape,
                                  const choque_query_options* options, bool* can_fit) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        dereference(can_fit, "can_fit") =
            get_world(world).can_fit(to_cpp(dereference(shape, "shape")), adapter.get_options());
    });
}

choque_error choque_world_cast_ray(const choque_world* world, double x, double y, double dx,
                                   double dy, const choque_query_options* options,
                                   choque_query_result* result) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        store_hit(result, get_world(world).ray({x, y}, {dx, dy}, adapter.get_options()));
    });
}

choque_error choque_world_cast_ray_all(const choque_world* world, double x, double y, double dx,
                                       double dy, const choque_query_options* options,
                                       choque_query_result* result) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        QueryResultStorage& storage = get_storage(result);
        storage.hit_count = run_query(
            storage.hit_buffer, storage.hit_array, storage.hits, [&](std::vector<Hit>& hits) {
                get_world(world).ray_all({x, y}, {dx, dy}, hits, adapter.get_options());
            });
    });
}

choque_error choque_world_cast_shape(const choque_world* world, const choque_shape* shape,
                                     double dx, double dy, const choque_query_options* options,
                                     choque_query_result* result) {
    return call_guarded(__func__, [&] {
        const QueryOptionsAdapter adapter(world, options);
        store_hit(result, get_world(world).cast(to_cpp(dereference(shape, "shape")), {dx, dy},
                                                adapter.get_options()));
    });
}

choque_error choque_world_find_overlapping_pairs(const choque_world* world,
                                                 choque_query_result* result) {
    return call_guarded(__func__, [&] {
        QueryResultStorage& storage = get_storage(result);
        get_world(world).overlapping_pairs(storage.pair_buffer);
        storage.pair_count = storage.pair_array.assign(storage.pairs, storage.pair_buffer);
    });
}
