#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::tiled {

/// Reads classes and typed properties. The enums and class defaults that they refer to are in the
/// Tiled project, which is loaded on first use. Each `file` parameter is the document's path.
class PropertyReader {
public:
    explicit PropertyReader(ImportedMap& imported_map) : imported_map_(imported_map) {}

    /// Reads the name, class and properties of `owner`, without the defaults of its class.
    [[nodiscard]] Attributes read_attributes(Node owner, const std::filesystem::path& file);
    /// Reads `list`: an array, an XML element, or an object of values whose types are in `types`.
    [[nodiscard]] Properties read_properties(Node list, const std::filesystem::path& file,
                                             Node types = {});
    /// Returns `attributes` with the missing properties taken from the defaults of its class.
    [[nodiscard]] Attributes apply_defaults(Attributes attributes);

private:
    /// A class or an enum of the project.
    struct TypeDefinition {
        Node node;
        Node members;
        std::filesystem::path file;
        std::optional<Properties> defaults = {};
    };
    /// The declared type of a value.
    struct ValueDeclaration {
        std::string_view type;        ///< Such as "int" or "class"; empty if undeclared.
        std::string_view custom_type; ///< The name of a class or an enum.
    };

    [[nodiscard]] static ValueDeclaration read_declaration(Node property);
    PropertyValue read_property(Node property, const std::filesystem::path& file);
    PropertyValue read_value(Node value, ValueDeclaration declaration,
                             const std::filesystem::path& file);
    ClassValue read_class(Node members, std::string_view class_name,
                          const std::filesystem::path& file);
    EnumValue read_enum(Node value, ValueDeclaration declaration);
    void add_defaults(Properties& properties, std::string_view class_name);
    TypeDefinition* find_type(std::string_view name);
    void load_project();

    ImportedMap& imported_map_;
    bool is_project_loaded_ = false;
    std::deque<Document> documents_; ///< Own the nodes in `types_`.
    std::map<std::string, TypeDefinition, std::less<>> types_;
    std::size_t default_depth_ = 0; ///< Number of classes whose defaults are being read.
};

} // namespace choque::io::tiled
