#pragma once

#include <choque/io/trace_validation.hpp>

#include <map>

namespace choque::cli {

/// How FaultPrinter writes faults.
enum class FaultFormat : std::uint8_t {
    json,      ///< One line of JSON per fault.
    file_text, ///< One line per run of equal faults, up to a maximum count.
    live_text, ///< One line when a run starts, and one when a longer run ends.
};

/// Prints the faults of a trace table to standard output. A run is the same fault of one body on
/// consecutive frames, for example while it is stuck.
class FaultPrinter {
public:
    /// `trace_name` starts each line of text.
    FaultPrinter(std::string trace_name, FaultFormat format)
        : trace_name_(std::move(trace_name)), format_(format) {}

    /// Prints or collects the faults of one frame.
    void add_frame(std::span<const io::ValidatedRow> frame,
                   std::span<const std::string> body_names);
    /// Prints the runs that were collected or are still open.
    void finish_runs();

private:
    struct FaultRun {
        io::ValidatedRow first_result;
        std::string body_name;
        std::int64_t last_frame = 0;
    };

    void print_run(const FaultRun& run) const;
    void close_run(FaultRun run);

    std::string trace_name_;
    FaultFormat format_;
    std::map<std::uint32_t, FaultRun> open_runs_; // By body index.
    std::map<std::size_t, FaultRun> listed_runs_; // By line number.
    std::size_t unlisted_run_count_ = 0;
};

} // namespace choque::cli
