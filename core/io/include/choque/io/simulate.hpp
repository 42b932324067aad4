#pragma once

#include <choque/io/scene.hpp>

#include <iosfwd>

namespace choque::io {

/// Runs every body's script once and writes one line of JSON per move to `out`.
void simulate_scene(const Scene& scene, const Resolver& resolver, std::ostream& out);

} // namespace choque::io
