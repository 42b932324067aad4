#pragma once

#include "parsing/node.hpp"

#include <functional>

namespace choque::io::tiled {

/// Receives decompressed bytes. The size of every chunk except the last is a multiple of 4.
using ByteSink = std::function<void(std::span<const std::uint8_t>)>;

/// Decodes the base64 in `text`, skipping whitespace.
[[nodiscard]] std::vector<std::uint8_t> decode_base64(Node text);
/// Decompresses zlib or gzip incrementally, so that `sink` can throw to stop a decompression bomb.
/// Returns false if the data is corrupt.
[[nodiscard]] bool decompress_zlib(std::span<const std::uint8_t> bytes, const ByteSink& sink);
/// Like decompress_zlib(), for zstd.
[[nodiscard]] bool decompress_zstd(std::span<const std::uint8_t> bytes, const ByteSink& sink);

} // namespace choque::io::tiled
