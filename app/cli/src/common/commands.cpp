#include "common/commands.hpp"

namespace choque::cli {

std::vector<Command> make_commands() {
    std::vector<Command> commands;
    commands.push_back(make_open_command());
    commands.push_back(make_screenshot_command());
    commands.push_back(make_simulate_command());
    commands.push_back(make_info_command());
    commands.push_back(make_convert_command());
    commands.push_back(make_check_command());
    commands.push_back(make_hunt_command());
    commands.push_back(make_reach_command());
    commands.push_back(make_replay_command());
    return commands;
}

} // namespace choque::cli
