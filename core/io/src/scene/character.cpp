#include "scene/read.hpp"
#include "scene/write.hpp"

#include <choque/io/file.hpp>

#include <ranges>

namespace choque::io {

CharacterSettings read_character(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, character_setting_infos |
                                          std::views::transform(&CharacterSettingInfo::name) |
                                          std::ranges::to<std::vector>());
    CharacterSettings settings;
    for (const CharacterSettingInfo& info : character_setting_infos) {
        if (const Node value = node[info.name]; value && info.real != nullptr) {
            settings.*info.real = value.get_number();
        } else if (value) {
            settings.*info.integer =
                static_cast<int>(value.get_integer(0, static_cast<std::int64_t>(info.max)));
        }
    }
    call_with_location(node, [&] { validate_character_settings(settings); });
    return settings;
}

void write_character(std::string& out, const CharacterSettings& settings) {
    JsonWriter object_writer(out, "{}", 1);
    for (const CharacterSettingInfo& info : character_setting_infos) {
        object_writer.write_number(info.name, info.get_value(settings));
    }
}

CharacterSettings load_character(const std::filesystem::path& path,
                                 std::vector<std::string>* warnings) {
    const Document document = parse_json(read_file(path), path_to_utf8(path));
    const Node root(document);
    if (root["format"] && !root["character"]) {
        root["character"].throw_error(
            "is missing; expected the settings of the platformer controller");
    }
    KeyValidator key_validator(warnings);
    return read_character(root["character"] ? root["character"] : root, key_validator);
}

} // namespace choque::io
