#include "common/resolver_arguments.hpp"

#include "common/argument_utils.hpp"

namespace choque::cli {

void ResolverArguments::register_options(Command& subcommand) {
    subcommand.arguments.push_back(
        {"--resolver", &name, "Use this built-in resolver. All except exact have deliberate faults",
         false, get_resolver_names()});
    subcommand.arguments.push_back(
        {.names = "--resolver-command",
         .value = &command,
         .help_text = "Let this program decide each move: one JSON line in, one out",
         .placeholder = "COMMAND"});
}

void ResolverArguments::validate_options() const {
    if (!name.empty() && !command.empty()) {
        throw Error("--resolver and --resolver-command were both given; expected only one");
    }
}

const Resolver& ResolverArguments::select_resolver(const io::Scene& scene,
                                                   external::ExternalResolverOptions options) {
    validate_options();
    return command.empty() ? get_resolver_by_name(name.empty() ? scene.resolver : name)
                           : external_resolver_.emplace(command, std::move(options));
}

} // namespace choque::cli
