#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

// Encoders for Tiled layer data, used by tests and benchmarks.
namespace choque::test {

inline std::string encode_little_endian(const std::vector<std::uint32_t>& values) {
    std::string bytes;
    for (const std::uint32_t value : values) {
        bytes += {char(value), char(value >> 8U), char(value >> 16U), char(value >> 24U)};
    }
    return bytes;
}

inline std::string encode_base64(std::string_view bytes) {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); offset += 3) {
        const std::string_view group = bytes.substr(offset, 3);
        std::uint32_t bits = 0;
        for (std::size_t index = 0; index < group.size(); ++index) {
            bits |= std::uint32_t{static_cast<unsigned char>(group[index])} << (16 - 8 * index);
        }
        for (std::size_t index = 0; index < 4; ++index) {
            text += index <= group.size() ? alphabet[bits >> (18 - 6 * index) & 63U] : '=';
        }
    }
    return text;
}

inline std::string compress_zlib(std::string bytes, bool use_gzip = false) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + (use_gzip ? 16 : 0), 8,
                 Z_DEFAULT_STRATEGY);
    std::string compressed_data(deflateBound(&stream, uLong(bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(compressed_data.data());
    stream.avail_out = uInt(compressed_data.size());
    deflate(&stream, Z_FINISH);
    compressed_data.resize(stream.total_out);
    deflateEnd(&stream);
    return compressed_data;
}

} // namespace choque::test
