#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io {

/// Converts `object` of `layer` to its public form. `room_name` is empty outside a world.
[[nodiscard]] LevelObject make_level_object(const ImportedObject& object,
                                            const ImportedLayer& layer,
                                            const std::string& room_name);
/// Returns the name, bounds and properties of `imported_map`.
[[nodiscard]] Room make_room(const ImportedMap& imported_map);

} // namespace choque::io
