#pragma once

#include <choque/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace choque::io {

/// Uncompressed pixels with 8 bits per channel and no padding between rows.
struct PixelView {
    std::span<const std::uint8_t> bytes; ///< RGB, or RGBA if `has_alpha`.
    std::size_t width = 0;               ///< Pixels per row.
    std::size_t height = 0;              ///< Number of rows.
    bool has_alpha = false;              ///< Each pixel has a fourth channel.
    bool is_bottom_up = false;           ///< The first row is the bottom one, as in OpenGL.
};

/// Returns the content of a PNG file. Throws Error if `pixels.bytes` has the wrong size.
[[nodiscard]] std::string encode_png(const PixelView& pixels);
/// Returns the width and height of the PNG file `bytes`, or zero if it is invalid.
[[nodiscard]] Vec2 get_png_size(std::string_view bytes);
/// Whether `bytes` starts with the PNG signature.
[[nodiscard]] bool is_png(std::string_view bytes);

} // namespace choque::io
