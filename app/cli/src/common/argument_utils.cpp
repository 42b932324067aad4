#include "common/argument_utils.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <charconv>
#include <format>
#include <print>

namespace choque::cli {

Vec2 parse_size(std::string_view option_name, std::string_view text) {
    const auto parse_dimension = [&](std::string_view digits) {
        double value = 0;
        const char* end = digits.data() + digits.size();
        if (std::from_chars(digits.data(), end, value).ptr != end ||
            !(value > 0 && value <= limits::max_coordinate)) {
            throw Error(
                std::format("{} is \"{}\"; expected a size such as 16x15", option_name, text));
        }
        return value;
    };
    const std::size_t separator_index = text.find_first_of("xX,");
    const double width = parse_dimension(text.substr(0, separator_index));
    return {width, separator_index == std::string_view::npos
                       ? width
                       : parse_dimension(text.substr(separator_index + 1))};
}

Vec2 parse_point(std::string_view option_name, std::string_view text) {
    Vec2 point;
    const char* end = text.data() + text.size();
    const auto x_result = std::from_chars(text.data(), end, point.x);
    if (x_result.ec == std::errc{} && x_result.ptr != end && *x_result.ptr == ',') {
        const auto y_result = std::from_chars(x_result.ptr + 1, end, point.y);
        if (y_result.ec == std::errc{} && y_result.ptr == end) {
            return point;
        }
    }
    throw Error(std::format("{} is \"{}\"; expected a point such as 0,240", option_name, text));
}

std::string escape_control_characters(std::string_view text, std::string_view allowed) {
    std::string escaped;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        // UTF-8 encodes the C1 controls as 0xC2 and a byte below 0xA0.
        const bool is_c1 = byte == 0xC2 && index + 1 < text.size() &&
                           static_cast<unsigned char>(text[index + 1]) < 0xA0;
        if (is_c1 || ((byte < ' ' || byte == 0x7F) && !allowed.contains(text[index]))) {
            escaped +=
                std::format("\\x{:02x}", is_c1 ? static_cast<unsigned char>(text[++index]) : byte);
        } else {
            escaped += text[index];
        }
    }
    return escaped;
}

std::vector<std::string> get_resolver_names() {
    std::vector<std::string> names;
    for (const Resolver* resolver : resolvers::get_all()) {
        names.emplace_back(resolver->name());
    }
    return names;
}

const Resolver& get_resolver_by_name(std::string_view name) {
    const Resolver* resolver = resolvers::find_by_name(name);
    if (resolver == nullptr) {
        throw Error(std::format("unknown resolver \"{}\"; expected --resolver with one of {:n:}",
                                name, get_resolver_names()));
    }
    return *resolver;
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        std::println(stderr, "choque: warning: {}", escape_control_characters(warning));
    }
}

} // namespace choque::cli
