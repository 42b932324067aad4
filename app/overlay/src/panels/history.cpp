#include <choque/overlay/history.hpp>

namespace choque::overlay {
namespace {

constexpr std::size_t max_trail_point_count = 240;
constexpr std::size_t max_trail_count = 64;

} // namespace

void History::record_move(const Trace& trace) {
    const MoveResult& result = trace.result;
    if (trace.by == Vec2{} && result.position == trace.from) {
        return;
    }
    last_move_ = trace;
    if (!result.contacts.empty() || !trace.corrections.empty()) {
        last_contact_ = trace;
    }
    const Vec2 center_offset = trace.center - trace.from;
    for (const Vec2 path_point : result.path) {
        append_trail_point(trace.body, path_point + center_offset);
    }
}

void History::append_trail_point(BodyId body, Vec2 center) {
    if (trails_.size() >= max_trail_count && !trails_.contains(body)) {
        trails_.erase(trails_.begin());
    }
    Trail& trail = trails_[body];
    if (trail.empty() || trail.back() != center) {
        trail.push_back(center);
    }
    if (trail.size() > max_trail_point_count) {
        trail.pop_front();
    }
}

} // namespace choque::overlay
