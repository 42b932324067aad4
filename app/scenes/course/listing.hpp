#pragma once

#include "simulation/workspace.hpp"

#include <choque/overlay/explain.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Algorithms as short pseudocode, annotated with the values that the library computed.
namespace choque::scenes {

/// One line of a Listing.
struct ListingLine {
    std::string_view code;              ///< Pseudocode, with its indentation.
    std::string values = {};            ///< The operands or the result.
    std::optional<bool> condition = {}; ///< The result of the line's test.

    /// Returns true if the line ran, in the loop iteration that the listing shows.
    [[nodiscard]] bool is_executed() const { return !values.empty() || condition; }
};

/// The state of an algorithm at one line.
struct Listing {
    std::vector<ListingLine> lines;     ///< Empty if the algorithm is unknown.
    std::size_t current_line_index = 0; ///< The line to highlight.
};

/// Lists the resolver of `trace` at the trace event `event_index`. Without one, it shows the last
/// event that decided the move, and the end position. Empty for a user's own resolver.
[[nodiscard]] Listing make_move_listing(const Trace& trace, std::optional<std::size_t> event_index,
                                        const overlay::BodyNameProvider& names = {});

/// Lists the overlap test of two boxes or two circles, at the line that decides it. Empty for other
/// shapes.
[[nodiscard]] Listing make_pair_listing(const Shape& a, const Shape& b);

/// Lists the loop of the coin lesson, at the coin nearest to the player. Empty without a player.
[[nodiscard]] Listing make_coin_listing(const model::Workspace& workspace);

} // namespace choque::scenes
