#include "common/level_arguments.hpp"

#include "common/argument_utils.hpp"

#include <choque/io/file.hpp>

#include <print>

namespace choque::cli {

void LevelArguments::register_options(Command& command) {
    const auto add_option = [&](const char* names, Argument::Value value, const char* placeholder,
                                const char* help_text) {
        command.arguments.push_back(
            {.names = names, .value = value, .help_text = help_text, .placeholder = placeholder});
    };
    const auto get_role_parts = [&](io::Role role) { return &parts_by_role_[std::size_t(role)]; };
    add_option("--level", &level_name_, "NAME",
               "One level of an LDtk project (default: the first), or one map of a Tiled world");
    add_option("--world", &should_load_world_, "",
               "Load all levels of the world at their positions, starting in --level");
    add_option("--solid", get_role_parts(io::Role::solid), "PART",
               "Make a layer, value, property or class solid; info lists them");
    add_option("--one-way", get_role_parts(io::Role::one_way), "PART",
               "Make a part a one-way platform");
    add_option("--trigger", get_role_parts(io::Role::trigger), "PART", "Make a part a trigger");
    add_option("--ignore", get_role_parts(io::Role::ignore), "PART",
               "Exclude a part from collision");
    add_option("--only", &should_skip_default_rules_, "",
               "Disable the default rules: only the named parts collide");
    add_option("--fresh", &should_ignore_saved_choices_, "",
               "Ignore the choque-import.json beside the level");
    add_option("--tile-size", &tile_size_, "WxH", "A grid's tile size in pixels (default: 16x16)");
}

std::optional<io::LevelOptions> LevelArguments::get_options() const {
    io::LevelOptions options{.level = level_name_,
                             .default_rules = !should_skip_default_rules_,
                             .whole_world = should_load_world_};
    for (const io::Role role :
         {io::Role::solid, io::Role::one_way, io::Role::trigger, io::Role::ignore}) {
        for (const std::string& part : parts_by_role_[std::size_t(role)]) {
            options.choices.push_back({part, role});
        }
    }
    if (!tile_size_.empty()) {
        options.tile_size = parse_size("--tile-size", tile_size_);
    }
    if (should_ignore_saved_choices_) {
        options.saved_choices.emplace();
    }
    return options == io::LevelOptions{} ? std::nullopt : std::optional(options);
}

io::Level LevelArguments::read_level(bool should_add_player, bool should_allow_ambiguity) const {
    io::LevelOptions options = get_options().value_or(io::LevelOptions{});
    options.add_player = should_add_player;
    // An unmatched choice is always an error on the command line.
    options.interactive = should_allow_ambiguity && options.choices.empty();
    return io::load_level(io::utf8_to_path(file), options);
}

io::Level LevelArguments::load_and_report(bool should_add_player) const {
    io::Level level = read_level(should_add_player, false);
    for (const std::string& line : level.report) {
        std::println(stderr, "choque: {}", escape_control_characters(file + ": " + line));
    }
    print_warnings(level.warnings);
    return level;
}

} // namespace choque::cli
