#include "ui/edit/edit_panels.hpp"

#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace choque::ui {
namespace {

constexpr std::array<std::string_view, 3> kind_help{
    "Blocks moves, and is blocked.", "Blocks nothing. Reports when a body enters or leaves it.",
    "Blocks moves. Its own moves ignore the level, and carry and push bodies."};
constexpr std::array<std::string_view, 3> response_help{
    "At a contact, the rest of the move follows the surface.",
    "At a contact, the rest of the move is reflected.", "At a contact, the move ends."};
/// In the order of up_directions.
constexpr std::array<std::string_view, 4> up_direction_names{"up", "down", "left", "right"};

/// Reads and writes one value of a body.
template <class Value>
struct BodyProperty {
    std::function<Value(const io::SceneBody&)> get_value;
    std::function<void(io::SceneBody&, const Value&)> set_value;
};

template <class Value>
BodyProperty<Value> make_property(Value io::SceneBody::* member) {
    return {[member](const io::SceneBody& body) { return body.*member; },
            [member](io::SceneBody& body, const Value& value) { body.*member = value; }};
}

template <class Value>
BodyProperty<Value> make_property(Value BodyOptions::* member) {
    return {[member](const io::SceneBody& body) { return body.options.*member; },
            [member](io::SceneBody& body, const Value& value) { body.options.*member = value; }};
}

template <class Value>
BodyProperty<Value> make_property(Value Walker::* member) {
    return {[member](const io::SceneBody& body) {
                return body.options.walker.value_or(Walker{}).*member;
            },
            [member](io::SceneBody& body, const Value& value) {
                if (body.options.walker) {
                    (*body.options.walker).*member = value;
                }
            }};
}

/// Draws fields for the selected bodies. A change writes only the edited value, to each of them.
class SelectionFields {
public:
    explicit SelectionFields(PropertyEditor& properties) : properties_(properties) {}

    [[nodiscard]] bool
    is_true_for_all(const std::function<bool(const io::SceneBody&)>& predicate) const {
        const model::BodyList& bodies = properties_.get_scene().bodies;
        return std::ranges::all_of(properties_.get_workspace().selection.get_indices(),
                                   [&](std::size_t index) { return predicate(bodies[index]); });
    }

    /// `draw_field` takes the value and whether it is mixed, and returns true if it changed.
    template <class Value, class FieldDrawer>
    void draw_property(const BodyProperty<Value>& property, const FieldDrawer& draw_field) {
        Value value = property.get_value(
            properties_.get_scene()
                .bodies[properties_.get_workspace().selection.get_indices().front()]);
        const bool is_mixed = !is_true_for_all(
            [&](const io::SceneBody& body) { return property.get_value(body) == value; });
        if (draw_field(value, is_mixed)) {
            properties_.edit_selected_bodies(
                "Change options", [&](io::SceneBody& body) { property.set_value(body, value); });
        }
    }

    template <class Enum>
    void draw_choice(const char* id, const BodyProperty<Enum>& property,
                     std::span<const std::string_view> names,
                     std::span<const std::string_view> help_texts = {}) {
        draw_property(property, [&](Enum& value, bool is_mixed) {
            std::size_t index = is_mixed ? mixed_index : std::size_t(value);
            const bool has_changed = draw_segmented_control(id, names, index, help_texts);
            value = has_changed ? Enum(index) : value;
            return has_changed;
        });
    }

    void draw_flag(const char* label, const char* help_text, const BodyProperty<bool>& property) {
        draw_property(property, [&](bool& value, bool is_mixed) {
            return draw_checkbox(label, value, is_mixed);
        });
        show_tooltip(label, {}, help_text);
    }

    void draw_number(const char* label, const char* help_text, double Walker::* member) {
        draw_property_label(label, help_text);
        draw_property(make_property(member), [&](double& value, bool is_mixed) {
            return draw_number_field((std::string("##") + label).c_str(), value, is_mixed);
        });
    }

    void draw_layers(const char* label, const char* help_text, Layers BodyOptions::* member) {
        draw_property_label(label, help_text);
        draw_property(make_property(member), [&](Layers& value, bool is_mixed) {
            return draw_layers_field((std::string("##") + label).c_str(), value, is_mixed);
        });
    }

private:
    PropertyEditor& properties_;
};

void draw_walker_fields(SelectionFields& fields) {
    fields.draw_number("Max slope", "The steepest floor, in degrees from 0 to 89.",
                       &Walker::max_slope);
    fields.draw_number(
        "Stick to floor",
        "The pixels that it may drop to stay on the floor: walker.snap in a scene file.",
        &Walker::snap);
    fields.draw_number("Step up", "The pixels that it may rise to get over a step.",
                       &Walker::step_up);
    fields.draw_number("Corner", "The pixels that it may shift sideways to get past a corner.",
                       &Walker::corner);
    const BodyProperty<Vec2> up_direction = make_property(&Walker::up_direction);
    draw_property_label("Up", "The direction opposite to gravity.");
    fields.draw_choice<std::size_t>(
        "up direction",
        {[&](const io::SceneBody& body) {
             return std::size_t(std::ranges::find(up_directions, up_direction.get_value(body)) -
                                up_directions.begin());
         },
         [&](io::SceneBody& body, std::size_t index) {
             up_direction.set_value(body, up_directions[index]);
         }},
        up_direction_names);
    fields.draw_flag("Top-down",
                     "There is no floor, and corner correction works in all directions.",
                     make_property(&Walker::top_down));
    fields.draw_flag("Stops at ceilings", "A sloped ceiling ends a jump instead of deflecting it.",
                     make_property(&Walker::stops_at_ceilings));
}

void draw_movement_fields(SelectionFields& fields) {
    fields.draw_flag("Keyboard control", "The arrow keys and WASD move it.",
                     make_property(&io::SceneBody::player));
    fields.draw_flag("Pushable", "A body that moves into it pushes it.",
                     make_property(&BodyOptions::pushable));
    fields.draw_flag(
        "Rides platforms",
        "Platforms carry and push it. Walkers, pushable bodies and bodies that move always do.",
        make_property(&BodyOptions::movable));
    fields.draw_flag("Carries riders",
                     "It carries what stands on it. Platforms and pushable bodies always do.",
                     make_property(&BodyOptions::carries_riders));
    draw_property_label("Response");
    fields.draw_choice("response", make_property(&BodyOptions::response), response_names,
                       response_help);
    fields.draw_layers("Mask", "The layers that its own moves collide with.", &BodyOptions::mask);
    fields.draw_layers(
        "Overlaps", "The layers whose bodies give it enter and exit events instead of blocking it.",
        &BodyOptions::overlap_mask);
    const auto is_walker = [](const io::SceneBody& body) {
        return body.options.walker.has_value();
    };
    fields.draw_flag(
        "Walker", "Character movement: it keeps its speed on slopes and does not slide down them.",
        {is_walker, [](io::SceneBody& body, bool value) {
             body.options.walker =
                 value ? std::optional(body.options.walker.value_or(Walker{})) : std::nullopt;
         }});
    if (fields.is_true_for_all(is_walker)) {
        draw_walker_fields(fields);
    }
}

} // namespace

void draw_body_options(PropertyEditor& properties) {
    SelectionFields fields(properties);
    ImGui::PushID(int(properties.get_workspace().selection.get_indices().front()));
    draw_property_label("Kind");
    fields.draw_choice("kind", make_property(&BodyOptions::kind), kind_names, kind_help);
    draw_property_label("One-way",
                        "The side from which it blocks others. Up is a floor to jump through.");
    fields.draw_choice("one-way", make_property(&BodyOptions::one_way), one_way_names);
    fields.draw_layers("Layers", "The layers that it is on.", &BodyOptions::layers);
    draw_property_label("Tag", "Its role in the scene's game, such as coin.");
    fields.draw_property(make_property(&io::SceneBody::tag), [](std::string& tag, bool is_mixed) {
        return draw_text_field("##tag", tag, "", is_mixed);
    });
    if (fields.is_true_for_all(
            [](const io::SceneBody& body) { return body.options.kind == Kind::platform; })) {
        fields.draw_flag("Continues on crush",
                         "It completes a move that crushes a body, instead of stopping.",
                         make_property(&BodyOptions::continues_on_crush));
    }
    if (fields.is_true_for_all([](const io::SceneBody& body) {
            return !std::holds_alternative<Polygon>(body.shape);
        }) &&
        draw_section_header("Movement")) {
        draw_movement_fields(fields);
    }
    ImGui::PopID();
}

} // namespace choque::ui
