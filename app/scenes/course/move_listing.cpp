#include "scenes/course/listing.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <format>
#include <span>

namespace choque::scenes {
namespace {

using overlay::format_pixels;
using overlay::format_point;

// Identifies a line across the listings of all resolvers.
enum class LineId : std::uint8_t {
    input,
    cell,
    neighbor_loop,
    empty_test,
    current_test,
    cancel_both,
    predicted_test,
    y_test,
    y_response,
    x_test,
    x_response,
    push_out,
    segment_loop,
    solid_loop,
    sweep,
    contact,
    slide,
    finish,
};

struct SourceLine {
    LineId id;
    std::string_view code;
};

constexpr SourceLine input_line{LineId::input, "dx, dy = read_input()"};
constexpr SourceLine cell_line{LineId::cell, "cell = cell_at(center)"};
constexpr SourceLine loop_line{LineId::neighbor_loop, "for b in neighbors(cell):"};
constexpr SourceLine empty_line{LineId::empty_test, "  if empty(b): continue"};
constexpr SourceLine predicted_line{LineId::predicted_test, "  if hits(b, dx, dy):"};
constexpr SourceLine y_test_line{LineId::y_test, "    if hits(b, 0, dy):"};
constexpr SourceLine x_test_line{LineId::x_test, "    if hits(b, dx, 0):"};
constexpr SourceLine finish_line{LineId::finish, "x += dx; y += dy"};

constexpr std::array none_source{input_line, finish_line};
constexpr auto overlap_source = std::to_array<SourceLine>({
    input_line,
    cell_line,
    loop_line,
    empty_line,
    {LineId::current_test, "  if hits(b, 0, 0):"},
    {LineId::cancel_both, "    dx = 0; dy = 0"},
    finish_line,
});
constexpr auto predict_source = std::to_array<SourceLine>({
    input_line,
    cell_line,
    loop_line,
    empty_line,
    predicted_line,
    y_test_line,
    {LineId::y_response, "      dy = 0"},
    x_test_line,
    {LineId::x_response, "      dx = 0"},
    finish_line,
});
constexpr auto snap_source = std::to_array<SourceLine>({
    input_line,
    cell_line,
    loop_line,
    empty_line,
    predicted_line,
    y_test_line,
    {LineId::y_response, "      y = flush(b); dy = 0"},
    x_test_line,
    {LineId::x_response, "      x = flush(b); dx = 0"},
    finish_line,
});
constexpr auto exact_source = std::to_array<SourceLine>({
    {LineId::input, "d = read_input()"},
    {LineId::push_out, "if inside(): push_out()"},
    {LineId::segment_loop, "while d != (0, 0):"},
    {LineId::solid_loop, "  for s in solids_along(d):"},
    {LineId::sweep, "    t = time_of_impact(s)"},
    {LineId::contact, "  pos += d * min(t, 1)"},
    {LineId::slide, "  d = slide(rest_of(d))"},
    {LineId::finish, "return pos"},
});

std::span<const SourceLine> find_source(std::string_view resolver_name) {
    using NamedSource = std::pair<std::string_view, std::span<const SourceLine>>;
    constexpr std::array<NamedSource, 5> sources{{{"none", none_source},
                                                  {"overlap", overlap_source},
                                                  {"predict", predict_source},
                                                  {"snap", snap_source},
                                                  {"exact", exact_source}}};
    const auto* source = std::ranges::find(sources, resolver_name, &NamedSource::first);
    return source == sources.end() ? std::span<const SourceLine>() : source->second;
}

// Replays trace events onto the lines of a listing.
class ListingBuilder {
public:
    ListingBuilder(const Trace& trace, std::span<const SourceLine> source,
                   const overlay::BodyNameProvider& names)
        : trace_(trace), source_(source), names_(names) {
        for (const SourceLine& line : source) {
            listing_.lines.push_back({line.code});
        }
        set_line(LineId::push_out, "", false);
        set_line(LineId::cell, std::format("({}, {})", trace.cell.column, trace.cell.row));
        set_line(LineId::input, format_point(trace.by));
    }

    void apply_event(const Step& trace_event) {
        if (trace_event.kind == StepKind::ground || trace_event.kind == StepKind::finish) {
            apply_finish();
        } else if (overlay::is_teaching_move(trace_)) {
            apply_teaching_event(trace_event);
        } else {
            apply_exact_event(trace_event);
        }
    }

    void apply_finish() { set_line(LineId::finish, format_point(trace_.result.position)); }

    [[nodiscard]] const Listing& get_listing() const { return listing_; }

private:
    void apply_teaching_event(const Step& trace_event) {
        const bool is_x_axis = trace_event.normal.x != 0;
        const std::string tested_offset = format_point(trace_event.to - trace_.from);
        switch (trace_event.kind) {
        case StepKind::empty_block:
        case StepKind::skip:
            begin_block(trace_event, true);
            break;
        case StepKind::test_now:
            begin_block(trace_event, false);
            set_line(LineId::current_test, "", trace_event.hit);
            break;
        case StepKind::test_predicted:
            begin_block(trace_event, false);
            set_line(LineId::predicted_test, tested_offset, trace_event.hit);
            break;
        case StepKind::test_y:
            set_line(LineId::y_test, tested_offset, trace_event.hit);
            break;
        case StepKind::test_x:
            set_line(LineId::x_test, tested_offset, trace_event.hit);
            break;
        case StepKind::cancel:
            set_line(trace_event.normal == Vec2{} ? LineId::cancel_both
                     : is_x_axis                  ? LineId::x_response
                                                  : LineId::y_response,
                     format_point(trace_event.by));
            break;
        case StepKind::snap:
            set_line(is_x_axis ? LineId::x_response : LineId::y_response,
                     is_x_axis ? "x = " + format_pixels(trace_event.to.x)
                               : "y = " + format_pixels(trace_event.to.y));
            break;
        default:
            break;
        }
    }

    void apply_exact_event(const Step& trace_event) {
        switch (trace_event.kind) {
        case StepKind::inside:
            set_line(LineId::push_out, "", true);
            break;
        case StepKind::leg:
            clear_lines_after(LineId::segment_loop);
            set_line(LineId::segment_loop, format_point(trace_event.by), true);
            break;
        case StepKind::skip:
            set_solid(trace_event, "skipped");
            break;
        case StepKind::sweep:
            set_solid(trace_event, trace_event.hit ? format_time(trace_event) : "no hit");
            break;
        case StepKind::contact:
            set_solid(trace_event, format_time(trace_event));
            set_line(LineId::contact, format_point(trace_event.to));
            break;
        case StepKind::respond:
            set_line(LineId::slide, format_point(trace_event.by));
            break;
        default:
            break;
        }
    }

    static std::string format_time(const Step& trace_event) {
        return std::format("t = {:.3g}", trace_event.time);
    }

    void begin_block(const Step& trace_event, bool is_empty) {
        clear_lines_after(LineId::neighbor_loop);
        // A cell of a second tile map has no keypad number.
        set_line(LineId::neighbor_loop, trace_event.keypad != 0
                                            ? std::format("block {}", trace_event.keypad)
                                            : overlay::format_target(trace_event.target));
        set_line(LineId::empty_test, "", is_empty);
    }

    void set_solid(const Step& trace_event, std::string time_text) {
        set_line(LineId::solid_loop, overlay::format_target(trace_event.target, names_));
        set_line(LineId::sweep, std::move(time_text));
    }

    [[nodiscard]] std::size_t find_line_index(LineId id) const {
        return static_cast<std::size_t>(std::ranges::find(source_, id, &SourceLine::id) -
                                        source_.begin());
    }

    void clear_lines_after(LineId id) {
        for (std::size_t index = find_line_index(id) + 1; index < source_.size(); ++index) {
            listing_.lines[index] = {source_[index].code};
        }
    }

    // Makes the line current. Does nothing if this resolver has no such line.
    void set_line(LineId id, std::string values, std::optional<bool> condition = {}) {
        if (const std::size_t index = find_line_index(id); index < source_.size()) {
            listing_.lines[index] = {source_[index].code, std::move(values), condition};
            listing_.current_line_index = index;
        }
    }

    const Trace& trace_;
    std::span<const SourceLine> source_;
    const overlay::BodyNameProvider& names_;
    Listing listing_;
};

// Ranks a trace event by how much it says about the outcome; a negative rank says nothing.
int get_event_priority(const Step& trace_event) {
    switch (trace_event.kind) {
    case StepKind::cancel:
    case StepKind::snap:
    case StepKind::contact:
    case StepKind::respond:
        return 3;
    case StepKind::test_x:
        return 2;
    case StepKind::test_now:
    case StepKind::test_predicted:
    case StepKind::leg:
    case StepKind::sweep:
        return 1;
    case StepKind::empty_block:
        return 0;
    default:
        return -1;
    }
}

// Returns the number of trace events up to and including the last one of the highest priority.
std::size_t count_events_to_decision(const Trace& trace) {
    std::size_t event_count = 0;
    int max_priority = 0;
    for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        if (const int priority = get_event_priority(trace.steps[index]); priority >= max_priority) {
            max_priority = priority;
            event_count = index + 1;
        }
    }
    return event_count;
}

} // namespace

Listing make_move_listing(const Trace& trace, std::optional<std::size_t> event_index,
                          const overlay::BodyNameProvider& names) {
    ListingBuilder builder(trace, find_source(trace.resolver), names);
    const std::size_t event_count = event_index ? std::min(*event_index + 1, trace.steps.size())
                                                : count_events_to_decision(trace);
    for (const Step& trace_event : std::span(trace.steps).first(event_count)) {
        builder.apply_event(trace_event);
    }
    if (event_index) {
        return builder.get_listing();
    }
    const std::size_t deciding_line_index = builder.get_listing().current_line_index;
    builder.apply_finish();
    Listing listing = builder.get_listing();
    listing.current_line_index = event_count > 0 ? deciding_line_index : listing.current_line_index;
    return listing;
}

} // namespace choque::scenes
