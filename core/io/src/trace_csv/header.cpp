#include "trace_csv/header.hpp"

#include "parsing/csv.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <format>

namespace choque::io::table {
namespace {

constexpr std::array<std::pair<std::string_view, Column>, 17> column_aliases{{
    {"tick", Column::frame},
    {"step", Column::frame},
    {"name", Column::body},
    {"entity", Column::body},
    {"id", Column::body},
    {"posx", Column::x},
    {"posy", Column::y},
    {"width", Column::w},
    {"height", Column::h},
    {"radius", Column::r},
    {"teleported", Column::teleport},
    {"warp", Column::teleport},
    {"dropthrough", Column::drop},
    {"notes", Column::note},
    {"event", Column::note},
    {"flags", Column::note},
    {"mark", Column::note},
}};

Header parse_header(const CsvReader& reader) {
    Header header{.field_count = reader.get_fields().size()};
    std::array<bool, column_names.size()> has_canonical_name{};
    for (std::size_t field_index = 0; field_index < header.field_count; ++field_index) {
        const std::string_view column_name = reader.get_fields()[field_index];
        const auto column = find_column(column_name);
        if (!column) {
            continue;
        }
        // The canonical name has priority over an alias: "body" over "id".
        const auto index = static_cast<std::size_t>(*column);
        const bool is_canonical = normalize_name(column_name) == column_names[index];
        if (is_canonical && has_canonical_name[index] && column != Column::note) {
            header.duplicate_column = column;
        } else if (is_canonical || !header.field_indices[index]) {
            header.field_indices[index] = field_index;
            has_canonical_name[index] = is_canonical;
        }
    }
    return header;
}

} // namespace

std::string normalize_name(std::string_view name) {
    std::string normalized_name =
        to_lowercase(name.substr(0, std::min<std::size_t>(name.find_first_of("(["), 64)));
    std::erase_if(normalized_name, [](char character) {
        return (character < 'a' || character > 'z') && (character < '0' || character > '9');
    });
    return normalized_name;
}

std::string Header::get_validation_error() const {
    if (duplicate_column) {
        return std::format("duplicate column {}", column_names[std::size_t(*duplicate_column)]);
    }
    const auto has_column = [&](Column column) { return get_field_index(column).has_value(); };
    const auto is_required = [&](Column column) {
        const bool is_circle_only =
            has_column(Column::r) && !has_column(Column::w) && !has_column(Column::h);
        return column <= Column::y || (column <= Column::h && !is_circle_only) ||
               (column == Column::dx && has_column(Column::dy)) ||
               (column == Column::dy && has_column(Column::dx));
    };
    for (std::size_t index = 0; index < field_indices.size(); ++index) {
        if (!field_indices[index] && is_required(static_cast<Column>(index))) {
            return std::format("missing column {}; expected frame, body, x, y and either w, h or "
                               "r; dx and dy are optional",
                               column_names[index]);
        }
    }
    return {};
}

std::optional<Column> find_column(std::string_view column_name) {
    const std::string normalized_name = normalize_name(column_name);
    const auto* canonical_match = std::ranges::find(column_names, normalized_name);
    if (canonical_match != column_names.end()) {
        return static_cast<Column>(canonical_match - column_names.begin());
    }
    const auto* alias_match = std::ranges::find_if(
        column_aliases, [&](const auto& entry) { return entry.first == normalized_name; });
    return alias_match != column_aliases.end() ? std::optional(alias_match->second) : std::nullopt;
}

std::optional<Header> find_header(std::string_view text) {
    std::optional<Header> best_header;
    std::ptrdiff_t max_match_count = 2;
    std::string_view remaining = text.substr(0, max_preamble_bytes);
    for (std::uint32_t line_number = 1;
         !remaining.empty() && !(best_header && best_header->get_validation_error().empty());
         ++line_number) {
        const std::string_view line_text = remaining.substr(0, remaining.find_first_of("\r\n"));
        remaining.remove_prefix(line_text.size());
        remaining.remove_prefix(
            remaining.starts_with("\r\n") ? 2 : std::min<std::size_t>(remaining.size(), 1));
        for (const char separator : {',', ';', '\t', '|', ' '}) {
            CsvReader reader(line_text, separator);
            reader.read_record();
            Header header = parse_header(reader);
            const auto match_count = std::ssize(header.field_indices) -
                                     std::ranges::count(header.field_indices, false,
                                                        &std::optional<std::size_t>::has_value);
            if (match_count > max_match_count) {
                max_match_count = match_count;
                header.separator = separator;
                header.line_number = line_number;
                header.rows_text = text.substr(remaining.data() - text.data());
                best_header = header;
            }
        }
    }
    return best_header;
}

} // namespace choque::io::table
