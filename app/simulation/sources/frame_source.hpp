#pragma once

#include "simulation/simulation.hpp"

namespace choque::simulation {

/// Supplies the frames of a History: live play, a recording, or a trace file or stream.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    /// Returns the state at frame 0 of `scene`. Each tick of its game produces one frame. Throws
    /// Error if `scene` is invalid.
    [[nodiscard]] virtual Simulation create_simulation(const io::Scene& scene) const = 0;
    /// Returns whether the user's input produces the frames.
    [[nodiscard]] virtual bool is_interactive() const { return false; }
    /// Returns whether a running game produces the frames, so that the newest is to be shown.
    [[nodiscard]] virtual bool is_live() const { return false; }
    /// Returns the number of frames after frame 0 that need no input. It may grow, as for a stream.
    [[nodiscard]] virtual int get_frame_count() const = 0;
    /// Returns the source's own number for `frame`, for display.
    [[nodiscard]] virtual std::int64_t get_frame_label(int frame) const { return frame; }
};

} // namespace choque::simulation
