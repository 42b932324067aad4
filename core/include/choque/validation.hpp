#pragma once

#include <choque/trace.hpp>
#include <choque/world.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Validates the result of a move from any engine. Shares no geometry code with the resolvers.
namespace choque {

/// Categories of incorrect move.
enum class FaultKind : std::uint8_t {
    inside,    ///< It ended inside a solid.
    through,   ///< No short collision-free path connects its start and end (tunnelling).
    snag,      ///< It stopped although nothing blocked it.
    gap,       ///< It stopped before reaching the blocking solid.
    overshoot, ///< It went where its displacement cannot explain.
};

/// Indexed by FaultKind.
inline constexpr std::array<std::string_view, 5> fault_names{"inside", "through", "snag", "gap",
                                                             "overshoot"};
/// Returns the name of a fault kind.
constexpr std::string_view name_of(FaultKind value) { return fault_names[std::size_t(value)]; }

/// A validation failure.
struct Fault {
    FaultKind kind = FaultKind::inside; ///< The category.
    Target target = {};                 ///< The solid; null for most snags.
    Box area = {};                      ///< That solid's bounds, in pixels.
    double depth = 0; ///< Penetration depth, gap width, or lost or excess displacement, in pixels.
    Vec2 position = {}; ///< The body's end position, or for `through` its deepest position.

    bool operator==(const Fault&) const = default;
};

/// A move to validate. Only `shape` and `to` are required; the other fields enable more checks.
struct ObservedMove {
    Shape shape;                            ///< A box or circle at its start position.
    Vec2 to;                                ///< Its end position, in pixels.
    std::optional<Vec2> displacement = {};  ///< As requested. Required for snag, gap and overshoot.
    BodyId body = {};                       ///< The moving body, if it is in the world.
    BodyOptions options = {};               ///< Its mask, response and walker.
    bool drop_through = false;              ///< True if it may pass one-way surfaces.
    TargetFilter filter = {};               ///< The filter that the move used.
    std::span<const Vec2> path = {};        ///< The path reported by the resolver.
    std::span<const Contact> contacts = {}; ///< The contacts reported by the resolver, in order.
    double rounding_tolerance = 0;          ///< Pixels of `displacement` that rounding may discard.
};

/// Default validation tolerance in pixels: twice the gap that `exact` may leave at a curve.
inline constexpr double default_tolerance = 1.0 / 64;

/// Returns the fault of `move` against the world's solids, if any. A direct sweep, x then y, and y
/// then x are all valid paths. A move that starts inside a solid has no fault. `tolerance` is in
/// pixels.
[[nodiscard]] std::optional<Fault> validate_move(const World& world, const ObservedMove& move,
                                                 double tolerance = default_tolerance);
/// Validates a move or preview of `body` that started at `from` and requested `displacement`
/// (pixels).
[[nodiscard]] std::optional<Fault> validate_move(const World& world, BodyId body, Vec2 from,
                                                 Vec2 displacement, const MoveResult& result,
                                                 const MoveOptions& options = {});
/// Returns the `inside` fault of a box or circle at its current position, if any. It does not test
/// `ignored_body`.
[[nodiscard]] std::optional<Fault> validate_position(const World& world, const Shape& shape,
                                                     Layers mask = all_layers,
                                                     double tolerance = default_tolerance,
                                                     BodyId ignored_body = {});

/// Formats `fault`, such as "ended 1 px inside tile (2, 2)". `collider_name` is the name of the
/// body that was hit.
[[nodiscard]] std::string describe(const Fault& fault, std::string_view collider_name = {});

} // namespace choque
