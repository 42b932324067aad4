#pragma once

#include "simulation/run_archive.hpp"
#include "ui/canvas/inspection_cache.hpp"
#include "ui/debug/breakpoint_page.hpp"
#include "ui/debug/compare_page.hpp"
#include "ui/debug/counterexample_dialog.hpp"
#include "ui/debug/event_page.hpp"
#include "ui/debug/hunt_page.hpp"
#include "ui/debug/resolver_panel.hpp"
#include "ui/files/file_controller.hpp"
#include "ui/layout/workspace_view.hpp"
#include "ui/performance/performance.hpp"
#include "ui/property_editor.hpp"
#include "ui/timeline/timeline.hpp"

namespace choque::ui {

/// The objects that the Debug workspace operates on.
struct DebugDependencies {
    model::Workspace& workspace;
    model::Editor& editor;
    PropertyEditor& properties;
    InspectionCache& inspection;
    Messages& messages;
    PerformanceMonitor& performance;
    UiServices& services;
    FileController& file_controller;
    const simulation::RunArchive& run_archive;
};

/// The Debug workspace: the timeline, the pages that find wrong moves, and the inspected move.
class DebugView : public WorkspaceView {
public:
    explicit DebugView(const DebugDependencies& dependencies) : dependencies_(dependencies) {}

    void draw_panels(Layout& layout) override;
    void draw_canvas_overlays(const overlay::Pen& pen) override;
    void draw_canvas_foreground(const overlay::Pen& pen) override;
    [[nodiscard]] std::span<const model::Tool> get_tools() const override;
    [[nodiscard]] std::vector<Command> make_commands() override;
    void on_scene_opened() override;
    void on_deactivated() override;

    /// Shows the events, and scrolls to the watched body if a playback was opened at its first
    /// fault.
    void on_playback_opened();

private:
    enum class Page : std::uint8_t { events, breakpoints, compare, hunt };

    void draw_side_panel();
    void draw_page();
    void draw_move_toolbar();
    void draw_scene_section();
    void draw_run_menu_items();
    void show_save_run_dialog();
    void stop_background_work();

    DebugDependencies dependencies_;
    model::Workspace& workspace_ = dependencies_.workspace;
    TimelineNavigator navigator_{workspace_, dependencies_.editor};
    Timeline timeline_{workspace_, navigator_};
    Page page_ = Page::events;
    EventPage event_page_{workspace_.history, navigator_};
    BreakpointPage breakpoint_page_{workspace_};
    ComparePage compare_page_{workspace_, navigator_};
    HuntPage hunt_page_{workspace_, dependencies_.services};
    ResolverPanel resolver_panel_{workspace_, dependencies_.messages};
    std::optional<CounterexampleDialog> counterexample_dialog_;
};

} // namespace choque::ui
