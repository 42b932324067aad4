#pragma once

#include <choque/world.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// Whether `bytes` starts with the recording signature.
[[nodiscard]] bool is_recording(std::string_view bytes);

/// The parsed output of a Recorder. Copies are cheap.
class Recording {
public:
    /// `name` identifies the file in messages. Throws Error if `bytes` is not a recording.
    Recording(std::string bytes, std::string name);
    /// Reads a file.
    [[nodiscard]] static Recording load_file(const std::filesystem::path& path);

    /// Number of frames that precede the first stored frame: 0 unless older frames were dropped.
    [[nodiscard]] std::int64_t get_first_frame() const;
    /// Number of complete frames stored.
    [[nodiscard]] std::size_t get_frame_count() const;
    /// Whether the file ends in an incomplete frame, as after a crash.
    [[nodiscard]] bool is_truncated() const;

private:
    friend class Replay;
    struct Content;
    std::shared_ptr<const Content> content_;
};

/// A move whose replayed result differs from the recorded one.
struct ReplayDivergence {
    std::int64_t frame = 0; ///< 1-based; recording began in frame 1.
    std::string body_name;  ///< As returned by Replay::get_body_name.
    Vec2 recorded_position; ///< Recorded end position, in pixels.
    Vec2 replayed_position; ///< If equal to `recorded_position`, contacts or events differ.
};

/// A playback cursor. A copy continues from the same frame, given a copy of the world.
class Replay {
public:
    /// Executes a recorded move. For a custom resolver, `options.resolver` is a
    /// RecordedPositionResolver.
    using MoveCallback =
        std::function<MoveResult(BodyId body, Vec2 displacement, const MoveOptions& options)>;

    /// Starts before the first frame and restores `world` to the initial snapshot.
    Replay(Recording recording, World& world);

    /// Whether all frames have been played.
    [[nodiscard]] bool is_finished() const {
        return played_frame_count_ == recording_.get_frame_count();
    }
    /// Plays the next frame, through `move_callback` if set, and returns its first divergence.
    /// Throws Error naming the frame if the recording is corrupt.
    std::optional<ReplayDivergence> play_frame(World& world,
                                               const MoveCallback& move_callback = {});
    /// Returns the recorded name of `body`, or a fallback such as "body 7".
    [[nodiscard]] std::string get_body_name(BodyId body) const;

private:
    class BlockInterpreter;

    Recording recording_;
    std::size_t played_frame_count_ = 0;
    std::vector<BodyId>
        body_ids_; // By recorded index, which differs from BodyId::index after edits.
    std::map<BodyId, std::string> names_;
};

} // namespace choque::io
