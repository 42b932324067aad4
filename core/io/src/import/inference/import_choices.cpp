#include <choque/io/import_choices.hpp>

#include "parsing/json_writer.hpp"
#include "parsing/text.hpp"
#include "scene/read_utils.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <utility>

namespace choque::io {
namespace {

constexpr int choices_format_version = 1;
/// The key of each role's list, in the order in which they are written.
constexpr std::array<std::pair<std::string_view, Role>, 4> role_keys{{{"solid", Role::solid},
                                                                      {"one_way", Role::one_way},
                                                                      {"trigger", Role::trigger},
                                                                      {"ignore", Role::ignore}}};

void write_choices(std::string& out, const ImportChoices& choices) {
    JsonWriter object_writer(out, "{}", 0);
    object_writer.write_number("choque_import", choices_format_version);
    for (const auto& [key, role] : role_keys) {
        if (!std::ranges::contains(choices.roles, role, &RoleOverride::role)) {
            continue;
        }
        JsonWriter array_writer(object_writer.write_key(key), "[]", 1);
        for (const RoleOverride& choice : choices.roles) {
            if (choice.role == role) {
                array_writer.begin_entry() += to_json_string(choice.part_id);
            }
        }
    }
    if (!choices.uses_default_rules) {
        object_writer.write_bool("default_rules", false);
    }
    if (choices.tile_size) {
        object_writer.write_vec2("tile_size", *choices.tile_size);
    }
}

} // namespace

ImportChoices load_import_choices(const std::filesystem::path& path) {
    if (std::error_code ignored_error; !std::filesystem::exists(path, ignored_error)) {
        return {};
    }
    const std::string name = path_to_utf8(path);
    const std::string text = read_file(path);
    const Document document = parse_json(get_utf8_content(text, name), name);
    const Node root(document);
    if (const Node version = root["choque_import"];
        version.get_number_or(0) > choices_format_version) {
        version.throw_error(
            std::format("is {:g}; expected at most {}, the latest supported version",
                        version.get_number(), choices_format_version),
            ErrorCode::unsupported);
    }
    KeyValidator(nullptr).validate_keys(root, {"choque_import", "solid", "one_way", "trigger",
                                               "ignore", "default_rules", "tile_size"});
    ImportChoices choices{.uses_default_rules = root["default_rules"].get_bool_or(true)};
    for (const auto& [key, role] : role_keys) {
        for (const Node part_id : root[key].get_elements()) {
            const auto previous =
                std::ranges::find(choices.roles, part_id.get_string(), &RoleOverride::part_id);
            if (previous != choices.roles.end() && previous->role != role) {
                part_id.throw_error(std::format("{} is also {}; expected one role per part",
                                                quote_excerpt(previous->part_id),
                                                role_names[std::to_underlying(previous->role)]));
            }
            choices.roles.push_back({std::string(part_id.get_string()), role});
        }
    }
    if (const Node size = root["tile_size"]) {
        choices.tile_size = read_vec2(size, "[width, height]");
        if (choices.tile_size->x <= 0 || choices.tile_size->y <= 0) {
            size.throw_error("has a side that is not positive; expected [width, height] in pixels");
        }
    }
    return choices;
}

void save_import_choices(const std::filesystem::path& path, const ImportChoices& choices) {
    std::string text;
    write_choices(text, choices);
    write_file(path, text + '\n');
}

} // namespace choque::io
