#include <choque/io/trace_table.hpp>

#include "parsing/text.hpp"
#include "trace_csv/row_parser.hpp"

#include <choque/error.hpp>
#include <choque/io/file.hpp>

#include <algorithm>
#include <format>

namespace choque::io {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

[[noreturn]] void throw_table_error(std::string_view name, std::uint32_t line_number,
                                    std::string_view cause) {
    throw Error(std::format("{}: line {}: {}", name, line_number, cause), ErrorCode::invalid_file);
}

// Returns the length of the complete lines of `text`. A final CR can be half of a CRLF.
std::size_t count_complete_bytes(std::string_view text) {
    text.remove_suffix(text.ends_with('\r') ? 1 : 0);
    return text.find_last_of("\r\n") + 1;
}

// Drops duplicate rows. Throws Error if two rows for one body and frame differ in position or size.
void deduplicate_rows(TraceTable& table, std::string_view name) {
    std::vector<const TraceRow*> last_rows(table.body_names.size());
    std::size_t unique_count = 0;
    for (const TraceRow& row : table.rows) {
        const TraceRow*& last_row = last_rows[row.body_index];
        if (row.is_tile_change()) {
            table.rows[unique_count++] = row;
        } else if (last_row == nullptr || last_row->frame != row.frame) {
            last_row = &(table.rows[unique_count++] = row);
        } else if (last_row->position != row.position || last_row->size != row.size) {
            throw_table_error(name, row.line_number,
                              std::format("{} already has a row for frame {}, on line {}; give "
                                          "each body its own name, and each run its own file",
                                          quote_excerpt(table.body_names[row.body_index]),
                                          row.frame, last_row->line_number));
        }
    }
    table.rows.resize(unique_count);
}

} // namespace

struct TraceReader::State {
    std::string name;
    std::string pending_text = {};
    std::optional<table::RowParser> parser = {};
    TraceTable table = {};
    std::uint32_t header_line_number = 0;
    bool has_rows = false;

    // Returns the text after the header, or nullopt if more text may still bring the header.
    std::optional<std::string_view> parse_header(std::string_view text, bool is_last) {
        const bool must_have_header = is_last || text.size() >= table::max_preamble_bytes;
        if (!must_have_header && trim_whitespace(text).empty()) {
            return std::nullopt;
        }
        const auto header = table::find_header(get_utf8_content(text, name));
        const std::string error =
            header ? header->get_validation_error()
                   : "missing header; expected a line such as frame,body,x,y,w,h,dx,dy";
        if (error.empty()) {
            parser.emplace(*header, name);
            header_line_number = header->line_number;
            return header->rows_text;
        }
        if (must_have_header) {
            throw_table_error(name, header ? header->line_number : 1, error);
        }
        return std::nullopt;
    }

    // Returns the number of bytes of `text` that were consumed.
    std::size_t parse_text(std::string_view text, bool is_last) {
        text = text.substr(0, is_last ? text.size() : count_complete_bytes(text));
        const auto rows_text = parser ? text : parse_header(text, is_last);
        if (!rows_text) {
            return 0;
        }
        parser->parse_rows(*rows_text, table);
        has_rows = has_rows || !table.rows.empty();
        if (is_last && !has_rows) {
            throw_table_error(name, header_line_number, "the header is followed by no rows");
        }
        return text.size();
    }
};

TraceReader::TraceReader(std::string name) : state_(std::make_unique<State>(std::move(name))) {}

TraceReader::~TraceReader() = default;

const TraceTable& TraceReader::read_text(std::string_view text, bool is_last) {
    State& state = *state_;
    state.table.rows.clear();
    state.table.warnings.clear();
    if (state.parser) {
        state.parser->release_idle_bodies();
    }
    state.pending_text += text;
    state.pending_text.erase(0, state.parse_text(state.pending_text, is_last));
    if (state.pending_text.size() > max_line_bytes) {
        throw Error(std::format("{}: found {} bytes with no line end; expected at most {}",
                                state.name, state.pending_text.size(), max_line_bytes),
                    ErrorCode::limit_exceeded);
    }
    return state.table;
}

bool is_trace_table(std::string_view text) {
    const auto header = table::find_header(text);
    return header && header->get_field_index(table::Column::frame) &&
           header->get_field_index(table::Column::x) &&
           trim_whitespace(text).find_first_of("{<") != 0;
}

TraceTable parse_trace_table(std::string_view text, std::string_view name) {
    TraceReader::State state{std::string(name)};
    state.parse_text(text, true);
    if (!std::ranges::is_sorted(state.table.rows, {}, &TraceRow::frame)) {
        std::ranges::stable_sort(state.table.rows, {}, &TraceRow::frame);
    }
    deduplicate_rows(state.table, name);
    return std::move(state.table);
}

TraceTable load_trace_table(const std::filesystem::path& path) {
    return parse_trace_table(read_file(path), path_to_utf8(path));
}

} // namespace choque::io
