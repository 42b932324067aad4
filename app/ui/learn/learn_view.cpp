#include "ui/learn/learn_view.hpp"

#include "ui/inspector/inspector.hpp"
#include "ui/learn/listing_widget.hpp"
#include "ui/learn/page_widgets.hpp"
#include "ui/panels/panels.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <utility>

namespace choque::ui {
namespace {

// Writes the name that the listing uses for `shape` inside it, clear of its center.
void draw_shape_name(const overlay::Pen& pen, const Shape& shape, std::string_view name) {
    const Box bounds = get_shape_bounds(shape);
    overlay::compat::push_font(get_title_font());
    pen.text({bounds.x + bounds.w * 0.3, bounds.y + bounds.h * 0.7}, name, overlay::palette::text);
    ImGui::PopFont();
}

void draw_fault_outline(const overlay::Pen& pen, const Trace& trace) {
    const Box bounds = get_shape_bounds(placed_at(trace.shape, trace.result.position));
    const double margin = pen.pixels(3.5);
    pen.outline(
        Box{bounds.x - margin, bounds.y - margin, bounds.w + 2 * margin, bounds.h + 2 * margin},
        {overlay::palette::fault, 2});
}

} // namespace

std::span<const model::Tool> LearnView::get_tools() const {
    using enum model::Tool;
    static constexpr std::array tools{select, probe, box, circle, brush};
    return tools;
}

const scenes::CoursePage* LearnView::get_page() const {
    return page_index_ ? &scenes::get_course_pages()[*page_index_] : nullptr;
}

std::optional<Box> LearnView::get_view_area() const {
    return page_index_ ? std::optional(get_page()->view_area) : std::nullopt;
}

// False on the pages of the first lesson, which have no resolver and no move.
bool LearnView::is_about_moves() const {
    return !page_index_ || get_page()->subject == scenes::PageSubject::move;
}

overlay::OverlaySet LearnView::filter_overlays(overlay::OverlaySet enabled_overlays) const {
    for (const overlay::OverlayInfo& info : overlay::overlay_infos) {
        if (!is_about_moves() && info.group != overlay::OverlayGroup::level) {
            enabled_overlays.set_enabled(info.type, false);
        }
    }
    return enabled_overlays;
}

bool LearnView::should_watch_selection() const {
    // Dragging an obstacle must update the player's move, and not replace it with its own.
    const model::Workspace& workspace = dependencies_.workspace;
    const auto index = workspace.selection.get_primary_index();
    return !page_index_ || (index && workspace.document.get_scene().bodies[*index].probe);
}

void LearnView::on_scene_opened() {
    const std::span<const scenes::BuiltInScene> built_in_scenes = scenes::get_built_in_scenes();
    const auto scene = std::ranges::find(
        built_in_scenes, dependencies_.properties.get_scene().title, &scenes::BuiltInScene::title);
    page_index_ =
        scene != built_in_scenes.end() ? scenes::find_course_page_index(scene->name) : std::nullopt;
    last_page_index_ = page_index_.value_or(last_page_index_);
}

void LearnView::on_deactivated() {
    model::SnapMode& snap_mode = dependencies_.editor.options.snap_mode;
    snap_mode = std::exchange(previous_snap_mode_, std::nullopt).value_or(snap_mode);
}

void LearnView::open_page(std::size_t page_index) {
    dependencies_.file_controller.confirm_unsaved_changes([this, page_index] {
        dependencies_.editor.set_tool(model::Tool::select);
        dependencies_.file_controller.load_built_in_scene(
            *scenes::find_built_in_scene(scenes::get_course_pages()[page_index].scene_name));
    });
}

std::vector<Command> LearnView::make_commands() {
    const auto has_move = [this] { return stepper_.has_move(); };
    return {
        {.menu = Menu::simulation,
         .label = "Next trace event",
         .shortcut = {'T'},
         .execute = [this] { stepper_.step_forward(); },
         .is_enabled = has_move,
         .has_separator = true,
         .is_repeatable = true},
        {.menu = Menu::simulation,
         .label = "Previous trace event",
         .shortcut = {'T', GLFW_MOD_SHIFT},
         .execute = [this] { stepper_.step_back(); },
         .is_enabled = has_move,
         .is_repeatable = true},
        {.menu = Menu::view,
         .label = "Next page",
         .shortcut = {GLFW_KEY_PAGE_DOWN},
         .execute = [this] { open_page(last_page_index_ + 1); },
         .is_enabled =
             [this] { return page_index_ && *page_index_ + 1 < scenes::get_course_pages().size(); },
         .has_separator = true},
        {.menu = Menu::view,
         .label = "Previous page",
         .shortcut = {GLFW_KEY_PAGE_UP},
         .execute = [this] { open_page(last_page_index_ - 1); },
         .is_enabled = [this] { return page_index_.value_or(0) > 0; }},
    };
}

void LearnView::draw_panels(Layout& layout) {
    layout.draw_panel({"learn panel", Side::right, 25, 19}, [this] { draw_side_panel(); });
    if (is_about_moves()) {
        layout.draw_header("learn toolbar", [this] { draw_toolbar(); });
    }
}

void LearnView::draw_toolbar() {
    draw_tool_buttons(dependencies_.editor, dependencies_.messages, get_tools(), from_em(11));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {from_em(0.5F), from_em(0.4F)});
    continue_line_if_fits(from_em(20.5F));
    draw_inline_label("Resolver");
    ImGui::SetNextItemWidth(from_em(17));
    draw_resolver_selector(dependencies_.properties, dependencies_.workspace.history,
                           dependencies_.messages);
    if (ImGui::GetWindowWidth() > from_em(45)) {
        continue_line_if_fits(from_em(10));
        draw_inline_label("Speed");
        ImGui::SetNextItemWidth(from_em(6.5F));
        draw_speed_slider(dependencies_.properties);
    }
    ImGui::PopStyleVar();

    using enum overlay::OverlayType;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {from_em(0.1F), from_em(0.1F)});
    for (const overlay::OverlayType type : {neighbors, predicted, corrections}) {
        const char* label = overlay::overlay_infos[std::to_underlying(type)].label;
        if (type != neighbors) {
            continue_line_if_fits(ImGui::CalcTextSize(label).x + from_em(2.9F));
        }
        overlay::draw_overlay_toggle(dependencies_.enabled_overlays, type);
        register_widget("overlay", label);
    }
    ImGui::PopStyleVar();
}

void LearnView::draw_side_panel() {
    model::Workspace& workspace = dependencies_.workspace;
    std::optional<std::size_t> requested_page_index;
    if (page_index_) {
        requested_page_index = draw_page_navigation(*page_index_);
        draw_page_text(*page_index_);
        draw_game_options(workspace.history, dependencies_.messages);
    } else {
        if (draw_primary_button("Back to the course")) {
            requested_page_index = last_page_index_;
        }
        draw_scene_caption(workspace, dependencies_.messages);
    }
    ImGui::Spacing();
    draw_algorithm();
    if (requested_page_index) {
        open_page(*requested_page_index);
    }
}

void LearnView::draw_algorithm() {
    const model::Workspace& workspace = dependencies_.workspace;
    const scenes::CoursePage* page = get_page();
    if (const auto pair = workspace.get_compared_indices()) {
        draw_listing(scenes::make_pair_listing(workspace.get_current_shape(pair->first),
                                               workspace.get_current_shape(pair->second)));
        draw_query_sections(dependencies_.properties, dependencies_.inspection);
    } else if (page != nullptr && page->subject == scenes::PageSubject::coins) {
        draw_listing(scenes::make_coin_listing(workspace));
    } else if (!workspace.history.get_game().is_recordable()) {
        // An unrecorded game is a performance demo and has no moves to inspect.
        dependencies_.performance.draw_page();
    } else if (stepper_.has_move()) {
        stepper_.draw_steps();
    } else {
        draw_move_section(dependencies_.properties, dependencies_.editor, dependencies_.inspection,
                          dependencies_.messages);
    }
}

void LearnView::draw_canvas_overlays(const overlay::Pen& pen) {
    // Dragging by whole pixels keeps the values in the listing short.
    const model::SnapMode snap_mode =
        std::exchange(dependencies_.editor.options.snap_mode, model::SnapMode::pixels);
    previous_snap_mode_ = previous_snap_mode_.value_or(snap_mode);

    const model::Workspace& workspace = dependencies_.workspace;
    if (const auto pair = workspace.get_compared_indices()) {
        draw_shape_name(pen, workspace.get_current_shape(pair->first), "a");
        draw_shape_name(pen, workspace.get_current_shape(pair->second), "b");
    }
    const InspectionCache& inspection = dependencies_.inspection;
    if (!inspection.is_probe()) {
        draw_ghost_and_faults(dependencies_.workspace, pen);
    } else if (inspection.get_fault() && !inspection.get_event_index(workspace.inspection)) {
        draw_fault_outline(pen, *inspection.get_move_trace());
    }
}

} // namespace choque::ui
