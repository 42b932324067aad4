#pragma once

#include <cstddef>
#include <optional>

// The parts of a course page. Each function draws into the current Dear ImGui window, and
// `page_index` indexes scenes::get_course_pages().
namespace choque::ui {

/// Draws Previous, Next and one clickable mark per page. Returns the index of the page to open,
/// which is `page_index` itself if the user resets it.
[[nodiscard]] std::optional<std::size_t> draw_page_navigation(std::size_t page_index);
/// Draws the page's chapter, title, text and exercise.
void draw_page_text(std::size_t page_index);

} // namespace choque::ui
