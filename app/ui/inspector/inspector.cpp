#include "ui/inspector/inspector.hpp"

#include "ui/level_data/data_details.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>
#include <choque/overlay/inspector.hpp>

#include <format>

namespace choque::ui {
namespace {

constexpr std::size_t max_listed_targets = 50;

void draw_probe_controls(PropertyEditor& properties, model::Editor& editor, Messages& messages,
                         std::size_t index) {
    Vec2 displacement = properties.get_scene().bodies[index].probe.value_or(Vec2{});
    draw_property_label("Probe", "The displacement that is tried but not made, in pixels.");
    if (draw_vec2_field("probe", displacement)) {
        properties.edit_body("Probe", index,
                             [displacement](io::SceneBody& body) { body.probe = displacement; });
    }
    draw_property_label("");
    if (ImGui::Button("Make the move")) {
        messages.run_or_notify([&] { editor.execute_probe_move(); });
    }
    ImGui::SameLine();
    if (ImGui::Button("Remove")) {
        properties.apply_edit("Remove probe", [&](model::Document&) { editor.remove_probe(); });
    }
}

void draw_overlapping_targets(const overlay::BodyNameProvider& names,
                              std::span<const Target> overlapping_targets) {
    draw_text(overlapping_targets.empty()
                  ? "It overlaps nothing."
                  : std::format("It overlaps {}:", overlapping_targets.size()));
    for (const Target& target :
         overlapping_targets.first(std::min(overlapping_targets.size(), max_listed_targets))) {
        ImGui::Bullet();
        draw_text(overlay::format_target(target, names));
    }
    if (overlapping_targets.size() > max_listed_targets) {
        draw_text(std::format("and {} more", overlapping_targets.size() - max_listed_targets),
                  overlay::palette::secondary_text);
    }
}

void draw_query_section(PropertyEditor& properties, io::SceneQuery query,
                        const model::QueryResult& query_result) {
    draw_property_label("From");
    bool has_changed = draw_vec2_field("from", query.origin);
    draw_property_label("Move",
                        "The displacement, in pixels. With none, the query asks what it overlaps.");
    has_changed = draw_vec2_field("by", query.displacement) || has_changed;
    const overlay::BodyNameProvider names = make_name_provider(properties.get_workspace().history);
    if (query.displacement == Vec2{}) {
        draw_overlapping_targets(names, query_result.overlapping_targets);
    } else if (query_result.has_any_hit) {
        draw_wrapped_text(*query_result.has_any_hit ? "Something is in the way."
                                                    : "Nothing is in the way.");
    } else {
        overlay::inspect_hits(query_result.hits, names);
    }
    if (ImGui::Button("Remove the query")) {
        properties.edit_settings("Remove query",
                                 [](model::Settings& settings) { settings.query.reset(); });
    } else if (has_changed) {
        properties.edit_settings("Query",
                                 [&](model::Settings& settings) { settings.query = query; });
    }
}

void draw_pair_section(const model::Workspace& workspace, std::size_t a, std::size_t b) {
    overlay::inspect_pair(
        workspace.get_current_shape(a), workspace.get_current_shape(b),
        workspace.history.get_simulation().get_body_name(workspace.binding.get_body_id(a)),
        workspace.history.get_simulation().get_body_name(workspace.binding.get_body_id(b)));
}

/// Draws the level data of the last contact of `result` that has any.
void draw_contact_data(const model::Workspace& workspace, const MoveResult& result) {
    const model::EditedScene& scene = workspace.document.get_scene();
    for (std::size_t index = result.contacts.size(); index-- > 0;) {
        const Target& target = result.contacts[index].target;
        const io::TileData* tile =
            target.is_tile() ? io::find_tile_data(scene.get_scene_without_bodies(), target)
                             : nullptr;
        const auto body_index =
            target.is_tile() ? std::nullopt : workspace.binding.find_body_index(target.body);
        const io::LevelObject* object =
            body_index && *body_index < scene.bodies.size()
                ? io::find_object(scene.get_scene_without_bodies(), scene.bodies[*body_index])
                : nullptr;
        if (tile != nullptr || object != nullptr) {
            if (draw_section_header("Level data of the contact")) {
                tile != nullptr ? draw_data_details(*tile, scene.data)
                                : draw_data_details(*object, scene.data);
            }
            return;
        }
    }
}

} // namespace

void draw_query_sections(PropertyEditor& properties, const InspectionCache& inspection) {
    const model::Workspace& workspace = properties.get_workspace();
    if (!inspection.get_error_message().empty()) {
        draw_wrapped_text(inspection.get_error_message(), theme::warning);
    }
    if (const auto& query = properties.get_scene().query; query && draw_section_header("Query")) {
        draw_query_section(properties, *query, inspection.get_query_result());
    }
    if (const auto pair = workspace.get_compared_indices();
        pair && draw_section_header("Do they overlap?")) {
        draw_pair_section(workspace, pair->first, pair->second);
    }
}

void draw_move_section(PropertyEditor& properties, model::Editor& editor,
                       InspectionCache& inspection, Messages& messages) {
    model::Workspace& workspace = editor.get_tool_context().workspace;
    const Trace* trace = inspection.get_move_trace();
    if (trace == nullptr) {
        draw_wrapped_text(
            "No move yet. Walk with the arrow keys, drag a body, or pull an arrow out of one "
            "with the probe (Q). Each test of the move then shows here.",
            overlay::palette::secondary_text);
        return;
    }
    if (const auto index = workspace.binding.find_body_index(trace->body);
        index && inspection.is_probe()) {
        draw_probe_controls(properties, editor, messages, *index);
    }
    if (const auto& fault = inspection.get_fault()) {
        draw_wrapped_text(
            std::format("Fault ({}): it {}.", name_of(fault->kind),
                        describe(*fault, workspace.history.get_simulation().get_body_name(
                                             fault->target.body))),
            overlay::palette::fault);
    }
    if (std::string_view output = inspection.get_debug_output(); !output.empty()) {
        output.remove_suffix(1); // The last line end.
        draw_text("Your resolver printed:", overlay::palette::secondary_text);
        overlay::compat::push_font(get_code_font());
        draw_wrapped_text(output);
        ImGui::PopFont();
        register_widget("debug output", output.substr(0, output.find('\n')));
    }
    std::optional<std::size_t> event_index = inspection.get_event_index(workspace.inspection);
    inspection.hovered_event_index =
        overlay::inspect_move(*trace, event_index, make_name_provider(workspace.history));
    inspection.set_event_index(workspace.inspection, event_index);
    draw_contact_data(workspace, trace->result);
}

} // namespace choque::ui
