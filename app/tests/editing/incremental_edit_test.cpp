// Compares the indexes that each edit updates with a plain vector, and with a world built anew.
#include "simulation/workspace.hpp"
#include "tools/body_edits.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <random>

namespace choque::model {
namespace {

using Bodies = std::vector<io::SceneBody>;

class IncrementalEditTest : public testing::TestWithParam<unsigned> {
protected:
    IncrementalEditTest() {
        io::Scene scene;
        std::generate_n(std::back_inserter(scene.bodies), 20, [this] { return generate_body(); });
        states = {scene.bodies};
        workspace.open_scene(std::move(scene));
        workspace.body_search.set_text("coin");
    }

    // Scripts and keys move nothing, so the world stays equal to the document as frames pass.
    io::SceneBody generate_body() {
        const std::array<std::string, 3> stems{"coin", "crate", "gold coin"};
        io::SceneBody body{stems[random() % 3] + " " + std::to_string(random() % 30),
                           Box{10.0 * next_column++, double(random() % 100), 4, 4}};
        body.options.kind = random() % 4 == 0 ? Kind::trigger : Kind::solid;
        body.player = random() % 5 == 0;
        body.tag = random() % 2 == 0 ? "" : stems[random() % 2];
        if (random() % 3 == 0) {
            body.moves = {{{0, 0}, 5}};
        }
        return body;
    }

    [[nodiscard]] const Bodies& get_expected_bodies() const { return states[state_index]; }

    void push_state(Bodies bodies) {
        if (bodies != get_expected_bodies()) {
            states.resize(++state_index);
            states.push_back(std::move(bodies));
        }
    }

    void delete_random_bodies(Bodies& bodies) {
        std::vector<std::size_t> indices;
        for (std::size_t index = bodies.size(); index-- > 0;) {
            if (random() % 10 == 0) {
                indices.insert(indices.begin(), index);
                bodies.erase(bodies.begin() + std::ptrdiff_t(index));
            }
        }
        workspace.document.remove_bodies(indices);
    }

    void paste_random_body(Bodies& bodies) {
        io::SceneBody body = generate_body();
        add_bodies_with_unique_names(workspace, {body});
        const std::string stem = parse_numbered_name(body.name).stem;
        std::uint64_t number = 1;
        for (const io::SceneBody& other_body : bodies) {
            if (const NumberedName name = parse_numbered_name(other_body.name); name.stem == stem) {
                number = std::max(number, name.number + 1);
            }
        }
        body.name = number == 1 ? stem : stem + " " + std::to_string(number);
        bodies.push_back(std::move(body));
    }

    // As when the level's file has changed: one body is inserted, and the undo history is lost.
    void reload_with_new_body(Bodies bodies) {
        io::SceneBody body = generate_body();
        body.player = false;
        bodies.insert(bodies.begin() + std::ptrdiff_t(random() % (bodies.size() + 1)), body);
        workspace.sync_simulation();
        workspace.reload_scene({.bodies = bodies});
        states = {std::move(bodies)};
        state_index = 0;
    }

    void apply_random_edit() {
        Bodies bodies = get_expected_bodies();
        const auto choice = random() % 40;
        if (choice < 7) {
            delete_random_bodies(bodies);
        } else if (choice < 13) {
            paste_random_body(bodies);
        } else if (choice < 17) {
            const Bodies new_bodies{generate_body(), generate_body()};
            bodies.append_range(new_bodies);
            workspace.document.add_bodies(new_bodies);
        } else if (choice < 22 && !bodies.empty()) {
            const std::size_t index = random() % bodies.size();
            bodies[index] = generate_body();
            workspace.document.set_body(index, bodies[index]);
        } else if (choice < 31) {
            workspace.document.undo();
            state_index -= std::size_t(state_index > 0);
            return;
        } else if (choice < 36) {
            workspace.document.redo();
            state_index += std::size_t(state_index + 1 < states.size());
            return;
        } else if (choice < 38) {
            workspace.restart_simulation();
        } else if (choice < 39) {
            reload_with_new_body(std::move(bodies));
            return;
        }
        push_state(std::move(bodies));
    }

    template <class Predicate>
    [[nodiscard]] std::vector<std::size_t> find_expected_indices(const Predicate& predicate) const {
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < get_expected_bodies().size(); ++index) {
            if (predicate(get_expected_bodies()[index])) {
                indices.push_back(index);
            }
        }
        return indices;
    }

    [[nodiscard]] std::vector<std::size_t> get_indices(const std::vector<BodyId>& ids) const {
        std::vector<std::size_t> indices(ids.size());
        std::ranges::transform(ids, indices.begin(), [this](BodyId id) {
            return workspace.binding.find_body_index(id).value();
        });
        return indices;
    }

    void expect_document_matches() const {
        const BodyList& bodies = workspace.document.get_scene().bodies;
        ASSERT_EQ(bodies.copy_bodies(), get_expected_bodies());
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            EXPECT_EQ(bodies[index], get_expected_bodies()[index]);
        }
        const auto players = find_expected_indices([](const auto& body) { return body.player; });
        EXPECT_EQ(bodies.find_player_index(),
                  players.empty() ? std::nullopt : std::optional(players.front()));
        std::vector<std::size_t> rows(workspace.body_search.get_row_count());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row] = workspace.body_search.get_body_index(row);
        }
        EXPECT_EQ(rows, find_expected_indices(
                            [](const auto& body) { return body.name.contains("coin"); }));
    }

    void expect_simulation_matches() const {
        const World expected_world = io::make_world({.bodies = get_expected_bodies()});
        const std::vector<BodyId> expected_ids = expected_world.bodies();
        const simulation::SceneInstance& instance = workspace.history.get_scene_instance();
        ASSERT_EQ(instance.get_world().body_count(), expected_ids.size());
        for (std::size_t index = 0; index < expected_ids.size(); ++index) {
            const BodyId id = workspace.binding.get_body_id(index);
            ASSERT_EQ(workspace.binding.find_body_index(id), index);
            EXPECT_EQ(instance.get_world().shape(id), expected_world.shape(expected_ids[index]));
            EXPECT_EQ(instance.get_world().options(id),
                      expected_world.options(expected_ids[index]));
            EXPECT_EQ(*instance.find_scene_body(id), get_expected_bodies()[index]);
        }
        EXPECT_EQ(get_indices(instance.get_players()),
                  find_expected_indices([](const auto& body) { return body.player; }));
        EXPECT_EQ(get_indices(instance.find_bodies_by_tag("coin")),
                  find_expected_indices([](const auto& body) { return body.tag == "coin"; }));
        std::vector<BodyId> scripted_ids;
        std::ranges::transform(instance.get_entity_table().get_scripted_entities(),
                               std::back_inserter(scripted_ids), &simulation::Entity::id);
        EXPECT_EQ(get_indices(scripted_ids),
                  find_expected_indices([](const auto& body) { return !body.moves.empty(); }));
    }

    std::mt19937 random{GetParam()};
    int next_column = 0;
    Workspace workspace;
    std::vector<Bodies> states; // One for each undo step.
    std::size_t state_index = 0;
};

TEST_P(IncrementalEditTest, MatchesRebuiltSceneAfterEditsUndoRestartAndSeek) {
    simulation::History& history = workspace.history;
    for (int edit_index = 0; edit_index < 250 && !HasFailure(); ++edit_index) {
        apply_random_edit();
        expect_document_matches();
        if (random() % 4 == 0) {
            continue; // The next edit reaches the simulation together with this one.
        }
        workspace.sync_simulation();
        expect_simulation_matches();
        if (random() % 10 == 0) {
            // Stores a keyframe, and then replays the recorded edits from an earlier one.
            for (int frame = 0; frame < 40; ++frame) {
                history.append_frame({simulation::Input{}});
            }
            history.seek_to_frame(int(random() % history.get_last_frame()));
            history.seek_to_frame(history.get_last_frame());
            expect_simulation_matches();
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, IncrementalEditTest, testing::Range(1U, 5U));

TEST(KeyframeTest, EditLeavesEarlierFramesUnchanged) {
    Workspace workspace;
    workspace.open_scene({.bodies = {{.name = "old", .shape = Box{0, 0, 4, 4}, .tag = "coin"}}});
    const BodyId body = workspace.binding.get_body_id(0);
    for (int frame = 0; frame < 130; ++frame) {
        workspace.history.append_frame({simulation::Input{}});
    }
    workspace.document.set_body(0, {"new", Box{0, 0, 4, 4}});
    workspace.sync_simulation();
    for (const int frame : {125, 130, 61, 130, 1}) {
        workspace.history.seek_to_frame(frame);
        EXPECT_EQ(workspace.history.get_simulation().get_body_name(body),
                  frame == 130 ? "new" : "old");
        EXPECT_EQ(workspace.history.get_scene_instance().find_bodies_by_tag("coin").size(),
                  frame == 130 ? 0U : 1U);
    }
}

} // namespace
} // namespace choque::model
