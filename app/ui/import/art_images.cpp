#include "ui/import/art_images.hpp"

#include <choque/error.hpp>
#include <choque/io/file.hpp>
#include <choque/limits.hpp>

#include <png.h>

namespace choque::ui {
namespace {

/// Subtracts the decoded size from `remaining_bytes`, which bounds a level's memory use.
render::Image decode_png(const std::string& bytes, std::size_t& remaining_bytes) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
        return {};
    }
    png.format = PNG_FORMAT_RGBA;
    const std::uint64_t byte_count = std::uint64_t{png.width} * png.height * 4;
    if (byte_count > remaining_bytes) {
        png_image_free(&png);
        return {int(png.width), int(png.height), {}};
    }
    remaining_bytes -= byte_count;
    render::Image image{int(png.width), int(png.height), std::vector<std::uint8_t>(byte_count)};
    if (png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr) == 0) {
        return {};
    }
    return image;
}

void apply_color_key(render::Image& image, std::uint32_t color) {
    for (std::size_t offset = 0; offset < image.rgba.size(); offset += 4) {
        std::uint8_t* pixel = &image.rgba[offset];
        if (std::uint32_t(pixel[0] << 16U | pixel[1] << 8U | pixel[2]) == color) {
            pixel[3] = 0;
        }
    }
}

} // namespace

std::vector<render::Image> read_art_images(std::span<const io::ArtImage> images) {
    std::size_t remaining_bytes = 2 * limits::max_file_bytes;
    std::vector<render::Image> decoded_images(images.size());
    for (std::size_t index = 0; index < images.size(); ++index) {
        try {
            decoded_images[index] = decode_png(io::read_file(images[index].path), remaining_bytes);
        } catch (const Error&) {
            continue; // Not fatal: the Level page lists the missing image.
        }
        if (const std::optional<std::uint32_t> color = images[index].transparent_color) {
            apply_color_key(decoded_images[index], *color);
        }
    }
    return decoded_images;
}

} // namespace choque::ui
