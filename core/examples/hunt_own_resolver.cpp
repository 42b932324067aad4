// Implements a custom Resolver and fuzzes it for incorrect moves.
#include <choque/choque.hpp>
#include <choque/hunt.hpp>

#include <iostream>

namespace {

// A common naive approach: move along each axis in turn, and undo any axis that ends inside a wall.
class UndoOnHit : public choque::Resolver {
public:
    [[nodiscard]] std::string_view name() const override { return "undo on hit"; }

    void resolve(const choque::MoveRequest& request, choque::MoveResult& result) const override {
        const choque::Shape shape = request.world.shape(request.body);
        std::vector<choque::Target> targets;
        result.position = request.from;
        for (const choque::Vec2 axis_displacement :
             {choque::Vec2{request.by.x, 0}, {0, request.by.y}}) {
            request.world.query(choque::placed_at(shape, result.position + axis_displacement),
                                targets, {.ignore = request.body});
            if (targets.empty()) {
                result.position = result.position + axis_displacement;
            }
        }
    }
};

} // namespace

int main() {
    const choque::World level(choque::TileMap::from_rows({
        "1111111",
        "1000001",
        "1001001",
        "1000001",
        "1111111",
    }));
    const UndoOnHit resolver;

    const choque::HuntResult hunt_result = choque::hunt(level, resolver, {.moves = 5'000});

    for (const choque::Catch& counterexample : hunt_result.catches) {
        std::cout << name_of(counterexample.fault.kind) << ": the body "
                  << describe(counterexample.fault) << '\n';
    }
    if (hunt_result.catches.empty()) {
        return 1;
    }
    std::cout << '\n' << as_cpp_test(hunt_result.catches.front().move, resolver);
}
