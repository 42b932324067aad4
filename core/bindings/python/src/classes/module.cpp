#include "classes/module.hpp"

#include "conversion/move_result.hpp"
#include "conversion/moves.hpp"

PYBIND11_MODULE(_native, module) {
    using namespace choque::python;
    py::options options;
    options.disable_function_signatures(); // They would give every parameter the type `handle`.
    import_value_types();
    py::register_local_exception_translator(translate_error);

    module.attr("__version__") = CHOQUE_VERSION;
    module.attr("ALL_LAYERS") = choque::all_layers;
    bind_tile_map(module);
    bind_move_result(module);
    WorldClass world_class = bind_world(module);
    bind_moves(world_class);
    bind_batch_move(world_class);
    bind_queries(world_class);
    bind_character(module, world_class);
    bind_level(module);
    bind_recorder(module);
}
