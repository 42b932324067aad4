#include <choque/choque.hpp>

#include <print>

int main() {
    choque::World world(choque::TileMap::from_rows({"10001", "10001", "11111"}));
    const choque::BodyId player = world.add(choque::Box{16, 0, 16, 15});
    const choque::MoveResult result = world.move(player, {100, 40}); // Lands and slides to a wall.
    std::println("{} {} {}", result.position.x, result.position.y,
                 result.grounded ? "grounded" : "airborne");
}
