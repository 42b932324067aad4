#pragma once

#include "scenes/course/course.hpp"
#include "ui/files/file_controller.hpp"
#include "ui/layout/workspace_view.hpp"
#include "ui/learn/move_stepper.hpp"
#include "ui/performance/performance.hpp"
#include "ui/property_editor.hpp"

#include <choque/overlay/layers.hpp>

namespace choque::ui {

/// The Learn workspace: the page of the course that belongs to the open scene. Any other scene gets
/// the same listing and stepping, without the text.
class LearnView : public WorkspaceView {
public:
    /// The objects that the workspace operates on.
    struct Dependencies {
        model::Workspace& workspace;           ///< The scene and its simulation.
        model::Editor& editor;                 ///< The tools.
        PropertyEditor& properties;            ///< Applies edits.
        InspectionCache& inspection;           ///< The inspected move.
        Messages& messages;                    ///< Shows errors.
        PerformanceMonitor& performance;       ///< For the particle scene.
        overlay::OverlaySet& enabled_overlays; ///< This workspace's overlays.
        FileController& file_controller;       ///< Opens the scene of a page.
    };

    explicit LearnView(const Dependencies& dependencies)
        : dependencies_(dependencies), stepper_(dependencies.inspection, dependencies.workspace) {}

    void draw_panels(Layout& layout) override;
    void draw_canvas_overlays(const overlay::Pen& pen) override;
    [[nodiscard]] std::span<const model::Tool> get_tools() const override;
    [[nodiscard]] std::vector<Command> make_commands() override;
    [[nodiscard]] std::optional<Box> get_view_area() const override;
    [[nodiscard]] overlay::OverlaySet
    filter_overlays(overlay::OverlaySet enabled_overlays) const override;
    [[nodiscard]] bool should_watch_selection() const override;
    void on_scene_opened() override;
    void on_deactivated() override;

private:
    [[nodiscard]] const scenes::CoursePage* get_page() const;
    [[nodiscard]] bool is_about_moves() const;
    void open_page(std::size_t page_index);
    void draw_toolbar();
    void draw_side_panel();
    void draw_algorithm();

    Dependencies dependencies_;
    MoveStepper stepper_;
    std::optional<std::size_t> page_index_; // Unset while the open scene is not a page.
    std::size_t last_page_index_ = 0;
    std::optional<model::SnapMode> previous_snap_mode_; // Set while this workspace overrides it.
};

} // namespace choque::ui
