#include "trace_csv/row_parser.hpp"

#include "parsing/text.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace choque::io::table {
namespace {

// Of frame, body, x, y and r.
constexpr std::size_t min_field_count = 5;
constexpr std::int64_t max_idle_frame_count = 600;
// A double represents every integer up to this value exactly.
constexpr double max_frame_number = 9e15;

// Whether `field` is empty or a null literal of a common language.
bool is_blank(std::string_view field) {
    return field.empty() || field == "nil" || field == "None" || field == "null" ||
           field == "NULL" || field == "undefined" || field == "NA" || field == "N/A" ||
           field == "-";
}

// Parses NaN and infinity as common languages print them.
std::optional<double> parse_non_finite(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    const std::string word = to_lowercase(text.substr(text.find_first_of("+-") == 0 ? 1 : 0));
    if (word == "nan" || word.starts_with("nan(") || word == "1.#ind" || word == "1.#qnan") {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (word == "inf" || word == "infinity" || word == "\u221e" || word == "1.#inf") {
        return sign * std::numeric_limits<double>::infinity();
    }
    return std::nullopt;
}

// Whether `note` has the word `flag_name`, and no negation.
bool is_flag_in_note(std::string_view note, std::string_view flag_name) {
    constexpr std::array<std::string_view, 8> negations{"no",      "not",   "non", "never",
                                                        "without", "false", "t",   "failed"};
    const std::vector<std::string> words = split_words(note);
    const auto is_flag = [&](std::string_view word) {
        return word == flag_name || word == std::format("{}ed", flag_name) ||
               word == std::format("{}through", flag_name);
    };
    return std::ranges::any_of(words, is_flag) &&
           std::ranges::find_first_of(words, negations) == words.end();
}

} // namespace

RowParser::RowParser(const Header& header, std::string name)
    : header_(header), name_(std::move(name)),
      csv_reader_({}, header.separator, header.line_number + 1) {}

void RowParser::parse_rows(std::string_view text, TraceTable& table) {
    csv_reader_.set_text(text);
    while (csv_reader_.read_record()) {
        if (is_data_row(table.warnings)) {
            table.rows.push_back(read_row(table.body_names));
        }
    }
}

void RowParser::release_idle_bodies() {
    if (frame_index_ < next_release_frame_index_) {
        return;
    }
    next_release_frame_index_ = frame_index_ + max_idle_frame_count;
    std::erase_if(bodies_, [&](const auto& entry) {
        const BodyEntry& body = entry.second;
        const bool is_idle = body.last_frame_index > body.first_frame_index &&
                             body.last_frame_index < frame_index_ - max_idle_frame_count;
        if (is_idle) {
            free_indices_.push_back(body.index);
        }
        return is_idle;
    });
}

void RowParser::throw_error(std::string_view cause) const {
    throw Error(std::format("{}: line {}: {}", name_, csv_reader_.get_line_number(), cause),
                ErrorCode::invalid_file);
}

void RowParser::throw_error(Column column, std::string_view cause) const {
    throw_error(std::format("{} is {}; {}", column_names[std::to_underlying(column)],
                            quote_excerpt(get_field(column)), cause));
}

std::string_view RowParser::get_field(Column column) const {
    const auto field_index = header_.get_field_index(column);
    return field_index && *field_index < csv_reader_.get_fields().size()
               ? csv_reader_.get_fields()[*field_index]
               : std::string_view();
}

// Returns false for an empty row, a comment, a repeated header, other text or a truncated last row.
bool RowParser::is_data_row(std::vector<std::string>& warnings) {
    const auto& fields = csv_reader_.get_fields();
    const auto is_non_empty = [](std::string_view text) { return !text.empty(); };
    const bool is_comment =
        fields.front().starts_with('#') && !parse_number(get_field(Column::frame));
    if (is_comment || std::ranges::none_of(fields, is_non_empty) ||
        (get_field(Column::x) >= "A" && find_column(get_field(Column::x)) == Column::x)) {
        return false;
    }
    // A game's other output can share the stream.
    if (fields.size() < min_field_count && !parse_number(get_field(Column::frame))) {
        if (!std::exchange(has_skipped_text_, true)) {
            warnings.push_back(std::format("{}: line {} is not a row; such lines are skipped",
                                           name_, csv_reader_.get_line_number()));
        }
        return false;
    }
    if (csv_reader_.has_unclosed_quote()) {
        throw_error("unclosed quote");
    }
    if (csv_reader_.is_unterminated() &&
        fields.size() < std::min(header_.field_count, previous_field_count_)) {
        warnings.push_back(std::format("{}: line {} is truncated and was skipped", name_,
                                       csv_reader_.get_line_number()));
        return false;
    }
    if (fields.size() > header_.field_count &&
        std::any_of(fields.begin() + std::ptrdiff_t(header_.field_count), fields.end(),
                    is_non_empty)) {
        throw_error(
            std::format("the row has {} fields but the header has {}; use a decimal point in "
                        "numbers, and quote a name that contains the separator",
                        fields.size(), header_.field_count));
    }
    previous_field_count_ = fields.size();
    return true;
}

// Accepts a leading plus sign, U+2212 as minus, and an unambiguous decimal comma.
std::optional<double> RowParser::parse_localized_number(std::string_view text) {
    std::string normalized_text(text.substr(text.starts_with('+') ? 1 : 0));
    if (normalized_text.starts_with("\xE2\x88\x92")) {
        normalized_text.replace(0, 3, "-");
    }
    if (const std::size_t comma_index = normalized_text.find(',');
        comma_index != std::string::npos) {
        normalized_text[comma_index] = '.';
        // In "1,234" the comma could be a thousands separator.
        if (header_.separator == ',' && normalized_text.size() == comma_index + 4) {
            return std::nullopt;
        }
        has_decimal_comma_ = true;
    }
    return parse_number(normalized_text);
}

std::optional<double> RowParser::read_optional_number(Column column) {
    const std::string_view text = get_field(column);
    std::optional<double> value = parse_number(text);
    if (!value && is_blank(text)) {
        return std::nullopt;
    }
    value = value.or_else([&] { return parse_non_finite(text); }).or_else([&] {
        return parse_localized_number(text);
    });
    if (!value) {
        throw_error(column, "expected a number such as 1234.5");
    }
    has_decimal_point_ = has_decimal_point_ || text.contains('.');
    if (has_decimal_point_ && has_decimal_comma_) {
        throw_error(column, "the table mixes decimal points and decimal commas; expected "
                            "numbers such as 1234.5");
    }
    return value;
}

double RowParser::read_number(Column column) {
    const auto value = read_optional_number(column);
    if (!value) {
        throw_error(column, "expected a number");
    }
    return *value;
}

Vec2 RowParser::read_size() {
    const double radius = read_optional_number(Column::r).value_or(0);
    const bool has_box = read_optional_number(Column::w).value_or(0) != 0;
    if (radius != 0 && has_box) {
        throw_error(Column::r, "the row also has w; expected either w and h or r");
    }
    const auto read_length = [&](Column column) {
        const double value = read_number(column);
        if (!(value > 0 && std::isfinite(value))) {
            throw_error(column, "expected a positive number");
        }
        return value;
    };
    if (radius != 0 || !header_.get_field_index(Column::w)) {
        return {read_length(Column::r), 0};
    }
    return {read_length(Column::w), read_length(Column::h)};
}

bool RowParser::is_flag_set(Column column) const {
    const std::string_view name = column_names[std::to_underlying(column)];
    if (const std::string_view note = get_field(Column::note);
        !note.empty() && is_flag_in_note(note, name)) {
        return true;
    }
    if (const auto value = parse_number(get_field(column)); value || is_blank(get_field(column))) {
        return value.value_or(0) != 0;
    }
    const std::string lowercase_text = to_lowercase(get_field(column));
    const bool is_true = lowercase_text == "true" || lowercase_text == "yes" ||
                         lowercase_text == "y" || lowercase_text == "x" || lowercase_text == name;
    if (!is_true && lowercase_text != "false" && lowercase_text != "no" && lowercase_text != "n") {
        throw_error(column, "expected 1, 0, true, false or empty");
    }
    return is_true;
}

// Other values are the game's own, such as "enemy".
RowKind RowParser::read_kind() const {
    constexpr std::array<std::pair<std::string_view, RowKind>, 7> kinds{{
        {"solid", RowKind::solid},
        {"platform", RowKind::platform},
        {"oneway", RowKind::one_way},
        {"onewayplatform", RowKind::one_way},
        {"trigger", RowKind::trigger},
        {"settile", RowKind::set_tile},
        {"cleartile", RowKind::clear_tile},
    }};
    if (get_field(Column::kind).empty()) {
        return RowKind::unspecified;
    }
    const std::string name = normalize_name(get_field(Column::kind));
    const auto* entry = std::ranges::find(kinds, name, &decltype(kinds)::value_type::first);
    return entry != kinds.end() ? entry->second : RowKind::unspecified;
}

std::uint32_t RowParser::read_body_index(std::vector<std::string>& body_names) {
    const std::string_view name = get_field(Column::body);
    auto entry = bodies_.find(name);
    if (entry == bodies_.end()) {
        if (name.empty() || bodies_.size() >= limits::max_body_count) {
            throw_error(Column::body, std::format("expected a name, and at most {} distinct names",
                                                  limits::max_body_count));
        }
        if (free_indices_.empty()) {
            free_indices_.push_back(static_cast<std::uint32_t>(body_names.size()));
            body_names.emplace_back();
        }
        entry = bodies_.emplace(name, BodyEntry{free_indices_.back(), frame_index_}).first;
        free_indices_.pop_back();
        body_names[entry->second.index] = unescape_quotes(name);
    }
    entry->second.last_frame_index = frame_index_;
    return entry->second.index;
}

TraceRow RowParser::read_row(std::vector<std::string>& body_names) {
    const double frame = read_number(Column::frame);
    if (frame != std::floor(frame) || std::abs(frame) > max_frame_number) {
        throw_error(Column::frame, "expected an integer that increases by 1 each frame");
    }
    frame_index_ += std::exchange(frame_number_, frame) != frame ? 1 : 0;
    TraceRow row{static_cast<std::int64_t>(frame),
                 read_body_index(body_names),
                 csv_reader_.get_line_number(),
                 {read_number(Column::x), read_number(Column::y)},
                 read_size()};
    if (read_optional_number(Column::dx) || read_optional_number(Column::dy)) {
        row.displacement = {read_number(Column::dx), read_number(Column::dy)};
    }
    row.is_teleport = is_flag_set(Column::teleport);
    row.should_drop_through = is_flag_set(Column::drop);
    row.kind = read_kind();
    return row;
}

} // namespace choque::io::table
