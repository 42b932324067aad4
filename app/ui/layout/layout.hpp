#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace choque::ui {

/// An edge of the window.
enum class Side : std::uint8_t { left, right, top, bottom };

/// The definition of a panel that resizes and collapses. Sizes are perpendicular to its side.
struct PanelOptions {
    const char* id;            ///< Key in the preferences and in the widget map.
    Side side;                 ///< The edge that it is docked to.
    float default_size_em;     ///< Reduced in a small window.
    float min_size_em;         ///< Dragging well below this size collapses the panel.
    bool is_scrollable = true; ///< If false, the content must fit or scroll by itself.
};

/// The user's changes to a panel.
struct PanelState {
    float size_em = 0;         ///< 0 selects PanelOptions::default_size_em.
    bool is_collapsed = false; ///< Only a strip that expands the panel is shown.

    bool operator==(const PanelState&) const = default;
};

/// Keyed by PanelOptions::id.
using PanelStates = std::map<std::string, PanelState>;

/// Divides the window for one update. Each call takes a slice from one side of the remaining area
/// and runs `draw_content` in a Dear ImGui window there. What remains is the canvas.
class Layout {
public:
    /// `bounds` is in window units.
    Layout(const Box& bounds, PanelStates& states) : bounds_(bounds), states_(states) {}

    /// Draws a panel whose inner edge resizes it, with a button there that collapses it.
    void draw_panel(const PanelOptions& options, const std::function<void()>& draw_content);
    /// Draws a bar at the top that is as high as its content.
    void draw_header(const char* id, const std::function<void()>& draw_content);
    /// Draws one line of text at the bottom.
    void draw_footer(const char* id, const std::function<void()>& draw_content);

    /// Removes a slice of `size` window units and a gap of 1 from `side`, and returns the slice.
    Box take_slice(Side side, double size);
    /// Returns the remaining area.
    [[nodiscard]] const Box& get_remaining_bounds() const { return bounds_; }

private:
    Box bounds_;
    PanelStates& states_;
};

} // namespace choque::ui
