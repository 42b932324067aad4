#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace choque::cli {

/// Process exit code. A thrown Error maps to `invalid_input`.
enum class ExitCode : std::uint8_t { success = 0, faults_found = 1, invalid_input = 2 };

/// An option, flag or positional argument. The initial content of `value` is the default.
struct Argument {
    /// Destination of the parsed value. A bool is a flag; a vector is a repeatable option.
    using Value =
        std::variant<std::string*, std::vector<std::string>*, bool*, std::int64_t*, double*>;

    std::string names;        ///< "FILE" is positional; "-o,--output" is an option.
    Value value;              ///< Must outlive the command.
    std::string help_text;    ///< Short description for --help.
    bool is_required = false; ///< If true, omitting it is a usage error.
    std::vector<std::string> allowed_values = {}; ///< Empty accepts any value.
    std::string placeholder = {};                 ///< Value placeholder in --help, such as "WxH".
};

/// A subcommand described as plain data, so that only main.cpp compiles the argument parser.
struct Command {
    std::string name;                  ///< The name on the command line.
    std::string summary;               ///< One line.
    std::vector<std::string> examples; ///< Complete command lines.
    std::vector<Argument> arguments;   ///< Positional arguments must be in order.
    std::function<ExitCode()> handler; ///< Called after the arguments are parsed.
};

} // namespace choque::cli
