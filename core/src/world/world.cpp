#include "world/observer_list.hpp"
#include "world_data/world_data.hpp"

#include <choque/world.hpp>

namespace choque {
namespace {

void validate_map_index(std::size_t map_index, std::size_t end_index, const char* label) {
    if (map_index >= end_index) [[unlikely]] {
        detail::throw_argument_error(label, std::to_string(map_index),
                                     "a value in [0, " + std::to_string(end_index - 1) + "]",
                                     end_index == limits::max_tile_map_count
                                         ? ErrorCode::limit_exceeded
                                         : ErrorCode::invalid_argument);
    }
}

} // namespace

World::World() : World(TileMap()) {}

World::World(TileMap tiles)
    : data_(std::make_unique<detail::WorldData>(detail::WorldStorage{{}, {std::move(tiles)}})) {}

World::World(const World& other)
    : data_(std::make_unique<detail::WorldData>(
          static_cast<const detail::WorldStorage&>(*other.data_))) {}

World::World(World&& other) noexcept : data_(std::move(other.data_)) {
    detail::ObserverList::transfer_observers(other, *this);
}

World& World::operator=(const World& other) { return *this = World(other); }

World& World::operator=(World&& other) noexcept {
    if (this == &other) {
        return *this;
    }
    data_.swap(other.data_);
    if (observer_ != nullptr) {
        observer_->on_world_replaced(*this);
    }
    detail::ObserverList::transfer_observers(other, *this);
    return *this;
}

World::~World() = default;

BodyId World::add(const Shape& shape, const BodyOptions& options) {
    const detail::FixedShape fixed_shape = detail::to_checked_shape(shape, "add: shape");
    detail::validate_body_options(options, "add");
    const std::uint32_t index = data_->bodies.allocate_slot();
    data_->bodies.initialize_body(index, fixed_shape, options);
    data_->mark_changed(index);
    const BodyId body = data_->bodies.get_id(index);
    if (observer_ != nullptr) {
        observer_->on_body_added(body, shape, options);
    }
    return body;
}

void World::remove(BodyId body) {
    data_->bodies.remove_body(data_->bodies.get_checked_index(body, "remove"));
    data_->mark_changed(body.index);
    if (observer_ != nullptr) {
        observer_->on_body_removed(body);
    }
}

bool World::contains(BodyId body) const { return data_->bodies.contains(body); }

std::size_t World::body_count() const { return data_->bodies.get_live_count(); }

std::vector<BodyId> World::bodies() const {
    std::vector<BodyId> live_bodies;
    live_bodies.reserve(body_count());
    for (std::uint32_t index = 0; index < data_->bodies.attributes.size(); ++index) {
        if (data_->bodies.attributes[index].is_live) {
            live_bodies.push_back(data_->bodies.get_id(index));
        }
    }
    return live_bodies;
}

Vec2 World::position(BodyId body) const {
    return detail::to_pixels(
        data_->bodies.get_shape(data_->bodies.get_checked_index(body, "position")).get_position());
}

Shape World::shape(BodyId body) const {
    return detail::to_pixel_shape(
        data_->bodies.get_shape(data_->bodies.get_checked_index(body, "shape")));
}

Box World::bounds(BodyId body) const {
    return detail::to_pixels(data_->bodies.bounds[data_->bodies.get_checked_index(body, "bounds")]);
}

BodyOptions World::options(BodyId body) const {
    return data_->bodies.get_options(data_->bodies.get_checked_index(body, "options"));
}

void World::set_options(BodyId body, const BodyOptions& options) {
    detail::validate_body_options(options, "set_options");
    data_->bodies.set_options(data_->bodies.get_checked_index(body, "set_options"), options);
    data_->mark_changed(body.index);
    if (observer_ != nullptr) {
        observer_->on_options_changed(body, options);
    }
}

std::span<const TileMap> World::tile_maps() const { return data_->maps; }

const TileMap& World::tiles(std::size_t map_index) const {
    validate_map_index(map_index, data_->maps.size(), "tiles: map_index");
    return data_->maps[map_index];
}

void World::set_tiles(TileMap tiles, std::size_t map_index) {
    validate_map_index(map_index, std::min(data_->maps.size() + 1, limits::max_tile_map_count),
                       "set_tiles: map_index");
    data_->bodies.clearances.invalidate_all();
    if (map_index == data_->maps.size()) {
        data_->maps.push_back(std::move(tiles));
    } else {
        data_->maps[map_index] = std::move(tiles);
    }
    if (observer_ != nullptr) {
        observer_->on_world_replaced(*this);
    }
}

void World::set_tile(Cell cell, Tile tile, std::size_t map_index) {
    validate_map_index(map_index, data_->maps.size(), "set_tile: map_index");
    data_->maps[map_index].set(cell, tile);
    data_->bodies.clearances.invalidate_all();
    if (observer_ != nullptr) {
        observer_->on_tile_changed(map_index, cell, tile);
    }
}

} // namespace choque
