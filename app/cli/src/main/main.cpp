#include "common/argument_utils.hpp"
#include "common/commands.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <new>

namespace choque::cli {
namespace {

constexpr const char* default_command = "open";

CLI::Option* add_value(CLI::App& parser, const Argument& argument, bool& flag) {
    return parser.add_flag(argument.names, flag, argument.help_text);
}

template <class Value>
CLI::Option* add_value(CLI::App& parser, const Argument& argument, Value& value) {
    CLI::Option* option = parser.add_option(argument.names, value, argument.help_text);
    // A repeatable option takes one value per occurrence, so it cannot consume the positional file
    // argument.
    option->allow_extra_args(false);
    const bool is_positional = option->get_positional();
    option->type_name(is_positional                      ? ""
                      : !argument.allowed_values.empty() ? "NAME"
                      : !argument.placeholder.empty()    ? argument.placeholder
                      : std::is_arithmetic_v<Value>      ? "N"
                                                         : "TEXT");
    return option;
}

std::string format_examples(const std::vector<std::string>& examples) {
    std::string text = "Examples:";
    for (const std::string& example : examples) {
        text += "\n  $ " + example;
    }
    return text;
}

void add_command(CLI::App& program, const Command& command) {
    CLI::App& parser = *program.add_subcommand(command.name, command.summary);
    parser.group("Commands")->footer(format_examples(command.examples));
    for (const Argument& argument : command.arguments) {
        CLI::Option* option = std::visit(
            [&](auto* value) { return add_value(parser, argument, *value); }, argument.value);
        option->required(argument.is_required);
        if (!argument.allowed_values.empty()) {
            option->check(CLI::IsMember(argument.allowed_values));
        }
    }
}

void configure_parser(CLI::App& program, const std::vector<Command>& commands) {
    std::vector<std::string> examples;
    for (const Command& command : commands) {
        add_command(program, command);
        examples.push_back(command.examples.front());
    }
    program.set_version_flag("--version", "choque " CHOQUE_VERSION, "Print the version and exit");
    program.require_subcommand(1);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.footer(format_examples(examples) +
                   "\n\nWith no command, choque opens the sandbox. `choque COMMAND --help` lists "
                   "its options.\nExit status: 0 success, 1 findings, 2 invalid input or usage.");
    program.failure_message([](const CLI::App*, const CLI::Error& error) {
        return "choque: " + std::string(error.what()) + "\nRun with --help for the usage.\n";
    });
}

/// Throws if `argument` looks like a mistyped command, which would otherwise be opened as a file.
void reject_mistyped_command(const std::string& argument, const std::vector<Command>& commands) {
    std::error_code ignored_error;
    if (argument.size() < 3 || argument.find_first_of("./\\-") != std::string::npos ||
        std::filesystem::exists(argument, ignored_error)) {
        return;
    }
    std::string hint = "--help lists the commands";
    for (const Command& command : commands) {
        if (command.name.starts_with(argument.substr(0, 3))) {
            hint = "did you mean " + command.name + "?";
        }
    }
    throw std::runtime_error(argument + ": no such command or file; " + hint);
}

/// Returns `arguments` reversed, as CLI11 requires, with `choque FILE` expanded to `choque open
/// FILE`.
std::vector<std::string> normalize_arguments(std::vector<std::string> arguments,
                                             const std::vector<Command>& commands) {
    const std::string first_argument = arguments.empty() ? "" : arguments.front();
    const bool is_command = std::ranges::contains(commands, first_argument, &Command::name);
    if (!is_command && first_argument != "--help" && first_argument != "-h" &&
        first_argument != "--version") {
        reject_mistyped_command(first_argument, commands);
        arguments.insert(arguments.begin(), default_command);
    }
    std::ranges::reverse(arguments);
    return arguments;
}

ExitCode run_program(std::vector<std::string> arguments) {
    const std::vector<Command> commands = make_commands();
    CLI::App program("Choque: exact 2D collision, and a debugger that shows every decision.",
                     "choque");
    configure_parser(program, commands);
    try {
        program.parse(normalize_arguments(std::move(arguments), commands));
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? ExitCode::success : ExitCode::invalid_input;
    }
    const auto selected_command = std::ranges::find_if(
        commands, [&](const Command& command) { return program.got_subcommand(command.name); });
    const ExitCode exit_code = selected_command->handler();
    if (!std::cout.flush() || std::fflush(stdout) != 0) {
        throw std::runtime_error("cannot write to standard output");
    }
    return exit_code;
}

} // namespace
} // namespace choque::cli

int main(int argc, char** argv) {
    try {
        return static_cast<int>(choque::cli::run_program({argv + 1, argv + argc}));
    } catch (const std::bad_alloc&) {
        std::cerr << "choque: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "choque: " << choque::cli::escape_control_characters(error.what(), "\n")
                  << '\n';
    }
    return static_cast<int>(choque::cli::ExitCode::invalid_input);
}
