#include "simulation/sources/file_sources.hpp"

#include <choque/io/trace_table.hpp>

#include <fstream>

namespace choque::simulation {
namespace {

// Large enough for the header of a trace table, and small enough that a large level is not read
// twice.
constexpr std::size_t header_byte_count = 64 * 1024;

std::string read_file_header(const std::filesystem::path& path) {
    std::error_code ignored_error;
    if (!is_regular_file(path, ignored_error)) {
        return {};
    }
    std::string bytes(header_byte_count, '\0');
    std::ifstream file(path, std::ios::binary);
    bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
    return bytes;
}

} // namespace

std::optional<PlaybackFormat> detect_playback_format(const std::filesystem::path& path) {
    const std::string header = read_file_header(path);
    if (io::is_recording(header)) {
        return PlaybackFormat::recording;
    }
    return io::is_trace_table(header) ? std::optional(PlaybackFormat::trace_table) : std::nullopt;
}

} // namespace choque::simulation
