#include "game/choque_game.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <utility>

namespace choque::bench {
namespace {

/// Returns a hill 64 px wide and 32 px high if `point_count` is 3, and otherwise a parabola that
/// starts at the same slope.
Polygon make_hill_polygon(Vec2 left_end, int point_count) {
    Polygon hill;
    for (int index = 0; index < point_count; ++index) {
        const double x = 64.0 * index / (point_count - 1);
        const double height = point_count == 3 ? 32 - std::abs(x - 32) : x * (64 - x) / 64;
        hill.points.push_back(left_end + Vec2{x, -height});
    }
    return hill;
}

} // namespace

ChoqueGame::ChoqueGame(const GameSetup& setup, const GameOptions& options)
    : setup_(setup), move_options_(options.move_options),
      up_direction_(options.actor_options.walker.value_or(Walker{}).up_direction),
      gravity_(options.has_gravity ? -gravity * (up_direction_.x + up_direction_.y) : 0) {
    add_level(options.hill_point_count);
    for (const Spawn& spawn : setup.actors) {
        const Box box =
            transform_box({spawn.position.x, spawn.position.y, actor_size.x, actor_size.y});
        const double radius = box.w / 2;
        const Shape shape = options.has_circle_actors
                                ? Shape(Circle{box.x + radius, box.y + box.h - radius, radius})
                                : Shape(box);
        const double speed = options.is_idle ? 0 : spawn.velocity.x;
        entities.actors.push_back({world.add(shape, options.actor_options),
                                   up_direction_.x == 0 ? Vec2{speed, 0} : Vec2{0, speed}});
    }
    for (const Spawn& spawn : setup.bullets) {
        entities.bullets.push_back({add_bullet(spawn), spawn.velocity});
    }
    for (const Vec2 position : setup.coins) {
        world.add(Box{position.x, position.y, coin_size.x, coin_size.y},
                  {.kind = Kind::trigger, .mask = actor_layer});
    }
    for (const Vec2 position : setup.platforms) {
        platforms_.push_back(
            world.add(Box{position.x, position.y, platform_size.x, platform_size.y},
                      {.kind = Kind::platform}));
    }
    if (options.modify_game != nullptr) {
        options.modify_game(*this);
    }
}

Box ChoqueGame::transform_box(const Box& box) const {
    const double y = up_direction_.x + up_direction_.y < 0 ? box.y : -box.y - box.h;
    return up_direction_.x == 0 ? Box{box.x, y, box.w, box.h} : Box{y, box.x, box.h, box.w};
}

void ChoqueGame::add_level(int hill_point_count) {
    constexpr double size = Level::tile_size;
    TileMap tiles({size, size});
    const Level flat_level(false);
    const Level& level = hill_point_count == 0 ? setup_.level : flat_level;
    std::array tile_by_type{empty_tile, solid_tile, empty_tile, empty_tile};
    if (level.get_tile(Level::hill_column, 6) == TileType::ascending) {
        tile_by_type[2] = tiles.add_kind({.polygons = {{{{0, size}, {size, 0}, {size, size}}}}});
        tile_by_type[3] = tiles.add_kind({.polygons = {{{{0, 0}, {size, size}, {0, size}}}}});
    }
    for (int row = -1; row < Level::row_count; ++row) {
        for (int column = 0; column < Level::column_count; ++column) {
            const Box box = transform_box({column * size, row * size, size, size});
            tiles.set(tiles.cell_at({box.x, box.y}),
                      tile_by_type[std::to_underlying(level.get_tile(column, row))]);
        }
    }
    world.set_tiles(tiles);
    for (int floor_index = 0; hill_point_count != 0 && floor_index < Level::floor_count;
         ++floor_index) {
        for (int column = Level::hill_column; column < Level::column_count;
             column += Level::hill_period) {
            world.add(make_hill_polygon({column * size, Level::get_floor_y(floor_index)},
                                        hill_point_count));
        }
    }
}

BodyId ChoqueGame::add_bullet(const Spawn& spawn) {
    const Layers mask = entities.actors.empty() ? default_layer : default_layer | actor_layer;
    return world.add(Box{spawn.position.x, spawn.position.y, bullet_size.x, bullet_size.y},
                     {.response = Response::touch, .layers = bullet_layer, .mask = mask});
}

template <double Vec2::* RunAxis, double Vec2::* FallAxis>
void ChoqueGame::move_actors() {
    for (auto& [body, velocity] : entities.actors) {
        velocity.*FallAxis += gravity_;
        const MoveResult result = world.move(body, velocity, move_options_);
        for (const Contact& contact : result.contacts) {
            if (std::abs(contact.normal.*RunAxis) > 0.9) {
                velocity.*RunAxis = std::copysign(velocity.*RunAxis, contact.normal.*RunAxis);
            }
        }
        if (result.grounded) {
            velocity.*FallAxis = 0;
        }
        event_count_ += result.events.size();
    }
}

void ChoqueGame::move_bullets() {
    for (std::size_t index = 0; index < entities.bullets.size(); ++index) {
        auto& [body, velocity] = entities.bullets[index];
        if (!world.move(body, velocity).contacts.empty()) {
            world.remove(body);
            body = add_bullet(setup_.bullets[index]);
        }
    }
}

void ChoqueGame::run_step(std::size_t /*step_index*/) {
    for (const BodyId platform : platforms_) {
        world.move(platform, get_platform_displacement(frame_index_));
    }
    if (up_direction_.x == 0) {
        move_actors<&Vec2::x, &Vec2::y>();
    } else {
        move_actors<&Vec2::y, &Vec2::x>();
    }
    move_bullets();
    ++frame_index_;
    benchmark::DoNotOptimize(event_count_);
}

OutputValues ChoqueGame::get_output() const {
    OutputValues positions;
    for (const Entity& actor : entities.actors) {
        const Box bounds = world.bounds(actor.body);
        positions.insert(positions.end(), {bounds.x, bounds.y});
    }
    return positions;
}

} // namespace choque::bench
