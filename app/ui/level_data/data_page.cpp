#include "ui/level_data/data_page.hpp"

#include "ui/level_data/data_details.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <cctype>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

/// Bounds the cost of a frame.
constexpr std::size_t max_marker_count = 2000;
constexpr std::size_t max_label_count = 40;
constexpr overlay::Color object_color = overlay::palette::swept;

bool contains_ignoring_case(std::string_view text, std::string_view pattern) {
    const auto fold_case = [](unsigned char character) { return std::tolower(character); };
    return std::ranges::contains_subrange(text, pattern, {}, fold_case, fold_case);
}

bool is_within_distance(const Box& a, const Box& b, double distance) {
    return a.x <= b.x + b.w + distance && b.x <= a.x + a.w + distance &&
           a.y <= b.y + b.h + distance && b.y <= a.y + a.h + distance;
}

void draw_object_marker(const overlay::Pen& pen, const io::LevelObject& object,
                        overlay::Stroke stroke) {
    const Box& box = object.bounds;
    if (object.shape == io::ObjectShape::point) {
        pen.dot(object.position, stroke.color, 2 + stroke.width);
    } else if (object.points.empty() && object.shape == io::ObjectShape::ellipse &&
               box.w == box.h) {
        pen.outline(Circle{box.x + box.w / 2, box.y + box.h / 2, box.w / 2}, stroke);
    } else if (object.points.empty()) {
        pen.outline(box, stroke);
    }
    const std::size_t first_index = object.shape == io::ObjectShape::polyline ? 1 : 0;
    for (std::size_t index = first_index; index < object.points.size(); ++index) {
        pen.line(object.points[(index + object.points.size() - 1) % object.points.size()],
                 object.points[index], stroke);
    }
}

/// Draws an arrow from `origin` to each object and point that `properties` refer to.
void draw_reference_arrows(const overlay::Pen& pen, Vec2 origin, const io::Properties& properties,
                           const io::LevelData& data) {
    for (const io::Property& property : properties) {
        const auto* reference = std::get_if<io::ObjectReference>(&property.value);
        if (const io::LevelObject* target =
                reference != nullptr ? data.find_object(*reference) : nullptr) {
            pen.arrow(origin, get_shape_center(target->bounds), {object_color});
        } else if (const auto* point = std::get_if<Vec2>(&property.value)) {
            pen.arrow(origin, *point, {object_color});
        } else if (const auto* list = std::get_if<io::ListValue>(&property.value)) {
            draw_reference_arrows(pen, origin, list->items, data);
        }
    }
}

} // namespace

bool DataPage::has_content() const {
    const io::LevelData& data = get_data();
    return !data.rooms.empty() || !data.objects.empty() || !data.tile_data.empty();
}

DataPage::Entry DataPage::make_entry(EntryType type, std::size_t index) const {
    if (type == EntryType::room) {
        return {type, index, get_data().rooms[index].name, "room"};
    }
    const io::LevelObject& object = get_data().objects[index];
    const std::string name = get_display_name(object);
    return {type, index, name,
            !object.class_name.empty() && object.class_name != name ? object.class_name
            : object.room.empty()                                   ? object.layer
                                                                    : object.room};
}

std::optional<Box> DataPage::find_bounds(const Entry& entry) const {
    const io::LevelData& data = get_data();
    const bool is_room = entry.type == EntryType::room;
    if (entry.type == EntryType::tile ||
        entry.index >= (is_room ? data.rooms.size() : data.objects.size()) ||
        !make_entry(entry.type, entry.index).is_same_entry(entry)) {
        return std::nullopt;
    }
    return is_room ? data.rooms[entry.index].bounds : data.objects[entry.index].bounds;
}

void DataPage::update_entries() {
    const io::LevelData& data = get_data();
    entries_.clear();
    const auto add_entry = [&](Entry entry) {
        if (contains_ignoring_case(entry.name, search_text_) ||
            contains_ignoring_case(entry.detail_text, search_text_)) {
            entries_.push_back(std::move(entry));
        }
    };
    for (std::size_t index = 0; index < data.rooms.size(); ++index) {
        add_entry(make_entry(EntryType::room, index));
    }
    for (const auto& [name, tile] : data.tile_data) {
        add_entry({EntryType::tile, 0, name, "tile"});
    }
    for (std::size_t index = 0; index < data.objects.size(); ++index) {
        add_entry(make_entry(EntryType::object, index));
    }
}

void DataPage::draw_page() {
    ImGui::SetNextItemWidth(-1);
    const bool has_text_changed =
        draw_text_box("##find data", search_text_, "Find a room, tile or object");
    const std::uint64_t revision = workspace_.document.get_load_revision();
    if (std::exchange(listed_revision_, revision) != revision || has_text_changed) {
        update_entries();
    }
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("##entries",
                      {0, std::clamp(ImGui::GetContentRegionAvail().y * 0.35F, row_height,
                                     row_height * float(entries_.size() + 1))});
    draw_entry_list();
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("##details");
    draw_selected_entry();
    ImGui::EndChild();
}

void DataPage::draw_entry_list() {
    const auto is_selected = [&](const Entry& entry) {
        return selected_entry_ && selected_entry_->is_same_entry(entry);
    };
    if (std::exchange(should_scroll_to_selection_, false)) {
        const auto row = std::ranges::find_if(entries_, is_selected) - entries_.begin();
        ImGui::SetScrollY(float(row - 1) * ImGui::GetTextLineHeightWithSpacing());
    }
    ImGuiListClipper clipper;
    clipper.Begin(int(entries_.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Entry& entry = entries_[std::size_t(row)];
            const Icon icon = entry.type == EntryType::room   ? Icon::fit_view
                              : entry.type == EntryType::tile ? Icon::rectangle
                                                              : Icon::polygon;
            if (!draw_list_row(row, entry.name, entry.detail_text, is_selected(entry), icon,
                               entry.type == EntryType::object
                                   ? object_color
                                   : overlay::palette::secondary_text)) {
                continue;
            }
            selected_entry_ = entry;
            if (const std::optional<Box> bounds = find_bounds(entry);
                bounds && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                workspace_.camera.center = get_shape_center(*bounds);
            }
        }
    }
}

void DataPage::draw_selected_entry() const {
    const io::LevelData& data = get_data();
    const bool is_tile = selected_entry_ && selected_entry_->type == EntryType::tile;
    if (const io::TileData* tile = is_tile ? data.find_tile_data(selected_entry_->name) : nullptr) {
        draw_data_details(*tile, data);
    } else if (!selected_entry_ || !find_bounds(*selected_entry_)) {
        draw_wrapped_text("Select a row, or click an object or a tile on the canvas, to see its "
                          "class and properties.",
                          overlay::palette::secondary_text);
    } else if (selected_entry_->type == EntryType::room) {
        draw_data_details(data.rooms[selected_entry_->index], data);
    } else {
        draw_data_details(data.objects[selected_entry_->index], data);
    }
}

void DataPage::select_at_point(Vec2 point, double pick_radius) {
    const model::EditedScene& scene = workspace_.document.get_scene();
    const io::LevelData& data = scene.data;
    selected_entry_.reset();
    should_scroll_to_selection_ = true;
    if (const io::Room* room = data.find_room_at(point)) {
        selected_entry_ = make_entry(EntryType::room, std::size_t(room - data.rooms.data()));
    }
    const io::TileData* tile = data.find_tile_data_at(point);
    for (const TileMap& map : scene.tile_maps) {
        const io::TileData* collider =
            data.find_tile_data(map.kinds()[map.at(map.cell_at(point))].name);
        tile = collider != nullptr ? collider : tile;
    }
    for (const auto& [name, candidate] : data.tile_data) {
        if (&candidate == tile) {
            selected_entry_ = Entry{EntryType::tile, 0, name};
        }
    }
    std::optional<double> min_area;
    for (std::size_t index = 0; index < data.objects.size(); ++index) {
        const Box& box = data.objects[index].bounds;
        if (is_within_distance(box, {point.x, point.y, 0, 0}, pick_radius) &&
            box.w * box.h <= min_area.value_or(box.w * box.h)) {
            min_area = box.w * box.h;
            selected_entry_ = make_entry(EntryType::object, index);
        }
    }
}

void DataPage::draw_canvas_overlays(const overlay::Pen& pen, bool is_page_visible) const {
    const io::LevelData& data = get_data();
    const Box visible_area = pen.camera().visible();
    for (const io::Room& room : data.rooms) {
        if (data.rooms.size() > 1 && is_within_distance(room.bounds, visible_area, 0)) {
            pen.outline(room.bounds,
                        {overlay::scale_opacity(overlay::palette::secondary_text, 0.7), 1, 6});
        }
    }
    if (!is_page_visible) {
        return;
    }
    std::vector<const io::LevelObject*> visible_objects;
    for (const io::LevelObject& object : data.objects) {
        if (visible_objects.size() < max_marker_count &&
            is_within_distance(object.bounds, visible_area, 0)) {
            visible_objects.push_back(&object);
            draw_object_marker(pen, object, {object_color, 1.25F});
        }
    }
    if (const std::optional<Box> bounds =
            selected_entry_ ? find_bounds(*selected_entry_) : std::nullopt) {
        if (selected_entry_->type == EntryType::room) {
            pen.outline(*bounds, {overlay::palette::selection, 2});
        } else {
            const io::LevelObject& object = data.objects[selected_entry_->index];
            draw_reference_arrows(pen, get_shape_center(*bounds), object.properties, data);
            draw_object_marker(pen, object, {overlay::palette::selection, 2});
        }
    }
    for (const io::LevelObject* object : visible_objects) {
        if (visible_objects.size() <= max_label_count &&
            !(object->name.empty() && object->class_name.empty())) {
            pen.label({object->bounds.x + object->bounds.w / 2, object->bounds.y},
                      get_display_name(*object), object_color);
        }
    }
}

} // namespace choque::ui
