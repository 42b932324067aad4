#pragma once

#include "scenes/scenes.hpp"

// Choque's implementations, which use the public API with default settings.
namespace choque::bench {

ImplementationFactory make_choque_factory(const PairsScene& scene);
ImplementationFactory make_choque_factory(const RegionScene& scene);
ImplementationFactory make_choque_factory(const CastScene& scene);
ImplementationFactory make_choque_factory(const MoveScene& scene);

} // namespace choque::bench
