#include "document/document.hpp"

#include "document/scene_query.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

namespace choque::model {
namespace {

constexpr std::size_t tiles_key = std::numeric_limits<std::size_t>::max();
constexpr std::size_t settings_key = tiles_key - 1;
constexpr std::uint64_t invalid_content_id = std::numeric_limits<std::uint64_t>::max();

void validate_displacement(Vec2 displacement) {
    if (!(std::abs(displacement.x) <= limits::max_displacement &&
          std::abs(displacement.y) <= limits::max_displacement)) {
        throw Error(
            std::format("the displacement is ({}, {}) px; expected at most {} px on each axis",
                        format_decimal(displacement.x), format_decimal(displacement.y),
                        limits::max_displacement));
    }
}

void validate_scene_body(const io::SceneBody& body) {
    if (const char* error_message = problem_with(body.shape)) {
        throw Error(error_message);
    }
    if (body.options.walker) {
        World().add(body.shape, body.options); // World::add validates the Walker parameters.
    }
    if (std::holds_alternative<Polygon>(body.shape) &&
        (body.player || body.probe || (!body.moves.empty() && body.options.kind == Kind::solid))) {
        throw Error(std::format("body \"{}\" is a polygon; expected a box or a circle for a "
                                "player, a probe or a solid that moves",
                                body.name),
                    ErrorCode::invalid_operation);
    }
    validate_displacement(body.probe.value_or(Vec2{}));
    for (const io::ScriptedMove& move : body.moves) {
        validate_displacement(move.displacement);
        if (move.repeat_count < 1) {
            throw Error(std::format("the repeat count of a move is {}; expected at least 1",
                                    move.repeat_count));
        }
    }
}

void validate_scene_query(const io::SceneQuery& query) {
    if (const char* error_message = problem_with(make_query_shape(query))) {
        throw Error(error_message);
    }
    validate_displacement(query.displacement);
}

bool are_tile_maps_equal(const std::vector<TileMap>& a, const std::vector<TileMap>& b) {
    return std::ranges::equal(a, b, [](const TileMap& left_map, const TileMap& right_map) {
        return left_map.hash() == right_map.hash() &&
               std::ranges::equal(left_map.kinds(), right_map.kinds());
    });
}

} // namespace

Settings Document::get_settings() const {
    return {scene_.title, scene_.caption, scene_.game,     scene_.resolver,
            scene_.speed, scene_.query,   scene_.character};
}

std::uint64_t Document::get_content_id() const {
    return undo_stack_.empty() ? 0 : undo_stack_.back().content_id;
}

bool Document::is_modified() const {
    return !changes_only_view_settings(transaction_) || get_content_id() != saved_content_id_;
}

bool Document::changes_only_view_settings(const UndoStep& undo_step) const {
    return std::ranges::all_of(undo_step.edits, [this](const Edit& edit) {
        if (!std::holds_alternative<Settings>(edit)) {
            return false;
        }
        Settings previous_settings = std::get<Settings>(edit);
        previous_settings.resolver = scene_.resolver;
        previous_settings.speed = scene_.speed;
        previous_settings.game = scene_.game;
        return previous_settings == get_settings();
    });
}

void Document::replace_scene(io::Scene scene, std::filesystem::path path) {
    scene_ = EditedScene(std::move(scene));
    path_ = std::move(path);
    undo_stack_.clear();
    redo_stack_.clear();
    transaction_ = {};
    is_in_transaction_ = false;
    saved_content_id_ = 0;
    is_built_in_ = false;
    load_revision_ = ++revision_;
    for (DocumentObserver* observer : observers_) {
        observer->on_scene_replaced();
    }
}

void Document::mark_saved(std::filesystem::path path) {
    const bool was_in_transaction = is_in_transaction_;
    std::string name = transaction_.name;
    commit_transaction();
    path_ = std::move(path);
    saved_content_id_ = get_content_id();
    is_built_in_ = false;
    if (was_in_transaction) {
        begin_transaction(std::move(name));
    }
}

void Document::mark_modified() { saved_content_id_ = invalid_content_id; }

void Document::add_bodies(std::vector<io::SceneBody> bodies) {
    if (scene_.bodies.size() + bodies.size() > limits::max_body_count) {
        throw Error(std::format("the scene would have {} bodies; expected at most {}",
                                scene_.bodies.size() + bodies.size(), limits::max_body_count),
                    ErrorCode::limit_exceeded);
    }
    std::ranges::for_each(bodies, validate_scene_body);
    BodyListEdit edit;
    edit.slots.reserve(bodies.size());
    for (io::SceneBody& body : bodies) {
        edit.slots.push_back(scene_.bodies.allocate_slot(std::move(body)));
    }
    execute_edit("Add", std::move(edit));
}

void Document::remove_bodies(const std::vector<std::size_t>& indices) {
    BodyListEdit edit;
    edit.slots.reserve(indices.size());
    for (const std::size_t index : indices) {
        edit.slots.push_back(scene_.bodies.get_slot(index));
    }
    execute_edit("Delete", std::move(edit));
}

void Document::set_body(std::size_t index, io::SceneBody body) {
    validate_scene_body(body);
    execute_edit("Change body", BodyEdit{index, std::move(body)});
}

void Document::set_tiles(std::size_t map_index, TileMap tiles) {
    std::vector<TileMap> maps = scene_.tile_maps;
    maps.resize(std::max(maps.size(), map_index + 1));
    maps[map_index] = std::move(tiles);
    set_tile_maps(std::move(maps));
}

void Document::set_tile_maps(std::vector<TileMap> maps) {
    if (maps.empty() || maps.size() > limits::max_tile_map_count) {
        throw Error(std::format("the scene would have {} tile maps; expected 1 to {}", maps.size(),
                                limits::max_tile_map_count),
                    ErrorCode::limit_exceeded);
    }
    execute_edit("Change tiles", std::move(maps));
}

void Document::set_settings(Settings settings) {
    validate_displacement({settings.speed, 0});
    if (settings.speed < 0) {
        throw Error(std::format("the speed is {} px per frame; expected at least 0",
                                format_decimal(settings.speed)));
    }
    if (settings.query) {
        validate_scene_query(*settings.query);
    }
    if (settings.character) {
        if (settings.speed != scene_.speed) {
            settings.character->run_speed = settings.speed;
        }
        validate_character_settings(*settings.character);
    }
    execute_edit("Change settings", std::move(settings));
}

void Document::execute_edit(const char* name, Edit edit) {
    if (is_no_op(edit)) {
        return;
    }
    const bool needs_transaction = !is_in_transaction_;
    if (needs_transaction) {
        begin_transaction(name);
    }
    apply_edit(edit);
    if (!coalesce_edit(edit)) {
        transaction_.edits.push_back(std::move(edit));
    }
    if (needs_transaction) {
        commit_transaction();
    }
}

// Returns true if the transaction already has an edit of the same item. A long drag stores only the
// first edit of each item, which holds the original state.
bool Document::coalesce_edit(const Edit& edit) {
    if (std::holds_alternative<BodyListEdit>(edit)) {
        recorded_keys_.clear();
        return false;
    }
    const auto* body_edit = std::get_if<BodyEdit>(&edit);
    const std::size_t other_key = std::holds_alternative<Settings>(edit) ? settings_key : tiles_key;
    return !recorded_keys_.insert(body_edit != nullptr ? body_edit->index : other_key).second;
}

bool Document::is_no_op(const Edit& edit) const {
    if (const auto* body_edit = std::get_if<BodyEdit>(&edit)) {
        return body_edit->index < scene_.bodies.size() &&
               scene_.bodies[body_edit->index] == body_edit->body;
    }
    if (const auto* list_edit = std::get_if<BodyListEdit>(&edit)) {
        return list_edit->slots.empty();
    }
    if (const auto* maps = std::get_if<TilesEdit>(&edit)) {
        return are_tile_maps_equal(*maps, scene_.tile_maps);
    }
    return std::get<Settings>(edit) == get_settings();
}

void Document::begin_transaction(std::string name) {
    commit_transaction();
    transaction_.name = std::move(name);
    is_in_transaction_ = true;
    recorded_keys_ = {};
}

void Document::continue_transaction(std::string name) {
    if (!is_in_transaction_ || transaction_.name != name) {
        begin_transaction(std::move(name));
    }
}

void Document::commit_transaction() {
    const auto is_no_op_edit = [this](const Edit& edit) { return is_no_op(edit); };
    if (!std::ranges::all_of(transaction_.edits, is_no_op_edit)) {
        transaction_.content_id =
            changes_only_view_settings(transaction_) ? get_content_id() : revision_;
        undo_stack_.push_back(std::move(transaction_));
        redo_stack_.clear();
    }
    transaction_ = {};
    is_in_transaction_ = false;
}

void Document::rollback_transaction() {
    revert_step(transaction_);
    transaction_ = {};
    is_in_transaction_ = false;
}

std::string Document::get_undo_name() const {
    return undo_stack_.empty() ? "" : undo_stack_.back().name;
}

std::string Document::get_redo_name() const {
    return redo_stack_.empty() ? "" : redo_stack_.back().name;
}

void Document::undo() {
    commit_transaction();
    if (!undo_stack_.empty()) {
        revert_step(undo_stack_.back());
        redo_stack_.push_back(std::move(undo_stack_.back()));
        undo_stack_.pop_back();
    }
}

void Document::redo() {
    commit_transaction();
    if (!redo_stack_.empty()) {
        revert_step(redo_stack_.back());
        undo_stack_.push_back(std::move(redo_stack_.back()));
        redo_stack_.pop_back();
    }
}

// Leaves `undo_step` as its own inverse, so undo and redo use the same operation.
void Document::revert_step(UndoStep& undo_step) {
    std::ranges::reverse(undo_step.edits);
    for (Edit& edit : undo_step.edits) {
        apply_edit(edit);
    }
}

void Document::apply_edit(Edit& edit) {
    ++revision_;
    std::visit([this](auto& typed_edit) { swap_with_scene(typed_edit); }, edit);
}

void Document::swap_with_scene(BodyEdit& edit) {
    const Slot slot = scene_.bodies.get_slot(edit.index);
    scene_.bodies.swap_body(slot, edit.body);
    for (DocumentObserver* observer : observers_) {
        observer->on_slot_changed(slot);
    }
}

void Document::swap_with_scene(BodyListEdit& edit) {
    BodyList& bodies = scene_.bodies;
    const bool is_insertion = bodies.find_body(edit.slots.front()) == nullptr;
    std::vector<std::size_t> indices;
    indices.reserve(edit.slots.size());
    for (const Slot slot : edit.slots) {
        // A removal reports the indices from before the edit, and an insertion those after it.
        indices.push_back(bodies.get_index(slot) + (is_insertion ? 0 : indices.size()));
        bodies.toggle_slot(slot);
    }
    for (DocumentObserver* observer : observers_) {
        for (const Slot slot : edit.slots) {
            observer->on_slot_changed(slot);
        }
        if (is_insertion) {
            observer->on_bodies_inserted(indices);
        } else {
            observer->on_bodies_removed(indices);
        }
    }
}

void Document::swap_with_scene(TilesEdit& edit) { std::swap(scene_.tile_maps, edit); }

void Document::swap_with_scene(Settings& edit) {
    std::swap(scene_.title, edit.title);
    std::swap(scene_.caption, edit.caption);
    std::swap(scene_.game, edit.game);
    std::swap(scene_.resolver, edit.resolver);
    std::swap(scene_.speed, edit.speed);
    std::swap(scene_.query, edit.query);
    std::swap(scene_.character, edit.character);
}

} // namespace choque::model
