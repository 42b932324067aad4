#pragma once

#include "common/command.hpp"
#include "external/external_resolver.hpp"

#include <choque/io/scene.hpp>

namespace choque::cli {

/// The --resolver and --resolver-command options.
class ResolverArguments {
public:
    std::string name;    ///< A built-in resolver, or empty.
    std::string command; ///< The user's process, or empty.

    /// Registers both options on `subcommand`.
    void register_options(Command& subcommand);
    /// Throws Error if both were given.
    void validate_options() const;
    /// Returns the selected resolver, or else that of `scene`. It lives as long as this object.
    [[nodiscard]] const Resolver& select_resolver(const io::Scene& scene,
                                                  external::ExternalResolverOptions options = {});

private:
    std::optional<external::ExternalResolver> external_resolver_;
};

} // namespace choque::cli
