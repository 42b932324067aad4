#pragma once

#include "simulation/command_resolver.hpp"

#include <choque/hunt.hpp>

#include <atomic>
#include <chrono>
#include <future>

namespace choque::simulation {

/// Runs hunt() on a background thread, on a copy of a world. The destructor cancels it.
class FuzzJob {
public:
    /// Starts immediately. `resolver` must outlive the job. For a CommandResolver, the job runs the
    /// command in a process of its own.
    FuzzJob(World world, const Resolver& resolver, HuntOptions options) {
        options.progress = [this](double fraction) {
            progress_ = fraction;
            return !is_canceled_;
        };
        const auto* command_resolver = dynamic_cast<const CommandResolver*>(&resolver);
        result_ = std::async(
            std::launch::async,
            [this, job_world = std::move(world), &resolver, job_options = std::move(options),
             command = command_resolver != nullptr ? command_resolver->get_command() : ""] {
                if (command.empty()) {
                    return hunt(job_world, resolver, job_options);
                }
                const external::ExternalResolver process(
                    command, {.is_canceled = [this] { return is_abandoned_.load(); }});
                return hunt(job_world, process, job_options);
            });
    }
    ~FuzzJob() {
        request_cancellation();
        is_abandoned_ = true;
    }

    /// Returns the completed fraction, in [0, 1].
    [[nodiscard]] double get_progress() const { return progress_; }
    /// Stops the job early. The partial result is still available.
    void request_cancellation() { is_canceled_ = true; }
    /// Returns the result once, when it is ready. Rethrows any exception from hunt().
    [[nodiscard]] std::optional<HuntResult> take_result() {
        const bool is_ready =
            result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        return is_ready ? std::optional(result_.get()) : std::nullopt;
    }

private:
    std::atomic<double> progress_ = 0;
    std::atomic<bool> is_canceled_ = false;
    std::atomic<bool> is_abandoned_ = false; // Also ends the wait for a reply.
    std::future<HuntResult> result_; // Declared last, so its destructor joins the thread before the
                                     // other members are destroyed.
};

} // namespace choque::simulation
