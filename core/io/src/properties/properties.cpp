#include <choque/io/properties.hpp>

#include <algorithm>
#include <charconv>
#include <format>
#include <utility>

namespace choque::io {

bool ClassValue::operator==(const ClassValue& other) const = default;
bool ListValue::operator==(const ListValue& other) const = default;
bool Property::operator==(const Property& other) const = default;

const PropertyValue* find_property(const Properties& properties, std::string_view name) {
    if (const auto match = std::ranges::find(properties, name, &Property::name);
        match != properties.end()) {
        return &match->value;
    }
    for (const Property& property : properties) {
        const auto* instance = std::get_if<ClassValue>(&property.value);
        if (instance != nullptr && name.starts_with(property.name + ".")) {
            return find_property(instance->members, name.substr(property.name.size() + 1));
        }
    }
    return nullptr;
}

void set_property(Properties& properties, std::string_view name, PropertyValue value) {
    if (const auto match = std::ranges::find(properties, name, &Property::name);
        match != properties.end()) {
        match->value = std::move(value);
    } else {
        properties.push_back({std::string(name), std::move(value)});
    }
}

std::optional<ColorValue> parse_color(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(text.data(), end, bits, 16).ptr != end) {
        return std::nullopt;
    }
    return ColorValue{std::uint8_t(bits >> 16U), std::uint8_t(bits >> 8U), std::uint8_t(bits),
                      std::uint8_t(text.size() == 8 ? bits >> 24U : 255)};
}

std::string format_color(ColorValue color) {
    return std::format("#{}{:02x}{:02x}{:02x}",
                       color.alpha == 255 ? "" : std::format("{:02x}", color.alpha), color.red,
                       color.green, color.blue);
}

} // namespace choque::io
