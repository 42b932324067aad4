#pragma once

#include "common/command.hpp"

#include <choque/io/trace_options.hpp>

namespace choque::cli {

/// The options that describe the conventions of a trace table.
class TraceArguments {
public:
    /// Registers --anchor, --y-up, --origin, --pixels-per-unit, --skin and --tolerance on
    /// `command`.
    void register_options(Command& command);
    /// Returns the parsed options. Throws Error if --origin is malformed.
    [[nodiscard]] io::TraceOptions get_options() const;

private:
    io::TraceOptions options_;
    std::string anchor_name_{io::anchor_names.front()};
    std::string origin_;
};

} // namespace choque::cli
