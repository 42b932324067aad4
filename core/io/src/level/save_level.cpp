#include <choque/io/export.hpp>

#include "export/export.hpp"
#include "level_data/values.hpp"
#include "parsing/file_stream.hpp"
#include "parsing/node.hpp"
#include "parsing/text.hpp"

#include <format>

namespace choque::io {
namespace {

/// Whether `path` contains a scene, even a corrupt one.
bool is_scene_file(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    // The prefix that serialize_scene writes avoids a parse.
    if (bytes.starts_with("{\n  \"format\": ")) {
        return true;
    }
    try {
        const Document document = parse_json(bytes, "");
        return Node(document)["format"].get_type() == ValueType::integer;
    } catch (const Error&) {
        return trim_whitespace(bytes).starts_with('{') && bytes.contains("\"format\"");
    }
}

ExportResult serialize_level(const std::filesystem::path& path, Scene scene, Format format) {
    relativize_file_properties(scene.data, path);
    if (format == Format::scene) {
        return {serialize_scene(scene)};
    }
    return format == Format::tiled ? export_tiled(scene, path) : export_grid(scene, path);
}

} // namespace

void save_scene(const std::filesystem::path& path, const Scene& scene) {
    if (has_content(path) && !is_scene_file(path)) {
        throw Error(path_to_utf8(path) +
                        ": not replaced, because it is not a scene; choose another name",
                    ErrorCode::file_exists);
    }
    write_file(path, serialize_level(path, scene, Format::scene).text);
}

Format get_export_format(const std::filesystem::path& path) {
    const std::string extension = get_lowercase_extension(path);
    if (extension == ".json" || extension.empty()) {
        return Format::scene;
    }
    if (extension == ".tmx" || extension == ".tmj") {
        return Format::tiled;
    }
    if (extension == ".csv" || extension == ".txt") {
        return Format::grid;
    }
    throw Error(std::format("{}: the extension is {}; expected .json for a scene, .tmx or .tmj for "
                            "a Tiled map, or .csv or .txt for a grid",
                            path_to_utf8(path), quote_excerpt(extension)),
                ErrorCode::unsupported);
}

void validate_export_path(const std::filesystem::path& path, const OverwritePolicy& policy) {
    const Format format = get_export_format(path);
    validate_output_path(path, policy);
    if (format == Format::tiled) {
        validate_output_path(get_tileset_image_path(path), policy);
    }
}

std::vector<std::string> export_level(const std::filesystem::path& path, const Scene& scene,
                                      const OverwritePolicy& policy) {
    validate_export_path(path, policy);
    ExportResult result = serialize_level(path, scene, get_export_format(path));
    std::vector<OutputFile> files{{path, result.text}};
    if (!result.image.empty()) {
        files.push_back({get_tileset_image_path(path), result.image});
    }
    write_files(files, policy);
    for (std::string& warning : result.warnings) {
        warning = std::format("{}: {}", path_to_utf8(path), warning);
    }
    return result.warnings;
}

std::vector<std::filesystem::path> get_input_paths(const Level& level) {
    std::vector<std::filesystem::path> paths = level.files;
    for (const ArtImage& image : level.art.get_images()) {
        paths.push_back(image.path);
    }
    return paths;
}

} // namespace choque::io
