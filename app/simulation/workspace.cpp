#include "simulation/workspace.hpp"

#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "simulation/sources/live_source.hpp"

namespace choque::model {
namespace {

// Replaces the players of `new_scene` with those of `old_scene`, in order, and appends the rest.
void copy_players(const io::Scene& old_scene, io::Scene& new_scene) {
    std::size_t index = 0;
    for (const io::SceneBody& old_body : old_scene.bodies) {
        if (old_body.player) {
            while (index < new_scene.bodies.size() && !new_scene.bodies[index].player) {
                ++index;
            }
            new_scene.bodies.resize(std::max(new_scene.bodies.size(), index + 1));
            new_scene.bodies[index++] = old_body;
        }
    }
}

} // namespace

Workspace::Workspace(simulation::GameFactory game_factory)
    : game_factory_(std::move(game_factory)) {
    document.add_observer(selection);
    document.add_observer(body_search);
    document.add_observer(binding);
}

void Workspace::open_scene(io::Scene scene, std::filesystem::path path) {
    open_source(std::make_unique<simulation::LiveSource>(game_factory_), std::move(scene),
                std::move(path));
}

void Workspace::start_source(std::unique_ptr<simulation::FrameSource> source,
                             const io::Scene& scene) {
    history.load_source(std::move(source), scene);
    binding.bind_scene(scene);
}

void Workspace::restart_source(std::unique_ptr<simulation::FrameSource> source,
                               const io::Scene& scene) {
    // A body's handle changes with the restart, so its breakpoints are carried by its index.
    std::vector<std::pair<simulation::Breakpoint, std::optional<std::size_t>>> breakpoints;
    breakpoints.reserve(clock.breakpoints.entries.size());
    for (const simulation::Breakpoint& breakpoint : clock.breakpoints.entries) {
        breakpoints.emplace_back(breakpoint,
                                 binding.find_body_index(breakpoint.target_filter.body));
    }
    start_source(std::move(source), scene);
    for (auto& [breakpoint, index] : breakpoints) {
        if (index || !breakpoint.target_filter.body) {
            breakpoint.target_filter.body = index ? binding.get_body_id(*index) : BodyId{};
            clock.breakpoints.entries.push_back(breakpoint);
        }
    }
}

void Workspace::restart_simulation() {
    const bool was_command_selected = is_command_selected();
    restart_source(std::make_unique<simulation::LiveSource>(game_factory_),
                   document.get_scene().copy_scene());
    binding.adopt_slots(document.get_scene().bodies);
    if (was_command_selected) {
        history.record_resolver(command_resolver);
    }
}

void Workspace::replace_source(std::unique_ptr<simulation::FrameSource> source, io::Scene scene) {
    restart_source(std::move(source), scene);
    document.replace_scene(std::move(scene), {});
    synced_revision_ = document.get_revision();
}

void Workspace::use_resolver_command(const std::string& command) {
    const bool has_earlier_replies = command_resolver.get_start_count() > 0;
    command_resolver.start_command(command);
    if (!has_earlier_replies) {
        std::ignore = command_resolver.poll_change();
    }
    if (!is_command_selected()) {
        history.record_resolver(command_resolver);
    }
}

bool Workspace::update_external_resolver() {
    constexpr std::chrono::milliseconds seek_time_budget{30};
    const simulation::ResolverChange change = command_resolver.poll_change();
    if (change == simulation::ResolverChange::restarted) {
        history.resimulate_all_frames();
    } else if (change == simulation::ResolverChange::resumed) {
        history.resimulate_unresolved_frames();
    }
    if (!command_resolver.is_waiting()) {
        history.continue_seek(seek_time_budget);
    }
    if (command_resolver.get_failure_message().empty() ||
        std::exchange(failed_start_count_, command_resolver.get_start_count()) ==
            command_resolver.get_start_count()) {
        return false;
    }
    clock.set_paused(true);
    return true;
}

void Workspace::open_source(std::unique_ptr<simulation::FrameSource> source, io::Scene scene,
                            std::filesystem::path path) {
    start_source(std::move(source), scene);
    clock.set_paused(false);
    clock.set_time_scale(1);
    document.replace_scene(std::move(scene), std::move(path));
    synced_revision_ = document.get_revision();
}

void Workspace::reload_scene(io::Scene scene) {
    copy_players(document.get_scene().copy_scene(), scene);
    scene.character = scene.character ? scene.character : document.get_scene().character;
    if (simulation::select_game_name(scene) != binding.get_game_name()) {
        start_source(std::make_unique<simulation::LiveSource>(game_factory_), scene);
    } else {
        binding.apply_scene(scene);
    }
    document.replace_scene(std::move(scene), document.get_path());
    synced_revision_ = document.get_revision();
}

void Workspace::sync_simulation() {
    if (synced_revision_ == document.get_revision()) {
        return;
    }
    try {
        if (simulation::select_game_name(document.get_scene().get_scene_without_bodies()) !=
            binding.get_game_name()) {
            restart_simulation();
        } else {
            binding.apply_edits(document.get_scene());
        }
    } catch (const Error&) {
        document.undo();
        synced_revision_ = document.get_revision();
        throw;
    }
    synced_revision_ = document.get_revision();
}

void Workspace::drag_body(std::size_t index, Vec2 displacement, bool drop_through) {
    sync_simulation();
    execute_drag(index, {binding.get_body_id(index), displacement, drop_through}, true);
}

void Workspace::move_body(std::size_t index, Vec2 displacement, bool drop_through) {
    sync_simulation();
    execute_drag(index, {binding.get_body_id(index), displacement, drop_through},
                 get_play_offset(index) == Vec2{});
}

void Workspace::execute_drag(std::size_t index, const simulation::Drag& drag,
                             bool should_move_spawn) {
    // The displacement is relative to a position that is not final yet.
    if (history.is_seeking() || (is_command_selected() && command_resolver.is_waiting())) {
        return;
    }
    if (is_command_selected() && !command_resolver.get_failure_message().empty()) {
        throw Error("the external resolver has failed; fix it, or select another resolver",
                    ErrorCode::resolver_failure);
    }
    const BodyList& bodies = document.get_scene().bodies;
    const Vec2 from = history.get_world().position(drag.body);
    const Vec2 route_offset = bodies[index].moves.empty() ? Vec2{} : get_play_offset(index);
    const MoveResult result = history.record_drag(drag);
    if (should_move_spawn && result.position != from) {
        set_shape(index, placed_at(bodies[index].shape, result.position - route_offset));
    }
    // A rider that play has brought here keeps its spawn.
    for (const CarriedBody& rider : result.carried) {
        const auto rider_index = binding.find_body_index(rider.body);
        if (should_move_spawn && rider_index &&
            get_shape_position(round_shape_to_subpixels(bodies[*rider_index].shape)) ==
                rider.from) {
            set_shape(*rider_index, placed_at(bodies[*rider_index].shape, rider.to));
        }
    }
    binding.apply_edits(document.get_scene(), true);
    synced_revision_ = document.get_revision();
}

io::Scene Workspace::make_scene_with_view() const {
    io::Scene scene = document.get_scene().copy_scene();
    scene.view = io::View{camera.center, camera.zoom};
    return scene;
}

void Workspace::save_scene(const std::filesystem::path& path) {
    io::save_scene(path, make_scene_with_view());
    document.mark_saved(path);
}

Shape Workspace::get_current_shape(std::size_t index) const {
    const BodyId body = binding.get_body_id(index);
    return history.get_world().contains(body) ? history.get_world().shape(body)
                                              : document.get_scene().bodies.at(index).shape;
}

Vec2 Workspace::get_play_offset(std::size_t index) const {
    return get_shape_position(round_shape_to_subpixels(get_current_shape(index))) -
           get_shape_position(
               round_shape_to_subpixels(document.get_scene().bodies.at(index).shape));
}

std::vector<std::size_t> Workspace::find_spawn_marker_indices() const {
    std::vector<std::size_t> indices;
    if (!history.get_source().is_interactive()) {
        return indices;
    }
    const auto add_index = [&](std::optional<std::size_t> index) {
        if (index && *index < document.get_scene().bodies.size() &&
            get_play_offset(*index) != Vec2{} && !std::ranges::contains(indices, *index)) {
            indices.push_back(*index);
        }
    };
    for (const BodyId player : history.get_scene_instance().get_players()) {
        add_index(binding.find_body_index(player));
    }
    add_index(selection.get_primary_index());
    return indices;
}

std::optional<std::pair<std::size_t, std::size_t>> Workspace::get_compared_indices() const {
    if (const auto selected_indices = selection.get_indices(); selected_indices.size() == 2) {
        return std::pair(selected_indices[0], selected_indices[1]);
    }
    const std::optional<BodyPair> bodies =
        history.get_game().get_compared_pair(history.get_scene_instance());
    const auto a = bodies ? binding.find_body_index(bodies->a) : std::nullopt;
    const auto b = bodies ? binding.find_body_index(bodies->b) : std::nullopt;
    return a && b ? std::optional(std::pair(*a, *b)) : std::nullopt;
}

void Workspace::set_shape(std::size_t index, const Shape& shape) {
    io::SceneBody body = document.get_scene().bodies.at(index);
    body.shape = round_shape_to_subpixels(shape);
    document.set_body(index, std::move(body));
}

std::optional<Box> Workspace::compute_tile_bounds() const {
    std::optional<Box> total_bounds;
    for (const TileMap& map : history.get_world().tile_maps()) {
        if (const auto extent = map.extent()) {
            const Box area = compute_range_bounds(map, *extent);
            total_bounds = merge_boxes(total_bounds.value_or(area), area);
        }
    }
    return total_bounds;
}

Box Workspace::compute_content_bounds() const {
    std::optional<Box> total_bounds = compute_tile_bounds();
    for (const BodyId body : history.get_world().bodies()) {
        const Box area = history.get_world().bounds(body);
        total_bounds = merge_boxes(total_bounds.value_or(area), area);
    }
    // The bounds of a scene with one or two tiles must still include the 8 neighboring cells.
    const Box content_box = total_bounds.value_or(Box{0, 0, 320, 240});
    const Vec2 min_size = history.get_world().tiles().tile_size() * 5;
    const Vec2 corner = get_shape_center(content_box) - min_size * 0.5;
    return merge_boxes(content_box, {corner.x, corner.y, min_size.x, min_size.y});
}

} // namespace choque::model
