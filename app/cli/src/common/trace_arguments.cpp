#include "common/trace_arguments.hpp"

#include "common/argument_utils.hpp"

#include <algorithm>

namespace choque::cli {

void TraceArguments::register_options(Command& command) {
    command.arguments.append_range(std::initializer_list<Argument>{
        {.names = "--anchor",
         .value = &anchor_name_,
         .help_text = "The point of a box that the trace's x and y give (default: top-left)",
         .allowed_values = {io::anchor_names.begin(), io::anchor_names.end()}},
        {"--y-up", &options_.is_y_up,
         "y and dy point up, from the level's bottom edge or --origin"},
        {.names = "--origin",
         .value = &origin_,
         .help_text = "The origin of the trace, in level pixels",
         .placeholder = "X,Y"},
        {"--pixels-per-unit", &options_.pixels_per_unit,
         "Scale the trace's positions, sizes and displacements (default: 1)"},
        {.names = "--skin",
         .value = &options_.skin,
         .help_text = "The gap that the engine keeps from solids on purpose (default: 0)",
         .placeholder = "PX"},
        {.names = "--tolerance",
         .value = &options_.tolerance,
         .help_text = "The position error that is accepted as rounding (default: 0.05)",
         .placeholder = "PX"},
    });
}

io::TraceOptions TraceArguments::get_options() const {
    io::TraceOptions options = options_;
    options.anchor = static_cast<io::TraceAnchor>(
        std::ranges::find(io::anchor_names, anchor_name_) - io::anchor_names.begin());
    if (!origin_.empty()) {
        options.origin = parse_point("--origin", origin_);
    }
    return options;
}

} // namespace choque::cli
