#pragma once

#include <choque/body.hpp>
#include <choque/shapes.hpp>
#include <choque/small_vector.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace choque {

class Resolver;
struct Trace;

/// Borrows a function `bool(const Target&)` that says whether to meet a body or tile.
/// The function must outlive the call that it is given to, and must not change the world.
class TargetFilter {
public:
    /// Meets everything.
    TargetFilter() = default;
    /// Meets what `function` returns true for.
    template <class Function>
    requires(!std::is_same_v<Function, TargetFilter> &&
             std::is_invocable_r_v<bool, const Function&, const Target&>)
        TargetFilter(const Function& function)
        : function_(&function), call_([](const void* borrowed, const Target& target) -> bool {
              return (*static_cast<const Function*>(borrowed))(target);
          }) {}

    /// Whether there is a function.
    explicit operator bool() const { return call_ != nullptr; }
    /// Whether to meet `target`.
    bool operator()(const Target& target) const {
        return call_ == nullptr || call_(function_, target);
    }

private:
    const void* function_ = nullptr;
    bool (*call_)(const void*, const Target&) = nullptr;
};

/// Choices for one move.
struct MoveOptions {
    const Resolver* resolver = nullptr; ///< Null is `exact`.
    Trace* trace = nullptr;             ///< Overwritten with every decision of the move.
    TargetFilter filter = {};           ///< Asked about what the body's mask lets through.
    bool drop_through = false;          ///< Passes one-way surfaces.
};

/// How a move went.
enum class Status : std::uint8_t {
    ok,         ///< Nothing unusual; it may still have been blocked.
    pushed_out, ///< It began inside a solid, and took the shortest way out first.
    stuck,      ///< It began inside a solid with no way out, and stayed.
    gave_up,    ///< It passed limits::legs, and stopped at the last safe position.
    crushing,   ///< A platform stopped short so as not to crush a body.
};

/// A surface that blocked a move or that a body touches.
struct Contact {
    Vec2 normal;   ///< Unit vector out of the solid.
    Vec2 point;    ///< On the solid, in pixels.
    Target target; ///< The solid.

    bool operator==(const Contact&) const = default;
};

/// What an Event reports.
enum class EventType : std::uint8_t { enter, exit, crush };

/// Something that a move caused.
struct Event {
    EventType type = EventType::enter; ///< What happened.
    BodyId body;                       ///< The body that moved, or one that it carried.
    Target other;                      ///< The trigger, the trigger's visitor, or the crushed body.

    bool operator==(const Event&) const = default;
};

/// A body that a platform carried or pushed.
struct Carried {
    BodyId body; ///< The rider.
    Vec2 from;   ///< Its position before, in pixels.
    Vec2 to;     ///< Its position after, in pixels.

    bool operator==(const Carried&) const = default;
};

/// What a move did. Positions are a box's top-left corner or a circle's centre, in pixels.
struct MoveResult {
    Vec2 position;                    ///< Where the body ended.
    Status status = Status::ok;       ///< How it went.
    bool grounded = false;            ///< A floor lies within two grid steps below.
    bool on_wall = false;             ///< Walkers only: a wall lies within two steps to a side.
    bool on_ceiling = false;          ///< Walkers only: a ceiling lies within two steps above.
    std::optional<Contact> floor;     ///< Walkers only: the floor, when grounded.
    SmallVector<Vec2, 12> path;       ///< From the start through each turn to the end.
    SmallVector<Contact, 8> contacts; ///< What blocked the move, in order.
    SmallVector<Event, 8> events;     ///< In the order in which they happened.
    SmallVector<Carried, 8> carried;  ///< Platforms only: the bodies that moved with it.

    // Not defaulted: value-initialisation would then clear all the lists' storage.
    MoveResult() {} // NOLINT(modernize-use-equals-default)
    bool operator==(const MoveResult&) const = default;
};

/// The solids within two grid steps of a body, on each side.
struct Touching {
    std::optional<Contact> floor;   ///< Below, and no steeper than the body's max_slope (or 50).
    std::optional<Contact> ceiling; ///< Above.
    std::optional<Contact> left;    ///< A wall to the left.
    std::optional<Contact> right;   ///< A wall to the right.
};

} // namespace choque
