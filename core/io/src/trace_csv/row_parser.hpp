#pragma once

#include "parsing/csv.hpp"
#include "trace_csv/header.hpp"

#include <choque/io/trace_table.hpp>

#include <functional>
#include <unordered_map>

namespace choque::io::table {

/// Converts the lines after a header to rows.
class RowParser {
public:
    /// `name` identifies the input in messages.
    RowParser(const Header& header, std::string name);

    /// Appends the rows of `text`, which continues the text of the previous call, to `table`.
    void parse_rows(std::string_view text, TraceTable& table);
    /// Frees the indices of the bodies that were logged repeatedly and then for long not at all.
    void release_idle_bodies();

private:
    struct StringHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    struct BodyEntry {
        std::uint32_t index = 0;
        std::int64_t first_frame_index = 0;
        std::int64_t last_frame_index = 0;
    };

    [[noreturn]] void throw_error(std::string_view cause) const;
    [[noreturn]] void throw_error(Column column, std::string_view cause) const;
    [[nodiscard]] std::string_view get_field(Column column) const;
    bool is_data_row(std::vector<std::string>& warnings);
    std::optional<double> parse_localized_number(std::string_view text);
    std::optional<double> read_optional_number(Column column);
    double read_number(Column column);
    [[nodiscard]] bool is_flag_set(Column column) const;
    [[nodiscard]] RowKind read_kind() const;
    std::uint32_t read_body_index(std::vector<std::string>& body_names);
    Vec2 read_size();
    TraceRow read_row(std::vector<std::string>& body_names);

    Header header_;
    std::string name_;
    CsvReader csv_reader_;
    std::unordered_map<std::string, BodyEntry, StringHash, std::equal_to<>> bodies_;
    std::vector<std::uint32_t> free_indices_;
    double frame_number_ = 0;
    std::int64_t frame_index_ = 0; // Counts distinct frames.
    std::int64_t next_release_frame_index_ = 0;
    std::size_t previous_field_count_ = 0;
    bool has_decimal_comma_ = false;
    bool has_decimal_point_ = false;
    bool has_skipped_text_ = false;
};

} // namespace choque::io::table
