#pragma once

#include "conversion/arguments.hpp"

namespace choque::python {

/// Adds the methods `move` and `preview` to choque.World.
void bind_moves(py::handle world_class);
/// Adds the method `move_many`.
void bind_batch_move(py::handle world_class);

} // namespace choque::python
