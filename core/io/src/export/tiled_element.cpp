#include "export/tiled_element.hpp"

#include "parsing/json_writer.hpp"

#include <pugixml.hpp>

#include <format>
#include <map>

namespace choque::io {
namespace {

/// Returns comma-separated values, one line per row.
std::string format_cells(const TiledElement& element) {
    std::string text = "\n";
    for (std::size_t index = 0, column = 1; index < element.cells.size(); ++index, ++column) {
        if (element.cells[index] < 10) {
            text += char('0' + element.cells[index]);
        } else {
            text += std::to_string(element.cells[index]);
        }
        if (index + 1 < element.cells.size()) {
            text += ',';
        }
        if (column == element.row_length) {
            text += '\n';
            column = 0;
        }
    }
    return text;
}

std::string format_attribute(const TiledElement& element, const TiledElement::Value& value) {
    if (const bool* boolean = std::get_if<bool>(&value)) {
        return element.name == "property" ? std::format("{}", *boolean) : *boolean ? "1" : "0";
    }
    std::string text;
    if (const double* number = std::get_if<double>(&value)) {
        append_number(text, *number);
        return text;
    }
    return std::get<std::string>(value);
}

void append_xml(pugi::xml_node parent, const TiledElement& element) {
    pugi::xml_node node = parent.append_child(element.name.c_str());
    for (const auto& [name, value] : element.attributes) {
        node.append_attribute(name) = format_attribute(element, value).c_str();
    }
    if (!element.points.empty()) {
        std::string text;
        for (const Vec2 point : element.points) {
            append_number(text.append(text.empty() ? "" : " "), point.x);
            append_number(text.append(","), point.y);
        }
        node.append_attribute("points") = text.c_str();
    }
    if (!element.cells.empty()) {
        node.text() = format_cells(element).c_str();
    }
    for (const TiledElement& child : element.children) {
        append_xml(node, child);
    }
}

void append_json(std::string& out, const TiledElement& element, int depth);

void append_json_list(std::string& out, const std::vector<const TiledElement*>& elements,
                      int depth) {
    JsonWriter array_writer(out, "[]", depth);
    for (const TiledElement* element : elements) {
        append_json(array_writer.begin_entry(), *element,
                    depth == JsonWriter::single_line ? depth : depth + 1);
    }
}

/// Writes a `child` that is a separate element in XML but a member of its parent object in JSON.
void append_inlined_child(JsonWriter& object_writer, const TiledElement& child, int depth) {
    if (child.name == "image") {
        object_writer.write_string("image", std::get<std::string>(child.attributes[0].second));
        object_writer.write_number("imagewidth", std::get<double>(child.attributes[1].second));
        object_writer.write_number("imageheight", std::get<double>(child.attributes[2].second));
    } else if (child.name == "ellipse") {
        object_writer.write_bool("ellipse", true);
    } else if (!child.points.empty()) {
        JsonWriter array_writer(object_writer.write_key(child.name), "[]");
        for (const Vec2 point : child.points) {
            JsonWriter point_writer(array_writer.begin_entry(), "{}");
            point_writer.write_number("x", point.x);
            point_writer.write_number("y", point.y);
        }
    } else if (!child.cells.empty()) {
        object_writer.write_key("data").append("[").append(format_cells(child)) += ']';
    } else if (child.name == "objectgroup") {
        append_json(object_writer.write_key(child.name), child, depth);
    } else {
        std::vector<const TiledElement*> nested_elements;
        nested_elements.reserve(child.children.size());
        for (const TiledElement& nested_element : child.children) {
            nested_elements.push_back(&nested_element);
        }
        append_json_list(object_writer.write_key(child.name == "data" ? "chunks" : child.name),
                         nested_elements, depth);
    }
}

void append_json(std::string& out, const TiledElement& element, int depth) {
    const bool is_single_line =
        element.name == "object" || element.name == "tile" || element.name == "property";
    JsonWriter object_writer(out, "{}", is_single_line ? JsonWriter::single_line : depth);
    const int child_depth =
        is_single_line || depth == JsonWriter::single_line ? JsonWriter::single_line : depth + 1;
    if (element.name == "map" || element.name == "layer" || element.name == "objectgroup") {
        object_writer.write_string("type", element.name == "layer" ? "tilelayer" : element.name);
    }
    for (const auto& [name, value] : element.attributes) {
        if (const bool* boolean = std::get_if<bool>(&value)) {
            object_writer.write_bool(name, *boolean);
        } else if (const double* number = std::get_if<double>(&value)) {
            object_writer.write_number(name, *number);
        } else {
            object_writer.write_string(name, std::get<std::string>(value));
        }
    }
    if (!element.cells.empty()) {
        append_inlined_child(object_writer, element, child_depth);
    }
    std::map<std::string, std::vector<const TiledElement*>> arrays_by_key;
    for (const TiledElement& child : element.children) {
        if (child.name == "tileset" || child.name == "tile" || child.name == "object") {
            arrays_by_key[child.name + "s"].push_back(&child);
        } else if (element.name == "map" && child.name != "properties") {
            arrays_by_key["layers"].push_back(&child);
        } else {
            append_inlined_child(object_writer, child, child_depth);
        }
    }
    for (const auto& [key, elements] : arrays_by_key) {
        append_json_list(object_writer.write_key(key), elements, child_depth);
    }
}

} // namespace

std::size_t remove_control_characters(TiledElement& element) {
    const auto is_forbidden = [](unsigned char byte) {
        return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t';
    };
    std::size_t changed_count = 0;
    for (auto& [name, value] : element.attributes) {
        if (auto* text = std::get_if<std::string>(&value);
            text != nullptr && std::erase_if(*text, is_forbidden) > 0) {
            ++changed_count;
        }
    }
    for (TiledElement& child : element.children) {
        changed_count += remove_control_characters(child);
    }
    return changed_count;
}

std::string serialize_tiled_xml(const TiledElement& map) {
    struct StringWriter : pugi::xml_writer {
        std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        void write(const void* bytes, std::size_t size) override {
            text.append(static_cast<const char*>(bytes), size);
        }
    } writer;
    pugi::xml_document xml;
    append_xml(xml, map);
    xml.save(writer, " ", pugi::format_indent | pugi::format_no_declaration);
    return std::move(writer.text);
}

std::string serialize_tiled_json(const TiledElement& map) {
    std::string text;
    append_json(text, map, 0);
    text += '\n';
    return text;
}

} // namespace choque::io
