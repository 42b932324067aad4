#include "document/bodies/path.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace choque::model {
namespace {

constexpr double min_path_speed = 1.0 / limits::subpixels_per_pixel;
/// Absorbs the rounding errors of a displacement that is a direction times a speed.
constexpr double path_tolerance = 1e-6;

Vec2 round_offset(Vec2 offset) {
    return {round_to_subpixel(offset.x) + 0.0, round_to_subpixel(offset.y) + 0.0};
}

/// True if `move` is the shorter last frame that append_segment() adds after `previous_move`.
bool is_segment_remainder(const io::ScriptedMove& previous_move, const io::ScriptedMove& move) {
    const double previous_length = length(previous_move.displacement);
    const double move_length = length(move.displacement);
    return move.repeat_count == 1 && move_length < previous_length - path_tolerance &&
           move.should_drop_through == previous_move.should_drop_through &&
           length(move.displacement * (1 / move_length) -
                  previous_move.displacement * (1 / previous_length)) < path_tolerance;
}

/// Returns every visit of a waypoint, in order.
std::vector<Waypoint> decode_visits(const std::vector<io::ScriptedMove>& moves) {
    std::vector<Waypoint> visits(1);
    Vec2 offset;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const io::ScriptedMove& move = moves[index];
        offset = offset + move.displacement * double(move.repeat_count);
        if (move.displacement == Vec2{}) {
            visits.back().wait_frame_count += move.repeat_count;
        } else if (index > 0 && is_segment_remainder(moves[index - 1], move)) {
            visits.back().offset = round_offset(offset);
        } else {
            const double speed = std::round(length(move.displacement) * 1e6) / 1e6;
            visits.push_back({round_offset(offset), std::max(speed, min_path_speed), 0,
                              move.should_drop_through});
        }
    }
    return visits;
}

/// Returns every visit of a waypoint in one period of `path`.
std::vector<Waypoint> list_visits(const Path& path) {
    std::vector<Waypoint> visits = path.waypoints;
    if (path.mode == PathMode::reverse) {
        for (std::size_t index = path.waypoints.size() - 1; index > 0; --index) {
            visits.push_back(path.waypoints[index]);
            visits.back().offset = path.waypoints[index - 1].offset;
            visits.back().wait_frame_count =
                index > 1 ? path.waypoints[index - 1].wait_frame_count : 0;
        }
    } else if (path.mode == PathMode::cycle) {
        visits.push_back(path.waypoints.front());
        visits.back().wait_frame_count = 0;
    }
    return visits;
}

// The world carries the fraction of a subpixel over to the next move, so the body arrives exactly.
void append_segment(Vec2 from, const Waypoint& to, std::vector<io::ScriptedMove>& moves) {
    const Vec2 displacement = round_offset(to.offset) - round_offset(from);
    const double distance = length(displacement);
    if (distance == 0) {
        return;
    }
    const Vec2 direction{displacement.x / distance, displacement.y / distance};
    const double frame_count = std::floor(distance / to.speed + path_tolerance);
    if (frame_count > 0) {
        moves.push_back({direction * to.speed, std::int64_t(frame_count), to.should_drop_through});
    }
    if (const double remainder = distance - frame_count * to.speed;
        remainder > path_tolerance * to.speed) {
        moves.push_back({direction * remainder, 1, to.should_drop_through});
    }
}

void validate_waypoint(const Waypoint& waypoint) {
    if (!(waypoint.speed >= min_path_speed && waypoint.speed <= limits::max_displacement)) {
        throw Error(
            std::format("the path's speed is {} px per frame; expected a value in [1/256, {}]",
                        format_decimal(waypoint.speed), limits::max_displacement));
    }
    if (waypoint.wait_frame_count < 0) {
        throw Error(
            std::format("the wait is {} frames; expected at least 0", waypoint.wait_frame_count));
    }
    if (!(length(waypoint.offset) <= 4.0 * limits::max_coordinate)) {
        throw Error(std::format("a waypoint is {} px from the start; expected at most {}",
                                format_decimal(length(waypoint.offset)),
                                format_decimal(4.0 * limits::max_coordinate)),
                    ErrorCode::limit_exceeded);
    }
}

} // namespace

void Path::insert_waypoint(std::size_t index, Vec2 offset) {
    Waypoint waypoint = waypoints[std::min(index, waypoints.size() - 1)];
    waypoint.offset = offset;
    waypoint.wait_frame_count = 0;
    waypoints.insert(waypoints.begin() + std::ptrdiff_t(index), waypoint);
}

Path decode_path(const io::SceneBody& body) {
    std::vector<Waypoint> visits = decode_visits(body.moves);
    if (visits.size() == 1) {
        return {visits};
    }
    visits.front().speed = visits[1].speed;
    if (!body.loop || visits.back().offset != Vec2{}) {
        return {visits, body.loop ? PathMode::repeat : PathMode::once};
    }
    visits.front().wait_frame_count += std::exchange(visits.back().wait_frame_count, 0);
    Path path{{visits.begin(), visits.begin() + std::ptrdiff_t(visits.size() / 2 + 1)},
              PathMode::reverse};
    if (list_visits(path) != visits) {
        visits.back().wait_frame_count = visits.front().wait_frame_count;
        visits.front() = visits.back();
        visits.pop_back();
        path = {visits, PathMode::cycle};
    }
    return path;
}

void encode_path(const Path& path, io::SceneBody& body) {
    std::ranges::for_each(path.waypoints, validate_waypoint);
    body.moves.clear();
    body.loop = path.waypoints.size() > 1 && path.mode != PathMode::once;
    if (path.waypoints.size() == 1) {
        return;
    }
    Vec2 offset;
    for (const Waypoint& visit : list_visits(path)) {
        append_segment(std::exchange(offset, visit.offset), visit, body.moves);
        if (visit.wait_frame_count > 0) {
            body.moves.push_back({{}, visit.wait_frame_count});
        }
    }
}

} // namespace choque::model
