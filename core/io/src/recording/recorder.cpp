#include <choque/io/recorder.hpp>

#include "recording/format.hpp"
#include "recording/recording_buffer.hpp"
#include "recording/recording_file.hpp"

#include <choque/io/file.hpp>
#include <choque/resolver.hpp>

#include <algorithm>
#include <format>
#include <map>

namespace choque::io {

class Recorder::Writer : public WorldObserver {
public:
    Writer(World& world, const RecorderOptions& options)
        : world_(&world), options_(options),
          buffer_(options.file.empty() ? std::nullopt
                                       : std::optional(recording::create_recording_file(
                                             options.file, options.backup_count)),
                  options.most_bytes) {
        begin_keyframe_group();
        world.add_observer(*this);
    }

    void on_body_added(BodyId body, const Shape& shape, const BodyOptions& options) override {
        block_writer_.write_values(EntryType::add, body.index);
        recording::serialize_value(block_writer_, shape);
        recording::serialize_value(block_writer_, options);
    }
    void on_body_removed(BodyId body) override {
        block_writer_.write_values(EntryType::remove, body.index);
        names_.erase(body);
    }
    void on_position_changed(BodyId body, Vec2 position) override {
        block_writer_.write_values(EntryType::set_position, body.index, position.x, position.y);
    }
    void on_shape_changed(BodyId body, const Shape& shape) override {
        block_writer_.write_values(EntryType::set_shape, body.index);
        recording::serialize_value(block_writer_, shape);
    }
    void on_options_changed(BodyId body, const BodyOptions& options) override {
        block_writer_.write_values(EntryType::set_options, body.index);
        recording::serialize_value(block_writer_, options);
    }
    void on_tile_changed(std::size_t map_index, Cell cell, Tile tile) override {
        block_writer_.write_values(EntryType::set_tile, static_cast<std::uint16_t>(map_index),
                                   cell.column, cell.row, tile);
        known_map_hashes_[map_index] = world_->tiles(map_index).hash();
    }
    void on_body_moved(const MoveRecord& move) override {
        const bool is_extended = (move.resolver != nullptr && move.resolver != exact_resolver_) ||
                                 move.drop_through || !move.rejected_targets.empty();
        block_writer_.write_values(is_extended ? EntryType::extended_move : EntryType::move,
                                   move.body.index, move.displacement.x, move.displacement.y,
                                   recording::to_subpixel_count(move.result.position.x),
                                   recording::to_subpixel_count(move.result.position.y),
                                   recording::compute_digest(move.result));
        if (is_extended) [[unlikely]] {
            write_move_options(move);
        }
    }
    void on_world_replaced(const World& world) override {
        block_writer_.write_values(EntryType::restore_state);
        recording::serialize_value(block_writer_, world.state(), known_map_hashes_);
        known_map_hashes_.clear();
        for (const TileMap& map : world.tile_maps()) {
            known_map_hashes_.push_back(map.hash());
        }
    }

    void on_world_restored(const World& world, const WorldDelta& delta) override {
        block_writer_.write_values(EntryType::restore_delta);
        recording::serialize_value(block_writer_, delta);
        for (const TileChange& change : delta.tiles) {
            known_map_hashes_[change.map_index] = world.tiles(change.map_index).hash();
        }
    }

    void on_world_relocated(const World& world) noexcept override { world_ = &world; }
    void on_world_destroyed() noexcept override { world_ = nullptr; }

    void set_name(BodyId body, std::string_view name) {
        if (world_ == nullptr || !world_->contains(body)) {
            throw Error(std::format("name: body is {{index {}, generation {}}}; expected a live "
                                    "body of the recorded world",
                                    body.index, body.generation),
                        ErrorCode::stale_handle);
        }
        names_[body] = name;
        write_name(body, name);
    }

    void end_frame() {
        if (world_ == nullptr && !has_pending_entries()) {
            return;
        }
        buffer_.append_frame(finish_block());
        ++frame_count_;
        begin_block(recording::BlockType::frame);
        if (world_ != nullptr && buffer_.is_group_full()) {
            begin_keyframe_group();
        }
    }

    void save_copy(const std::filesystem::path& path) {
        std::error_code ignored_error;
        if (equivalent(path, options_.file, ignored_error)) {
            return;
        }
        if (path == saved_path_ && recording::is_recording_file(path)) {
            write_file(path, get_bytes());
            return;
        }
        FileStream file = recording::create_recording_file(path, options_.backup_count);
        file.write_bytes(0, get_bytes());
        file.sync_to_disk();
        saved_path_ = path;
    }

    [[nodiscard]] bool has_pending_entries() const {
        return block_writer_.get_bytes().size() > recording::block_header_size;
    }
    [[nodiscard]] std::string get_bytes() const { return buffer_.get_bytes(); }

private:
    using EntryType = recording::EntryType;

    void write_move_options(const MoveRecord& move) {
        const Resolver* resolver = move.resolver != nullptr ? move.resolver : exact_resolver_;
        const auto built_in_resolvers = resolvers::get_all();
        const bool is_custom = !std::ranges::contains(built_in_resolvers, resolver);
        block_writer_.write_string(is_custom ? "" : resolver->name());
        block_writer_.write_values(static_cast<std::uint8_t>(move.drop_through));
        block_writer_.write_count(move.rejected_targets.size());
        for (const Target& target : move.rejected_targets) {
            recording::serialize_value(block_writer_, target);
        }
    }

    void write_name(BodyId body, std::string_view name) {
        block_writer_.write_values(EntryType::set_name, body.index);
        block_writer_.write_string(name);
    }

    void begin_block(recording::BlockType block_type) {
        block_writer_.clear();
        block_writer_.write_values(std::uint32_t{0}, block_type);
    }

    std::string_view finish_block() {
        block_writer_.set_length_prefix(block_writer_.get_bytes().size() - sizeof(std::uint32_t));
        return block_writer_.get_bytes();
    }

    void begin_keyframe_group() {
        begin_block(recording::BlockType::start);
        block_writer_.write_values(frame_count_);
        known_map_hashes_.clear();
        on_world_replaced(*world_);
        for (const auto& [body, name] : names_) {
            if (world_->contains(body)) {
                write_name(body, name);
            }
        }
        const std::string start_block(finish_block());
        begin_block(recording::BlockType::frame);
        buffer_.begin_group(start_block);
    }

    recording::ByteWriter block_writer_; // The current block.
    const Resolver* exact_resolver_ = &resolvers::exact();
    const World* world_; // Null after the world is destroyed.
    RecorderOptions options_;
    std::filesystem::path saved_path_; // Of the last save_copy, which the next one may replace.
    recording::RecordingBuffer buffer_;
    std::int64_t frame_count_ = 0;
    std::vector<std::uint64_t> known_map_hashes_; // Tile map hashes at this point of a replay.
    std::map<BodyId, std::string> names_;
};

Recorder::Recorder(World& world, const RecorderOptions& options)
    : writer_(std::make_unique<Writer>(world, options)) {}

Recorder::~Recorder() {
    try {
        if (writer_->has_pending_entries()) {
            writer_->end_frame();
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): earlier frames remain readable
    }
}

void Recorder::name(BodyId body, std::string_view name) { writer_->set_name(body, name); }
void Recorder::end_frame() { writer_->end_frame(); }
std::string Recorder::bytes() const { return writer_->get_bytes(); }
void Recorder::save(const std::filesystem::path& path) const { writer_->save_copy(path); }

} // namespace choque::io
