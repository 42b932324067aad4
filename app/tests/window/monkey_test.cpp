// Monkey test: seeded random clicks, drags, key presses and resizes. CHOQUE_MONKEY_SECONDS sets the
// minimum duration and CHOQUE_MONKEY_SEED sets the first seed.
#include "tests/harness/sandbox.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <format>
#include <random>

namespace choque::test {
namespace {

constexpr const char* monkey_scene_json = R"({
  "format": 1,
  "tiles": {"rows": ["111111111111", "100000000001", "100====00001", "100000000001", "10000000/111", "111111111111"],
            "legend": {"=": {"one_way": "up"}, "/": {"polygon": [[0, 15], [16, 0], [16, 15]]}}},
  "bodies": [
    {"name": "hero", "box": [20, 45, 16, 15], "player": true, "walker": {"snap": 4}},
    {"name": "lift", "box": [60, 66, 48, 4], "kind": "platform", "moves": [[0, -1, 30], [0, 1, 30]], "loop": true},
    {"name": "coin", "circle": [140, 30, 9], "kind": "trigger"},
    {"name": "ball", "circle": [115, 40, 10], "response": "bounce"}
  ]
})";

constexpr Vec2 default_window_size{1280, 720};
constexpr int actions_per_iteration = 200;

long read_environment_integer(const char* name, long default_value) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtol(text, nullptr, 10) : default_value;
}

class Monkey : public SandboxTest {
protected:
    void run_random_actions() {
        std::string commands;
        for (int i = 0; i < actions_per_iteration; ++i) {
            commands += generate_action_command();
            if (generate_below(40) == 0) {
                display.run_xdotool(
                    std::exchange(commands, format_mouse_move(generate_position())));
                window_size_ = generate_below(3) == 0
                                   ? Vec2{20 + generate_below(1260), 40 + generate_below(680)}
                                   : default_window_size;
                display.resize_window(window_size_);
            }
        }
        display.run_xdotool(commands);
    }

    /// Closes every dialog, menu and text field, then undoes more edits than one iteration can
    /// make.
    void undo_all_edits() {
        display.resize_window(window_size_ = default_window_size);
        press_keys("Escape Escape Escape ctrl+2");
        click_widget("status bar");
        press_keys("Escape");
        display.run_xdotool(std::format("keydown ctrl key --delay 0 --repeat {} z key r keyup ctrl",
                                        2 * actions_per_iteration));
    }

    std::mt19937 rng;

private:
    double generate_below(double limit) { return double(rng() % unsigned(limit)); }
    template <class List>
    auto pick_element(const List& list) {
        return list[rng() % list.size()];
    }

    // Excludes the menu bar: its commands all have shortcuts, and its scene entries would replace
    // the scene under test.
    Vec2 generate_position() {
        return generate_below(2) == 0
                   ? Vec2{240 + generate_below(700), 200 + generate_below(300)}
                   : Vec2{generate_below(window_size_.x), 30 + generate_below(window_size_.y - 30)};
    }

    std::string generate_drag_command() {
        const int button = pick_element(std::array{1, 1, 1, 1, 2, 3});
        std::string commands =
            format_mouse_move(generate_position()) + std::format("mousedown {}", button);
        for (auto remaining_move_count = rng() % 4; remaining_move_count > 0;
             --remaining_move_count) {
            commands += format_mouse_move(generate_position()) +
                        (generate_below(8) == 0 ? generate_key_command() : "");
        }
        commands += std::format(" mouseup {} ", button);
        return generate_below(5) == 0 ? " keydown shift " + commands + " keyup shift " : commands;
    }

    std::string generate_key_command() {
        static constexpr std::string_view character_keys =
            "vvvvvhqtxcyubelrfiopgknjmwasz0123456789";
        static constexpr std::array named_keys{
            "ctrl+1",  "ctrl+2",      "ctrl+2",       "ctrl+3",  "Escape",  "Return",  "Delete",
            "Tab",     "Home",        "Home",         "space",   "period",  "comma",   "minus",
            "equal",   "bracketleft", "bracketright", "shift+x", "shift+v", "shift+b", "shift+l",
            "shift+p", "shift+t",     "shift+c",      "shift+r", "ctrl+z",  "ctrl+y",  "ctrl+a",
            "ctrl+c",  "ctrl+v",      "ctrl+x",       "ctrl+d",  "ctrl+r",  "F9 F9",   "F1 Escape"};
        return std::format(" key --delay 1 {} ", generate_below(2) == 0
                                                     ? std::string(1, pick_element(character_keys))
                                                     : pick_element(named_keys));
    }

    std::string generate_action_command() {
        const double action_selector = generate_below(20);
        if (action_selector < 7) {
            return generate_drag_command();
        }
        if (action_selector < 12) {
            return format_mouse_move(generate_position()) +
                   std::format("click --delay 1 {} ", pick_element(std::array{1, 1, 1, 1, 4, 5}));
        }
        if (action_selector < 13) {
            return std::format(" keydown {0} sleep 0.04 keyup {0} ",
                               pick_element(std::array{"Left", "Right", "Up", "Down"}));
        }
        return generate_key_command();
    }

    Vec2 window_size_ = default_window_size;
};

TEST_F(Monkey, RandomInputDoesNotCrashAndUndoRestoresScene) {
    open_with_panels(monkey_scene_json);
    io::Scene original_scene = io::load_scene(get_scene_path());
    const auto deadline =
        std::chrono::steady_clock::now() +
        std::chrono::seconds(read_environment_integer("CHOQUE_MONKEY_SECONDS", 0));
    long seed = read_environment_integer("CHOQUE_MONKEY_SEED", 1);
    do {
        SCOPED_TRACE(std::format("seed {}", seed));
        rng.seed(unsigned(seed++));
        run_random_actions();
        undo_all_edits();
        io::Scene saved_scene;
        ASSERT_NO_THROW(saved_scene = save_and_load_scene());
        original_scene.view = saved_scene.view;
        ASSERT_EQ(io::serialize_scene(saved_scene), io::serialize_scene(original_scene));
    } while (std::chrono::steady_clock::now() < deadline);
}

} // namespace
} // namespace choque::test
