#include "simulation/trace_session.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <ranges>

namespace choque::simulation {
namespace {

constexpr std::chrono::milliseconds validation_time_budget{8};
// Rows of one frame arrive together, so a complete frame that waits this long has ended.
constexpr std::chrono::milliseconds frame_end_timeout{40};
// A stream's conventions are examined at this row count, and before that whenever it is idle.
constexpr std::size_t suggestion_row_count = 600;
constexpr std::size_t max_suggestion_row_count = 20'000;

void set_body_name(io::TraceTable& table, const external::NamedTraceRow& named_row) {
    const std::size_t index = named_row.row.body_index;
    table.body_names.resize(std::max(table.body_names.size(), index + 1));
    if (!named_row.row.is_tile_change()) {
        table.body_names[index] = *named_row.body_name;
    }
}

bool has_row_of_body(const TraceFrame& frame, std::uint32_t body_index) {
    return std::ranges::any_of(frame.rows, [&](const io::ValidatedRow& result) {
        return !result.row.is_tile_change() && result.row.body_index == body_index;
    });
}

} // namespace

TraceSession::TraceSession(io::Scene level, const std::filesystem::path& path,
                           const io::TraceOptions& options, std::size_t max_row_count)
    : level_(std::move(level)),
      name_(path == "-" ? "standard input" : io::path_to_utf8(path.filename())), options_(options),
      max_row_count_(max_row_count), input_(path) {
    restart_validation();
    process_input();
    if (is_whole_file_ && !error_message_.empty()) {
        throw Error(error_message_, ErrorCode::invalid_file);
    }
}

void TraceSession::set_options(const io::TraceOptions& options) {
    options_ = options;
    restart_validation();
}

void TraceSession::restart_validation() {
    validator_.emplace(level_, options_, [this](auto rows) { add_frame(rows); });
    has_validation_failed_ = false;
    next_row_index_ = 0;
    suggested_options_.reset();
    examined_row_count_ = 0;
    earlier_rows_ = {};
    frames_.clear();
    retained_row_count_ = 0;
    frame_count_ = 0;
    timeline_.reset();
}

void TraceSession::add_batch(external::TraceBatch batch) {
    if (batch.is_restart) {
        rows_.clear();
        dropped_row_count_ = 0;
        error_message_.clear();
        is_whole_file_ = batch.is_whole_file;
        restart_validation();
    }
    if (!batch.rows.empty() && !has_validation_failed_) {
        last_row_time_ = std::chrono::steady_clock::now();
        std::ranges::move(batch.rows, std::back_inserter(rows_));
    }
    dropped_row_count_ += batch.dropped_row_count;
    has_ended_ = has_ended_ || batch.has_ended;
    warnings_.append_range(batch.warnings);
    if (!batch.error_message.empty()) {
        error_message_ = std::move(batch.error_message);
    }
}

void TraceSession::validate_rows(std::chrono::steady_clock::time_point deadline) {
    while (next_row_index_ < rows_.size() &&
           (is_whole_file_ || std::chrono::steady_clock::now() < deadline)) {
        const external::NamedTraceRow& named_row = rows_[next_row_index_++];
        set_body_name(validator_input_, named_row);
        validator_input_.rows.assign(1, named_row.row);
        validator_->add_rows(validator_input_);
        body_names_.resize(validator_input_.body_names.size(), named_row.body_name);
        if (!named_row.row.is_tile_change()) {
            body_names_[named_row.row.body_index] = named_row.body_name;
        }
    }
}

bool TraceSession::process_input() {
    // Until then, the input's bounded queue holds the rows.
    if (next_row_index_ == rows_.size()) {
        add_batch(input_.take_batch());
    }
    const auto now = std::chrono::steady_clock::now();
    const bool has_new_rows = next_row_index_ < rows_.size();
    try {
        validate_rows(now + validation_time_budget);
        const bool is_complete = is_whole_file_ || has_ended_;
        const bool is_idle = next_row_index_ == rows_.size() &&
                             (is_complete || now - last_row_time_ > frame_end_timeout);
        if (is_idle && !has_validation_failed_ &&
            (is_complete || validator_->is_frame_complete())) {
            validator_->flush_frame();
        }
        update_suggestion(is_idle);
    } catch (const Error& error) {
        error_message_ = error_message_.empty() ? name_ + ": " + error.what() : error_message_;
        has_validation_failed_ = true;
        rows_.resize(next_row_index_);
    }
    if (has_new_rows && is_whole_file_) {
        warnings_.append_range(validator_->get_warnings());
    }
    for (; is_live() && next_row_index_ > max_row_count_; --next_row_index_) {
        rows_.pop_front();
    }
    return next_row_index_ < rows_.size();
}

void TraceSession::update_suggestion(bool is_idle) {
    if (examined_row_count_ >= suggestion_row_count || rows_.size() <= examined_row_count_ ||
        (rows_.size() < suggestion_row_count &&
         !(is_idle && (has_ended_ || rows_.size() >= 2 * examined_row_count_)))) {
        return;
    }
    examined_row_count_ = rows_.size();
    io::TraceTable sample;
    for (const auto& named_row : rows_ | std::views::take(max_suggestion_row_count)) {
        set_body_name(sample, named_row);
        sample.rows.push_back(named_row.row);
    }
    suggested_options_ = io::suggest_trace_options(level_, sample, options_);
}

void TraceSession::add_frame(std::span<const io::ValidatedRow> rows) {
    const auto frame = std::make_shared<TraceFrame>();
    frame->rows.assign(rows.begin(), rows.end());
    for (const io::ValidatedRow& result : rows) {
        frame->body_names.push_back(body_names_[result.row.body_index]);
    }
    frame->starts_new_run =
        !frames_.empty() && rows.front().row.frame < frames_.back()->rows.front().row.frame;
    if (timeline_ && timeline_row_count_ < max_row_count_) {
        timeline_->frames.push_back(frame);
        timeline_row_count_ += rows.size();
    }
    frames_.push_back(frame);
    retained_row_count_ += rows.size();
    ++frame_count_;
    const std::size_t max_retained_count = timeline_ ? max_row_count_ / 4 : max_row_count_ / 2;
    while (is_live() && retained_row_count_ > max_retained_count && frames_.size() > 1) {
        discard_oldest_frame();
    }
}

// Keeps in `earlier_rows_` the last change of each area of tiles, and the last row of each collider
// that is not logged in every frame.
void TraceSession::discard_oldest_frame() {
    const std::shared_ptr<const TraceFrame> frame = std::move(frames_.front());
    frames_.pop_front();
    retained_row_count_ -= frame->rows.size();
    if (frame->starts_new_run) {
        earlier_rows_ = {};
    }
    for (std::size_t index = 0; index < frame->rows.size(); ++index) {
        const io::ValidatedRow& result = frame->rows[index];
        const io::TraceRow& row = result.row;
        if (!row.is_tile_change() && !result.is_collider) {
            continue;
        }
        const auto superseded_row =
            std::ranges::find_if(earlier_rows_.rows, [&](const io::ValidatedRow& other) {
                return other.row.is_tile_change() == row.is_tile_change() &&
                       (row.is_tile_change() ? other.row.get_shape() == row.get_shape()
                                             : other.row.body_index == row.body_index);
            });
        if (superseded_row != earlier_rows_.rows.end()) {
            earlier_rows_.body_names.erase(earlier_rows_.body_names.begin() +
                                           (superseded_row - earlier_rows_.rows.begin()));
            earlier_rows_.rows.erase(superseded_row);
        }
        if (row.is_tile_change() ||
            (!result.is_move && !has_row_of_body(*frames_.front(), row.body_index))) {
            earlier_rows_.rows.push_back(result);
            earlier_rows_.body_names.push_back(frame->body_names[index]);
        }
    }
}

bool TraceSession::is_outdated(const model::Workspace& workspace) const {
    return !frames_.empty() && (!timeline_ || workspace.history.get_source().is_interactive() ||
                                timeline_start_index_ + timeline_->frames.size() < frame_count_);
}

bool TraceSession::should_show_frames(const model::Workspace& workspace) const {
    const History& history = workspace.history;
    if (!is_outdated(workspace) ||
        (workspace.document.is_modified() && (was_shown_ || is_live()))) {
        return false;
    }
    if (was_shown_ && history.get_source().is_interactive()) {
        return false;
    }
    return !timeline_ || (!workspace.clock.is_paused() &&
                          history.get_current_frame() == history.get_source().get_frame_count());
}

void TraceSession::show_frames(model::Workspace& workspace) {
    const std::size_t start_index = frame_count_ - frames_.size();
    // Playing continues after the last frame of a full timeline, so that no breakpoint is missed.
    const std::size_t shown_frame_count =
        timeline_ ? timeline_start_index_ + timeline_->frames.size() : 0;
    const bool is_continuation = timeline_ != nullptr;
    const auto timeline = std::make_shared<TraceTimeline>(
        earlier_rows_, std::vector(frames_.begin(), frames_.end()), is_live());
    TracePlayback playback = make_trace_playback(level_, timeline);
    playback.scene.title = name_;
    playback.scene.caption = "Select a resolver to repeat the logged displacements with it.";
    if (was_shown_) {
        workspace.replace_source(std::move(playback.source), std::move(playback.scene));
    } else {
        workspace.open_source(std::move(playback.source), std::move(playback.scene));
    }
    was_shown_ = true;
    timeline_ = timeline;
    timeline_start_index_ = start_index;
    timeline_row_count_ = retained_row_count_;
    if (is_live()) {
        workspace.clock.follow_source();
        if (is_continuation) {
            workspace.history.start_seek(
                static_cast<int>(shown_frame_count - std::min(shown_frame_count, start_index)));
        }
    } else {
        workspace.history.seek_to_frame(playback.first_fault_frame.value_or(0));
        workspace.clock.set_paused(playback.first_fault_frame.has_value());
    }
}

std::string TraceSession::format_summary() const {
    if (frame_count_ == 0) {
        return has_ended() ? "No rows were read" : "Waiting for the first frame";
    }
    const std::string summary = io::format_trace_summary(validator_->get_summary());
    return dropped_row_count_ == 0
               ? summary
               : std::format("{} rows arrived too fast and were not judged. Of the others: {}",
                             dropped_row_count_, summary);
}

} // namespace choque::simulation
