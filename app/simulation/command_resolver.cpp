#include "simulation/command_resolver.hpp"

#include "external/child_process.hpp"

#include <choque/error.hpp>
#include <choque/io/file.hpp>

namespace choque::simulation {
namespace {

constexpr std::size_t max_cached_byte_count = std::size_t{128} << 20U;
constexpr std::size_t cache_entry_byte_count = 128; // Without its text.

} // namespace

void CommandResolver::start_command(const std::string& command) {
    std::vector<std::filesystem::path> files;
    for (const std::string& argument : external::split_command(command)) {
        if (std::error_code ignored_error;
            !is_directory(io::utf8_to_path(argument), ignored_error)) {
            files.push_back(io::utf8_to_path(argument));
        }
    }
    if (!watcher_) {
        watcher_.emplace([] {});
    }
    watcher_->watch_files(files);
    thread_.reset();
    thread_ = std::make_unique<external::ResolverThread>(command);
    command_ = command;
    ++start_count_;
    has_restarted_ = true;
    reply_by_request_hash_.clear();
    cached_byte_count_ = 0;
    pending_reply_ = thread_->start_process();
    pending_request_hash_ = 0;
    is_waiting_ = false;
    failure_message_.clear();
}

ResolverChange CommandResolver::poll_change() {
    if (watcher_ && watcher_->consume_change()) {
        start_command(command_);
    }
    const bool has_resumed = collect_reply({}) && std::exchange(is_waiting_, false);
    if (std::exchange(has_restarted_, false)) {
        return ResolverChange::restarted;
    }
    return has_resumed ? ResolverChange::resumed : ResolverChange::none;
}

bool CommandResolver::collect_reply(std::chrono::steady_clock::duration timeout) const {
    if (!pending_reply_.valid()) {
        return true;
    }
    if (pending_reply_.wait_for(timeout) != std::future_status::ready) {
        return false;
    }
    try {
        external::ResolverReply reply = pending_reply_.get();
        cached_byte_count_ +=
            cache_entry_byte_count + reply.line.size() + reply.debug_output.size();
        if (cached_byte_count_ > max_cached_byte_count) {
            reply_by_request_hash_.clear();
            cached_byte_count_ = 0;
        }
        if (!reply.line.empty()) {
            reply_by_request_hash_[pending_request_hash_] = std::move(reply);
        }
    } catch (const Error& error) {
        failure_message_ = error.what();
    }
    return true;
}

void CommandResolver::wait_for_reply() const {
    const auto start_time = std::chrono::steady_clock::now();
    is_waiting_ = is_waiting_ || !collect_reply(wait_budget_);
    wait_budget_ -= std::chrono::steady_clock::now() - start_time;
    if (is_waiting_) {
        throw Error("the external resolver has not replied yet", ErrorCode::resolver_failure);
    }
    if (!failure_message_.empty()) {
        throw Error("the external resolver has failed; the Debug workspace shows its output",
                    ErrorCode::resolver_failure);
    }
}

void CommandResolver::resolve(const MoveRequest& request, MoveResult& result) const {
    std::string line;
    std::vector<Target> solids;
    external::format_request(request, get_body_name_, line, solids);
    const std::size_t request_hash = std::hash<std::string>{}(line);
    if (!reply_by_request_hash_.contains(request_hash)) {
        wait_for_reply();
        pending_request_hash_ = request_hash;
        pending_reply_ = thread_->send_request(std::move(line));
        wait_for_reply();
    }
    const external::ResolverReply& reply = reply_by_request_hash_.at(request_hash);
    if (const auto parsed = external::parse_reply(reply.line, solids, get_body_name_, result);
        !parsed) {
        throw Error(parsed.error(), ErrorCode::resolver_failure);
    }
    debug_output_ = reply.debug_output;
}

std::string take_debug_output(const Resolver* resolver) {
    const auto* command_resolver = dynamic_cast<const CommandResolver*>(resolver);
    return command_resolver != nullptr ? command_resolver->take_debug_output() : std::string();
}

} // namespace choque::simulation
