#include "scene/read_utils.hpp"

#include "parsing/text.hpp"

#include <algorithm>
#include <format>
#include <numeric>

namespace choque::io {
namespace {

std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t substitution_cost = diagonal + (character == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({substitution_cost, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string format_unknown_key_message(std::string_view key,
                                       std::span<const std::string_view> valid_keys) {
    const std::string lowercase_key = to_lowercase(key.substr(0, 60));
    const std::string_view closest_key = std::ranges::min(valid_keys, [&](std::string_view a,
                                                                          std::string_view b) {
        return compute_edit_distance(lowercase_key, a) < compute_edit_distance(lowercase_key, b);
    });
    return compute_edit_distance(lowercase_key, closest_key) <= 2
               ? std::format("unknown key {}; did you mean \"{}\"?", quote_excerpt(key),
                             closest_key)
               : std::format("unknown key {}; expected one of {:n:}", quote_excerpt(key),
                             valid_keys);
}

} // namespace

void KeyValidator::validate_keys(Node object, std::span<const std::string_view> valid_keys) {
    constexpr std::size_t max_warning_count = 20;
    if (!object) {
        object.throw_expected("an object");
    }
    std::uint64_t seen_mask = 0;
    for (const Node member : object.get_members()) {
        const auto match = std::ranges::find(valid_keys, member.get_key());
        if (match != valid_keys.end()) {
            const std::uint64_t bit = std::uint64_t{1} << (match - valid_keys.begin());
            if ((seen_mask & bit) != 0) {
                member.throw_error("duplicate key");
            }
            seen_mask |= bit;
        } else if (warnings_ == nullptr) {
            member.throw_error(format_unknown_key_message(member.get_key(), valid_keys));
        } else if (reported_keys_.size() < max_warning_count &&
                   reported_keys_.insert(member.get_key()).second) {
            warnings_->push_back(member.format_location() + ": " +
                                 format_unknown_key_message(member.get_key(), valid_keys));
        }
    }
}

Vec2 read_vec2(Node node, std::string_view expected_syntax) {
    std::array<double, 2> components{};
    node.read_numbers(components, expected_syntax);
    return {components[0], components[1]};
}

Polygon read_polygon(Node node) {
    Polygon polygon;
    for (const Node point : node.get_elements()) {
        polygon.points.push_back(read_vec2(point));
    }
    return polygon;
}

Layers read_layers(Node node, Layers default_value) {
    return node ? static_cast<Layers>(node.get_integer(0, all_layers)) : default_value;
}

} // namespace choque::io
