#pragma once

#include <choque/io/trace_validation.hpp>

#include <format>

namespace choque::io::testing {

struct ValidationOutput {
    std::string faults; ///< Such as "2 inside;5 snag;".
    std::string summary;
    std::vector<std::string> json_lines;
};

inline ValidationOutput validate_table(const Scene& level, const TraceTable& table,
                                       const TraceOptions& options = {}) {
    ValidationOutput output;
    TraceValidator validator(level, options, [&](std::span<const ValidatedRow> frame) {
        for (const ValidatedRow& result : frame) {
            if (result.fault) {
                output.faults +=
                    std::format("{} {};", result.row.frame, name_of(result.fault->kind));
                output.json_lines.push_back(
                    format_fault_json(result, table.body_names[result.row.body_index]));
            }
        }
    });
    validator.add_rows(table);
    validator.flush_frame();
    output.summary = format_trace_summary(validator.get_summary());
    return output;
}

/// Validates `csv` in a level of 10 px tiles, with a floor at y = 20 and a wall at x = 60.
inline ValidationOutput validate_csv(std::string_view csv, std::string_view bodies = "",
                                     const TraceOptions& options = {}) {
    const std::string level = R"({"format": 1, "tiles": {"size": [10, 10],
        "rows": ["0000001", "0000001", "1111111", "0000000"]}, "bodies": [)" +
                              std::string(bodies) + "]}";
    return validate_table(parse_scene(level, "level"), parse_trace_table(csv, "trace"), options);
}

} // namespace choque::io::testing
