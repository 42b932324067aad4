#pragma once

#include <choque/move.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// The data that a resolver records during a move, in pixels. A "position" is that of the moving
// body: a box's top-left corner or a circle's centre.
namespace choque {

/// The role of one of the 8 neighbouring cells in a move.
enum class NeighborState : std::uint8_t { empty, solid, hit };

/// One of the 8 cells around the cell that contains the body's centre.
struct NeighborCell {
    int keypad_number = 0;                      ///< 1 to 9; the body's cell is 5.
    Cell cell;                                  ///< In the first tile map.
    Box box;                                    ///< The cell's box.
    NeighborState state = NeighborState::empty; ///< `hit` if it changed the move.
};

/// An overlap test of the body displaced along one axis only.
struct AxisProbe {
    Vec2 position;           ///< The tested position.
    bool is_blocked = false; ///< True if the body overlaps a solid at `position`.
};

/// The type of a trace event. Each comment lists the Step fields that are valid besides `position`
/// and `by`.
enum class StepKind : std::uint8_t {
    // The teaching resolvers. All set `keypad`, `target.cell` and `area`.
    empty_block,    ///< The neighbour is empty.
    test_now,       ///< Overlap test at the start position. `hit`, `overlap`, `to`.
    test_predicted, ///< Overlap test at `to`, after the whole displacement. `hit`, `overlap`.
    test_y,         ///< Overlap test at `to`, after dy only. `hit`, `overlap`.
    test_x,         ///< Overlap test at `to`, after dx only. `hit`, `overlap`.
    cancel,         ///< The displacement was zeroed along `normal` (both axes if that is zero).
    snap,           ///< The body was snapped flush at `to` and that axis zeroed. `normal`.

    // The exact resolver. Events that refer to one solid or trigger set `target` and `area`.
    leg,     ///< A segment towards `to` begins.
    sweep,   ///< Sweep test of the segment. `hit`, and if true `time`, `normal` and `to`.
    skip,    ///< A nearby target was skipped. `reason`.
    contact, ///< The segment's first hit: the body stops at `to`. `time`, `normal`, `point`.
    respond, ///< The remaining displacement is now `by`, towards `to`. `reason`, `normal`.
    inside,  ///< The body starts inside `target`.
    correct, ///< A corrective segment to `to`. `reason`.
    carry,   ///< The move displaced `target` from `point` to `to`. `reason`.
    crush,   ///< `target` has no room. The platform ends at `to`. `reason`.

    // Every resolver.
    enter,  ///< The body entered the trigger `target`.
    exit,   ///< The body left the trigger `target`.
    ground, ///< Floor probe two subpixels down. `hit`, and if true `target`, `normal`, `reason`.
    finish, ///< The move ends at `to`.

    // The exact resolver.
    bump, ///< The head of a rising walker hit `target`.
};

/// The cause of a trace event or Correction.
enum class Reason : std::uint8_t {
    none,

    // skip
    mask,         ///< The target's layers do not intersect the moving body's mask.
    filter,       ///< The move's filter rejected the target.
    trigger,      ///< The target is a trigger, which never blocks.
    one_way_side, ///< The body does not approach from the blocking side.
    drop_through, ///< The move ignores one-way surfaces.
    hidden_face,  ///< The face or vertex that was hit is covered by an adjacent solid.

    // respond
    slide,       ///< Projected onto the surface.
    corner_rule, ///< Vertex-vertex contact: the longer axis continues (x on a tie).
    bounce,      ///< Reflected.
    touch,       ///< Discarded.
    walk,        ///< A walker follows the floor at full horizontal speed.
    too_steep,   ///< The slope exceeds Walker::max_slope.
    wedged,      ///< Sliding would reverse or make no progress. For `ground`: two walls support it.

    // correct, carry, and Correction
    flush,         ///< From the requested position back to the surface.
    depenetration, ///< Out of a solid that the body started in.
    ground_snap,   ///< Down to the floor.
    step_up,       ///< Up onto a step.
    corner_shift,  ///< Sideways past a corner.
    ride,          ///< Carried by the body that it stands on.
    push,          ///< Pushed by a platform or another body.

    // respond
    follow_ceiling, ///< A grounded walker follows a ceiling at full horizontal speed.
    ceiling_stop,   ///< Walker::stops_at_ceilings discards the motion into a ceiling.

    // skip
    overlap_mask,  ///< The target is on a layer in BodyOptions::overlap_mask. Also `enter`, `exit`.
    other_carrier, ///< The target stands on the platform, but another body carries it.
    no_room,       ///< The platform passes through a body that is blocked. Also `crush`.
};

/// A trace event: one test or decision.
struct Step {
    StepKind kind = StepKind::finish; ///< The event type.
    Reason reason = Reason::none;     ///< The cause.
    Vec2 position = {};               ///< The body's position at this event.
    Vec2 by = {};                     ///< The remaining displacement at this event.
    Vec2 to = {};                     ///< The position tested, targeted or reached.
    Target target = {};               ///< The body or tile that the event refers to.
    Box area = {};                    ///< The bounds of that body or cell.
    int keypad = 0;                   ///< The cell's NeighborCell::keypad_number, or 0.
    bool hit = false;                 ///< The result of a test.
    Vec2 overlap = {};                ///< Depth on each axis; zero or less is a gap.
    double time = 0;                  ///< Fraction of the segment before the hit, 0 to 1.
    Vec2 normal = {};                 ///< Unit vector out of the solid.
    Vec2 point = {};                  ///< The contact point.
};

/// A position change that was not part of the requested displacement.
struct Correction {
    Reason reason = Reason::flush; ///< The cause.
    Vec2 from;                     ///< The uncorrected position.
    Vec2 to;                       ///< The corrected position.
};

/// A record of every decision in one move. Reuse an instance to avoid allocations.
struct Trace {
    std::string resolver;                   ///< The resolver's name.
    BodyId body;                            ///< The moving body.
    Shape shape;                            ///< Its shape at the start.
    Vec2 from;                              ///< Its position at the start.
    Vec2 by;                                ///< The requested displacement, rounded to subpixels.
    Vec2 predicted;                         ///< from + by.
    Vec2 center;                            ///< Its centre at the start.
    Cell cell;                              ///< The first tile map's cell that contains `center`.
    Box cell_box;                           ///< That cell's box.
    std::array<NeighborCell, 8> neighbours; ///< In keypad order: 1, 2, 3, 4, 6, 7, 8, 9.
    AxisProbe x_only;                       ///< from + (dx, 0).
    AxisProbe y_only;                       ///< from + (0, dy).
    std::vector<Box> swept;                 ///< Cell ranges that `exact` tested; may overlap.
    std::vector<Step> steps;                ///< In order.
    std::vector<Correction> corrections;    ///< In order.
    MoveResult result;                      ///< What the move returned.
};

} // namespace choque
