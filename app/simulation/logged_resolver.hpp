#pragma once

#include <choque/resolver.hpp>

namespace choque::simulation {

/// Returns the entry that stands, in a list of resolvers, for the engine that wrote a trace or a
/// recording. A History and a ResolverComparison play the logged moves for it.
[[nodiscard]] inline const Resolver& get_logged_resolver() {
    static const struct : Resolver {
        [[nodiscard]] std::string_view name() const override { return "logged"; }
        void resolve(const MoveRequest& request, MoveResult& result) const override {
            resolvers::exact().resolve(request, result);
        }
    } resolver{};
    return resolver;
}

} // namespace choque::simulation
