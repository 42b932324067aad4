#pragma once

#include <choque/shapes.hpp>

#include <functional>
#include <string>

namespace choque::platform {

/// Runs `render_callback` in an offscreen framebuffer of `size` device pixels and returns the
/// result as PNG bytes.
[[nodiscard]] std::string capture_png(Vec2 size, const std::function<void()>& render_callback);

} // namespace choque::platform
