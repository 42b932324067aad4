#pragma once

#include <imgui.h>

#include <cstdint>

namespace choque::ui {

/// A vector icon.
enum class Icon : std::uint8_t {
    select,
    pan,
    probe,
    query,
    box,
    circle,
    polygon,
    segment,
    brush,
    eraser,
    line,
    rectangle,
    fill,
    picker,
    undo,
    redo,
    fit_view,
    flip_horizontal,
    flip_vertical,
    rotate,
    add,
    remove,
    directory,
    file,
    arrow_up,
    home,
    chevron_down,
    chevron_right,
    chevron_left,
    play,
    pause,
    step_forward,
    step_back,
    seek_end,
    seek_start,
    loop,
    chevron_up,
    overlays,
    restart,
    tile_select,
    stamp,
    player,
    lift,
    crate,
    coin,
};

/// Draws `icon` in a square of `side_length` window units around `center`.
void draw_icon(ImDrawList& draw_list, Icon icon, ImVec2 center, float side_length, ImU32 color);

} // namespace choque::ui
