#include "recording/recording_buffer.hpp"

#include "recording/format.hpp"

#include <algorithm>
#include <utility>

namespace choque::io::recording {
namespace {

/// A block length of 0, at which a reader stops.
constexpr std::string_view terminator{"\0\0\0\0", sizeof(std::uint32_t)};

/// Replaces the older group with `group`, which follows it. This needs no temporary file: a padding
/// block hides the copy until it is complete, so a kill at any point loses no frame of `group`.
void overwrite_older_group(FileStream& file, std::size_t older_group_size, std::string_view group) {
    ByteWriter padding_header;
    padding_header.write_values(std::uint32_t(older_group_size - sizeof(std::uint32_t)),
                                BlockType::padding);
    file.write_bytes(header_size, padding_header.get_bytes());
    file.write_bytes(header_size + block_header_size, group.substr(block_header_size));
    file.write_bytes(header_size + group.size(), terminator);
    file.write_bytes(header_size, group.substr(0, block_header_size));
    file.truncate_file(header_size + group.size());
}

} // namespace

RecordingBuffer::RecordingBuffer(std::optional<FileStream> file, std::size_t max_bytes)
    : file_(std::move(file)), max_bytes_(std::min(max_bytes, limits::max_file_bytes)) {
    if (!file_) {
        // Untouched pages are not committed, and geometric growth would exceed `max_bytes`.
        memory_.reserve(max_bytes_);
    }
    append_bytes(std::string(signature) + static_cast<char>(version));
}

std::size_t RecordingBuffer::get_size_limit() const {
    return std::clamp(4 * start_block_size_, max_bytes_, limits::max_file_bytes);
}

void RecordingBuffer::append_bytes(std::string_view bytes) {
    if (file_) {
        file_->write_bytes(size_, bytes);
    } else {
        memory_ += bytes;
    }
    size_ += bytes.size();
}

void RecordingBuffer::append_frame(std::string_view block) {
    // The current group must always fit in the space of the older one.
    if (size_ + block.size() > get_size_limit() ||
        group_size_ + block.size() + terminator.size() > older_group_size_) {
        drop_older_group();
    }
    append_bytes(block);
    group_size_ += block.size();
}

bool RecordingBuffer::is_group_full() const {
    return group_size_ >= std::max(get_size_limit() / 2, 2 * start_block_size_);
}

void RecordingBuffer::begin_group(std::string_view start_block) {
    start_block_size_ = start_block.size();
    if (group_size_ == 0 || is_group_full()) {
        drop_older_group();
        append_bytes(start_block);
        older_group_size_ = std::exchange(group_size_, start_block.size());
    }
}

void RecordingBuffer::drop_older_group() {
    if (older_group_size_ == 0) {
        return;
    }
    if (file_) {
        overwrite_older_group(*file_, older_group_size_,
                              file_->read_bytes(header_size + older_group_size_, group_size_));
    } else {
        memory_.erase(header_size, older_group_size_);
    }
    size_ -= std::exchange(older_group_size_, 0);
}

std::string RecordingBuffer::get_bytes() const {
    return file_ ? file_->read_bytes(0, size_) : memory_;
}

} // namespace choque::io::recording
