#include "classes/module.hpp"
#include "conversion/move_result.hpp"

#include <choque/character.hpp>

#include <algorithm>
#include <functional>
#include <limits>

namespace choque::python {
namespace {

/// Defines the property `name` of `Owner`, whose value is at `get_member(owner)`.
template <class Owner, class Accessor>
void define_member(py::class_<Owner>& type, const char* name, Accessor get_member) {
    const auto get_value = [get_member](py::handle self) {
        return to_python(get_member(to_instance<Owner>(self)));
    };
    const auto set_value = [=](py::handle self, py::handle value) {
        auto& member = get_member(to_instance<Owner>(self));
        using Member = std::remove_reference_t<decltype(member)>;
        if constexpr (std::is_same_v<Member, bool>) {
            member = to_bool(value);
        } else if constexpr (std::is_same_v<Member, double>) {
            member = to_number(value, name);
        } else {
            using Limits = std::numeric_limits<Member>;
            member = static_cast<Member>(to_integer(value, name, Limits::min(), Limits::max()));
        }
    };
    type.def_property(name, py::cpp_function(get_value), py::cpp_function(set_value));
}

CharacterSettings make_settings(const py::kwargs& keywords) {
    const py::object settings = py::cast(CharacterSettings{});
    for (const auto [key, value] : keywords) {
        const std::string name = to_string(key, "a keyword");
        if (!std::ranges::contains(character_setting_infos, name, &CharacterSettingInfo::name)) {
            throw_keyword_error(name);
        }
        settings.attr(key) = value;
    }
    validate_character_settings(to_instance<CharacterSettings>(settings));
    return to_instance<CharacterSettings>(settings);
}

py::object make_walker(py::handle self) {
    return to_python(make_character_walker(to_instance<CharacterSettings>(self)));
}

void apply_jump_metrics(py::handle self, py::handle height, py::handle apex_frames) {
    set_jump_metrics(to_instance<CharacterSettings>(self),
                     {to_number(height, "height"),
                      static_cast<int>(to_integer(apex_frames, "apex_frames", 1, INT32_MAX))});
}

py::object advance_character(py::handle self, py::handle body, py::handle settings,
                             py::handle state, py::handle direction, py::handle is_jump_held,
                             py::handle should_drop, py::handle can_climb, py::handle filter) {
    const BodyId id = to_body_id(body);
    const CharacterInput input{.direction = to_vec2(direction, "direction"),
                               .is_jump_held = to_bool(is_jump_held),
                               .should_drop = to_bool(should_drop),
                               .can_climb = to_bool(can_climb)};
    FilterAdapter filter_adapter(to_instance<GuardedWorld>(self));
    filter_adapter.set_function(filter);
    return make_move_result([&] {
        return move_character(to_mutable_world(self), id,
                              to_instance<CharacterSettings>(settings, "settings"),
                              to_instance<CharacterState>(state, "state"), input,
                              {.filter = filter_adapter.get_filter()});
    });
}

void bind_character_settings(py::module_& module) {
    py::class_<CharacterSettings> type(module, "CharacterSettings",
                                       "How a character moves, in pixels and frames.",
                                       py::is_final());
    define_copy_methods(type, copy_instance<CharacterSettings>);
    type.def(py::init(&make_settings))
        .def("make_walker", make_walker)
        .def("set_jump_metrics", apply_jump_metrics, "height"_a, "apex_frames"_a);
    for (const CharacterSettingInfo& info : character_setting_infos) {
        if (info.real != nullptr) {
            define_member(type, info.name.data(), std::mem_fn(info.real));
        } else {
            define_member(type, info.name.data(), std::mem_fn(info.integer));
        }
    }
}

void bind_character_state(py::module_& module) {
    using State = CharacterState;
    py::class_<State> type(module, "CharacterState",
                           "What the controller keeps between frames. Copy it to roll back.",
                           py::is_final());
    define_copy_methods(type, copy_instance<State>);
    type.def(py::init());
    define_member(type, "velocity_x", +[](State& state) -> double& { return state.velocity.x; });
    define_member(type, "velocity_y", +[](State& state) -> double& { return state.velocity.y; });
    define_member(type, "coyote_frames", std::mem_fn(&State::coyote_frames));
    define_member(type, "jump_buffer_frames", std::mem_fn(&State::jump_buffer_frames));
    define_member(type, "wall_jump_frames", std::mem_fn(&State::wall_jump_frames));
    define_member(type, "air_jump_count", std::mem_fn(&State::air_jump_count));
    define_member(type, "wall_side", std::mem_fn(&State::wall_side));
    define_member(type, "is_grounded", std::mem_fn(&State::is_grounded));
    define_member(type, "is_climbing", std::mem_fn(&State::is_climbing));
    define_member(type, "was_jump_held", std::mem_fn(&State::was_jump_held));
}

} // namespace

void bind_character(py::module_& module, WorldClass& world_class) {
    bind_character_settings(module);
    bind_character_state(module);
    world_class.def("move_character", advance_character, "body"_a, "settings"_a, "state"_a,
                    "direction"_a = to_python(Vec2{}), py::kw_only(), "is_jump_held"_a = false,
                    "should_drop"_a = false, "can_climb"_a = false, "filter"_a = py::none(),
                    "Advances a character by one frame, with one move.");
}

} // namespace choque::python
