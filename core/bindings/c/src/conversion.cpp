#include "conversion.hpp"

namespace choque::c_api {
namespace {

static_assert(CHOQUE_MAX_POLYGON_POINT_COUNT == limits::max_polygon_point_count);
static_assert(CHOQUE_KIND_PLATFORM == static_cast<int>(Kind::platform));
static_assert(CHOQUE_RESPONSE_TOUCH == static_cast<int>(Response::touch));
static_assert(CHOQUE_ONE_WAY_RIGHT == static_cast<int>(OneWay::right));
static_assert(CHOQUE_ANCHOR_TOP_LEFT == static_cast<int>(Anchor::top_left));
static_assert(CHOQUE_STATUS_CRUSHING == static_cast<int>(Status::crushing));
static_assert(CHOQUE_EVENT_CRUSH == static_cast<int>(EventType::crush));

/// Both types have the same members in the same order.
template <class Destination, class Source>
Destination convert_character_settings(const Source& source) {
    static_assert(sizeof(Destination) == sizeof(Source));
    return {.run_speed = source.run_speed,
            .acceleration = source.acceleration,
            .air_control = source.air_control,
            .gravity = source.gravity,
            .jump_speed = source.jump_speed,
            .jump_cut = source.jump_cut,
            .max_fall_speed = source.max_fall_speed,
            .coyote_frames = source.coyote_frames,
            .jump_buffer_frames = source.jump_buffer_frames,
            .air_jumps = source.air_jumps,
            .wall_slide_speed = source.wall_slide_speed,
            .wall_jump_speed = source.wall_jump_speed,
            .wall_jump_frames = source.wall_jump_frames,
            .climb_speed = source.climb_speed};
}

/// Copies every member except the velocity, which C stores as two numbers.
template <class Destination, class Source>
Destination convert_character_state(Destination destination, const Source& source) {
    static_assert(sizeof(Destination) == sizeof(Source));
    destination.coyote_frames = source.coyote_frames;
    destination.jump_buffer_frames = source.jump_buffer_frames;
    destination.wall_jump_frames = source.wall_jump_frames;
    destination.air_jump_count = source.air_jump_count;
    destination.wall_side = source.wall_side;
    destination.is_grounded = source.is_grounded;
    destination.is_climbing = source.is_climbing;
    destination.was_jump_held = source.was_jump_held;
    return destination;
}

void check_point_count(std::size_t point_count) {
    if (point_count > limits::max_polygon_point_count) {
        throw_invalid_argument("shape.point_count", std::to_string(point_count),
                               "at most " + std::to_string(limits::max_polygon_point_count));
    }
}

} // namespace

choque_shape to_c(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return {.type = CHOQUE_SHAPE_BOX, .x = box->x, .y = box->y, .w = box->w, .h = box->h};
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return {.type = CHOQUE_SHAPE_CIRCLE, .x = circle->x, .y = circle->y, .r = circle->r};
    }
    const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
    check_point_count(points.size());
    choque_shape polygon{.type = CHOQUE_SHAPE_POLYGON};
    for (const Vec2 point : points) {
        polygon.points[polygon.point_count++] = to_c(point);
    }
    return polygon;
}

Shape to_cpp(const choque_shape& shape) {
    const int type = to_enum<int>(shape.type, CHOQUE_SHAPE_POLYGON, "shape.type");
    if (type == CHOQUE_SHAPE_BOX) {
        return Box{shape.x, shape.y, shape.w, shape.h};
    }
    if (type == CHOQUE_SHAPE_CIRCLE) {
        return Circle{shape.x, shape.y, shape.r};
    }
    check_point_count(shape.point_count);
    Polygon polygon;
    for (const choque_vec2& point : std::span(shape.points, shape.point_count)) {
        polygon.points.push_back(to_cpp(point));
    }
    return polygon;
}

choque_walker to_c(const Walker& walker) {
    return {.max_slope = walker.max_slope,
            .snap = walker.snap,
            .step_up = walker.step_up,
            .corner = walker.corner,
            .up_direction = to_c(walker.up_direction),
            .top_down = walker.top_down,
            .stops_at_ceilings = walker.stops_at_ceilings};
}

choque_body_options to_c(const BodyOptions& options) {
    return {.kind = static_cast<std::int32_t>(options.kind),
            .response = static_cast<std::int32_t>(options.response),
            .one_way = static_cast<std::int32_t>(options.one_way),
            .layers = options.layers,
            .mask = options.mask,
            .overlap_mask = options.overlap_mask,
            .is_walker = options.walker.has_value(),
            .movable = options.movable,
            .pushable = options.pushable,
            .carries_riders = options.carries_riders,
            .continues_on_crush = options.continues_on_crush,
            .walker = to_c(options.walker.value_or(Walker{})),
            .user_data = options.user_data};
}

BodyOptions to_cpp(const choque_body_options* options) {
    if (options == nullptr) {
        return {};
    }
    const Walker walker{.max_slope = options->walker.max_slope,
                        .snap = options->walker.snap,
                        .step_up = options->walker.step_up,
                        .corner = options->walker.corner,
                        .top_down = options->walker.top_down,
                        .up_direction = to_cpp(options->walker.up_direction),
                        .stops_at_ceilings = options->walker.stops_at_ceilings};
    return {.kind = to_enum(options->kind, Kind::platform, "options.kind"),
            .response = to_enum(options->response, Response::touch, "options.response"),
            .one_way = to_enum(options->one_way, OneWay::right, "options.one_way"),
            .layers = options->layers,
            .mask = options->mask,
            .walker = options->is_walker ? std::optional(walker) : std::nullopt,
            .movable = options->movable,
            .user_data = options->user_data,
            .pushable = options->pushable,
            .carries_riders = options->carries_riders,
            .overlap_mask = options->overlap_mask,
            .continues_on_crush = options->continues_on_crush};
}

choque_character_settings to_c(const CharacterSettings& settings) {
    return convert_character_settings<choque_character_settings>(settings);
}

CharacterSettings to_cpp(const choque_character_settings& settings) {
    return convert_character_settings<CharacterSettings>(settings);
}

choque_character_state to_c(const CharacterState& state) {
    return convert_character_state(choque_character_state{state.velocity.x, state.velocity.y},
                                   state);
}

CharacterState to_cpp(const choque_character_state& state) {
    return convert_character_state(CharacterState{{state.velocity_x, state.velocity_y}}, state);
}

} // namespace choque::c_api
