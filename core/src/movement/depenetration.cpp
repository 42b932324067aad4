#include "movement/constraint.hpp"
#include "movement/move_state.hpp"

#include <optional>
#include <tuple>

// Finds the minimum translation out of overlapping colliders by best-first search. The nearest
// overlap-free offset lies on the boundary of one obstacle or at the intersection of two
// boundaries. A node inside a collider therefore expands to the nearest points on that collider's
// boundary, and to its intersections with the boundaries that the node lies on.
namespace choque::detail {
namespace {

struct SearchNode {
    Point offset;
    std::array<std::optional<FixedShapeView>, 2>
        boundary_shapes; ///< The colliders on whose boundaries `offset` lies.
};

constexpr std::size_t max_node_count = 4'096;
/// Limit on colliders tested plus tile words read, over all nodes, so that a very large body cannot
/// stall the caller.
constexpr std::size_t max_search_cost = 256 * max_node_count;

/// Returns the number of tile map words that a query of `area` reads.
std::size_t count_tile_words(const WorldData& data, const Rect& area) {
    std::size_t word_count = 0;
    for (const TileMap& map : data.maps) {
        const CellRange occupied_cells = get_tile_store(map).bounds;
        const CellRange cells = get_tile_store(map).get_cell_range(area);
        const auto compute_overlap_length = [&](std::int32_t Cell::* axis) {
            const std::int64_t last_index = std::min(cells.last.*axis, occupied_cells.last.*axis);
            return std::max<std::int64_t>(
                last_index - std::max(cells.first.*axis, occupied_cells.first.*axis), 0);
        };
        word_count += compute_overlap_length(&Cell::row) *
                      (compute_overlap_length(&Cell::column) / Chunk::side_length);
    }
    return word_count;
}

/// Heap order: the shortest offset first, then the highest, then the leftmost.
struct NodeOrder {
    bool operator()(const SearchNode& a, const SearchNode& b) const {
        const auto compute_rank = [this](Point offset) {
            return std::tuple(dot(offset, offset), frame.to_local(offset).y,
                              frame.to_local(offset).x);
        };
        return compute_rank(a.offset) > compute_rank(b.offset);
    }

    UpFrame frame;
};

/// Rounds `point`, which lies on both boundaries, to a nearby grid point that satisfies `a` and `b`
/// if one exists.
Point round_to_feasible_point(Vec2 point, const Constraint& a, const Constraint& b) {
    const Point rounded_point = round_outward(point, point, a.get_normal_at(point));
    const Vec2 normal_sum = a.get_normal_at(point) + b.get_normal_at(point);
    if (b.is_satisfied_by(to_vec2(rounded_point)) || normal_sum == Vec2{}) {
        return rounded_point;
    }
    // The smaller the angle between the constraints, the farther along the bisector the first
    // feasible grid point lies.
    for (int half_subpixels = 1; half_subpixels <= 64; half_subpixels += 1 + half_subpixels / 4) {
        const Vec2 target_point = point + normalize_vector(normal_sum) * (half_subpixels / 2.0);
        const Point offset{round_to_nearest(target_point.x), round_to_nearest(target_point.y)};
        if (a.is_satisfied_by(to_vec2(offset)) && b.is_satisfied_by(to_vec2(offset))) {
            return offset;
        }
    }
    return rounded_point;
}

/// Calls `visitor(constraint)` for each face and arc of `obstacle`.
template <class Visitor>
void for_each_constraint(const MinkowskiDifference& obstacle, Visitor&& visitor) {
    const auto radius = static_cast<double>(obstacle.radius);
    for (std::size_t index = 0; index < obstacle.vertex_count; ++index) {
        const Point corner = obstacle.vertices[index];
        if (obstacle.get_edge_count() > 0) {
            const Vec2 normal = normalize_vector(
                to_vec2(compute_outward_normal(corner, obstacle.get_next_vertex(index))));
            visitor(Constraint{normal, compute_dot(to_vec2(corner), normal) + radius});
        }
        if (radius != 0) {
            visitor(Constraint{.center = to_vec2(corner), .radius = radius});
        }
    }
}

/// Returns true if `offset` is outside `obstacle` and, for a rounded obstacle, near it. The line of
/// a face and the circle of an arc extend beyond the boundary.
bool is_on_boundary(const MinkowskiDifference& obstacle, Point offset) {
    constexpr std::int64_t max_wedge_depth = 32;
    return !obstacle.contains_offset(offset) &&
           (obstacle.radius == 0 || find_closest_feature(obstacle, offset).distance <=
                                        static_cast<double>(obstacle.radius + max_wedge_depth));
}

class DepenetrationSearch {
public:
    DepenetrationSearch(SweepContext& context, const FixedShapeView& body)
        : context_(context), body_(body),
          max_distance_(std::max(body.bounds.get_size().x, body.bounds.get_size().y)) {
        open_nodes_.push_back({{0, 0}, {}});
    }

    std::optional<Point> find_min_translation() {
        while (!open_nodes_.empty() && !is_budget_exhausted()) {
            std::pop_heap(open_nodes_.begin(), open_nodes_.end(),
                          NodeOrder{context_.get_up_frame()});
            const SearchNode node = open_nodes_.back();
            open_nodes_.pop_back();
            const FixedShapeView moved_body = body_.translate_by(node.offset);
            search_cost_ += context_.query_colliders(moved_body.bounds).size() +
                            count_tile_words(context_.get_world_data(), moved_body.bounds);
            if (const Collider* collider = find_overlapping_collider(context_, moved_body)) {
                expand_node(node, collider->shape);
            } else if (!sweep_segment(context_, body_, node.offset, node.offset).has_hit &&
                       is_on_side_of_growth_origin(moved_body)) {
                return node.offset;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_budget_exhausted() const {
        return visited_offsets_.size() >= max_node_count || search_cost_ >= max_search_cost;
    }

private:
    /// The shortest way out of a thin solid can be on its far side, if the body grew through it.
    bool is_on_side_of_growth_origin(const FixedShapeView& moved_body) {
        const std::optional<Point>& origin = context_.get_body_extra().growth_origin;
        // An origin outside the body predates a teleport.
        if (!origin || !body_.bounds.contains_rect(make_rect(*origin, {1, 1}))) {
            return true;
        }
        const Point displacement = moved_body.get_center() - *origin;
        return !sweep_segment(context_, {make_rect(*origin, {1, 1})}, displacement, displacement)
                    .has_hit;
    }

    void expand_node(const SearchNode& node, const FixedShapeView& collider_shape) {
        const MinkowskiDifference obstacle(body_, collider_shape);
        const auto visit_intersections = [&](const Constraint& constraint, const Constraint& other,
                                             auto&& on_candidate) {
            for (const Vec2 point : intersect_constraints(constraint, other)) {
                if (compute_length(point) <= static_cast<double>(max_distance_)) {
                    if (const Point offset = round_to_feasible_point(point, constraint, other);
                        is_on_boundary(obstacle, offset)) {
                        on_candidate(offset);
                    }
                }
            }
        };
        for (const std::optional<FixedShapeView>& boundary_shape : node.boundary_shapes) {
            if (!boundary_shape) {
                continue;
            }
            const MinkowskiDifference previous_obstacle(body_, *boundary_shape);
            const auto push_intersection = [&](Point offset) {
                if (is_on_boundary(previous_obstacle, offset)) {
                    push_node({offset, {collider_shape, boundary_shape}});
                }
            };
            for_each_constraint(obstacle, [&](const Constraint& constraint) {
                for_each_constraint(previous_obstacle, [&](const Constraint& other) {
                    visit_intersections(constraint, other, push_intersection);
                });
            });
        }
        for_each_constraint(obstacle, [&](const Constraint& constraint) {
            visit_intersections(constraint, {}, [&](Point offset) {
                push_node({offset, {collider_shape, std::nullopt}});
            });
        });
    }

    void push_node(const SearchNode& node) {
        if (dot(node.offset, node.offset) <= max_distance_ * max_distance_ &&
            std::find(visited_offsets_.begin(), visited_offsets_.end(), node.offset) ==
                visited_offsets_.end()) {
            visited_offsets_.push_back(node.offset);
            open_nodes_.push_back(node);
            std::push_heap(open_nodes_.begin(), open_nodes_.end(),
                           NodeOrder{context_.get_up_frame()});
        }
    }

    SweepContext& context_;
    FixedShapeView body_;
    std::int64_t max_distance_;
    std::size_t search_cost_ = 0;
    SmallVector<SearchNode, 64> open_nodes_;
    SmallVector<Point, 256> visited_offsets_;
};

/// Adds a contact for each solid that the body overlaps, deepest first. Its normal is the shortest
/// direction out of that solid alone.
void add_overlap_contacts(MoveState& state) {
    struct Overlap {
        const Collider* collider;
        Vec2 normal;
        double depth;
    };
    SmallVector<Overlap, 16> overlaps;
    for (const Collider& collider : state.context.query_colliders(state.body.bounds)) {
        if (collider.one_way == OneWay::none && shapes_overlap(state.body, collider.shape)) {
            const MinkowskiDifference obstacle(state.body, collider.shape);
            const auto [normal, distance] = find_closest_feature(obstacle, {0, 0});
            overlaps.push_back(
                {&collider, normal, static_cast<double>(obstacle.radius) - distance});
        }
    }
    std::ranges::sort(overlaps, {}, [](const Overlap& overlap) {
        return std::pair(-overlap.depth, overlap.collider);
    });
    for (const auto& [collider, normal, depth] : overlaps) {
        const Vec2 point =
            compute_contact_point(state.body, normal * depth, collider->shape, normal);
        state.result.contacts.push_back({normal, point * pixels_per_subpixel, collider->target});
    }
}

} // namespace

bool depenetrate_body(MoveState& state) {
    if (Trace* trace = state.context.get_trace()) {
        const Collider& collider = *find_overlapping_collider(state.context, state.body);
        set_event_target(*trace,
                         append_trace_event(*trace, StepKind::inside, state.body, state.request),
                         collider.target, collider.shape.bounds);
    }
    DepenetrationSearch search(state.context, state.body);
    const std::optional<Point> translation = [&] {
        const SweepContext::TraceSuppressor trace_suppressor(state.context);
        return search.find_min_translation();
    }();
    if (!translation) {
        state.result.status = search.is_budget_exhausted() ? Status::gave_up : Status::stuck;
        add_overlap_contacts(state);
        return false;
    }
    state.apply_correction(*translation, Reason::depenetration);
    state.result.status = Status::pushed_out;
    return true;
}

} // namespace choque::detail
