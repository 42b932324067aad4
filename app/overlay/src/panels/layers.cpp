#include <choque/overlay/layers.hpp>

#include <choque/overlay/pen.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace choque::overlay {

const std::array<OverlayInfo, 15> overlay_infos{{
    {OverlayType::cell, "cell", "Centre and cell", '1',
     "The body's centre, and the cell that contains it.", OverlayGroup::move},
    {OverlayType::neighbors, "neighbours", "8 neighbour blocks", '2',
     "The blocks around the body's cell, numbered as on a keypad.", OverlayGroup::primary},
    {OverlayType::predicted, "predicted", "Predicted displacement", '3',
     "The requested displacement, and the path that the body took.", OverlayGroup::primary},
    {OverlayType::probes, "probes", "x and y alone", '4',
     "The body displaced by dx alone and by dy alone.", OverlayGroup::move},
    {OverlayType::corrections, "corrections", "Snap correction", '5',
     "From the predicted position to the end position. Hover over the arrow to list its parts.",
     OverlayGroup::primary},
    {OverlayType::contacts, "contacts", "Contacts", '6',
     "Where the move was blocked. The last contact stays, faded.", OverlayGroup::move},
    {OverlayType::swept, "swept", "Swept cells", '7',
     "The cells that exact tested, along the whole path.", OverlayGroup::move},
    {OverlayType::overlaps, "overlaps", "Overlap regions", '8',
     "The intersection of two bodies, or of a body and a solid tile.", OverlayGroup::level},
    {OverlayType::broad_phase, "broad-phase", "Broad phase", '9',
     "The occupied cells of the spatial hash, with their body counts.", OverlayGroup::level},
    {OverlayType::trails, "trails", "Trails", '0',
     "The past positions of each moving body's centre.", OverlayGroup::move},
    {OverlayType::grid, "grid", "Grid", 'G', "The cells of the first tile map.",
     OverlayGroup::level},
    {OverlayType::body_markers, "marks", "Body markers", 'K',
     "The kind of each body, and the surfaces that a walker touches.", OverlayGroup::level},
    {OverlayType::names, "names", "Names", 'N', "The name of each body.", OverlayGroup::level},
    {OverlayType::outlines, "outlines", "Outlines", 'J',
     "The collision geometry, for drawing over a game's art.", OverlayGroup::level},
    {OverlayType::magnifier, "magnifier", "Magnifier", 'M',
     "The leading edge of the move on a 1 px grid. It appears while the displacement or the "
     "correction is too short to read.",
     OverlayGroup::move},
}};

namespace {

enum class SwatchStyle : std::uint8_t {
    filled,
    outline,
    dashed,
    hatched,
    arrow,
    normal,
    bar,
    dot,
    grid,
    text,
    lens
};

struct Swatch {
    OverlayType type;
    SwatchStyle style;
    Color color;
    const char* label = nullptr; // Null if the overlay has only this swatch.
};

// The first swatch of each overlay is drawn on its toggle.
constexpr auto swatches = std::to_array<Swatch>({
    {OverlayType::neighbors, SwatchStyle::filled, palette::solid_neighbor, "Solid block"},
    {OverlayType::neighbors, SwatchStyle::outline, scale_opacity(palette::solid_neighbor, 0.6),
     "Empty block"},
    {OverlayType::neighbors, SwatchStyle::hatched, palette::hit, "Block that stopped the move"},
    {OverlayType::predicted, SwatchStyle::arrow, palette::predicted, "Requested displacement"},
    {OverlayType::predicted, SwatchStyle::dashed, palette::predicted, "Predicted position"},
    {OverlayType::predicted, SwatchStyle::bar, palette::player, "Actual path"},
    {OverlayType::corrections, SwatchStyle::arrow, palette::correction, "Total correction"},
    {OverlayType::corrections, SwatchStyle::arrow, palette::resting, "Of a resting contact"},
    {OverlayType::cell, SwatchStyle::dot, palette::player, "Centre"},
    {OverlayType::cell, SwatchStyle::dashed, palette::player, "Cell"},
    {OverlayType::probes, SwatchStyle::dashed, palette::no_hit, "Clear"},
    {OverlayType::probes, SwatchStyle::dashed, palette::hit, "Blocked"},
    {OverlayType::contacts, SwatchStyle::normal, palette::hit, "Contact point and normal"},
    {OverlayType::contacts, SwatchStyle::dot, palette::resting, "Resting contact"},
    {OverlayType::swept, SwatchStyle::dashed, palette::swept},
    {OverlayType::trails, SwatchStyle::bar, scale_opacity(palette::player, 0.6)},
    {OverlayType::magnifier, SwatchStyle::lens, palette::secondary_text},
    {OverlayType::overlaps, SwatchStyle::filled, palette::no_hit, "Two bodies overlap"},
    {OverlayType::overlaps, SwatchStyle::filled, palette::fault, "Fault: inside a solid tile"},
    {OverlayType::broad_phase, SwatchStyle::grid, palette::solid_neighbor},
    {OverlayType::grid, SwatchStyle::grid, palette::tile_edge},
    {OverlayType::body_markers, SwatchStyle::hatched, palette::trigger, "Trigger"},
    {OverlayType::body_markers, SwatchStyle::filled, palette::platform, "Platform"},
    {OverlayType::body_markers, SwatchStyle::bar, palette::one_way, "One-way face"},
    {OverlayType::body_markers, SwatchStyle::bar, palette::resting,
     "Surface that a walker touches"},
    {OverlayType::names, SwatchStyle::text, palette::secondary_text},
    {OverlayType::outlines, SwatchStyle::outline, palette::solid},
});

// Draws with the same Pen as the canvas, in a square of one world pixel.
void draw_swatch(const Swatch& swatch, ImVec2 corner) {
    const double side_length = ImGui::GetFontSize();
    const Pen pen(*ImGui::GetWindowDrawList(),
                  {{0.5, 0.5}, side_length, {corner.x, corner.y, side_length, side_length}});
    const Box square{0.1, 0.1, 0.8, 0.8};
    switch (swatch.style) {
    case SwatchStyle::hatched:
        pen.hatch(square, swatch.color);
        [[fallthrough]];
    case SwatchStyle::filled:
        pen.fill(square, scale_opacity(swatch.color, 0.3));
        [[fallthrough]];
    case SwatchStyle::outline:
        pen.outline(square, {swatch.color, 1.25F});
        break;
    case SwatchStyle::dashed:
        pen.outline(square, {swatch.color, 1.25F, 2.5F});
        break;
    case SwatchStyle::normal:
        pen.dot({0.1, 0.5}, swatch.color, 2.5F);
        [[fallthrough]];
    case SwatchStyle::arrow:
        pen.arrow({0, 0.5}, {1.05, 0.5}, {swatch.color, 1.5F});
        break;
    case SwatchStyle::bar:
        pen.line({0, 0.5}, {1, 0.5}, {swatch.color, 3});
        break;
    case SwatchStyle::dot:
        pen.dot({0.5, 0.5}, swatch.color);
        break;
    case SwatchStyle::grid:
        for (const double offset : {0.3, 0.7}) {
            pen.line({offset, 0.05}, {offset, 0.95}, {swatch.color, 1});
            pen.line({0.05, offset}, {0.95, offset}, {swatch.color, 1});
        }
        break;
    case SwatchStyle::text:
        pen.text({0.5, 0.5}, "ab", swatch.color);
        break;
    case SwatchStyle::lens:
        pen.outline(Circle{0.4, 0.4, 0.3}, {swatch.color});
        pen.line({0.62, 0.62}, {0.95, 0.95}, {swatch.color, 2});
        break;
    }
}

// Returns true once the last item has been hovered for the tooltip delay. Without a delay, the
// tooltip would cover the next toggles as the pointer passes over this one.
bool update_hover_timer(const char* id) {
    constexpr float delay_seconds = 0.4F;
    constexpr float max_increment = 0.1F; // The first update after an idle period is long.
    float& seconds = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id));
    seconds =
        ImGui::IsItemHovered() ? seconds + std::min(ImGui::GetIO().DeltaTime, max_increment) : 0;
    return seconds >= delay_seconds;
}

void show_overlay_tooltip(const OverlayInfo& info) {
    const float em = ImGui::GetFontSize();
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(info.label);
    ImGui::SameLine();
    ImGui::TextDisabled("%c", info.key);
    ImGui::PushTextWrapPos(em * 20);
    ImGui::TextDisabled("%s", info.tooltip);
    ImGui::PopTextWrapPos();
    for (const Swatch& swatch : swatches) {
        if (swatch.type == info.type && swatch.label != nullptr) {
            draw_swatch(swatch, ImGui::GetCursorScreenPos());
            ImGui::Dummy({em, em});
            ImGui::SameLine();
            ImGui::TextUnformatted(swatch.label);
        }
    }
    ImGui::EndTooltip();
}

} // namespace

void draw_overlay_toggle(OverlaySet& enabled_overlays, OverlayType type) {
    const OverlayInfo& info = overlay_infos[std::to_underlying(type)];
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    // Leading spaces make room for the swatch inside the check box's clickable area.
    const float space_width = ImGui::CalcTextSize("          ").x / 10;
    const auto space_count =
        static_cast<std::size_t>(std::ceil(ImGui::GetFontSize() * 1.3F / space_width));
    const std::string label = std::string(space_count, ' ') + info.label + "###" + info.id;
    bool is_enabled = enabled_overlays.contains(type);
    ImGui::Checkbox(label.c_str(), &is_enabled);
    enabled_overlays.set_enabled(type, is_enabled);
    draw_swatch(*std::ranges::find(swatches, type, &Swatch::type),
                {corner.x + ImGui::GetFrameHeight() + style.ItemInnerSpacing.x,
                 ImGui::GetItemRectMin().y + style.FramePadding.y});
    if (update_hover_timer(info.id)) {
        show_overlay_tooltip(info);
    }
}

void draw_overlay_group(OverlaySet& enabled_overlays, OverlayGroup group) {
    const float em = ImGui::GetFontSize();
    // Check box, swatch and the longest label: keeps the keys clear of them in a narrow window.
    const float min_shortcut_x = em * 3.6F + ImGui::CalcTextSize("Predicted displacement").x;
    const float shortcut_x = ImGui::GetCursorPosX() +
                             std::max(ImGui::GetContentRegionAvail().x - em * 0.9F, min_shortcut_x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em * 0.1F, em * 0.05F});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em * 0.4F, em * 0.25F});
    for (const OverlayInfo& info : overlay_infos) {
        if (info.group == group) {
            draw_overlay_toggle(enabled_overlays, info.type);
            ImGui::SameLine(shortcut_x);
            ImGui::TextDisabled("%c", info.key);
        }
    }
    ImGui::PopStyleVar(2);
}

void draw_overlay_toggles(OverlaySet& enabled_overlays) {
    draw_overlay_group(enabled_overlays, OverlayGroup::primary);
    ImGui::Spacing();
    ImGui::TextDisabled("Move details");
    draw_overlay_group(enabled_overlays, OverlayGroup::move);
    ImGui::Spacing();
    ImGui::TextDisabled("Level");
    draw_overlay_group(enabled_overlays, OverlayGroup::level);
}

void toggle_by_keys(OverlaySet& enabled_overlays) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || io.KeyCtrl || io.KeySuper) {
        return;
    }
    for (const ImWchar character : io.InputQueueCharacters) {
        const int uppercase_character =
            character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
        for (const OverlayInfo& info : overlay_infos) {
            if (uppercase_character == info.key) {
                enabled_overlays.set_enabled(info.type, !enabled_overlays.contains(info.type));
            }
        }
    }
}

} // namespace choque::overlay
