#pragma once

#include "common/command.hpp"

// Command factories, each defined in the source file of its command.
namespace choque::cli {

/// Returns all commands in --help order.
[[nodiscard]] std::vector<Command> make_commands();

/// `choque open`, the default command.
[[nodiscard]] Command make_open_command();
/// `choque screenshot`.
[[nodiscard]] Command make_screenshot_command();
/// `choque simulate`.
[[nodiscard]] Command make_simulate_command();
/// `choque info`.
[[nodiscard]] Command make_info_command();
/// `choque convert`.
[[nodiscard]] Command make_convert_command();
/// `choque check`.
[[nodiscard]] Command make_check_command();
/// `choque hunt`.
[[nodiscard]] Command make_hunt_command();
/// `choque reach`.
[[nodiscard]] Command make_reach_command();
/// `choque replay`.
[[nodiscard]] Command make_replay_command();

} // namespace choque::cli
