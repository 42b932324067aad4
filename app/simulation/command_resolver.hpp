#pragma once

#include "document/levels/file_watcher.hpp"
#include "external/resolver_thread.hpp"

#include <unordered_map>
#include <utility>

namespace choque::simulation {

/// What has happened to a CommandResolver.
enum class ResolverChange : std::uint8_t {
    none,
    resumed,   ///< A reply or a failure has arrived that a move could not wait for.
    restarted, ///< The process is new, so every earlier reply is outdated.
};

/// The user's resolver process, for the window's thread. Replies are cached by request. A move
/// throws Error with ErrorCode::resolver_failure after a failure, and once the wait budget is
/// spent; the request is then answered in the background.
class CommandResolver final : public Resolver {
public:
    /// `get_body_name` names the bodies in requests.
    explicit CommandResolver(external::BodyNameLookup get_body_name)
        : get_body_name_(std::move(get_body_name)) {}

    /// Is not the command, because scenes and recordings store this name.
    [[nodiscard]] std::string_view name() const override { return "external"; }
    void resolve(const MoveRequest& request, MoveResult& result) const override;

    /// Starts `command` in place of the current process, and watches the files that it names.
    /// Throws Error, and changes nothing, if it cannot be split into arguments.
    void start_command(const std::string& command);
    /// Restarts the process if a watched file has changed, and returns the change since the last
    /// call.
    [[nodiscard]] ResolverChange poll_change();
    /// Sets the total time that the following moves may wait for replies.
    void set_wait_budget(std::chrono::milliseconds budget) const { wait_budget_ = budget; }

    /// Returns the command, which is empty before start_command.
    [[nodiscard]] const std::string& get_command() const { return command_; }
    /// Returns how many processes have been started.
    [[nodiscard]] std::uint64_t get_start_count() const { return start_count_; }
    /// Returns whether a move has exceeded the wait budget and poll_change has not reported why.
    [[nodiscard]] bool is_waiting() const { return is_waiting_; }
    /// Returns why the process failed, or an empty string. A failure lasts until the next start.
    [[nodiscard]] const std::string& get_failure_message() const { return failure_message_; }
    /// Returns, once, the debug prints of the last move.
    [[nodiscard]] std::string take_debug_output() const { return std::exchange(debug_output_, {}); }

private:
    // Stores the result of `pending_reply_`, if there is one. Returns false after `timeout`.
    bool collect_reply(std::chrono::steady_clock::duration timeout) const;
    void wait_for_reply() const;

    external::BodyNameLookup get_body_name_;
    std::string command_;
    std::uint64_t start_count_ = 0;
    bool has_restarted_ = false;
    std::optional<model::FileWatcher> watcher_;
    std::unique_ptr<external::ResolverThread> thread_;

    mutable std::unordered_map<std::size_t, external::ResolverReply> reply_by_request_hash_;
    mutable std::size_t cached_byte_count_ = 0;
    mutable std::future<external::ResolverReply> pending_reply_;
    mutable std::size_t pending_request_hash_ = 0;
    mutable std::chrono::steady_clock::duration wait_budget_ = std::chrono::minutes(1);
    mutable bool is_waiting_ = false;
    mutable std::string failure_message_;
    mutable std::string debug_output_;
};

/// Returns, once, the debug prints of the last move of `resolver`. Only a CommandResolver has any.
[[nodiscard]] std::string take_debug_output(const Resolver* resolver);

} // namespace choque::simulation
