#pragma once

#include "document/document.hpp"

#include <choque/io/reach.hpp>

#include <atomic>
#include <future>
#include <memory>

namespace choque::model {

/// A finished search of one revision of a document.
struct ReachReport {
    io::Scene scene;      ///< The searched scene.
    io::SceneReach reach; ///< Its problem.
    ReachResult result;   ///< What the search found.
};

/// Keeps a reachability search of a document up to date, on a background thread. Only the
/// destructor waits for that thread.
class ReachAnalysis {
public:
    explicit ReachAnalysis(const Document& document) : document_(document) {}
    ReachAnalysis(const ReachAnalysis&) = delete;
    ReachAnalysis& operator=(const ReachAnalysis&) = delete;
    ~ReachAnalysis() { is_canceled_ = true; }

    /// Takes a finished result, cancels a search of an earlier revision, and starts the next one.
    void update_search();
    /// Cancels the search and discards the report.
    void clear();

    /// Returns whether the report or the error describes the document's current revision.
    [[nodiscard]] bool is_current() const { return finished_revision_ == document_.get_revision(); }
    /// Returns the number of states that the running search has expanded.
    [[nodiscard]] std::size_t get_state_count() const { return state_count_; }
    /// Returns the latest report, which may be of an earlier revision, or null.
    [[nodiscard]] const ReachReport* get_report() const { return report_.get(); }
    /// Returns why the latest search failed, or an empty string.
    [[nodiscard]] const std::string& get_error() const { return error_; }

private:
    void start_search();
    void take_result();

    const Document& document_;
    std::unique_ptr<ReachReport> report_;
    std::string error_;
    std::uint64_t searched_revision_ = 0;
    std::optional<std::uint64_t> finished_revision_;
    std::atomic<std::size_t> state_count_ = 0;
    std::atomic<bool> is_canceled_ = false;
    // Declared last, so that its destructor joins the thread first.
    std::future<std::unique_ptr<ReachReport>> search_;
};

} // namespace choque::model
