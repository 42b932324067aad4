#include "import/tiled/asset_loader.hpp"
#include "import/tiled/layer_data.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

#include <format>

namespace choque::io::tiled {
namespace {

std::vector<Vec2> read_points(Node shape) {
    std::vector<Vec2> points;
    if (!shape.is_xml()) {
        for (const Node point : shape.get_elements()) {
            points.push_back({point["x"].get_number(), point["y"].get_number()});
        }
        return points;
    }
    for (std::string_view remaining = trim_whitespace(shape["points"].get_string());
         !remaining.empty();) {
        const std::string_view point_text = remaining.substr(0, remaining.find(' '));
        const std::size_t comma_position = point_text.find(',');
        const std::optional<double> x = parse_number(point_text.substr(0, comma_position));
        const std::optional<double> y = parse_number(point_text.substr(comma_position + 1));
        if (comma_position == std::string_view::npos || !x || !y) {
            shape["points"].throw_error(quote_excerpt(point_text) +
                                        " is not a point such as 4,2.5");
        }
        points.push_back({*x, *y});
        remaining = trim_whitespace(remaining.substr(point_text.size()));
    }
    return points;
}

/// Keeps the template's shape unless `node` specifies one.
void read_object_shape(Node node, Object& object) {
    const auto has_key = [&](std::string_view key) {
        return node[key].get_type() == ValueType::boolean ? node[key].get_bool_or(false)
                                                          : !!node[key];
    };
    if (has_key("text")) {
        object.is_text = true;
        if (const Node text = node["text"];
            text.get_type() == ValueType::object &&
            find_property(object.attributes.properties, "text") == nullptr) {
            set_property(object.attributes.properties, "text",
                         std::string(text[text.is_xml() ? "#text" : "text"].get_string_or()));
        }
    } else if (has_key("point")) {
        object.outline_type.reset();
    } else if (has_key("ellipse") || has_key("capsule")) {
        object.outline_type = has_key("ellipse") ? Outline::Type::ellipse : Outline::Type::capsule;
    } else if (has_key("polygon") || has_key("polyline")) {
        object.outline_type = has_key("polygon") ? Outline::Type::polygon : Outline::Type::polyline;
        object.points = read_points(node[has_key("polygon") ? "polygon" : "polyline"]);
    }
}

} // namespace

std::optional<Outline> Object::get_outline() const {
    const bool has_points =
        outline_type == Outline::Type::polygon || outline_type == Outline::Type::polyline;
    if (!outline_type || (has_points ? points.empty() : size == Vec2{})) {
        return std::nullopt;
    }
    Outline shape =
        has_points ? Outline{*outline_type, points} : Outline::from_size(size, *outline_type);
    shape.apply_transform(get_transform());
    return shape;
}

Object AssetLoader::read_object(Node node, const std::filesystem::path& file,
                                const TilesetTable& tilesets) {
    Object object = node["template"] ? load_template(node["template"], file) : Object{};
    object.attributes.override_with(property_reader_.read_attributes(node, file));
    object.position = read_xy(node);
    object.size = {node["width"].get_number_or(object.size.x),
                   node["height"].get_number_or(object.size.y)};
    object.rotation = node["rotation"].get_number_or(object.rotation);
    object.is_visible = node["visible"].get_bool_or(object.is_visible);
    read_object_shape(node, object);
    const auto gid = std::uint32_t(node["gid"] ? node["gid"].get_integer(0, UINT32_MAX) : 0);
    if ((gid & tile_id_mask) != 0) {
        object.tile = tilesets.find_tile(gid);
    }
    return object;
}

const Object& AssetLoader::load_template(Node source, const std::filesystem::path& file) {
    const std::filesystem::path path = resolve_relative_path(file, source);
    if (!templates_.contains(path)) {
        visit_file(path, source, "template", [&](Node root) {
            if (!root["object"]) {
                root["object"].throw_expected("the template's object");
            }
            templates_.emplace(path, read_object(root["object"], path, read_tilesets(root, path)));
        });
    }
    return templates_.at(path);
}

void AssetLoader::visit_file(const std::filesystem::path& path, Node source,
                             std::string_view content_type,
                             const std::function<void(Node)>& read_root) {
    if (auto stack_entry = std::find(file_stack_.begin(), file_stack_.end(), path);
        stack_entry != file_stack_.end()) {
        std::string cycle = path_to_utf8(imported_map_.path.filename());
        for (stack_entry = file_stack_.begin(); stack_entry != file_stack_.end(); ++stack_entry) {
            cycle += " -> " + path_to_utf8(stack_entry->filename());
        }
        source.throw_error(
            std::format("a cycle of templates: {} -> {}", cycle, path_to_utf8(path.filename())));
    }
    if (file_stack_.size() == limits::max_nesting_depth) {
        source.throw_error(std::format("templates are nested too deep; expected at most {} levels",
                                       limits::max_nesting_depth),
                           ErrorCode::limit_exceeded);
    }
    const Document document = imported_map_.load_document(path, source, content_type);
    const Node root(document);
    if (get_content_type(root) != content_type) {
        source.throw_error(std::format("{} is not a Tiled {}", path_to_utf8(path), content_type));
    }
    imported_map_.check_version(root["version"], max_minor_version);
    file_stack_.push_back(path);
    read_root(root);
    file_stack_.pop_back();
}

} // namespace choque::io::tiled
