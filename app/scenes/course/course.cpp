#include "scenes/course/course.hpp"

#include <algorithm>
#include <array>

namespace choque::scenes {
namespace {

constexpr Box arena_area{-10, -10, 360, 240};
constexpr Box room_area{-20, -8, 94, 72};

constexpr auto course_pages = std::to_array<CoursePage>({
    {"start",
     PageSubject::move,
     {12, 11, 120, 68},
     "The player asks to move along the white arrow. One of the blocks around it is in the way, so "
     "the pink arrow moves it back until it is flush with the wall. The next pages build this "
     "algorithm from nothing.",
     "Drag the tip of the white arrow, the player, the box or the circle. Or paint a tile in the "
     "player's way."},
    {"boxes", PageSubject::pair, arena_area,
     "A box covers one interval on the x axis and one on the y axis. Two boxes overlap when both "
     "pairs of intervals do, which takes four comparisons. One that is false is a gap. Boxes that "
     "share only an edge do not overlap.",
     "Move the pointer until the x gap closes. The target turns green only while all four "
     "comparisons are true."},
    {"circles", PageSubject::pair, arena_area,
     "Two circles overlap when the distance between their centres is less than the sum of their "
     "radii. That distance is the hypotenuse of the dx, dy triangle. Comparing the squares gives "
     "the same answer with no square root.",
     "Move the pointer toward the tower. The same test gives it a radius of action."},
    {"coins", PageSubject::coins, arena_area,
     "A coin that the player overlaps vanishes and adds 1 to the score. A bounding box around a "
     "round coin also reports hits in its empty corners. These tests are enough for Pong, Breakout "
     "and a platformer; thousands of particles also need a broad phase. All are in the Scenes "
     "menu.",
     "Test the coins as boxes, then use the arrow keys to take one by a corner, without touching "
     "it."},
    {"none", PageSubject::move, room_area,
     "The map is a grid of 16 x 15 px tiles, and the player is the size of one. Each frame, the "
     "arrow keys set a displacement, dx and dy. This first resolver adds it to the position and "
     "tests nothing.",
     "Hold the Right key, and walk through the wall."},
    {"overlap", PageSubject::move, room_area,
     "The player's cell contains its centre. Only the 8 blocks around that cell are tested, in "
     "keypad order. This resolver cancels the move if the player overlaps a solid block now. That "
     "is one frame too late: the player is already inside.",
     "Point the arrow in any direction. Every move is cancelled, even one that leads out."},
    {"predict", PageSubject::move, room_area,
     "This resolver tests the predicted position, before the player moves, and cancels only the "
     "axis that would hit. The player stays out of the wall, but it loses all 6 px although 4 were "
     "free. That leaves a gap.",
     "Shorten the arrow to 4 px. The move now fits, and the gap closes."},
    {"snap", PageSubject::move, room_area,
     "snap makes the same tests as predict. When an axis would hit, it also puts the player flush "
     "with the block on that axis. The gap is gone, and the other axis still slides along the "
     "wall.",
     "Step through the move, and watch block 6 set x flush and dx to 0."},
    {"corner", PageSubject::move, room_area,
     "The whole displacement overlaps block 3, but neither dx nor dy does alone. Nothing is "
     "snapped, so the player enters the corner.",
     "Step to block 3. The first test is true, and both single-axis tests are false."},
    {"reach", PageSubject::move, room_area,
     "The wall is two cells from the player's centre. It is not among the 8 blocks, so it is never "
     "tested, and the player ends inside it.",
     "Drag the player 2 px to the right. The wall becomes block 6, and snap stops at it."},
    {"tunnel", PageSubject::move, room_area,
     "Only the end of the move is tested. This move ends beyond the wall, so the player passes "
     "through it. Any fast body can tunnel in this way.",
     "Shorten the arrow until the predicted position overlaps the wall. snap then stops at it."},
    {"diagonal", PageSubject::move, room_area,
     "Blocks 2 and 6 meet at a corner, with no opening between them. The predicted position "
     "overlaps neither, so the player slips through.",
     "Halve the arrow along the same diagonal. Both blocks now stop the player."},
    {"order", PageSubject::move, room_area,
     "Block 6 is tested while dy still lifts the player clear of it. Block 8 then sets dy to 0. "
     "Block 6 is not tested again, so the player ends inside it.",
     "Step from block 6 to block 8, and watch dy change after block 6 has passed."},
    {"stale",
     PageSubject::move,
     {-12, 11, 78, 54},
     "The player is snapped down to the floor, where it fits under block 9. But the centre was "
     "computed before the loop. Block 9 is tested from that stale centre, and stops the player for "
     "nothing.",
     "Choose the resolver exact. It lands, and then slides under block 9."},
    {"exact",
     PageSubject::move,
     {-20, -6, 108, 62},
     "exact, Choque's default, sweeps the body along its whole path. It stops at the earliest "
     "contact with a tile or a body, slides along that surface, and repeats with what remains. It "
     "has none of snap's flaws, at any speed.",
     "Choose the resolver snap: it tunnels through the same wall. Press 7 to see the cells that "
     "exact sweeps."},
});

} // namespace

std::span<const CoursePage> get_course_pages() { return course_pages; }

std::optional<std::size_t> find_course_page_index(std::string_view scene_name) {
    const auto* page = std::ranges::find(course_pages, scene_name, &CoursePage::scene_name);
    return page == course_pages.end() ? std::nullopt
                                      : std::optional<std::size_t>(page - course_pages.begin());
}

} // namespace choque::scenes
