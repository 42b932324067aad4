#pragma once

#include "scenes/course/listing.hpp"

namespace choque::ui {

/// Draws `listing` in the current Dear ImGui window: the code on the left, its values on the right,
/// and a highlight on the current line.
void draw_listing(const scenes::Listing& listing);

} // namespace choque::ui
