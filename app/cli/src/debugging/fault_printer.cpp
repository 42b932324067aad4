#include "debugging/fault_printer.hpp"

#include "common/argument_utils.hpp"

#include <format>
#include <print>
#include <ranges>

namespace choque::cli {
namespace {

constexpr std::size_t max_listed_run_count = 50;

} // namespace

void FaultPrinter::print_run(const FaultRun& run) const {
    const io::TraceRow& row = run.first_result.row;
    const std::string frames = run.last_frame == row.frame
                                   ? std::format("frame {}", row.frame)
                                   : std::format("frames {} to {}", row.frame, run.last_frame);
    std::println("{}", escape_control_characters(
                           std::format("{}:{}: {}: {}: {} {}", trace_name_, row.line_number, frames,
                                       name_of(run.first_result.fault->kind), run.body_name,
                                       run.first_result.message)));
}

void FaultPrinter::close_run(FaultRun run) {
    if (format_ == FaultFormat::live_text) {
        if (run.last_frame != run.first_result.row.frame) {
            print_run(run);
        }
        return;
    }
    const std::size_t line_number = run.first_result.row.line_number;
    listed_runs_.emplace(line_number, std::move(run));
    if (listed_runs_.size() > max_listed_run_count) {
        listed_runs_.erase(std::prev(listed_runs_.end()));
        ++unlisted_run_count_;
    }
}

void FaultPrinter::add_frame(std::span<const io::ValidatedRow> frame,
                             std::span<const std::string> body_names) {
    for (const io::ValidatedRow& result : frame) {
        const std::uint32_t body_index = result.row.body_index;
        if (format_ == FaultFormat::json) {
            if (result.fault) {
                std::println("{}", io::format_fault_json(result, body_names[body_index]));
            }
            continue;
        }
        if (const auto entry = open_runs_.find(body_index); entry != open_runs_.end()) {
            if (entry->second.first_result.message == result.message) {
                entry->second.last_frame = result.row.frame;
                continue;
            }
            close_run(std::move(open_runs_.extract(entry).mapped()));
        }
        if (result.fault) {
            const FaultRun& run =
                open_runs_[body_index] = {result, body_names[body_index], result.row.frame};
            if (format_ == FaultFormat::live_text) {
                print_run(run);
            }
        }
    }
}

void FaultPrinter::finish_runs() {
    for (FaultRun& run : open_runs_ | std::views::values) {
        close_run(std::move(run));
    }
    open_runs_.clear();
    for (const FaultRun& run : listed_runs_ | std::views::values) {
        print_run(run);
    }
    if (unlisted_run_count_ > 0) {
        std::println("and {} more, which --json lists", unlisted_run_count_);
    }
}

} // namespace choque::cli
