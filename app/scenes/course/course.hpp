#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// The pages of the Learn workspace.
namespace choque::scenes {

/// The algorithm that a page lists.
enum class PageSubject : std::uint8_t {
    move,  ///< The scene's resolver, for the player's move.
    pair,  ///< The overlap test of two boxes or two circles.
    coins, ///< The loop that collects coins.
};

/// One page of the course. Its title and chapter are those of its built-in scene.
struct CoursePage {
    std::string_view scene_name; ///< BuiltInScene::name.
    PageSubject subject;         ///< Selects the code listing.
    Box view_area;               ///< The part of the scene to fit to the canvas, in pixels.
    std::string_view text;       ///< A few sentences.
    std::string_view exercise;   ///< One thing to try.
};

/// Returns the pages in reading order.
[[nodiscard]] std::span<const CoursePage> get_course_pages();
/// Returns the index of the page that shows the built-in scene called `scene_name`, if any.
[[nodiscard]] std::optional<std::size_t> find_course_page_index(std::string_view scene_name);

} // namespace choque::scenes
