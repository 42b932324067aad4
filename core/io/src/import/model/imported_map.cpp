#include "import/model/imported_map.hpp"

#include "parsing/text.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <charconv>
#include <format>

namespace choque::io {

void WarningList::add_warning(const std::function<std::string()>& get_location,
                              std::string_view text) {
    for (Warning& warning : warnings_) {
        if (warning.text == text) {
            ++warning.occurrence_count;
            return;
        }
    }
    warnings_.push_back({std::string(text), get_location(), 1});
}

void WarningList::add_warning(Node location, std::string_view text) {
    add_warning([&] { return location.format_location(); }, text);
}

std::vector<std::string> WarningList::format_lines() const {
    std::vector<std::string> lines;
    for (const Warning& warning : warnings_) {
        lines.push_back(std::format("{}: {}", warning.location, warning.text));
        if (warning.occurrence_count > 1) {
            lines.back() += std::format(" (and {} more)", warning.occurrence_count - 1);
        }
    }
    return lines;
}

std::uint32_t ImportedMap::add_image(const ArtImage& image) {
    const auto [iterator, is_new] = image_indices.try_emplace(image.path, images.size());
    if (is_new) {
        images.push_back(image);
    }
    return iterator->second;
}

Document ImportedMap::load_document(const std::filesystem::path& file, Node reference,
                                    std::string_view description) {
    files.push_back(file);
    std::string text;
    try {
        text = read_file(file);
    } catch (const Error& error) {
        reference.throw_error(std::format("missing {} {}", description, error.what()),
                              error.get_code());
    }
    try {
        return parse_document(text, path_to_utf8(file));
    } catch (const Error& error) {
        reference.throw_error(std::format("invalid {} {}", description, error.what()),
                              error.get_code());
    }
}

void ImportedMap::check_version(Node version, int max_minor_version) {
    if (!version) {
        return;
    }
    const std::string text = version.get_type() == ValueType::string
                                 ? std::string(version.get_string())
                                 : format_decimal(version.get_number());
    const char* end = text.data() + text.size();
    std::int64_t major = 0;
    std::int64_t minor = 0;
    if (const char* dot_position = std::from_chars(text.data(), end, major).ptr;
        dot_position != end) {
        std::from_chars(dot_position + 1, end, minor);
    }
    const std::string message =
        std::format("this {} format is newer than 1.{}, the latest supported version",
                    format_names[std::size_t(format)], max_minor_version);
    if (major > 1) {
        version.throw_error(std::format("version {}: {}", quote_excerpt(text), message),
                            ErrorCode::unsupported);
    }
    if (major == 1 && minor > max_minor_version) {
        warnings.add_warning(version, message + "; its new features are ignored");
    }
}

void ImportedMap::summarize_single_level() {
    const std::string name = path_to_utf8(path.stem());
    levels = {{name, name, {}}};
    for (const ImportedLayer& layer : layers) {
        if (layer.has_cells()) {
            levels.front().layers.push_back(layer.get_summary());
        }
    }
}

std::string ImportedMap::format_location(const ImportedLayer& layer) const {
    return std::format("{}: layer {}", path_to_utf8(path), quote_excerpt(layer.name));
}

void ImportedMap::call_in_layer(const ImportedLayer& layer,
                                const std::function<void()>& callback) const {
    try {
        callback();
    } catch (const Error& error) {
        throw Error(std::format("{}: {}", format_location(layer), error.what()), error.get_code());
    }
}

std::filesystem::path resolve_relative_path(const std::filesystem::path& file, Node reference) {
    std::string name(reference.get_string());
    std::replace(name.begin(), name.end(), '\\', '/');
    return (file.parent_path() / utf8_to_path(name)).lexically_normal();
}

std::size_t find_level_index(const std::vector<LevelSummary>& levels, std::string_view level_id,
                             const std::filesystem::path& path) {
    std::vector<std::string_view> ids;
    for (const LevelSummary& level : levels) {
        if (level_id.empty() || to_lowercase(level.id) == to_lowercase(level_id)) {
            return ids.size();
        }
        ids.push_back(level.id);
    }
    throw Error(std::format("{}: no level is named {}; the levels are {:n:}", path_to_utf8(path),
                            quote_excerpt(level_id), ids));
}

std::int32_t read_layer_dimension(Node dimension) {
    if (dimension.get_number() > limits::max_tiles_per_side) {
        dimension.throw_error(std::format("too large: {} cells; expected at most {} per side",
                                          format_decimal(dimension.get_number()),
                                          limits::max_tiles_per_side),
                              ErrorCode::limit_exceeded);
    }
    return static_cast<std::int32_t>(dimension.get_integer(0, limits::max_tiles_per_side));
}

} // namespace choque::io
