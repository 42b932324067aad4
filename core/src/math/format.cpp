#include <choque/format.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

namespace choque {

std::string format_decimal(double value) {
    const double magnitude = std::abs(value);
    const bool is_fixed = value == 0 || (magnitude >= 1e-4 && magnitude < 1e16);
    const auto notation = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
    std::array<char, 32> digits{};
    char* const begin = digits.data();
    return {begin, std::to_chars(begin, begin + digits.size(), value + 0.0, notation).ptr};
}

std::string join_lines(std::span<const std::string> lines) {
    return lines | std::views::join_with('\n') | std::ranges::to<std::string>();
}

} // namespace choque
