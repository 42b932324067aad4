#include "ui/edit/edit_view.hpp"

#include "ui/edit/edit_panels.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/level_data/data_details.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/tool_info.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

namespace choque::ui {
namespace {

/// Indexed by EditView::Page.
constexpr std::array<std::string_view, 6> edit_page_names{"Properties", "Bodies", "Scene",
                                                          "Character",  "Data",   "Level"};
constexpr float playtest_controls_width_em = 11;
constexpr float alignment_control_width_em = 13;

} // namespace

std::span<const model::Tool> EditView::get_tools() const {
    using enum model::Tool;
    static constexpr std::array tools{
        select,      pan,   probe, query,  brush,   eraser,  line,   rectangle, fill,  picker,
        tile_select, stamp, box,   circle, polygon, segment, player, lift,      crate, coin};
    return tools;
}

std::vector<Command> EditView::make_commands() {
    std::vector<Command> commands;
    for (const FlipInfo& info : get_flip_descriptors()) {
        commands.push_back(
            {.menu = Menu::tools,
             .label = info.name,
             .shortcut = {info.key, GLFW_MOD_SHIFT},
             .execute = [this, &info] { model::flip_tiles(editor_.get_tool_context(), info.flip); },
             .has_separator = commands.empty()});
    }
    return commands;
}

void EditView::draw_panels(Layout& layout) {
    layout.draw_footer("status bar",
                       [this] { draw_status_bar(editor_, messages_, mouse_.is_hovered()); });
    layout.draw_header("edit toolbar", [this] { draw_toolbar(); });
    layout.draw_panel({"edit panel", Side::right, 21, 18, false}, [this] { draw_side_panel(); });
    if (has_scene_caption(workspace_)) {
        layout.draw_header("caption", [this] { draw_scene_caption(workspace_, messages_); });
    }
    if (const auto point = mouse_.get_context_click()) {
        context_menu_.open_menu(*point);
    }
    context_menu_.draw_menu();
}

void EditView::draw_canvas_overlays(const overlay::Pen& pen) {
    data_page_.draw_canvas_overlays(pen, page_ == Page::data);
    character_page_.draw_canvas_overlays(pen, mouse_.is_hovered());
    draw_edit_overlays(editor_, mouse_.is_hovered(), pen);
}

// The overlays of a move would hide the level, so they need a move that can be studied.
overlay::OverlaySet EditView::filter_overlays(overlay::OverlaySet enabled_overlays) const {
    const Trace* trace = inspection_.get_move_trace();
    const World& world = workspace_.history.get_world();
    const bool is_playing = workspace_.history.get_game().is_fast_paced() &&
                            !workspace_.clock.is_paused() && !editor_.blocks_simulation();
    const bool is_platform = trace != nullptr && world.contains(trace->body) &&
                             world.options(trace->body).kind == Kind::platform;
    if (!inspection_.is_probe() && (trace == nullptr || is_playing || is_platform)) {
        using enum overlay::OverlayType;
        for (const overlay::OverlayType type :
             {cell, neighbors, predicted, probes, corrections, contacts, swept, magnifier}) {
            enabled_overlays.set_enabled(type, false);
        }
    }
    return enabled_overlays;
}

void EditView::draw_toolbar() {
    draw_tool_buttons(editor_, messages_, get_tools(),
                      ImGui::GetContentRegionAvail().x - from_em(playtest_controls_width_em + 1));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {from_em(0.5F), from_em(0.4F)});
    ImGui::SameLine(0, from_em(1.2F));
    is_toolbar_narrow_ = ImGui::GetContentRegionAvail().x <
                         from_em(alignment_control_width_em + playtest_controls_width_em + 1);
    if (!is_toolbar_narrow_) {
        draw_alignment_control();
    }
    align_right(from_em(playtest_controls_width_em));
    draw_playtest_controls();
    ImGui::PopStyleVar();
}

void EditView::draw_alignment_control() {
    static constexpr std::array<std::string_view, 3> alignment_names{"off", "pixels", "tiles"};
    draw_inline_label("Align");
    show_tooltip("Align", {}, "Dragged and drawn points are rounded to this grid.");
    ImGui::SetNextItemWidth(from_em(alignment_control_width_em - 3));
    draw_segmented_control("align", alignment_names, editor_.options.snap_mode);
}

void EditView::draw_playtest_controls() {
    simulation::Clock& clock = workspace_.clock;
    ImGui::BeginDisabled(!can_toggle_gravity(workspace_));
    draw_gravity_checkbox(properties_);
    ImGui::EndDisabled();
    const ImVec2 size{from_em(2.1F), from_em(1.8F)};
    align_right(2 * size.x + from_em(0.15F));
    const char* title = clock.is_paused() ? "Play" : "Pause";
    if (draw_icon_button(title, clock.is_paused() ? Icon::play : Icon::pause, clock.is_paused(),
                         size)) {
        clock.set_paused(!clock.is_paused());
    }
    show_tooltip(title, "P",
                 "The arrow keys and WASD move the player. Playing never changes the level.");
    ImGui::SameLine(0, from_em(0.15F));
    ImGui::BeginDisabled(!workspace_.history.get_source().is_interactive());
    if (draw_icon_button("Restart", Icon::restart, false, size)) {
        messages_.run_or_notify([&] { workspace_.restart_simulation(); });
    }
    ImGui::EndDisabled();
    show_tooltip("Restart", Shortcut{'R', platform::command_modifier}.to_string(),
                 "Returns every body to its start.");
}

void EditView::draw_page_selector() {
    std::vector<Page> pages{Page::properties, Page::bodies, Page::scene, Page::character};
    if (data_page_.has_content()) {
        pages.push_back(Page::data);
    }
    if (importer_.get_level_path() != nullptr) {
        pages.push_back(Page::level);
    }
    std::vector<std::string_view> names;
    names.reserve(pages.size());
    for (const Page page : pages) {
        names.push_back(edit_page_names[std::size_t(page)]);
    }
    auto index = std::size_t(std::ranges::find(pages, page_) - pages.begin()) % pages.size();
    ImGui::SetNextItemWidth(-1);
    draw_segmented_control("page", names, index);
    page_ = pages[index];
}

void EditView::draw_side_panel() {
    if (is_toolbar_narrow_) {
        draw_alignment_control();
    }
    if (draw_section_header("Tiles") && draw_tile_palette(editor_) && page_ != Page::character) {
        page_ = Page::properties;
    }
    ImGui::Spacing();
    // Draw the previous page once more after a switch, so that an active field commits its value.
    const Page current_page = page_;
    draw_page_selector();
    ImGui::BeginChild(edit_page_names[std::size_t(current_page)].data());
    switch (current_page) {
    case Page::properties:
        draw_properties_page();
        break;
    case Page::bodies:
        page_ = draw_body_list(workspace_) ? Page::properties : page_;
        break;
    case Page::scene:
        draw_scene_page(properties_, editor_.get_tool_context(), messages_);
        break;
    case Page::character:
        character_page_.draw_page();
        break;
    case Page::data:
        if (mouse_.is_hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
            editor_.options.tool == model::Tool::select) {
            data_page_.select_at_point(editor_.get_pointer_position(),
                                       editor_.get_tool_context().get_pick_radius());
        }
        data_page_.draw_page();
        break;
    case Page::level:
        importer_.draw_page();
        break;
    }
    ImGui::EndChild();
}

void EditView::draw_properties_page() {
    model::ToolOptions& options = editor_.options;
    if (options.tool == model::Tool::tile_select || options.tool == model::Tool::stamp) {
        draw_pattern_properties(editor_, messages_);
        return;
    }
    if (model::is_tile_tool(options.tool)) {
        draw_brush_properties(editor_.get_tool_context());
        return;
    }
    if (options.tool >= model::Tool::box && options.tool <= model::Tool::segment) {
        draw_property_label("New body");
        draw_segmented_control("new kind", kind_names, options.kind);
    }
    draw_query_tool_options(properties_, options);
    draw_query_sections(properties_, inspection_);
    if (inspection_.is_probe() && draw_section_header("Move")) {
        draw_move_section(properties_, editor_, inspection_, messages_);
    }
    if (!workspace_.selection.empty()) {
        draw_body_sections(properties_);
        if (const auto indices = workspace_.selection.get_indices(); indices.size() == 1) {
            draw_body_data_section(properties_.get_scene().get_scene_without_bodies(),
                                   properties_.get_scene().bodies[indices.front()]);
        }
    } else {
        draw_wrapped_text("Select a body to edit it. Pick a tile above to paint, or right-click "
                          "the canvas to add a player, lift, crate or coin.",
                          overlay::palette::secondary_text);
    }
}

} // namespace choque::ui
