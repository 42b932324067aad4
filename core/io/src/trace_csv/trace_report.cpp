#include <choque/io/trace_validation.hpp>

#include "parsing/json_writer.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace choque::io {
namespace {

// Returns "2 snag, 1 gap", omitting each zero.
std::string format_counts(std::span<const std::size_t> counts,
                          std::span<const std::string_view> names) {
    std::vector<std::string> entries;
    for (const auto& [count, name] : std::views::zip(counts, names)) {
        if (count > 0) {
            entries.push_back(std::format("{} {}", count, name));
        }
    }
    return std::format("{:n:}", entries);
}

} // namespace

std::size_t TraceSummary::get_fault_count() const {
    return std::ranges::fold_left(fault_counts, std::size_t{0}, std::plus());
}

std::string format_trace_summary(const TraceSummary& summary) {
    const std::string skips = format_counts(summary.skip_counts, skip_reason_names);
    const bool is_complete =
        skips.empty() && summary.partial_move_count == 0 && summary.validated_move_count > 0;
    std::string text = format_counts(summary.fault_counts, fault_names);
    if (text.empty()) {
        text = is_complete ? "No fault" : "0 faults";
    }
    text += " in " + format_count(summary.validated_move_count, "judged move");
    if (summary.partial_move_count > 0) {
        text += std::format("; {} of them without dx and dy, so not for snag, gap or overshoot",
                            summary.partial_move_count);
    }
    return skips.empty() ? text : text + "; not judged: " + skips;
}

std::string format_fault_json(const ValidatedRow& result, std::string_view body_name) {
    const Fault& fault = result.fault.value();
    std::string line;
    {
        JsonWriter json(line, "{}");
        json.write_key("frame") += std::to_string(result.row.frame);
        json.write_string("body", body_name);
        json.write_string("kind", name_of(fault.kind));
        if (fault.target.is_tile()) {
            json.write_vec2("tile", {1.0 * fault.target.cell.column, 1.0 * fault.target.cell.row});
        }
        json.write_number("depth", std::round(fault.depth * 1e4) / 1e4);
        json.write_vec2("position", result.row.position);
        json.write_key("line") += std::to_string(result.row.line_number);
        json.write_string("message", result.message);
    }
    return line;
}

} // namespace choque::io
