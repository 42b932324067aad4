#pragma once

#include <choque/move.hpp>

#include <span>
#include <string_view>

namespace choque {

class World;

/// One move for a Resolver to resolve.
struct MoveRequest {
    const World& world;         ///< In its state before the move.
    BodyId body;                ///< A solid box or circle.
    Vec2 from;                  ///< Its position, in pixels.
    Vec2 by;                    ///< The displacement in pixels, rounded to subpixels.
    const MoveOptions& options; ///< The filter, and the trace to append events to, if any.
};

/// Computes the end position of a solid body's move. World then computes `grounded` and the trigger
/// events.
class Resolver {
public:
    virtual ~Resolver() = default;

    /// A short name, as shown in the sandbox.
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Sets `result.position`, and optionally `path`, `contacts` and `status`.
    virtual void resolve(const MoveRequest& request, MoveResult& result) const = 0;
    /// Announces a request that resolve() will receive, in the same order and with the same solids.
    /// A resolver in another process can then work on many moves at once.
    virtual void prefetch_move(const MoveRequest& /*request*/) const {}
};

/// The five built-in resolvers. The four teaching resolvers collide with tiles only, as full boxes,
/// and are intentionally incorrect: use `exact` in production.
namespace resolvers {

/// Teaching: applies the whole displacement, so the body passes through walls.
[[nodiscard]] const Resolver& none();
/// Teaching: stops once the body overlaps a neighbouring tile, so it sticks in the wall.
[[nodiscard]] const Resolver& overlap();
/// Teaching: cancels the axis whose predicted position would hit, so it leaves a gap.
[[nodiscard]] const Resolver& predict();
/// Teaching: like predict, then snaps flush to the face. It penetrates corners and tunnels.
[[nodiscard]] const Resolver& snap();
/// Sweeps the body along its whole path. The default.
[[nodiscard]] const Resolver& exact();

/// Returns all five resolvers, in the order above.
[[nodiscard]] std::span<const Resolver* const> get_all();
/// Returns the resolver called `name`, or null.
[[nodiscard]] const Resolver* find_by_name(std::string_view name);

} // namespace resolvers
} // namespace choque
