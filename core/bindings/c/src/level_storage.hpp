#pragma once

#include "conversion.hpp"

#include <choque/io/level.hpp>

#include <deque>
#include <map>
#include <memory>

namespace choque::c_api {

/// A loaded level, and the memory behind its choque_level.
class LevelStorage : public choque_level {
public:
    explicit LevelStorage(io::Level level);
    LevelStorage(const LevelStorage&) = delete;
    LevelStorage& operator=(const LevelStorage&) = delete;

    [[nodiscard]] const io::Scene& get_scene() const { return level_.scene; }
    /// Each returns the C form of an element of get_scene(), or null for null.
    [[nodiscard]] const choque_level_object* find_converted(const io::LevelObject* object) const;
    [[nodiscard]] const choque_room* find_converted(const io::Room* room) const;
    [[nodiscard]] const choque_tile_data* find_converted(const io::TileData* data) const;

private:
    /// Returns an array of `convert(value)` for each of `values`, which this object owns.
    template <class Value, class Converter>
    auto store_array(const std::vector<Value>& values, const Converter& convert);

    choque_strings convert_strings(const std::vector<std::string>& strings);
    choque_properties convert_properties(const io::Properties& properties);
    choque_property convert_property(const io::Property& property);
    choque_level_object convert_object(const io::LevelObject& object);

    io::Level level_;
    std::vector<std::shared_ptr<void>> arrays_;
    std::deque<std::string> property_texts_;
    std::map<const io::TileData*, choque_tile_data> tile_data_;
};

} // namespace choque::c_api
