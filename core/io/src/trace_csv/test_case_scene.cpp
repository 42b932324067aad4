#include <choque/format.hpp>

#include <choque/io/test_case_scene.hpp>

#include <format>

namespace choque::io {

Scene make_test_case_scene(const MoveTestCase& test_case, const Resolver& resolver) {
    const TestCaseResult outcome = run_test_case(test_case, resolver);
    Scene scene;
    // A scene names only built-in resolvers. Opening a file must never start a command.
    if (resolvers::find_by_name(resolver.name()) == &resolver) {
        scene.resolver = resolver.name();
    }
    scene.title = outcome.fault
                      ? std::format("{}: {}", resolver.name(), name_of(outcome.fault->kind))
                      : "One move";
    scene.caption = std::format("With displacement ({}, {}) and the resolver {}, the body {}.",
                                format_decimal(test_case.displacement.x),
                                format_decimal(test_case.displacement.y), resolver.name(),
                                outcome.fault ? describe(*outcome.fault, "a solid")
                                              : std::format("ends at ({}, {})",
                                                            format_decimal(outcome.position.x),
                                                            format_decimal(outcome.position.y)));
    scene.tile_maps = test_case.tile_maps;
    for (const BodyDefinition& obstacle : test_case.other_bodies) {
        scene.bodies.push_back(
            {std::format("solid {}", scene.bodies.size() + 1), obstacle.shape, obstacle.options});
    }
    scene.bodies.push_back({.name = "mover",
                            .shape = test_case.moving_body.shape,
                            .options = test_case.moving_body.options,
                            .moves = {{test_case.displacement, 1, test_case.drop_through}},
                            .player = true});
    return scene;
}

} // namespace choque::io
