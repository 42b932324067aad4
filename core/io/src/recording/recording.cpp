#include "recording/content.hpp"
#include "recording/format.hpp"

#include <choque/io/file.hpp>

#include <format>
#include <utility>

namespace choque::io {
namespace {

// Over 18,000 years at 60 Hz, and far from overflow.
constexpr std::int64_t max_first_frame = std::int64_t{1} << 45U;

void read_header(recording::ByteReader& in, std::string_view bytes) {
    if (!is_recording(bytes) || bytes.size() < recording::header_size) {
        throw Error("this is not a Choque recording", ErrorCode::invalid_file);
    }
    in.read_bytes(recording::signature.size());
    if (const auto version = in.read_value<std::uint8_t>();
        version < 1 || version > recording::version) {
        throw Error(std::format("the recording's version is {}; expected 1 to {}", version,
                                recording::version),
                    ErrorCode::unsupported);
    }
}

// Returns nullopt if the block is truncated or its length is 0, as a crash can leave zero-filled
// data.
std::optional<std::string_view> read_next_block(recording::ByteReader& in) {
    const std::size_t length =
        in.get_remaining_size() < sizeof(std::uint32_t) ? 0 : in.read_value<std::uint32_t>();
    return length > 0 && length <= in.get_remaining_size() ? std::optional(in.read_bytes(length))
                                                           : std::nullopt;
}

} // namespace

bool is_recording(std::string_view bytes) { return bytes.starts_with(recording::signature); }

Recording::Recording(std::string bytes, std::string name) {
    const auto content = std::make_shared<Content>(Content{std::move(bytes), std::move(name)});
    recording::ByteReader in(content->bytes);
    std::size_t offset = 0;
    try {
        read_header(in, content->bytes);
        while (in.get_remaining_size() > 0 && !content->is_truncated) {
            offset = content->bytes.size() - in.get_remaining_size();
            const auto block = read_next_block(in);
            if (!block) {
                content->is_truncated = true;
                continue;
            }
            recording::ByteReader block_reader(*block);
            const auto block_type = block_reader.read_value<recording::BlockType>();
            if (block_type == recording::BlockType::padding) {
                continue;
            }
            if (block_type == recording::BlockType::frame && !content->start_block.empty()) {
                content->frame_blocks.push_back(
                    block_reader.read_bytes(block_reader.get_remaining_size()));
            } else if (block_type != recording::BlockType::start) {
                throw Error(std::format("the recording is corrupt: unexpected block type {}",
                                        std::to_underlying(block_type)),
                            ErrorCode::invalid_file);
            } else if (content->start_block.empty()) {
                content->first_frame = std::clamp<std::int64_t>(
                    block_reader.read_value<std::int64_t>(), 0, max_first_frame);
                content->start_block = block_reader.read_bytes(block_reader.get_remaining_size());
            }
        }
        if (content->start_block.empty()) {
            throw Error("the recording is truncated within its initial state",
                        ErrorCode::invalid_file);
        }
    } catch (const Error& error) {
        throw Error(std::format("{}: byte {}: {}", content->name, offset, error.what()),
                    error.get_code());
    }
    content_ = content;
}

Recording Recording::load_file(const std::filesystem::path& path) {
    return {read_file(path), path_to_utf8(path)};
}

std::int64_t Recording::get_first_frame() const { return content_->first_frame; }
std::size_t Recording::get_frame_count() const { return content_->frame_blocks.size(); }
bool Recording::is_truncated() const { return content_->is_truncated; }

} // namespace choque::io
