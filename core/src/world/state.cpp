#include "world/state.hpp"

#include "world_data/world_data.hpp"

#include <choque/world.hpp>

#include <format>

namespace choque {
namespace {

[[noreturn]] void throw_body_state_error(std::size_t index, std::string_view member,
                                         std::string_view value, std::string_view expected) {
    detail::throw_argument_error(std::format("World: state.bodies[{}].{}", index, member), value,
                                 expected);
}

void validate_ride_state(std::uint32_t index, const RideState& ride) {
    for (const Vec2 vector : {ride.position, ride.slip, ride.source_displacement}) {
        if (!detail::is_within_range(vector, limits::max_coordinate)) {
            throw_body_state_error(
                index, "ride", "a RideState with " + detail::format_vector(vector),
                std::format("coordinates in [-{0}, {0}] px", limits::max_coordinate));
        }
    }
}

void load_body(detail::BodyTable& bodies, const BodyState& body) {
    constexpr std::int16_t max_remainder = 1 << 14;
    const std::uint32_t index = bodies.append_slot(body.generation);
    if (body.generation == 0) {
        throw_body_state_error(index, "generation", "0", "at least 1");
    }
    for (const std::int16_t remainder : body.displacement_remainder) {
        if (std::abs(remainder) > max_remainder) {
            throw_body_state_error(index, "displacement_remainder", std::to_string(remainder),
                                   std::format("a value in [-{0}, {0}]", max_remainder));
        }
    }
    if (body.is_live) {
        try {
            detail::validate_body_options(body.options, "");
            bodies.initialize_body(index, detail::to_checked_shape(body.shape, ": shape"),
                                   body.options);
        } catch (const Error& error) {
            throw Error(std::format("World: state.bodies[{}]{}", index, error.what()),
                        error.get_code());
        }
        bodies.motions[index].displacement_remainder = body.displacement_remainder;
        if (body.growth_origin) {
            const std::string label = std::format("World: state.bodies[{}].growth_origin", index);
            bodies.set_growth_origin(index,
                                     detail::to_checked_point(*body.growth_origin, label.c_str()));
        }
        if (body.ride.carrier) {
            validate_ride_state(index, body.ride);
            bodies.get_mutable_extra(index).ride = body.ride;
        }
    }
}

void load_free_indices(detail::BodyTable& bodies, const std::vector<std::uint32_t>& free_indices) {
    std::vector<std::uint32_t> expected_indices;
    for (std::uint32_t index = 0; index < bodies.attributes.size(); ++index) {
        if (!bodies.attributes[index].is_live) {
            expected_indices.push_back(index);
        }
    }
    std::vector<std::uint32_t> sorted_indices = free_indices;
    std::sort(sorted_indices.begin(), sorted_indices.end());
    if (sorted_indices != expected_indices) {
        const auto [actual, expected] = std::ranges::mismatch(sorted_indices, expected_indices);
        const bool is_missing = actual == sorted_indices.end() ||
                                (expected != expected_indices.end() && *expected < *actual);
        throw Error(std::format("World: state.free_indices {} {}; expected the index of each body "
                                "that is not live, once",
                                is_missing ? "lacks" : "has an extra",
                                is_missing ? *expected : *actual));
    }
    bodies.free_indices = free_indices;
}

void load_trigger_overlap(detail::WorldStorage& storage, std::uint32_t index,
                          const Target& overlap_target) {
    const bool is_valid =
        overlap_target.is_tile()
            ? overlap_target == Target{.map = overlap_target.map, .tile = overlap_target.tile} &&
                  overlap_target.map < storage.maps.size()
            : overlap_target == Target{.body = overlap_target.body} &&
                  storage.bodies.contains(overlap_target.body) &&
                  overlap_target.body.index != index;
    if (!is_valid || !storage.bodies.attributes[index].is_live) {
        throw_body_state_error(
            index, "trigger_overlaps",
            overlap_target.is_tile()
                ? std::format("a list with tile {} of map {} at {}", overlap_target.tile,
                              overlap_target.map, detail::format_cell(overlap_target.cell))
                : "a list with body " + detail::format_body_id(overlap_target.body),
            "only other live bodies, and tiles of an existing map with a zero cell, in a live "
            "body");
    }
    storage.bodies.set_trigger_overlap(index, overlap_target, true);
}

detail::WorldStorage load_storage(const WorldState& state) {
    if (state.tile_maps.empty() || state.tile_maps.size() > limits::max_tile_map_count) {
        detail::throw_argument_error(
            "World: state.tile_maps.size()", std::to_string(state.tile_maps.size()),
            std::format("a value in [1, {}]", limits::max_tile_map_count),
            state.tile_maps.empty() ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded);
    }
    detail::WorldStorage storage{{}, state.tile_maps};
    for (const BodyState& body : state.bodies) {
        load_body(storage.bodies, body);
    }
    load_free_indices(storage.bodies, state.free_indices);
    for (std::uint32_t index = 0; index < state.bodies.size(); ++index) {
        for (const Target& overlap_target : state.bodies[index].trigger_overlaps) {
            load_trigger_overlap(storage, index, overlap_target);
        }
    }
    return storage;
}

} // namespace

World::World(const WorldState& state)
    : data_(std::make_unique<detail::WorldData>(load_storage(state))) {}

WorldState World::state() const {
    const detail::BodyTable& bodies = data_->bodies;
    WorldState state{data_->maps, {}, bodies.free_indices};
    state.bodies.reserve(bodies.attributes.size());
    for (std::uint32_t index = 0; index < bodies.attributes.size(); ++index) {
        state.bodies.push_back(detail::get_body_state(bodies, index));
    }
    return state;
}

BodyState detail::get_body_state(const BodyTable& bodies, std::uint32_t index) {
    BodyState body;
    body.generation = bodies.attributes[index].generation;
    body.is_live = bodies.attributes[index].is_live;
    if (body.is_live) {
        body.shape = to_pixel_shape(bodies.get_shape(index));
        body.options = bodies.get_options(index);
        body.displacement_remainder = bodies.motions[index].displacement_remainder;
        body.ride = bodies.get_extra(index).ride;
        body.growth_origin = bodies.get_extra(index).growth_origin.transform(
            [](Point origin) { return to_pixels(origin); });
        const auto trigger_overlaps = bodies.get_extra(index).trigger_overlaps.get_sorted_list();
        body.trigger_overlaps.assign(trigger_overlaps.begin(), trigger_overlaps.end());
    }
    return body;
}

} // namespace choque
