#pragma once

#include <choque/io/recording.hpp>

namespace choque::io {

/// The bytes of a recording and views of its blocks.
struct Recording::Content {
    std::string bytes;
    std::string name;
    std::int64_t first_frame = 0;
    std::string_view start_block = {};               ///< The entries that initialize the world.
    std::vector<std::string_view> frame_blocks = {}; ///< The entries of each frame.
    bool is_truncated = false;
};

} // namespace choque::io
