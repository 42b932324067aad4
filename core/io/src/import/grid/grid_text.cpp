#include "import/grid/grid_text.hpp"

#include "import/grid/grid.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>

namespace choque::io::grid {
namespace {

/// Cell values at or above this encode symbols.
constexpr std::uint32_t first_symbol_value = 1U << 30U;
constexpr std::size_t max_symbol_count = 256;

} // namespace

GridText::GridText(std::string_view text, ImportedMap& imported_map) : imported_map_(imported_map) {
    const char line_terminator = text.find('\n') != std::string_view::npos ? '\n' : '\r';
    std::size_t row_count = 0;
    for (std::size_t line_number = 1; !text.empty(); ++line_number) {
        Line line{text.substr(0, text.find(line_terminator)), line_number};
        text.remove_prefix(std::min(line.text.size() + 1, text.size()));
        line.text = line.text.substr(0, line.text.find_last_not_of("\r\x1A") + 1);
        // Reject an oversized file before parsing cells. add_row() does the exact check.
        row_count += line.is_blank() ? 0 : 1;
        if (row_count > limits::max_tiles_per_side + 2 ||
            lines_.size() > 4 * std::size_t{limits::max_tiles_per_side}) {
            throw_error(line,
                        std::format("too large: the limit is {} rows", limits::max_tiles_per_side),
                        ErrorCode::limit_exceeded);
        }
        lines_.push_back(line);
    }
    while (!lines_.empty() && lines_.back().is_blank()) {
        lines_.pop_back();
    }
    if (lines_.empty()) {
        throw_error({{}, 1}, "the file is empty");
    }
    if (const std::size_t line_count = count_title_lines(lines_); line_count != 0) {
        skip_lines(line_count, "a title");
    }
    if (const std::size_t line_count = count_size_lines(lines_); line_count != 0) {
        skip_lines(line_count, "the grid's size");
    }
}

bool GridText::Line::is_blank() const { return trim_whitespace(text).empty(); }

const GridText::Line& GridText::get_first_filled_line() const {
    return *std::ranges::find_if_not(lines_, &Line::is_blank);
}

void GridText::skip_lines(std::size_t line_count, std::string_view description) {
    const Line& line = get_first_filled_line();
    add_warning(line,
                std::format("{} is read as {} and skipped", quote_excerpt(line.text), description));
    lines_.erase(lines_.begin(), lines_.begin() + std::ptrdiff_t(line_count));
}

std::uint32_t GridText::encode_symbol(const Line& line, std::string_view symbol) {
    if (symbol == "." || symbol == " ") {
        return 0;
    }
    if (symbol >= "\uFF10" && symbol <= "\uFF19") {
        throw_error(line,
                    std::format("{} is a fullwidth digit; expected 0 to 9", quote_excerpt(symbol)));
    }
    const auto iterator = std::find(symbols_.begin(), symbols_.end(), symbol);
    const auto index = static_cast<std::uint32_t>(iterator - symbols_.begin());
    if (index == max_symbol_count) {
        throw_error(line, "over 256 different characters, so this is not a grid");
    }
    if (iterator == symbols_.end()) {
        symbols_.push_back(symbol);
    }
    return first_symbol_value + index;
}

void GridText::add_row(const Line& line, std::span<const std::uint32_t> values) {
    if (row_count_ == limits::max_tiles_per_side || values.size() > limits::max_tiles_per_side) {
        throw_error(
            line,
            std::format("too large: the limit is {0} x {0} cells", limits::max_tiles_per_side),
            ErrorCode::limit_exceeded);
    }
    cells_.add_row({0, row_count_++}, values);
    column_count_ = std::max(column_count_, values.size());
}

void GridText::finish_layer() {
    ImportedLayer layer{.name = "grid",
                        .kind = LayerKind::tiles,
                        .tile_size = imported_map_.tile_size,
                        .cells = std::move(cells_),
                        .cell_capacity = column_count_ * row_count_,
                        .tile_templates = {TileTemplate{}}};
    for (const CellGrid::PaletteEntry& entry : std::span(layer.cells.get_palette()).subspan(1)) {
        TileTemplate& tile_template = layer.tile_templates.emplace_back(
            TileTemplate{.shapes = {{Outline::from_size(layer.tile_size)}}});
        std::string& name = tile_template.attributes.name;
        if (entry.value >= first_symbol_value) {
            name = symbols_[entry.value - first_symbol_value];
        } else {
            tile_template.value = entry.value - 1;
            name = std::to_string(entry.value - 1);
        }
        if ((name == "P" || name == "@") && entry.cell_count == 1) {
            tile_template.attributes.class_name = "player";
        }
    }
    imported_map_.layers.push_back(std::move(layer));
    imported_map_.summarize_single_level();
    imported_map_.bounds = {0, 0, double(column_count_) * imported_map_.tile_size.x,
                            row_count_ * imported_map_.tile_size.y};
}

std::string GridText::format_location(const Line& line) const {
    return std::format("{}: line {}", path_to_utf8(imported_map_.path), line.number);
}

void GridText::add_warning(const Line& line, std::string_view text) {
    imported_map_.warnings.add_warning([&] { return format_location(line); }, text);
}

void GridText::throw_error(const Line& line, std::string_view cause, ErrorCode code) const {
    throw Error(std::format("{}: {}", format_location(line), cause), code);
}

ImportedMap read_grid(std::string_view text, const std::filesystem::path& path,
                      const LevelOptions& options, const ImportChoices& saved_choices) {
    ImportedMap imported_map{.path = path, .format = Format::grid};
    const std::optional<Vec2> tile_size =
        options.tile_size ? options.tile_size : saved_choices.tile_size;
    imported_map.tile_size = tile_size.value_or(imported_map.tile_size);
    if (const char* error_message =
            problem_with(Box{0, 0, imported_map.tile_size.x, imported_map.tile_size.y})) {
        throw Error(std::format("{}: options.tile_size is {:g} x {:g}: {}", path_to_utf8(path),
                                imported_map.tile_size.x, imported_map.tile_size.y, error_message));
    }
    imported_map.tile_size = {round_to_subpixel(imported_map.tile_size.x),
                              round_to_subpixel(imported_map.tile_size.y)};
    const auto names_zero = [](const RoleOverride& choice) {
        return choice.part_id == "0" || choice.part_id == "value:0";
    };
    const bool is_zero_tile = std::ranges::any_of(options.choices, names_zero) ||
                              std::ranges::any_of(saved_choices.roles, names_zero);
    GridText grid_text(text, imported_map);
    if (const std::optional<char> separator = detect_separator(grid_text)) {
        read_values(grid_text, *separator, is_zero_tile);
    } else {
        read_characters(grid_text, is_zero_tile);
    }
    grid_text.finish_layer();
    if (!tile_size) {
        grid_text.add_report_line("A grid has no tile size of its own, so it is 16 x 16 px.");
    }
    return imported_map;
}

} // namespace choque::io::grid
