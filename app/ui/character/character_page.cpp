#include "ui/character/character_page.hpp"

#include "tools/character/presets.hpp"
#include "tools/character/route_playback.hpp"
#include "ui/character/character_fields.hpp"
#include "ui/character/reach_overlay.hpp"
#include "ui/style/fields.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

constexpr double search_poll_interval = 0.05; // Seconds.

// Returns the offset from a body's position to the middle of its bottom edge.
Vec2 compute_feet_offset(const Shape& shape) {
    const Box bounds = get_shape_bounds(placed_at(shape, {}));
    return {bounds.x + bounds.w / 2, bounds.y + bounds.h};
}

void draw_jump_arc(const overlay::Pen& pen, const model::JumpArc& arc, const Shape& shape) {
    const overlay::Color color =
        overlay::scale_opacity(overlay::palette::swept, arc.is_full_jump ? 1 : 0.45);
    const Vec2 offset = compute_feet_offset(shape);
    for (std::size_t index = 1; index < arc.positions.size(); ++index) {
        pen.line(arc.positions[index - 1] + offset, arc.positions[index] + offset, {color, 1.5F});
    }
    if (arc.is_full_jump && arc.has_landed) {
        pen.outline(placed_at(shape, arc.positions.back()), {color, 1.3F, 3});
    }
}

void draw_player_path(const overlay::Pen& pen, const simulation::Trajectory& path, int last_frame,
                      Vec2 offset, overlay::Stroke stroke) {
    const auto last = simulation::find_sample(path, last_frame);
    for (auto sample = simulation::find_sample(
             path, std::max(0, last_frame - simulation::character_replay_frame_count));
         sample != last; ++sample) {
        pen.line(sample->get_position() + offset, std::next(sample)->get_position() + offset,
                 stroke);
    }
}

} // namespace

BodyId CharacterPage::find_controlled_player() const {
    const std::vector<BodyId> players = workspace_.history.get_scene_instance().get_players();
    return !players.empty() && workspace_.history.get_source().is_interactive() &&
                   simulation::uses_character(properties_.get_scene().get_scene_without_bodies())
               ? players.front()
               : BodyId{};
}

void CharacterPage::on_scene_opened() {
    analysis_.clear();
    path_last_frame_.reset();
}

void CharacterPage::on_deactivated() {
    if (!analysis_.is_current()) {
        analysis_.clear();
    }
}

void CharacterPage::apply_settings(const CharacterSettings& settings) {
    const simulation::History& history = workspace_.history;
    if (!std::exchange(is_tuning_, true)) {
        const simulation::Trajectory* path =
            history.get_log().find_trajectory(find_controlled_player());
        previous_path_ = path != nullptr ? *path : simulation::Trajectory{};
        path_last_frame_ = history.get_last_frame();
    }
    properties_.edit_settings("Change character", [&](model::Settings& scene_settings) {
        scene_settings.character = settings;
        scene_settings.speed = settings.run_speed;
    });
}

void CharacterPage::play_route(RouteId route) {
    messages_.run_or_notify([&] {
        const std::optional<int> divergence_frame =
            model::play_route(workspace_, *analysis_.get_report(), route);
        previous_path_ = {};
        path_last_frame_ = workspace_.history.get_last_frame();
        if (divergence_frame) {
            messages_.show_notification(std::format(
                "The player leaves the route at frame {}, because of a rule that is not searched.",
                *divergence_frame));
        } else {
            messages_.show_status(
                std::format("Playing a route of {} frames. Debug shows it on the timeline.",
                            *path_last_frame_));
        }
    });
}

void CharacterPage::draw_inactive_page() {
    const model::EditedScene& scene = properties_.get_scene();
    const auto draw_hint = [](std::string_view text) {
        draw_wrapped_text(text, overlay::palette::secondary_text);
    };
    if (!workspace_.history.get_source().is_interactive()) {
        draw_hint("A recording or a trace has no character to tune.");
    } else if (!scene.bodies.find_player_index()) {
        draw_hint("The scene has no player. Right-click the canvas to add one.");
    } else if (!simulation::is_replaced_by_character(scene.game)) {
        draw_hint("This scene's game has its own movement rules.");
    } else {
        draw_hint("The player moves at a constant speed. Give it the character controller to tune "
                  "its movement and to see what it can reach.");
        const double tile_height = scene.tile_maps.front().tile_size().y;
        if (draw_primary_button("Platformer")) {
            apply_settings(
                model::make_character_preset(model::CharacterPreset::standard, tile_height));
        }
        ImGui::SameLine();
        if (draw_button("Top-down")) {
            apply_settings({.run_speed = scene.speed, .gravity = 0});
        }
    }
}

void CharacterPage::draw_overlay_controls() {
    static constexpr std::array<std::string_view, 3> origin_names{"off", "player", "pointer"};
    ArcOrigin origin = arc_origin_.value_or(ArcOrigin::player);
    draw_property_label("Jump arc", "A full and a short jump to each side, at running speed.",
                        6.6F);
    draw_segmented_control("arc", origin_names, origin);
    arc_origin_ = origin;
    if (draw_checkbox("Show what the player can reach", is_reach_enabled_)) {
        analysis_.clear();
    }
    const model::ReachReport* report = analysis_.get_report();
    if (report != nullptr && draw_section_header("Reachability")) {
        ImGui::BeginDisabled(!analysis_.is_current());
        const std::optional<RouteId> route = draw_reach_details(*report);
        ImGui::EndDisabled();
        if (route && analysis_.is_current()) {
            play_route(*route);
        }
    }
}

void CharacterPage::draw_page() {
    is_tuning_ = is_tuning_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!find_controlled_player()) {
        draw_inactive_page();
        return;
    }
    const Vec2 tile_size = properties_.get_scene().tile_maps.front().tile_size();
    const CharacterSettings current_settings = properties_.get_scene().get_character_settings();
    CharacterSettings settings = current_settings;
    if (draw_character_presets(settings, tile_size)) {
        messages_.show_status("Copied the settings as C++.");
    }
    // Each group starts from valid settings, which a typed value may not be.
    if (settings == current_settings) {
        draw_design_sliders(settings, tile_size);
    }
    if (draw_section_header("More settings", false)) {
        draw_setting_sliders(settings, tile_size);
    }
    draw_overlay_controls();
    if (settings != current_settings) {
        apply_settings(settings);
    }
}

void CharacterPage::handle_canvas_click(bool is_canvas_hovered) {
    if (is_canvas_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
        editor_.options.tool == model::Tool::select) {
        press_position_ = editor_.get_pointer_position();
    }
    if (!press_position_ || ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
        editor_.has_active_gesture()) {
        return;
    }
    const Vec2 point = *press_position_;
    press_position_.reset();
    const double radius = editor_.get_tool_context().get_pick_radius();
    const model::ReachReport* report = analysis_.get_report();
    if (report != nullptr && analysis_.is_current() &&
        length(editor_.get_pointer_position() - point) <= radius) {
        if (const std::optional<RouteId> route = model::find_route_at(*report, point, radius)) {
            play_route(*route);
        }
    }
}

void CharacterPage::draw_jump_arcs(const overlay::Pen& pen, BodyId player, bool is_canvas_hovered) {
    const World& world = workspace_.history.get_world();
    const Shape shape = world.shape(player);
    const Vec2 start = arc_origin_ == ArcOrigin::pointer && is_canvas_hovered
                           ? editor_.get_pointer_position() - compute_feet_offset(shape)
                           : world.position(player);
    if (const std::pair key{workspace_.history.get_revision(), start};
        std::exchange(arc_key_, key) != key) {
        try {
            arcs_ = model::predict_jump_arcs(
                world, player, workspace_.history.get_scene_instance().get_character(), start);
        } catch (const Error&) {
            arcs_.clear(); // The jump leaves the coordinate range.
        }
    }
    if (arcs_.empty()) {
        return;
    }
    for (const model::JumpArc& arc : arcs_) {
        draw_jump_arc(pen, arc, shape);
    }
    const std::vector<Vec2>& positions = arcs_.front().positions;
    const Vec2 apex = std::ranges::min(positions, {}, &Vec2::y);
    const Vec2 extent{positions.back().x - positions.front().x, positions.front().y - apex.y};
    const Vec2 tile_size = world.tiles().tile_size();
    register_area("jump arc", {positions.front().x, apex.y, extent.x, extent.y});
    pen.label(apex + compute_feet_offset(shape),
              std::format("{:.1f} tiles high, {:.1f} far", extent.y / tile_size.y,
                          extent.x / tile_size.x),
              overlay::palette::swept);
}

void CharacterPage::draw_paths(const overlay::Pen& pen, BodyId player) {
    const simulation::History& history = workspace_.history;
    const std::optional<simulation::Input>& input = history.get_frames().back().input;
    // A restart or new play ends the comparison.
    if (path_last_frame_ &&
        (history.get_last_frame() < *path_last_frame_ ||
         (history.get_last_frame() > *path_last_frame_ && input && input->is_any_key_pressed()))) {
        path_last_frame_.reset();
    }
    const simulation::Trajectory* path = history.get_log().find_trajectory(player);
    if (!path_last_frame_ || path == nullptr) {
        return;
    }
    const Shape shape = history.get_world().shape(player);
    const Vec2 offset = get_shape_center(placed_at(shape, {}));
    if (!previous_path_.empty()) {
        const overlay::Color color = overlay::palette::secondary_text;
        draw_player_path(pen, previous_path_, *path_last_frame_, offset, {color, 1.3F});
        const Vec2 position =
            simulation::find_sample(previous_path_, history.get_current_frame())->get_position();
        if (position != history.get_world().position(player)) {
            const Shape ghost_shape = placed_at(shape, position);
            pen.outline(ghost_shape, {color, 2, 4});
            pen.label(position + compute_feet_offset(shape), "before the change", color, {0, 1});
            register_area("character ghost", get_shape_bounds(ghost_shape));
        }
    }
    draw_player_path(pen, *path, *path_last_frame_, offset, {overlay::palette::player, 1.5F});
}

void CharacterPage::draw_canvas_overlays(const overlay::Pen& pen, bool is_canvas_hovered) {
    if (!arc_origin_ || !find_controlled_player()) {
        return;
    }
    if (is_reach_enabled_) {
        analysis_.update_search();
        if (!analysis_.is_current()) {
            services_.schedule_update(search_poll_interval);
        }
        handle_canvas_click(is_canvas_hovered);
        draw_reach_overlay(analysis_, pen);
    }
    const BodyId player = find_controlled_player(); // A route restarts the simulation.
    draw_paths(pen, player);
    if (arc_origin_ != ArcOrigin::off) {
        draw_jump_arcs(pen, player, is_canvas_hovered);
    }
}

} // namespace choque::ui
