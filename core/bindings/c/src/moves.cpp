#include "handles.hpp"
#include "results.hpp"

using namespace choque;
using namespace choque::c_api;

namespace {

constexpr MoveOptions default_move_options;

/// Converts `options`, and stores the result of `make_move(converted_options)`.
template <class MoveFunction>
void run_move(const choque_world* world, const choque_move_options* options,
              choque_move_result* result, const MoveFunction& make_move) {
    MoveResultStorage& storage = get_storage(result);
    const choque_move_options source = options != nullptr ? *options : choque_move_options{};
    const FilterAdapter adapter(world, source.filter, source.filter_context);
    storage.assign(make_move(
        MoveOptions{.filter = adapter.get_filter(), .drop_through = source.drop_through}));
}

} // namespace

[[gnu::flatten]] choque_error choque_world_move(choque_world* world, choque_body_id body, double dx,
                                                double dy, choque_move_result* result) {
    return call_guarded(__func__, [=] {
        MoveResultStorage& storage = get_storage(result);
        storage.assign(
            get_mutable_world(world).move(decode_body_id(body), {dx, dy}, default_move_options));
    });
}

[[gnu::flatten]] choque_error choque_world_move_deferred(choque_world* world, choque_body_id body,
                                                         double dx, double dy,
                                                         choque_move_result* result) {
    return call_guarded(__func__, [=] {
        World& mutable_world = get_mutable_world(world);
        get_storage(result).assign_deferred([&] {
            return mutable_world.move(decode_body_id(body), {dx, dy}, default_move_options);
        });
    });
}

choque_error choque_move_result_complete(choque_move_result* result) {
    return call_guarded(__func__, [&] {
        if (MoveResultStorage& storage = get_storage(result); storage.is_deferred) {
            storage.assign(storage.deferred_source);
        }
    });
}

choque_error choque_world_move_with_options(choque_world* world, choque_body_id body, double dx,
                                            double dy, const choque_move_options* options,
                                            choque_move_result* result) {
    return call_guarded(__func__, [&] {
        run_move(world, options, result, [&](const MoveOptions& move_options) {
            return get_mutable_world(world).move(decode_body_id(body), {dx, dy}, move_options);
        });
    });
}

choque_error choque_world_preview(const choque_world* world, choque_body_id body, double dx,
                                  double dy, const choque_move_options* options,
                                  choque_move_result* result) {
    return call_guarded(__func__, [&] {
        run_move(world, options, result, [&](const MoveOptions& move_options) {
            return get_world(world).preview(decode_body_id(body), {dx, dy}, move_options);
        });
    });
}

choque_error choque_world_get_surface_contacts(const choque_world* world, choque_body_id body,
                                               choque_surface_contacts* contacts) {
    return call_guarded(__func__, [&] {
        const SurfaceContacts source = get_world(world).touching(decode_body_id(body));
        dereference(contacts, "contacts") = {.has_floor = source.floor.has_value(),
                                             .has_ceiling = source.ceiling.has_value(),
                                             .has_left = source.left.has_value(),
                                             .has_right = source.right.has_value(),
                                             .floor = to_c(source.floor.value_or(Contact{})),
                                             .ceiling = to_c(source.ceiling.value_or(Contact{})),
                                             .left = to_c(source.left.value_or(Contact{})),
                                             .right = to_c(source.right.value_or(Contact{}))};
    });
}

choque_character_settings choque_get_default_character_settings() {
    return to_c(CharacterSettings{});
}

choque_error choque_make_character_walker(const choque_character_settings* settings,
                                          choque_walker* walker) {
    return call_guarded(__func__, [&] {
        const CharacterSettings source = to_cpp(dereference(settings, "settings"));
        validate_character_settings(source);
        dereference(walker, "walker") = to_c(make_character_walker(source));
    });
}

choque_error choque_set_jump_metrics(choque_character_settings* settings, double height,
                                     int32_t apex_frames) {
    return call_guarded(__func__, [&] {
        CharacterSettings changed_settings = to_cpp(dereference(settings, "settings"));
        set_jump_metrics(changed_settings, {height, apex_frames});
        *settings = to_c(changed_settings);
    });
}

choque_error choque_world_move_character(choque_world* world, choque_body_id body,
                                         const choque_character_settings* settings,
                                         choque_character_state* state,
                                         const choque_character_input* input,
                                         const choque_move_options* options,
                                         choque_move_result* result) {
    return call_guarded(__func__, [&] {
        const choque_character_input& source = dereference(input, "input");
        const CharacterInput character_input{.direction = {source.direction_x, source.direction_y},
                                             .is_jump_held = source.is_jump_held,
                                             .should_drop = source.should_drop,
                                             .can_climb = source.can_climb};
        CharacterState next_state = to_cpp(dereference(state, "state"));
        run_move(world, options, result, [&](const MoveOptions& move_options) {
            return move_character(get_mutable_world(world), decode_body_id(body),
                                  to_cpp(dereference(settings, "settings")), next_state,
                                  character_input, move_options);
        });
        *state = to_c(next_state);
    });
}
