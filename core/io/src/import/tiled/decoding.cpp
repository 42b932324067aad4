#include "import/tiled/decoding.hpp"

#include "parsing/text.hpp"

#define ZLIB_CONST
#include <openssl/evp.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <format>
#include <memory>

namespace choque::io::tiled {
namespace {

using InflateBuffer = std::array<std::uint8_t, 1U << 15U>;

} // namespace

std::vector<std::uint8_t> decode_base64(Node text) {
    const std::string_view content = trim_whitespace(text.get_string_or());
    std::vector<std::uint8_t> digits(content.begin(), content.end());
    std::erase_if(digits, [](std::uint8_t character) { return character <= ' '; });
    std::vector<std::uint8_t> bytes(digits.size() / 4 * 3);
    // EVP_DecodeBlock decodes padding as zero bytes.
    const auto padding_count = std::size_t(digits.end() - std::ranges::find(digits, '='));
    if (digits.size() % 4 != 0 || padding_count > 2 ||
        EVP_DecodeBlock(bytes.data(), digits.data(), int(digits.size())) != std::ssize(bytes)) {
        text.throw_error(std::format(
            "bad base64 in {}; expected groups of 4 characters from A-Z, a-z, 0-9, + and /",
            quote_excerpt(content)));
    }
    bytes.resize(bytes.size() - padding_count);
    return bytes;
}

bool decompress_zlib(std::span<const std::uint8_t> bytes, const ByteSink& sink) {
    constexpr int auto_detect_window_bits = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = bytes.data();
    stream.avail_in = static_cast<uInt>(bytes.size());
    int status = inflateInit2(&stream, auto_detect_window_bits);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> stream_guard(&stream, &inflateEnd);
    InflateBuffer buffer;
    while (status == Z_OK) {
        stream.next_out = buffer.data();
        stream.avail_out = static_cast<uInt>(buffer.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_STREAM_END && stream.avail_out > 0) {
            return false;
        }
        sink(std::span(buffer).first(buffer.size() - stream.avail_out));
    }
    return status == Z_STREAM_END;
}

bool decompress_zstd(std::span<const std::uint8_t> bytes, const ByteSink& sink) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                          &ZSTD_freeDCtx);
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    InflateBuffer buffer;
    for (std::size_t remaining_hint = 1; remaining_hint != 0;) {
        ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
        remaining_hint = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(remaining_hint) != 0 ||
            (remaining_hint != 0 && output.pos < output.size)) {
            return false;
        }
        sink(std::span(buffer).first(output.pos));
    }
    return true;
}

} // namespace choque::io::tiled
