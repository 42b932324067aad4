#pragma once

#include "common/command.hpp"

#include <choque/io/level.hpp>

#include <array>

namespace choque::cli {

/// The level file argument and the import options that all commands share.
class LevelArguments {
public:
    std::string file; ///< Each command registers this argument under its own name.

    /// Registers --level, --solid, --tile-size and the other import options on `command`.
    void register_options(Command& command);
    /// Returns the parsed options, or nullopt if none was given.
    [[nodiscard]] std::optional<io::LevelOptions> get_options() const;
    /// Reads `file`. With `should_allow_ambiguity`, an ambiguous level does not throw Error.
    [[nodiscard]] io::Level read_level(bool should_add_player, bool should_allow_ambiguity) const;
    /// Reads `file` and prints the import report and warnings to stderr.
    [[nodiscard]] io::Level load_and_report(bool should_add_player = true) const;

private:
    std::string level_name_;
    std::array<std::vector<std::string>, io::role_names.size()> parts_by_role_;
    bool should_load_world_ = false;
    bool should_skip_default_rules_ = false;
    bool should_ignore_saved_choices_ = false;
    std::string tile_size_;
};

} // namespace choque::cli
