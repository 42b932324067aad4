#pragma once

#include "common/body_handle.hpp"
#include "error.hpp"

#include <choque/character.hpp>

// to_c() and to_cpp() convert the value types.
namespace choque::c_api {

using bindings::decode_body_id;
using bindings::encode_body_id;

inline choque_body_id to_c(BodyId body) { return encode_body_id(body); }
inline choque_vec2 to_c(const Vec2& vector) { return {vector.x, vector.y}; }
inline Vec2 to_cpp(const choque_vec2& vector) { return {vector.x, vector.y}; }
inline choque_box to_c(const Box& box) { return {box.x, box.y, box.w, box.h}; }
inline choque_body_pair to_c(const BodyPair& pair) { return {to_c(pair.a), to_c(pair.b)}; }

inline choque_target to_c(const Target& target) {
    return {to_c(target.body), target.cell.column, target.cell.row, target.map, target.tile};
}
inline Target to_cpp(const choque_target& target) {
    return {
        decode_body_id(target.body), {target.column, target.row}, target.map_index, target.tile};
}
inline choque_contact to_c(const Contact& contact) {
    return {to_c(contact.normal), to_c(contact.point), to_c(contact.target)};
}
inline choque_event to_c(const Event& event) {
    return {to_c(event.body), to_c(event.other), static_cast<std::int32_t>(event.type)};
}
inline choque_carried_body to_c(const CarriedBody& carried) {
    return {to_c(carried.body), to_c(carried.from), to_c(carried.to)};
}
inline choque_hit to_c(const Hit& hit) {
    return {hit.fraction, to_c(hit.position), to_c(hit.point), to_c(hit.normal), to_c(hit.target)};
}

choque_shape to_c(const Shape& shape);
Shape to_cpp(const choque_shape& shape);
choque_walker to_c(const Walker& walker);
choque_body_options to_c(const BodyOptions& options);
/// Returns the defaults if `options` is null.
BodyOptions to_cpp(const choque_body_options* options);
choque_character_settings to_c(const CharacterSettings& settings);
CharacterSettings to_cpp(const choque_character_settings& settings);
choque_character_state to_c(const CharacterState& state);
CharacterState to_cpp(const choque_character_state& state);

} // namespace choque::c_api
