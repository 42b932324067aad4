#include <choque/io/png.hpp>

#include <choque/error.hpp>

#include <png.h>

#include <format>

namespace choque::io {

std::string encode_png(const PixelView& pixels) {
    const std::size_t row_size = pixels.width * (pixels.has_alpha ? 4 : 3);
    if (pixels.bytes.size() != row_size * pixels.height) {
        throw Error(std::format("encode_png: pixels.bytes.size() is {}; expected {}",
                                pixels.bytes.size(), row_size * pixels.height));
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = png_uint_32(pixels.width);
    image.height = png_uint_32(pixels.height);
    image.format = pixels.has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    const png_int_32 row_stride = png_int_32(row_size) * (pixels.is_bottom_up ? -1 : 1);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.bytes.data(), row_stride,
                                  nullptr) == 0) {
        throw Error(std::format("encode_png: cannot encode {} x {} pixels: {}", pixels.width,
                                pixels.height, static_cast<const char*>(image.message)));
    }
    bytes.resize(size);
    return bytes;
}

Vec2 get_png_size(std::string_view bytes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const bool is_valid = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0;
    png_image_free(&image);
    return is_valid ? Vec2{double(image.width), double(image.height)} : Vec2{};
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

} // namespace choque::io
