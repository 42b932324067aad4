#pragma once

#include <choque/resolver.hpp>

#include <string>
#include <string_view>
#include <vector>

// Parsing and printing helpers shared by several commands.
namespace choque::cli {

/// Parses "16x15", or "16" for a square. Throws Error naming `option_name` if `text` is invalid.
[[nodiscard]] Vec2 parse_size(std::string_view option_name, std::string_view text);
/// Parses "16,-8". Throws Error naming `option_name` if `text` is invalid.
[[nodiscard]] Vec2 parse_point(std::string_view option_name, std::string_view text);
/// Returns the names of the five built-in resolvers.
[[nodiscard]] std::vector<std::string> get_resolver_names();
/// Returns the resolver called `name`. Throws Error listing the valid names if there is none.
[[nodiscard]] const Resolver& get_resolver_by_name(std::string_view name);
/// Returns `text` with each control character that a terminal would act on written as `\xNN`,
/// except for those in `allowed`.
[[nodiscard]] std::string escape_control_characters(std::string_view text,
                                                    std::string_view allowed = {});
/// Prints each warning to stderr.
void print_warnings(const std::vector<std::string>& warnings);

} // namespace choque::cli
