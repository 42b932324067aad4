// Runs scenes through io::simulate. The cases reproduce bugs reported against other engines.
#include "support/files.hpp"

#include <choque/io/simulate.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace choque::test {
namespace {

using Json = nlohmann::json;

std::vector<Json> parse_json_lines(const std::string& text) {
    std::vector<Json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(Json::parse(line));
    }
    return lines;
}

std::vector<Json> run_simulation(Json scene) {
    scene["format"] = 1;
    std::ostringstream out;
    io::simulate_scene(io::parse_scene(scene.dump(), "case"), resolvers::exact(), out);
    return parse_json_lines(out.str());
}

/// Mirrors a test case in x if `sign` is -1, then translates it by `offset` pixels on both axes.
struct CaseTransform {
    double sign;
    double offset;

    void transform_point(Json& point, double width = 0) const {
        point[0] = (sign > 0 ? double(point[0]) : -double(point[0]) - width) + offset;
        point[1] = double(point[1]) + offset;
    }
    void mirror_vectors(Json& vectors, double width = 0) const {
        for (Json& vector : vectors) {
            vector[0] = sign > 0 ? double(vector[0]) : width - double(vector[0]);
        }
    }
    void transform_tiles(Json& tiles, Json& expected) const {
        const double width = tiles["size"][0];
        const auto column_count = int(std::string(tiles["rows"][0]).size());
        transform_point(tiles["origin"] = tiles.value("origin", Json{0, 0}), column_count * width);
        for (Json& kind : tiles["legend"]) {
            mirror_vectors(kind["polygon"], width);
        }
        if (sign < 0) {
            for (Json& row : tiles["rows"]) {
                std::reverse(row.get_ref<std::string&>().begin(),
                             row.get_ref<std::string&>().end());
            }
            if (expected.contains("tile")) {
                expected["tile"][0] = column_count - 1 - int(expected["tile"][0]);
            }
        }
    }
    void transform_case(Json& scene, Json& expected) const {
        if (scene.contains("tiles")) {
            transform_tiles(scene["tiles"], expected);
        }
        for (Json& body : scene["bodies"]) {
            const double width = body.contains("box") ? double(body["box"][2]) : 0;
            transform_point(body[body.contains("box") ? "box" : "circle"], width);
            mirror_vectors(body["moves"]);
            for (std::size_t end_index = 0;
                 body["name"] == "hero" && end_index < expected["ends"].size(); ++end_index) {
                transform_point(expected["ends"][end_index], width);
            }
        }
        if (expected.contains("point")) {
            transform_point(expected["point"]);
        }
        mirror_vectors(expected["normals"]);
    }
};

bool is_near_any(const Json& point, const Json& candidates, double tolerance) {
    return std::any_of(candidates.begin(), candidates.end(), [&](const Json& candidate) {
        return length(Vec2{point[0], point[1]} - Vec2{candidate[0], candidate[1]}) <= tolerance;
    });
}

void check_contacts(Json& expected, const std::vector<Json>& contacts) {
    Json normals = Json::array();
    for (const Json& contact : contacts) {
        normals.push_back(contact["normal"]);
        EXPECT_TRUE(expected["normals"].is_null() ||
                    is_near_any(contact["normal"], expected["normals"], 0.01))
            << contact;
    }
    for (const Json& normal : expected["normals"]) {
        EXPECT_TRUE(is_near_any(normal, normals, 0.01)) << normal;
    }
    if (expected.contains("point")) {
        EXPECT_TRUE(is_near_any(contacts.at(0)["point"], Json::array({expected["point"]}), 0.02));
    }
    if (expected.contains("tile")) {
        EXPECT_EQ(contacts.at(0)["tile"], expected["tile"]);
    }
}

void check_case(Json& expected, const std::vector<Json>& lines) {
    std::vector<Json> player_lines;
    std::vector<Json> contacts;
    Json events = Json::array();
    for (const Json& line : lines) {
        for (const Json& event : line["events"]) {
            events.push_back(Json::array({event["type"], event["body"]}));
        }
        if (line["body"] == "hero") {
            player_lines.push_back(line);
            contacts.insert(contacts.end(), line["contacts"].begin(), line["contacts"].end());
            EXPECT_EQ(line["grounded"], expected.value("grounded", line["grounded"])) << line;
        }
    }
    const Json end_position = player_lines.at(player_lines.size() - 1)["position"];
    EXPECT_TRUE(is_near_any(end_position, expected["ends"], expected.value("within", 0.0)))
        << end_position;
    EXPECT_EQ(player_lines.front()["status"],
              expected.value("status", player_lines.front()["status"]));
    EXPECT_EQ(events, expected.value("events", Json::array()));
    for (const Json& line : std::span(player_lines).last(expected.value("still", 0))) {
        EXPECT_EQ(line["position"], end_position);
    }
    check_contacts(expected, contacts);
}

TEST(RegressionCases, PassUnchangedMirroredAndAtNegativeOffset) {
    for (const char* file : {"cases/basic.jsonl", "cases/platformer.jsonl", "cases/reported.jsonl",
                             "cases/features.jsonl", "cases/variants.jsonl"}) {
        const std::vector<Json> cases = parse_json_lines(io::read_file(get_data_path(file)));
        ASSERT_GT(cases.size(), 5U);
        for (const Json& original_case : cases) {
            for (const CaseTransform transform :
                 {CaseTransform{1, 0}, CaseTransform{-1, 0}, CaseTransform{1, -100'000}}) {
                SCOPED_TRACE(testing::Message() << original_case["name"] << " x" << transform.sign
                                                << " at " << transform.offset);
                Json transformed_case = original_case;
                transform.transform_case(transformed_case["scene"], transformed_case["expect"]);
                check_case(transformed_case["expect"], run_simulation(transformed_case["scene"]));
            }
        }
    }
}

TEST(Simulate, InterleavesBodiesAndPrintsExactPositions) {
    const std::vector<Json> lines = run_simulation(Json::parse(R"({"bodies": [
        {"name": "a \"b\"", "box": [1999000, 0, 1, 1], "moves": [[9, 9, 0], [0.00390625, 0, 2]]},
        {"box": [0, 9, 1, 1], "moves": [[1, 0]]}]})"));
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_EQ(lines[0]["body"], "a \"b\"");
    EXPECT_EQ(lines[1]["body"], "#1");
    EXPECT_EQ(lines[2]["step"], 1);
    EXPECT_EQ(lines[2]["position"][0], 1999000.0078125);
}

TEST(Simulate, ReportsRowRelativeTilesAndDropsThroughOneWayTiles) {
    const std::vector<Json> lines = run_simulation(Json::parse(R"({
        "tiles": {"origin": [0, 30], "first_cell": [-5, -5], "rows": ["0="], "legend": {"=": {"one_way": "up"}}},
        "bodies": [{"box": [16, 0, 8, 8], "moves": [[0, 40], [0, 40, 1, "drop"]]}]})"));
    EXPECT_EQ(lines.at(0)["contacts"][0]["tile"], Json({1, 0}));
    EXPECT_EQ(lines.at(1)["position"], Json({16, 62}));
}

TEST(Simulate, ReportsWallSideAndHeadBump) {
    const std::vector<Json> lines = run_simulation(Json::parse(R"({
        "tiles": {"size": [16, 16], "rows": ["111", "001"]},
        "bodies": [{"box": [12, 18, 20, 8], "walker": {}, "moves": [[0, -4]]}]})"));
    EXPECT_EQ(lines.at(0)["bumped"], Json::parse(R"([{"tile": [1, 0]}, {"tile": [0, 0]}])"));
    EXPECT_EQ(lines.at(0)["on_right_wall"], true);
    EXPECT_FALSE(lines.at(0).contains("on_left_wall"));
}

TEST(Simulate, TriggerEventIdentifiesCarriedBody) {
    const std::vector<Json> lines = run_simulation(Json::parse(R"({"bodies": [
        {"name": "lift", "box": [0, 50, 40, 4], "kind": "platform", "moves": [[0, -10]]},
        {"name": "hero", "box": [0, 42, 8, 8], "player": true},
        {"name": "coin", "circle": [4, 32, 2], "kind": "trigger"}]})"));
    EXPECT_EQ(lines.at(0)["events"],
              Json::parse(R"([{"type": "enter", "body": "coin", "of": "hero"}])"));
    EXPECT_EQ(lines.at(0)["carried"][0]["position"], Json({0, 32}));
}

} // namespace
} // namespace choque::test
