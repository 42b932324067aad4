#include "handles.hpp"
#include "level_storage.hpp"

#include <cstring>

using namespace choque;
using namespace choque::c_api;

namespace {

static_assert(CHOQUE_ROLE_TRIGGER == static_cast<int>(io::Role::trigger));

io::LevelOptions convert_level_options(const choque_level_options* options) {
    if (options == nullptr) {
        return {};
    }
    io::LevelOptions output{.level = check_string(options->level, "options.level"),
                            .default_rules = options->default_rules,
                            .add_player = options->add_player,
                            .whole_world = options->whole_world};
    for (const auto& choice : to_span(options->choices, options->choice_count, "options.choices")) {
        output.choices.push_back(
            {check_string(choice.part_id, "options.choices: part_id"),
             to_enum(choice.role, io::Role::trigger, "options.choices: role")});
    }
    if (const Vec2 tile_size = to_cpp(options->tile_size); tile_size != Vec2{}) {
        output.tile_size = tile_size;
    }
    return output;
}

const LevelStorage& get_level_storage(const choque_level* level) {
    return static_cast<const LevelStorage&>(dereference(level, "level"));
}

/// Returns the C form of `find(scene)`, or null if that throws.
template <class Finder>
auto find_in_level(const char* function_name, const choque_level* level, const Finder& find) {
    decltype(get_level_storage(level).find_converted(find(io::Scene{}))) match = nullptr;
    call_guarded(function_name, [&] {
        const LevelStorage& storage = get_level_storage(level);
        match = storage.find_converted(find(storage.get_scene()));
    });
    return match;
}

} // namespace

choque_level_options choque_get_default_level_options() {
    const io::LevelOptions options;
    return {.level = "",
            .default_rules = options.default_rules,
            .add_player = options.add_player,
            .whole_world = options.whole_world};
}

choque_error choque_level_load(const char* path, const choque_level_options* options,
                               choque_level** level) {
    return call_guarded(__func__, [&] {
        choque_level*& output = dereference(level, "level");
        output = new LevelStorage(io::load_level(io::utf8_to_path(check_string(path, "path")),
                                                 convert_level_options(options)));
    });
}

choque_error choque_level_parse(const char* text, size_t size, const char* path,
                                const choque_level_options* options, choque_level** level) {
    return call_guarded(__func__, [&] {
        choque_level*& output = dereference(level, "level");
        output = new LevelStorage(io::parse_level({check_string(text, "text"), size},
                                                  io::utf8_to_path(check_string(path, "path")),
                                                  convert_level_options(options)));
    });
}

void choque_level_destroy(choque_level* level) { delete static_cast<LevelStorage*>(level); }

choque_error choque_level_create_world(const choque_level* level, choque_world** world) {
    return call_guarded(__func__, [&] {
        choque_world*& output = dereference(world, "world");
        output = new choque_world(io::make_world(get_level_storage(level).get_scene()));
    });
}

const choque_level_object* choque_level_find_object(const choque_level* level,
                                                    choque_body_id body) {
    return find_in_level(__func__, level, [&](const io::Scene& scene) {
        return io::find_object(scene, Target{decode_body_id(body)});
    });
}

const choque_tile_data* choque_level_find_tile_data(const choque_level* level,
                                                    const choque_target* target) {
    return find_in_level(__func__, level, [&](const io::Scene& scene) {
        return io::find_tile_data(scene, to_cpp(dereference(target, "target")));
    });
}

const choque_tile_data* choque_level_find_tile_data_at(const choque_level* level, double x,
                                                       double y) {
    return find_in_level(__func__, level, [&](const io::Scene& scene) {
        return scene.data.find_tile_data_at({x, y});
    });
}

const choque_room* choque_level_find_room_at(const choque_level* level, double x, double y) {
    return find_in_level(__func__, level,
                         [&](const io::Scene& scene) { return scene.data.find_room_at({x, y}); });
}

const choque_property* choque_find_property(const choque_properties* properties, const char* name) {
    if (properties == nullptr || name == nullptr) {
        return nullptr;
    }
    for (const choque_property& property : std::span(properties->items, properties->count)) {
        if (std::strcmp(property.name, name) == 0) {
            return &property;
        }
    }
    return nullptr;
}
