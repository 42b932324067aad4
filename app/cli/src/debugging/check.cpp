#include "common/argument_utils.hpp"
#include "common/commands.hpp"
#include "common/level_arguments.hpp"
#include "common/trace_arguments.hpp"
#include "debugging/fault_printer.hpp"
#include "debugging/progress_indicator.hpp"
#include "external/standard_input.hpp"

#include <choque/format.hpp>
#include <choque/io/file.hpp>

#include <format>
#include <memory>
#include <print>

namespace choque::cli {
namespace {

// Rows of one frame arrive together, so a frame that waits this long has ended.
constexpr std::chrono::milliseconds frame_end_timeout{20};
// A stream's conventions are examined once this many rows have arrived.
constexpr std::size_t suggestion_row_count = 600;

struct CheckArguments {
    LevelArguments level;
    TraceArguments trace;
    std::string trace_path;
    bool should_print_json = false;
};

class TraceCheck {
public:
    explicit TraceCheck(const CheckArguments& arguments)
        : arguments_(arguments), is_stream_(arguments.trace_path == "-"),
          name_(is_stream_ ? "standard input" : arguments.trace_path),
          options_(arguments.trace.get_options()),
          level_(arguments.level.load_and_report(false).scene),
          printer_(name_, arguments.should_print_json ? FaultFormat::json
                          : is_stream_                ? FaultFormat::live_text
                                                      : FaultFormat::file_text),
          validator_(level_, options_, [this](auto frame) { handle_frame(frame); }) {}

    ExitCode run_check() {
        if (is_stream_) {
            validate_stream();
        } else {
            validate_file();
        }
        const io::TraceSummary& summary = validator_.get_summary();
        print_warnings(validator_.get_warnings());
        const std::string summary_text = io::format_trace_summary(summary);
        if (summary.get_fault_count() == 0 && summary.validated_move_count == 0) {
            throw Error(std::format("{}: no move could be judged: {}", name_, summary_text),
                        ErrorCode::invalid_file);
        }
        std::println(arguments_.should_print_json ? stderr : stdout, "{} (tolerance {} px)",
                     summary_text, format_decimal(options_.tolerance));
        return summary.get_fault_count() == 0 ? ExitCode::success : ExitCode::faults_found;
    }

private:
    void handle_frame(std::span<const io::ValidatedRow> frame) {
        printer_.add_frame(frame, table_->body_names);
        if (progress_) {
            validated_row_count_ += frame.size();
            progress_->update_progress(double(validated_row_count_) / double(table_->rows.size()));
        }
    }

    void validate_rows(const io::TraceTable& table, bool should_flush) {
        table_ = &table;
        try {
            validator_.add_rows(table);
            if (should_flush) {
                validator_.flush_frame();
            }
        } catch (const Error& error) {
            throw Error(std::format("{}: {}", name_, error.what()), error.get_code());
        }
    }

    void print_suggestion(const io::TraceTable& table) const {
        if (const auto options = io::suggest_trace_options(level_, table, options_)) {
            const std::string text = io::format_trace_options(*options);
            std::fflush(stdout);
            std::println(
                stderr,
                "choque: another convention explains this trace far better; run again with {}",
                text.empty() ? "none of the trace options" : text);
        }
    }

    void validate_file() {
        const io::TraceTable table = io::load_trace_table(io::utf8_to_path(arguments_.trace_path));
        print_warnings(table.warnings);
        progress_.emplace("Checking");
        validate_rows(table, true);
        progress_.reset();
        printer_.finish_runs();
        print_suggestion(table);
    }

    void validate_stream() {
        io::TraceReader reader(name_);
        io::TraceTable sample;
        for (bool is_last = false; !is_last;) {
            const auto text = external::read_standard_input(frame_end_timeout);
            is_last = !text;
            const io::TraceTable& table = reader.read_text(text.value_or(""), is_last);
            print_warnings(table.warnings);
            validate_rows(table, is_last || (text->empty() && validator_.is_frame_complete()));
            if (std::fflush(stdout) != 0) {
                throw Error("standard output: cannot write it", ErrorCode::file_access);
            }
            if (sample.rows.size() < suggestion_row_count) {
                sample.body_names = table.body_names;
                sample.rows.append_range(table.rows);
                if (is_last || sample.rows.size() >= suggestion_row_count) {
                    print_suggestion(sample);
                }
            }
        }
        printer_.finish_runs();
    }

    const CheckArguments& arguments_;
    bool is_stream_;
    std::string name_;
    io::TraceOptions options_;
    io::Scene level_;
    FaultPrinter printer_;
    io::TraceValidator validator_;
    const io::TraceTable* table_ = nullptr; // The one whose rows are being validated.
    std::optional<ProgressIndicator> progress_;
    std::size_t validated_row_count_ = 0;
};

} // namespace

Command make_check_command() {
    const auto arguments = std::make_shared<CheckArguments>();
    Command command{
        .name = "check",
        .summary = "Validate the moves that any engine logged, and report the faults",
        .examples =
            {"choque check level.tmx trace.csv", "game | choque check level.tmx -",
             "choque check level.tmx trace.csv --anchor center --y-up --pixels-per-unit 16"},
        .arguments =
            {{"LEVEL", &arguments->level.file, "A scene, Tiled map, LDtk project or grid", true},
             {"TRACE", &arguments->trace_path,
              "A CSV file, or - for standard input, with frame, body, x, y and either w, h "
              "or r; dx, dy, kind, teleport and drop are optional",
              true},
             {"--json", &arguments->should_print_json, "Print one line of JSON for each finding"}},
        .handler = [arguments] { return TraceCheck(*arguments).run_check(); }};
    arguments->trace.register_options(command);
    arguments->level.register_options(command);
    return command;
}

} // namespace choque::cli
