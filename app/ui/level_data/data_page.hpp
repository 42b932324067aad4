#pragma once

#include "simulation/workspace.hpp"

#include <choque/overlay/pen.hpp>

#include <optional>
#include <string>
#include <vector>

namespace choque::ui {

/// Lists the rooms, tile kinds and objects of the scene's level data, and shows the selected one.
class DataPage {
public:
    explicit DataPage(model::Workspace& workspace) : workspace_(workspace) {}

    /// Whether the scene has level data.
    [[nodiscard]] bool has_content() const;
    /// Draws the page into the current Dear ImGui window.
    void draw_page();
    /// Selects the smallest object at `point`, or else the tile there, or else the room. Both
    /// arguments are in pixels.
    void select_at_point(Vec2 point, double pick_radius);
    /// Draws the outlines of rooms. If `is_page_visible`, also marks the objects.
    void draw_canvas_overlays(const overlay::Pen& pen, bool is_page_visible) const;

private:
    enum class EntryType : std::uint8_t { room, tile, object };
    /// A row of the list.
    struct Entry {
        EntryType type;
        std::size_t index; ///< In LevelData::rooms or LevelData::objects.
        std::string name;  ///< For a tile kind, its key in LevelData::tile_data.
        std::string detail_text = {};

        [[nodiscard]] bool is_same_entry(const Entry& other) const {
            return type == other.type && index == other.index && name == other.name;
        }
    };

    [[nodiscard]] const io::LevelData& get_data() const {
        return workspace_.document.get_scene().data;
    }
    [[nodiscard]] Entry make_entry(EntryType type, std::size_t index) const;
    /// Returns the bounds of a room or an object that still exists.
    [[nodiscard]] std::optional<Box> find_bounds(const Entry& entry) const;
    void update_entries();
    void draw_entry_list();
    void draw_selected_entry() const;

    model::Workspace& workspace_;
    std::string search_text_;
    std::vector<Entry> entries_; ///< Those that match `search_text_`.
    std::optional<std::uint64_t> listed_revision_;
    std::optional<Entry> selected_entry_;
    bool should_scroll_to_selection_ = false;
};

} // namespace choque::ui
