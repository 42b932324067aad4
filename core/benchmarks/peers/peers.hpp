#pragma once

#include "scenes/scenes.hpp"

// Each function appends one peer's factories, one per competitive configuration.
namespace choque::bench {

void register_box2d(const PairsScene& scene, std::vector<ImplementationFactory>& factories);
void register_box2d(const RegionScene& scene, std::vector<ImplementationFactory>& factories);
void register_box2d(const CastScene& scene, std::vector<ImplementationFactory>& factories);
void register_box2d(const MoveScene& scene, std::vector<ImplementationFactory>& factories);

void register_chipmunk(const PairsScene& scene, std::vector<ImplementationFactory>& factories);
void register_chipmunk(const RegionScene& scene, std::vector<ImplementationFactory>& factories);
void register_chipmunk(const CastScene& scene, std::vector<ImplementationFactory>& factories);
void register_chipmunk(const MoveScene& scene, std::vector<ImplementationFactory>& factories);

void register_cgal(const PairsScene& scene, std::vector<ImplementationFactory>& factories);

void register_boost(const RegionScene& scene, std::vector<ImplementationFactory>& factories);
void register_boost(const MoveScene& scene, std::vector<ImplementationFactory>& factories);

} // namespace choque::bench
