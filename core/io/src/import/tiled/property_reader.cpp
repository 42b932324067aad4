#include "import/tiled/property_reader.hpp"

#include "import/tiled/syntax.hpp"
#include "parsing/text.hpp"

#include <choque/format.hpp>
#include <choque/io/file.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace choque::io::tiled {
namespace {

/// Bounds the memory that nested class defaults can add to each object.
constexpr std::size_t max_default_count = 1024;

/// Searches the map's directory and up to three ancestors.
std::optional<std::filesystem::path> find_project(const std::filesystem::path& map_path) {
    constexpr int max_directory_count = 4;
    std::error_code error;
    std::filesystem::path directory = std::filesystem::absolute(map_path, error).lexically_normal();
    std::optional<std::filesystem::path> project_path;
    for (int depth = 0; depth < max_directory_count && !project_path; ++depth) {
        directory = directory.parent_path();
        for (std::filesystem::directory_iterator entry(directory, error), end;
             !error && entry != end; entry.increment(error)) {
            // Select the first by name, because directory iteration order is unspecified.
            if (entry->path().extension() == ".tiled-project" &&
                (!project_path || entry->path() < *project_path)) {
                project_path = entry->path();
            }
        }
    }
    return project_path;
}

std::size_t count_values(const Properties& properties) {
    std::size_t count = properties.size();
    for (const Property& property : properties) {
        if (const auto* instance = std::get_if<ClassValue>(&property.value)) {
            count += count_values(instance->members);
        } else if (const auto* list = std::get_if<ListValue>(&property.value)) {
            count += count_values(list->items);
        }
    }
    return count;
}

/// Returns a scalar as XML would spell it, so that one parser serves both syntaxes.
std::string get_scalar_text(Node value) {
    switch (value.get_type()) {
    case ValueType::boolean:
        return value.get_bool_or(false) ? "true" : "false";
    case ValueType::integer:
    case ValueType::number:
        return format_decimal(value.get_number());
    case ValueType::string:
        return std::string(value.get_string());
    default:
        return {};
    }
}

/// Returns the type of a JSON value that has no declaration.
std::string_view infer_type(Node value) {
    constexpr std::array<std::string_view, 8> types_by_value_type{
        "string", "bool", "int", "float", "string", "list", "list", "class"};
    return types_by_value_type[std::size_t(value.get_type())];
}

/// A value that does not parse as `type` is kept as text.
PropertyValue parse_scalar(Node value, std::string_view type, const std::filesystem::path& file) {
    std::string text = get_scalar_text(value);
    const std::optional<double> number = parse_number(trim_whitespace(text));
    if (type == "bool" &&
        (number || to_lowercase(text) == "true" || to_lowercase(text) == "false")) {
        return number ? *number != 0 : to_lowercase(text) == "true";
    }
    if (type == "int" && number && *number == std::floor(*number) && std::abs(*number) < 0x1p63) {
        return std::int64_t(*number);
    }
    if ((type == "int" || type == "float") && number) {
        return *number;
    }
    if ((type != "string" && text.empty()) || (type == "object" && text == "0")) {
        return std::monostate{};
    }
    if (type == "object") {
        return ObjectReference{std::move(text)};
    }
    if (type == "file" && value.get_type() == ValueType::string) {
        return resolve_relative_path(file, value);
    }
    if (const std::optional<ColorValue> color = parse_color(text); color && type == "color") {
        return *color;
    }
    return text;
}

} // namespace

Attributes PropertyReader::read_attributes(Node owner, const std::filesystem::path& file) {
    Attributes attributes{.name = std::string(owner["name"].get_string_or()),
                          .class_name = std::string(owner["class"].get_string_or()),
                          .properties =
                              read_properties(owner["properties"], file, owner["propertytypes"])};
    // In JSON, "type" is a class only on tiles and objects.
    const std::string_view type = owner["type"].get_string_or();
    constexpr std::array<std::string_view, 6> element_types{"map",   "tileset",    "tilelayer",
                                                            "group", "imagelayer", "objectgroup"};
    if (attributes.class_name.empty() && !std::ranges::contains(element_types, type)) {
        attributes.class_name = type;
    }
    if (const auto* json =
            find_property<std::string>(attributes.properties, metadata_property_name)) {
        attributes.metadata_json = *json;
        std::erase_if(attributes.properties, [](const Property& property) {
            return property.name == metadata_property_name;
        });
    }
    return attributes;
}

Properties PropertyReader::read_properties(Node list, const std::filesystem::path& file,
                                           Node types) {
    Properties properties;
    if (!list.is_xml() && list.get_type() == ValueType::object) {
        for (const Node value : list.get_members()) {
            const std::string_view name = value.get_key();
            properties.push_back(
                {std::string(name), read_value(value, {types[name].get_string_or(), {}}, file)});
        }
        return properties;
    }
    for (const Node property : list.is_xml() ? list.get_members("property") : list.get_elements()) {
        properties.push_back(
            {std::string(property["name"].get_string_or()), read_property(property, file)});
    }
    return properties;
}

Attributes PropertyReader::apply_defaults(Attributes attributes) {
    add_defaults(attributes.properties, attributes.class_name);
    return attributes;
}

PropertyReader::ValueDeclaration PropertyReader::read_declaration(Node property) {
    // Maps spell the key "propertytype", and projects "propertyType".
    return {property["type"].get_string_or(),
            property["propertytype"].get_string_or(property["propertyType"].get_string_or())};
}

PropertyValue PropertyReader::read_property(Node property, const std::filesystem::path& file) {
    const ValueDeclaration declaration = read_declaration(property);
    if (property.is_xml() && declaration.type == "list") {
        return read_value(property, declaration, file);
    }
    for (const std::string_view key : {"properties", "value", "default", "#text"}) {
        if (property[key]) {
            return read_value(property[key], declaration, file);
        }
    }
    return read_value({}, declaration, file);
}

PropertyValue PropertyReader::read_value(Node value, ValueDeclaration declaration,
                                         const std::filesystem::path& file) {
    declaration.type = declaration.type.empty() ? infer_type(value) : declaration.type;
    if (declaration.type == "class") {
        return read_class(value.get_type() == ValueType::object ? value : Node(),
                          declaration.custom_type, file);
    }
    if (declaration.type == "list") {
        ListValue list;
        for (const Node item : value.is_xml()                         ? value.get_members("item")
                               : value.get_type() == ValueType::array ? value.get_elements()
                                                                      : Node::Range()) {
            const bool is_declared =
                item.is_xml() || (item.get_type() == ValueType::object && item["value"]);
            list.items.push_back(
                {{}, is_declared ? read_property(item, file) : read_value(item, {}, file)});
        }
        return list;
    }
    if (!declaration.custom_type.empty()) {
        return read_enum(value, declaration);
    }
    return parse_scalar(value, declaration.type, file);
}

ClassValue PropertyReader::read_class(Node members, std::string_view class_name,
                                      const std::filesystem::path& file) {
    ClassValue instance{std::string(class_name), {}};
    const TypeDefinition* definition = find_type(class_name);
    if (members.is_xml() || definition == nullptr) {
        instance.members = read_properties(members, file);
    } else {
        // JSON stores bare member values, whose types only the class declares.
        for (const Node value : members.get_members()) {
            ValueDeclaration declaration;
            for (const Node member : definition->members.get_elements()) {
                if (member["name"].get_string_or() == value.get_key()) {
                    declaration = read_declaration(member);
                }
            }
            instance.members.push_back(
                {std::string(value.get_key()), read_value(value, declaration, file)});
        }
    }
    add_defaults(instance.members, class_name);
    return instance;
}

EnumValue PropertyReader::read_enum(Node value, ValueDeclaration declaration) {
    const TypeDefinition* definition = find_type(declaration.custom_type);
    const Node enum_node = definition != nullptr ? definition->node : Node();
    const bool has_flags = enum_node["valuesAsFlags"].get_bool_or(definition == nullptr);
    const std::string text = get_scalar_text(value);
    EnumValue result{std::string(declaration.custom_type), {}};
    if (declaration.type != "int") {
        for (const auto name : std::views::split(text, has_flags ? ',' : '\0')) {
            result.names.emplace_back(name.begin(), name.end());
        }
        return result;
    }
    const auto number = std::int64_t(std::clamp(parse_number(text).value_or(0), -0x1p40, 0x1p40));
    std::int64_t index = 0;
    for (const Node name : enum_node["values"].get_elements()) {
        if (has_flags ? index < 32 && (number >> index & 1) != 0 : index == number) {
            result.names.emplace_back(name.get_string());
        }
        ++index;
    }
    if (result.names.empty() && (definition == nullptr || !has_flags)) {
        imported_map_.warnings.add_warning(
            value, std::format("no .tiled-project names this value of the enum {}",
                               quote_excerpt(declaration.custom_type)));
        result.names = {text};
    }
    return result;
}

void PropertyReader::add_defaults(Properties& properties, std::string_view class_name) {
    TypeDefinition* definition = find_type(class_name);
    if (definition == nullptr) {
        return;
    }
    if (!definition->defaults && default_depth_ < limits::max_nesting_depth) {
        definition->defaults.emplace(); // Ends the recursion of a class that contains itself.
        ++default_depth_;
        Properties defaults = read_properties(definition->members, definition->file);
        --default_depth_;
        if (count_values(defaults) > max_default_count) {
            definition->node.throw_error(
                std::format("the class {} has {} nested members; expected at most {}",
                            quote_excerpt(class_name), count_values(defaults), max_default_count),
                ErrorCode::limit_exceeded);
        }
        definition->defaults = std::move(defaults);
    }
    for (const Property& member :
         definition->defaults ? *definition->defaults : std::span<const Property>()) {
        if (!std::ranges::contains(properties, member.name, &Property::name)) {
            properties.push_back(member);
        }
    }
}

PropertyReader::TypeDefinition* PropertyReader::find_type(std::string_view name) {
    if (!name.empty() && !is_project_loaded_) {
        load_project();
    }
    const auto iterator = name.empty() ? types_.end() : types_.find(name);
    return iterator == types_.end() ? nullptr : &iterator->second;
}

void PropertyReader::load_project() {
    is_project_loaded_ = true;
    const std::optional<std::filesystem::path> project_path = find_project(imported_map_.path);
    if (!project_path) {
        return;
    }
    const auto load_root = [&](const std::filesystem::path& path) {
        imported_map_.files.push_back(path);
        return Node(documents_.emplace_back(parse_document(read_file(path), path_to_utf8(path))));
    };
    const auto add_type = [&](Node type, Node members, const std::filesystem::path& path) {
        types_.try_emplace(std::string(type["name"].get_string()), type, members, path);
    };
    try {
        const Node project = load_root(*project_path);
        for (const Node type : project["propertyTypes"].get_elements()) {
            add_type(type, type["members"], *project_path);
        }
        // Before Tiled 1.9, object types are in a separate XML or JSON file.
        if (const Node source = project["objectTypesFile"]; !source.get_string_or().empty()) {
            const std::filesystem::path path = resolve_relative_path(*project_path, source);
            const Node root = load_root(path);
            for (const Node type :
                 root.is_xml() ? root.get_members("objecttype") : root.get_elements()) {
                add_type(type, root.is_xml() ? type : type["properties"], path);
            }
        }
    } catch (const Error& error) {
        // The map does not reference these files, so an error in them must not fail the import.
        imported_map_.warnings.add_warning([&] { return std::string(error.what()); },
                                           "its class defaults are ignored");
    }
}

} // namespace choque::io::tiled
