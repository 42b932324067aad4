#pragma once

#include "ui/canvas/inspection_cache.hpp"
#include "ui/canvas/mouse.hpp"
#include "ui/character/character_page.hpp"
#include "ui/edit/context_menu.hpp"
#include "ui/import/importer.hpp"
#include "ui/layout/workspace_view.hpp"
#include "ui/level_data/data_page.hpp"
#include "ui/property_editor.hpp"

namespace choque::ui {

/// The Edit workspace: the tools, the tile palette and the properties of the selection and the
/// scene.
class EditView : public WorkspaceView {
public:
    EditView(model::Editor& editor, PropertyEditor& properties, InspectionCache& inspection,
             Messages& messages, const CanvasMouse& mouse, Importer& importer,
             const std::vector<Command>& commands, UiServices& services)
        : workspace_(editor.get_tool_context().workspace), editor_(editor), properties_(properties),
          inspection_(inspection), messages_(messages), mouse_(mouse), importer_(importer),
          context_menu_(editor, properties, messages, commands), data_page_(workspace_),
          character_page_(editor, properties, messages, services) {}

    void draw_panels(Layout& layout) override;
    [[nodiscard]] std::span<const model::Tool> get_tools() const override;
    [[nodiscard]] std::vector<Command> make_commands() override;
    void draw_canvas_overlays(const overlay::Pen& pen) override;
    [[nodiscard]] overlay::OverlaySet
    filter_overlays(overlay::OverlaySet enabled_overlays) const override;
    void on_scene_opened() override {
        editor_.options.tile_selection.reset();
        character_page_.on_scene_opened();
    }
    void on_deactivated() override { character_page_.on_deactivated(); }
    [[nodiscard]] bool has_status_bar() const override { return true; }

    /// Shows the Level page if the opened file is an imported level.
    void on_file_opened() { page_ = Page::level; }

private:
    enum class Page : std::uint8_t { properties, bodies, scene, character, data, level };

    void draw_toolbar();
    void draw_alignment_control();
    void draw_playtest_controls();
    void draw_page_selector();
    void draw_side_panel();
    void draw_properties_page();

    model::Workspace& workspace_;
    model::Editor& editor_;
    PropertyEditor& properties_;
    InspectionCache& inspection_;
    Messages& messages_;
    const CanvasMouse& mouse_;
    Importer& importer_;
    ContextMenu context_menu_;
    DataPage data_page_;
    CharacterPage character_page_;
    Page page_ = Page::properties;
    bool is_toolbar_narrow_ = false; // The alignment control is then in the side panel.
};

} // namespace choque::ui
