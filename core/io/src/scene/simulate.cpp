#include <choque/io/simulate.hpp>

#include "scene/write.hpp"

#include <format>
#include <ostream>

namespace choque::io {
namespace {

/// Serializes the move results of one scene as JSON.
class MoveWriter {
public:
    explicit MoveWriter(const Scene& scene) : first_cells_(scene.first_cells) {
        first_cells_.resize(scene.tile_maps.size());
        for (const SceneBody& body : scene.bodies) {
            names_.push_back(body.name.empty() ? std::format("\"#{}\"", names_.size())
                                               : to_json_string(body.name));
        }
    }

    [[nodiscard]] const std::string& get_body_name(BodyId body) const { return names_[body.index]; }

    void write_move(std::string& out, std::int64_t frame, BodyId body,
                    const MoveResult& result) const {
        JsonWriter line_writer(out, "{}");
        line_writer.write_number("step", double(frame));
        line_writer.write_key("body") += get_body_name(body);
        line_writer.write_vec2("position", result.position);
        write_points(line_writer.write_key("path"), {result.path.begin(), result.path.end()});
        line_writer.write_bool("grounded", result.grounded);
        line_writer.write_key("status")
            .append(1, '"')
            .append(name_of(result.status))
            .append(1, '"');
        write_contacts(line_writer.write_key("contacts"), result);
        write_events(line_writer.write_key("events"), body, result);
        for (const auto& [key, is_set] : {std::pair{"on_wall", result.on_wall},
                                          {"on_left_wall", result.on_left_wall},
                                          {"on_right_wall", result.on_right_wall},
                                          {"on_ceiling", result.on_ceiling}}) {
            if (is_set) {
                line_writer.write_bool(key, true);
            }
        }
        if (!result.bumped_targets.empty()) {
            write_bumped_targets(line_writer.write_key("bumped"), result);
        }
        if (!result.carried.empty()) {
            write_carried(line_writer.write_key("carried"), result);
        }
    }

private:
    void write_target(JsonWriter& object_writer, const Target& target) const {
        if (!target.is_tile()) {
            object_writer.write_key("body") += get_body_name(target.body);
            return;
        }
        const Cell first_cell = first_cells_[target.map];
        object_writer.write_vec2("tile", {double(target.cell.column - first_cell.column),
                                          double(target.cell.row - first_cell.row)});
        if (target.map != 0) {
            object_writer.write_number("map", target.map);
        }
    }

    void write_contacts(std::string& out, const MoveResult& result) const {
        JsonWriter array_writer(out, "[]");
        for (const Contact& contact : result.contacts) {
            JsonWriter object_writer(array_writer.begin_entry(), "{}");
            object_writer.write_vec2("normal", contact.normal);
            object_writer.write_vec2("point", contact.point);
            write_target(object_writer, contact.target);
        }
    }

    void write_bumped_targets(std::string& out, const MoveResult& result) const {
        JsonWriter array_writer(out, "[]");
        for (const Target& target : result.bumped_targets) {
            JsonWriter object_writer(array_writer.begin_entry(), "{}");
            write_target(object_writer, target);
        }
    }

    void write_events(std::string& out, BodyId moving_body, const MoveResult& result) const {
        JsonWriter array_writer(out, "[]");
        for (const Event& event : result.events) {
            JsonWriter object_writer(array_writer.begin_entry(), "{}");
            object_writer.write_string("type", name_of(event.type));
            write_target(object_writer, event.other);
            if (event.body != moving_body) {
                object_writer.write_key("of") += get_body_name(event.body);
            }
        }
    }

    void write_carried(std::string& out, const MoveResult& result) const {
        JsonWriter array_writer(out, "[]");
        for (const CarriedBody& carried_body : result.carried) {
            JsonWriter object_writer(array_writer.begin_entry(), "{}");
            object_writer.write_key("body") += get_body_name(carried_body.body);
            object_writer.write_vec2("position", carried_body.to);
        }
    }

    std::vector<Cell> first_cells_;
    std::vector<std::string> names_;
};

/// A body's current position in its script.
struct ScriptCursor {
    BodyId body;
    std::span<const ScriptedMove> remaining_moves;
    std::int64_t repeat_index = 0; ///< Executions so far of `remaining_moves.front()`.

    /// Advances past completed moves. Returns true if none remains.
    bool skip_completed_moves() {
        for (; !remaining_moves.empty() && repeat_index >= remaining_moves.front().repeat_count;
             repeat_index = 0) {
            remaining_moves = remaining_moves.subspan(1);
        }
        return remaining_moves.empty();
    }
};

} // namespace

void simulate_scene(const Scene& scene, const Resolver& resolver, std::ostream& out) {
    constexpr std::size_t batch_bytes = 1U << 16U;
    World world = make_world(scene);
    const MoveWriter writer(scene);
    std::vector<ScriptCursor> cursors;
    for (const BodyId body : world.bodies()) {
        if (ScriptCursor cursor{body, scene.bodies[body.index].moves};
            !cursor.skip_completed_moves()) {
            cursors.push_back(cursor);
        }
    }
    std::string output_buffer;
    for (std::int64_t frame = 0; !cursors.empty() && out; ++frame) {
        for (ScriptCursor& cursor : cursors) {
            const ScriptedMove& move = cursor.remaining_moves.front();
            const MoveOptions options{.resolver = &resolver,
                                      .drop_through = move.should_drop_through};
            try {
                writer.write_move(output_buffer, frame, cursor.body,
                                  world.move(cursor.body, move.displacement, options));
            } catch (const Error& error) {
                out << output_buffer;
                throw Error(std::format("step {}, body {}: {}", frame,
                                        writer.get_body_name(cursor.body), error.what()),
                            error.get_code());
            }
            output_buffer += '\n';
            ++cursor.repeat_index;
            static_cast<void>(cursor.skip_completed_moves());
            if (output_buffer.size() > batch_bytes) {
                out << output_buffer;
                output_buffer.clear();
            }
        }
        std::erase_if(cursors,
                      [](const ScriptCursor& cursor) { return cursor.remaining_moves.empty(); });
    }
    out << output_buffer;
}

} // namespace choque::io
