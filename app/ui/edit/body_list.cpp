#include "ui/edit/edit_panels.hpp"

#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <format>

namespace choque::ui {
namespace {

Icon get_shape_icon(const Shape& shape) {
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        return polygon->points.size() == 2 ? Icon::segment : Icon::polygon;
    }
    return std::holds_alternative<Box>(shape) ? Icon::box : Icon::circle;
}

void select_row(model::Selection& selection, const model::BodySearch& search, std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl || io.KeySuper) {
        selection.toggle_index(index);
    } else if (const auto anchor = selection.get_primary_index(); anchor && io.KeyShift) {
        std::vector<std::size_t> selection_range;
        for (std::size_t row = 0; row < search.get_row_count(); ++row) {
            if (const std::size_t row_index = search.get_body_index(row);
                std::min(*anchor, index) <= row_index && row_index <= std::max(*anchor, index)) {
                selection_range.push_back(row_index);
            }
        }
        selection_range.push_back(*anchor);
        selection.set_indices(std::move(selection_range));
    } else {
        selection.set_indices({index});
    }
}

} // namespace

bool draw_body_list(model::Workspace& workspace) {
    bool is_activated = false;
    model::BodySearch& search = workspace.body_search;
    const auto& bodies = workspace.document.get_scene().bodies;
    ImGui::SetNextItemWidth(-1);
    const std::string hint = std::format("Find by name, among {}", bodies.size());
    if (std::string text = search.get_text(); draw_text_box("##find", text, hint.c_str())) {
        search.set_text(std::move(text));
    }

    ImGui::BeginChild("##rows");
    ImGuiListClipper clipper;
    clipper.Begin(int(search.get_row_count()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const std::size_t index = search.get_body_index(row);
            const io::SceneBody& body = bodies[index];
            const auto color =
                body.player ? overlay::palette::player
                            : overlay::get_body_color(body.options.kind, body.options.one_way);
            if (draw_list_row(row, body.name.empty() ? std::format("body {}", index) : body.name,
                              body.player ? "player" : name_of(body.options.kind),
                              workspace.selection.contains(index), get_shape_icon(body.shape),
                              color)) {
                select_row(workspace.selection, search, index);
                if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                    workspace.camera.center = get_shape_center(workspace.get_current_shape(index));
                    is_activated = true;
                }
            }
        }
    }
    ImGui::EndChild();
    return is_activated;
}

} // namespace choque::ui
