#include "ui/debug/counterexample_dialog.hpp"

#include "document/camera.hpp"
#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "ui/debug/move_export.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <choque/io/test_case_scene.hpp>
#include <choque/overlay/draw.hpp>
#include <choque/overlay/imgui_compat.hpp>
#include <choque/overlay/inspector.hpp>

#include <format>

namespace choque::ui {
namespace {

// A minimized case has a few tiles, so the renderer is not needed.
void fill_solids(const overlay::Pen& pen, const World& world, const Box& area, BodyId moving_body) {
    std::vector<Target> targets;
    if (problem_with(area) == nullptr) {
        world.query(area, targets, {.triggers = true});
    }
    for (const Target& target : targets) {
        if (!target.is_tile()) {
            const overlay::Color color =
                target.body == moving_body ? overlay::palette::player : overlay::palette::solid;
            pen.fill(world.shape(target.body), overlay::scale_opacity(color, 0.35));
            continue;
        }
        const TileMap& map = world.tiles(target.map);
        const Box cell_box = map.cell_box(target.cell);
        const std::vector<Polygon>& polygons = map.kinds()[target.tile].polygons;
        if (polygons.empty()) {
            pen.fill(cell_box, overlay::palette::tile);
        }
        for (const Polygon& polygon : polygons) {
            pen.fill(model::translate_shape(polygon, {cell_box.x, cell_box.y}),
                     overlay::palette::tile);
        }
    }
}

} // namespace

CounterexampleDialog::CounterexampleDialog(MoveTestCase test_case, const Resolver& resolver)
    : test_case_(std::move(test_case)), resolver_(&resolver),
      scene_(io::make_test_case_scene(test_case_, resolver)), world_(io::make_world(scene_)),
      fault_(run_test_case(test_case_, resolver).fault) {
    world_.move(world_.bodies().back(), test_case_.displacement,
                {.resolver = &resolver, .trace = &trace_, .drop_through = test_case_.drop_through});
    debug_output_ = simulation::take_debug_output(&resolver);
}

Box CounterexampleDialog::compute_view_bounds() const {
    const Box cell = trace_.cell_box;
    Box bounds{cell.x - cell.w, cell.y - cell.h, 3 * cell.w, 3 * cell.h};
    for (const Vec2 position : {trace_.from, trace_.predicted, trace_.result.position}) {
        bounds = model::merge_boxes(bounds, get_shape_bounds(placed_at(trace_.shape, position)));
    }
    return bounds;
}

void CounterexampleDialog::draw_canvas(Vec2 size,
                                       std::optional<std::size_t> hovered_event_index) const {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max = to_imgui(Vec2{min.x, min.y} + size);
    ImGui::Dummy(to_imgui(size));
    register_widget("counterexample canvas");
    model::Camera camera;
    camera.viewport = {min.x, min.y, size.x, size.y};
    camera.fit_area(compute_view_bounds(), {from_em(2), from_em(3)});
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(min, max, overlay::palette::background, from_em(0.2F));
    draw_list.PushClipRect(min, max, true);
    const overlay::Pen pen(draw_list, camera);
    fill_solids(pen, world_, camera.visible(), trace_.body);

    using enum overlay::OverlayType;
    overlay::draw(pen,
                  {.world = world_,
                   .move_trace = &trace_,
                   .event_index = event_index_,
                   .hovered_event_index = hovered_event_index,
                   .names = [this](BodyId body) { return get_body_name(body); }},
                  overlay::OverlaySet::from_types(
                      {neighbors, predicted, corrections, contacts, grid, outlines}));
    if (fault_ && !event_index_) {
        draw_fault(pen, *fault_, trace_.shape);
    }
    draw_list.PopClipRect();
}

bool CounterexampleDialog::draw_dialog(UiServices& services) {
    if (!begin_dialog("##counterexample", std::format("The smallest wrong move ({})", scene_.title),
                      from_em(62))) {
        return true;
    }
    draw_wrapped_text(scene_.caption, overlay::palette::fault);
    const float height =
        std::clamp(ImGui::GetIO().DisplaySize.y - from_em(11), from_em(8), from_em(26));
    const float list_width = ImGui::GetContentRegionAvail().x * 0.32F;
    ImGui::BeginChild("##tests", {list_width, height});
    if (!debug_output_.empty()) {
        draw_wrapped_text("Your resolver printed:\n" + debug_output_);
    }
    const auto hovered_event_index = overlay::inspect_move(
        trace_, event_index_, [this](BodyId body) { return get_body_name(body); });
    ImGui::EndChild();
    ImGui::SameLine();
    draw_canvas({ImGui::GetContentRegionAvail().x, height}, hovered_event_index);
    ImGui::Spacing();

    const bool should_save = draw_button("Save as a scene…");
    ImGui::SameLine();
    const bool should_copy =
        draw_button(is_external_resolver(*resolver_) ? "Copy the request" : "Copy as a C++ test");
    ImGui::SameLine();
    const bool should_replace_level = draw_button("Open in place of the level");
    align_right(from_em(6));
    const bool should_close = draw_primary_button("Close", from_em(6)) || should_save ||
                              should_copy || should_replace_level ||
                              overlay::compat::is_escape_pressed();
    if (should_close) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (should_save) {
        save_test_case_scene(services, test_case_, *resolver_);
    } else if (should_copy && is_external_resolver(*resolver_)) {
        copy_test_case_request(services, test_case_);
    } else if (should_copy) {
        copy_test_case_code(services, test_case_, *resolver_);
    } else if (should_replace_level) {
        services.confirm_unsaved_changes(
            [&services, scene = scene_] { services.show_scene(scene, {}); });
    }
    return !should_close;
}

} // namespace choque::ui
