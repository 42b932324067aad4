// The listings of the first lesson.
#include "scenes/course/listing.hpp"
#include "scenes/games/games.hpp"

#include <choque/geometry.hpp>

#include <algorithm>
#include <array>
#include <format>
#include <limits>

namespace choque::scenes {
namespace {

std::string format_comparison(double left, double right) {
    return std::format("{} < {}", overlay::format_pixels(left), overlay::format_pixels(right));
}

Listing make_box_listing(const Box& a, const Box& b) {
    constexpr std::array<std::string_view, 4> codes{
        "x1 = a.left < b.right", "x2 = b.left < a.right", "y1 = a.top < b.bottom",
        "y2 = b.top < a.bottom"};
    const std::array<EdgeComparison, 4> comparisons = compare_boxes(a, b);
    Listing listing;
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
        listing.lines.push_back({codes[i],
                                 format_comparison(comparisons[i].start, comparisons[i].end),
                                 comparisons[i].is_satisfied});
    }
    listing.lines.push_back({"hit = x1 && x2 && y1 && y2", "", overlaps(a, b)});
    // The first false comparison, or the last line if there is none.
    listing.current_line_index = static_cast<std::size_t>(
        std::ranges::find(comparisons, false, &EdgeComparison::is_satisfied) - comparisons.begin());
    return listing;
}

Listing make_circle_listing(const Circle& a, const Circle& b) {
    const DistanceTest test = compare_distance(a, b);
    return {{{"dx = b.x - a.x", overlay::format_pixels(test.to.x - test.from.x)},
             {"dy = b.y - a.y", overlay::format_pixels(test.to.y - test.from.y)},
             {"d2 = dx * dx + dy * dy", overlay::format_pixels(test.distance_squared)},
             {"r = a.r + b.r", overlay::format_pixels(test.radius_sum)},
             {"hit = d2 < r * r", format_comparison(test.distance_squared, test.radius_sum_squared),
              test.is_overlapping}},
            4};
}

} // namespace

Listing make_pair_listing(const Shape& a, const Shape& b) {
    if (std::holds_alternative<Box>(a) && std::holds_alternative<Box>(b)) {
        return make_box_listing(std::get<Box>(a), std::get<Box>(b));
    }
    if (std::holds_alternative<Circle>(a) && std::holds_alternative<Circle>(b)) {
        return make_circle_listing(std::get<Circle>(a), std::get<Circle>(b));
    }
    return {};
}

Listing make_coin_listing(const model::Workspace& workspace) {
    const model::EditedScene& scene = workspace.document.get_scene();
    const std::vector<BodyId> players = workspace.history.get_scene_instance().get_players();
    const std::vector<simulation::GameOption> options = workspace.history.get_game().get_options();
    if (players.empty() || options.empty()) {
        return {};
    }
    const Shape player_shape = workspace.history.get_world().shape(players.front());
    const bool uses_bounding_boxes = options.front().value != 0;
    const io::SceneBody* nearest_coin = nullptr;
    double min_distance = std::numeric_limits<double>::infinity();
    bool is_hit = false;
    int score = 0;
    for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
        const io::SceneBody& coin = scene.bodies[index];
        if (coin.tag != "coin") {
            continue;
        }
        const bool is_collected = !workspace.binding.get_body_id(index);
        const bool is_overlapping = overlaps_coin(player_shape, coin.shape, uses_bounding_boxes);
        const double distance =
            length(get_shape_center(coin.shape) - get_shape_center(player_shape));
        score += is_collected ? 1 : 0;
        // A collected coin stays listed until the player leaves it: one frame is too short to read.
        if ((!is_collected || is_overlapping) && distance < min_distance) {
            nearest_coin = &coin;
            min_distance = distance;
            is_hit = is_overlapping;
        }
    }
    Listing listing{{{"for coin in coins:"},
                     {uses_bounding_boxes ? "  shape = coin.bounds" : "  shape = coin.circle"},
                     {"  if overlaps(player, shape):"},
                     {"    remove(coin)"},
                     {"    score += 1"}}};
    if (nearest_coin == nullptr) {
        listing.lines[0].values = "none left";
        return listing;
    }
    const Box bounds = get_shape_bounds(nearest_coin->shape);
    listing.lines[0].values = nearest_coin->name;
    listing.lines[1].values = uses_bounding_boxes
                                  ? std::format("{} x {}", overlay::format_pixels(bounds.w),
                                                overlay::format_pixels(bounds.h))
                                  : "r = " + overlay::format_pixels(bounds.w / 2);
    listing.lines[2].condition = is_hit;
    listing.current_line_index = is_hit ? 4 : 2;
    if (is_hit) {
        listing.lines[3].values = nearest_coin->name;
        listing.lines[4].values = std::to_string(score);
    }
    return listing;
}

} // namespace choque::scenes
