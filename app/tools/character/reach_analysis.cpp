#include "tools/character/reach_analysis.hpp"

#include <chrono>
#include <exception>

namespace choque::model {

void ReachAnalysis::update_search() {
    if (search_.valid()) {
        is_canceled_ = is_canceled_ || searched_revision_ != document_.get_revision();
        if (search_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return;
        }
        if (!is_canceled_) {
            take_result();
        }
        search_ = {};
    }
    if (!is_current()) {
        start_search();
    }
}

void ReachAnalysis::clear() {
    is_canceled_ = true;
    report_.reset();
    error_.clear();
    finished_revision_.reset();
}

void ReachAnalysis::start_search() {
    searched_revision_ = document_.get_revision();
    is_canceled_ = false;
    state_count_ = 0;
    search_ = std::async(
        std::launch::async, [this, scene = document_.get_scene().copy_scene()]() mutable {
            const auto report_progress = [this](std::size_t state_count) {
                state_count_ = state_count;
                return !is_canceled_;
            };
            io::SceneReach reach = io::make_scene_reach(scene);
            ReachResult result = io::search_scene(reach, {.progress = report_progress});
            return std::make_unique<ReachReport>(
                ReachReport{std::move(scene), std::move(reach), std::move(result)});
        });
}

void ReachAnalysis::take_result() {
    finished_revision_ = searched_revision_;
    try {
        report_ = search_.get();
        error_.clear();
    } catch (const std::exception& error) {
        report_.reset();
        error_ = error.what();
    }
}

} // namespace choque::model
