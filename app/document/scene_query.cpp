#include "document/scene_query.hpp"

namespace choque::model {

Shape make_query_shape(const io::SceneQuery& query) {
    if (query.shape == io::QueryShape::circle) {
        return Circle{query.origin.x, query.origin.y, query.size.x / 2};
    }
    const Vec2 corner = query.origin - query.size * 0.5;
    return Box{corner.x, corner.y, query.size.x, query.size.y};
}

QueryResult run_query(const World& world, const io::SceneQuery& query) {
    const QueryOptions options{.mask = query.mask, .triggers = query.should_include_triggers};
    const bool is_point = query.shape == io::QueryShape::point;
    QueryResult result;
    if (query.displacement == Vec2{} && is_point) {
        world.query(query.origin, result.overlapping_targets, options);
    } else if (query.displacement == Vec2{}) {
        world.query(make_query_shape(query), result.overlapping_targets, options);
    } else if (is_point && query.hit_mode == io::RayHitMode::all) {
        world.ray_all(query.origin, query.displacement, result.hits, options);
    } else if (is_point && query.hit_mode == io::RayHitMode::any) {
        result.has_any_hit = world.ray_any(query.origin, query.displacement, options);
    } else if (const auto hit =
                   is_point ? world.ray(query.origin, query.displacement, options)
                            : world.cast(make_query_shape(query), query.displacement, options)) {
        result.hits.push_back(*hit);
    }
    return result;
}

} // namespace choque::model
