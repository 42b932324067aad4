#include "parsing/text.hpp"
#include "recording/content.hpp"
#include "recording/format.hpp"
#include "recording/state_patch.hpp"

#include <choque/io/recorded_position_resolver.hpp>

#include <format>

namespace choque::io {

/// Applies the entries of one block to a world.
class Replay::BlockInterpreter {
public:
    BlockInterpreter(Replay& replay, World& world, const MoveCallback& move_callback,
                     std::string_view entries)
        : replay_(replay), world_(world), move_callback_(move_callback), reader_(entries),
          frame_(replay.recording_.get_first_frame() +
                 static_cast<std::int64_t>(replay.played_frame_count_)) {}

    std::optional<ReplayDivergence> execute_block() && {
        try {
            while (reader_.get_remaining_size() > 0) {
                execute_entry(reader_.read_enum<EntryType>(recording::entry_type_count));
            }
        } catch (const Error& error) {
            throw Error(std::format("{}: frame {}: the recording is corrupt: {}",
                                    replay_.recording_.content_->name, frame_, error.what()),
                        ErrorCode::invalid_file);
        }
        return std::move(divergence_);
    }

private:
    using EntryType = recording::EntryType;

    // Returns a null BodyId for a body that the user has deleted, so that its entries are skipped.
    [[nodiscard]] BodyId resolve_body_index(std::uint32_t index) const {
        if (index >= replay_.body_ids_.size()) {
            throw Error(std::format("there is no body {}", index), ErrorCode::invalid_file);
        }
        return world_.contains(replay_.body_ids_[index]) ? replay_.body_ids_[index] : BodyId{};
    }

    template <class Value, class Setter>
    void apply_body_change(Value (*value_reader)(recording::ByteReader&), Setter setter) {
        const BodyId body = resolve_body_index(reader_.read_value<std::uint32_t>());
        const Value value = value_reader(reader_);
        if (body) {
            (world_.*setter)(body, value);
        }
    }

    void execute_entry(EntryType entry_type) {
        switch (entry_type) {
        case EntryType::move:
        case EntryType::extended_move:
            return replay_move(entry_type == EntryType::extended_move);
        case EntryType::add:
            return replay_add();
        case EntryType::remove:
            return replay_remove(resolve_body_index(reader_.read_value<std::uint32_t>()));
        case EntryType::set_position:
            return apply_body_change(recording::read_vector, &World::set_position);
        case EntryType::set_shape:
            return apply_body_change(recording::read_shape, &World::set_shape);
        case EntryType::set_options:
            return apply_body_change(recording::read_options, &World::set_options);
        case EntryType::set_tile:
            return replay_set_tile();
        case EntryType::restore_state:
            return replace_world(recording::read_state(reader_, world_.tile_maps()));
        case EntryType::restore_delta:
            return replace_world(
                recording::apply_delta(world_, replay_.body_ids_, recording::read_delta(reader_)));
        case EntryType::set_name:
            const BodyId body = resolve_body_index(reader_.read_value<std::uint32_t>());
            replay_.names_[body] = reader_.read_string();
        }
    }

    void replay_add() {
        const auto index = reader_.read_value<std::uint32_t>();
        if (index > replay_.body_ids_.size()) {
            throw Error(std::format("a new body's index is {}; expected at most {}", index,
                                    replay_.body_ids_.size()),
                        ErrorCode::invalid_file);
        }
        replay_.body_ids_.resize(std::max<std::size_t>(replay_.body_ids_.size(), index + 1));
        const Shape shape = recording::read_shape(reader_);
        replay_.body_ids_[index] = world_.add(shape, recording::read_options(reader_));
    }

    void replay_remove(BodyId body) {
        if (body) {
            world_.remove(body);
        }
    }

    void replay_set_tile() {
        const auto map_index = reader_.read_value<std::uint16_t>();
        const Cell cell = recording::read_cell(reader_);
        world_.set_tile(cell, reader_.read_value<Tile>(), map_index);
    }

    void replace_world(const WorldState& state) {
        world_ = World(state);
        replay_.body_ids_.clear();
        for (std::uint32_t index = 0; index < state.bodies.size(); ++index) {
            replay_.body_ids_.push_back({index, state.bodies[index].generation});
        }
    }

    void read_move_options(MoveOptions& options, const Resolver& fallback_resolver) {
        const std::string_view name = reader_.read_string();
        options.resolver = name.empty() ? &fallback_resolver : resolvers::find_by_name(name);
        if (options.resolver == nullptr) {
            throw Error("a move has the unknown resolver " + quote_excerpt(name),
                        ErrorCode::invalid_file);
        }
        options.drop_through = reader_.read_bool();
        filtered_targets_.clear();
        for (std::size_t count = reader_.read_count(); count > 0; --count) {
            Target target = recording::read_target(reader_);
            target.body = target.body ? resolve_body_index(target.body.index) : BodyId{};
            filtered_targets_.push_back(target);
        }
    }

    void replay_move(bool is_extended) {
        const BodyId body = resolve_body_index(reader_.read_value<std::uint32_t>());
        const Vec2 displacement = recording::read_vector(reader_);
        const Vec2 recorded_position = Vec2{1.0 * reader_.read_value<std::int32_t>(),
                                            1.0 * reader_.read_value<std::int32_t>()} *
                                       (1.0 / limits::subpixels_per_pixel);
        const auto digest = reader_.read_value<std::uint32_t>();
        const RecordedPositionResolver fallback_resolver(recorded_position);
        const auto accepts_target = [&](const Target& target) {
            return !std::ranges::contains(filtered_targets_, target);
        };
        MoveOptions options{.resolver = &resolvers::exact()};
        if (is_extended) {
            read_move_options(options, fallback_resolver);
            options.filter =
                filtered_targets_.empty() ? TargetFilter() : TargetFilter(accepts_target);
        }
        if (!body) {
            return;
        }
        const MoveResult result = move_callback_ ? move_callback_(body, displacement, options)
                                                 : world_.move(body, displacement, options);
        const bool is_match =
            result.position == recorded_position &&
            (options.resolver == &fallback_resolver || recording::compute_digest(result) == digest);
        if (!is_match && !divergence_) {
            divergence_ = {frame_, replay_.get_body_name(body), recorded_position, result.position};
        }
    }

    Replay& replay_;
    World& world_;
    const MoveCallback& move_callback_;
    recording::ByteReader reader_;
    std::int64_t frame_;
    std::vector<Target> filtered_targets_;
    std::optional<ReplayDivergence> divergence_;
};

Replay::Replay(Recording recording, World& world) : recording_(std::move(recording)) {
    World initial_world;
    BlockInterpreter(*this, initial_world, {}, recording_.content_->start_block).execute_block();
    world = std::move(initial_world);
}

std::optional<ReplayDivergence> Replay::play_frame(World& world,
                                                   const MoveCallback& move_callback) {
    if (is_finished()) {
        return std::nullopt;
    }
    const std::string_view entries = recording_.content_->frame_blocks[played_frame_count_++];
    return BlockInterpreter(*this, world, move_callback, entries).execute_block();
}

std::string Replay::get_body_name(BodyId body) const {
    const auto entry = names_.find(body);
    return entry != names_.end() ? entry->second : std::format("body {}", body.index);
}

} // namespace choque::io
