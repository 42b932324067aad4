#pragma once

#include "simulation/fuzz_job.hpp"
#include "simulation/workspace.hpp"
#include "ui/services.hpp"

#include <choque/overlay/pen.hpp>

#include <memory>
#include <tuple>

namespace choque::ui {

/// Fuzzes the open level, and restarts when the level changes.
class HuntPage {
public:
    HuntPage(const model::Workspace& workspace, UiServices& services)
        : workspace_(workspace), services_(services) {}

    /// Draws the page in the current window. Returns the counterexample that the user opened, if
    /// any. It is valid until the next call.
    const Catch* draw_page();
    /// Returns the resolver of the last job. Requires a call of draw_page().
    [[nodiscard]] const Resolver& get_resolver() const {
        return *std::get<const Resolver*>(job_key_);
    }
    /// Cancels the running job and discards the result.
    void reset_job();
    /// Shades each cell by the number of wrong moves that started in it, and draws the scale.
    void draw_heat_map(const overlay::Pen& pen) const;

private:
    void update_job();
    void draw_progress();
    const Catch* draw_result();

    const model::Workspace& workspace_;
    UiServices& services_;
    std::unique_ptr<simulation::FuzzJob> job_;
    HuntResult result_;
    std::string error_message_;
    std::tuple<std::uint64_t, BodyId, std::uint64_t, const Resolver*, std::uint64_t>
        job_key_; // Document revision, body, seed, resolver, and its start count.
    std::uint64_t seed_ = 1;
};

} // namespace choque::ui
