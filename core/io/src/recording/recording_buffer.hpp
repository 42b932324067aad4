#pragma once

#include "parsing/file_stream.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace choque::io::recording {

/// Size-limited storage for a recording, in a file or in memory. It holds one or two groups, each a
/// start block followed by frames. The file is a valid recording after every single write.
class RecordingBuffer {
public:
    /// Writes the header to `file`, or to memory if there is none.
    RecordingBuffer(std::optional<FileStream> file, std::size_t max_bytes);

    /// Appends a frame, after dropping the older group if that is necessary.
    void append_frame(std::string_view block);
    /// Whether the current group has reached half of the size limit.
    [[nodiscard]] bool is_group_full() const;
    /// Starts a group. If `start_block` is too large to be worth it, extends the current group
    /// instead.
    void begin_group(std::string_view start_block);
    /// Returns the entire recording.
    [[nodiscard]] std::string get_bytes() const;

private:
    [[nodiscard]] std::size_t get_size_limit() const;
    void append_bytes(std::string_view bytes);
    void drop_older_group();

    std::optional<FileStream> file_;
    std::string memory_;
    std::size_t max_bytes_;
    std::size_t size_ = 0;
    std::size_t older_group_size_ = 0;
    std::size_t group_size_ = 0;
    std::size_t start_block_size_ = 0;
};

} // namespace choque::io::recording
