#pragma once

#include "recording/byte_stream.hpp"

#include <choque/limits.hpp>
#include <choque/state.hpp>

#include <span>

// The recording file format, as specified in docs/debugging.md.
namespace choque::io::recording {

/// File signature. Like PNG's, it detects a transfer that converted line endings.
inline constexpr std::string_view signature = "\x89"
                                              "CHOQUE\r\n\x1A\n";
/// The version that is written. Each version only extends the one before, so one reader reads all.
inline constexpr std::uint8_t version = 2;
inline constexpr std::size_t header_size = signature.size() + 1;

/// Each block starts with its length, followed by its type. A reader skips `padding`.
enum class BlockType : std::uint8_t { start = 1, frame = 2, padding = 3 };
inline constexpr std::size_t block_header_size = sizeof(std::uint32_t) + sizeof(BlockType);

/// The types of the entries in a block.
enum class EntryType : std::uint8_t {
    move,
    extended_move,
    add,
    remove,
    set_position,
    set_shape,
    set_options,
    set_tile,
    restore_state,
    set_name,
    restore_delta, ///< Since version 2.
};
inline constexpr std::size_t entry_type_count =
    static_cast<std::size_t>(EntryType::restore_delta) + 1;

/// The bits of the byte that follows a body slot's generation. Version 1 has only `is_live`.
namespace slot_flags {
inline constexpr unsigned is_live = 1U << 0U;
inline constexpr unsigned has_ride = 1U << 1U;
inline constexpr unsigned has_growth_origin = 1U << 2U;
inline constexpr std::size_t value_count = 1U << 3U;
} // namespace slot_flags

/// The bits of the byte that follows BodyOptions::user_data. Version 1 has only `has_walker`.
namespace option_flags {
inline constexpr unsigned has_walker = 1U << 0U;
inline constexpr unsigned pushable = 1U << 1U;
inline constexpr unsigned carries_riders = 1U << 2U;
inline constexpr unsigned continues_on_crush = 1U << 3U;
inline constexpr unsigned has_overlap_mask = 1U << 4U;
inline constexpr unsigned value_count = 1U << 5U;
} // namespace option_flags

/// The bits of the byte that follows Walker::corner. Version 1 has only `top_down`.
namespace walker_flags {
inline constexpr unsigned top_down = 1U << 0U;
inline constexpr unsigned stops_at_ceilings = 1U << 1U;
inline constexpr unsigned up_direction_shift = 2; ///< Of a two-bit index into `up_directions`.
inline constexpr unsigned value_count = 1U << 4U;
} // namespace walker_flags

/// Converts a grid-aligned coordinate from pixels to subpixels.
inline std::int32_t to_subpixel_count(double pixels) {
    return static_cast<std::int32_t>(pixels * limits::subpixels_per_pixel);
}

/// Hashes the parts of `result` other than its position, for comparison on replay.
inline std::uint32_t compute_digest(const MoveResult& result) {
    auto digest = static_cast<std::uint32_t>(result.contacts.size() << 4U) |
                  static_cast<std::uint32_t>(result.status) << 1U |
                  static_cast<std::uint32_t>(result.grounded);
    const auto mix_value = [&](auto value) {
        digest = (digest ^ static_cast<std::uint32_t>(value)) * 0x01000193U + 1;
    };
    for (const Event& event : result.events) {
        mix_value(event.type);
    }
    for (const CarriedBody& carried_body : result.carried) {
        mix_value(to_subpixel_count(carried_body.to.x));
        mix_value(to_subpixel_count(carried_body.to.y));
    }
    return digest;
}

void serialize_value(ByteWriter& out, const Shape& shape);
void serialize_value(ByteWriter& out, const BodyOptions& options);
void serialize_value(ByteWriter& out, const Target& target);
/// A map whose hash equals `known_map_hashes` at its index is written as a reference only.
void serialize_value(ByteWriter& out, const WorldState& state,
                     std::span<const std::uint64_t> known_map_hashes);

void serialize_value(ByteWriter& out, const WorldDelta& delta);

[[nodiscard]] Vec2 read_vector(ByteReader& in);
[[nodiscard]] Cell read_cell(ByteReader& in);
[[nodiscard]] Shape read_shape(ByteReader& in);
[[nodiscard]] BodyOptions read_options(ByteReader& in);
[[nodiscard]] Target read_target(ByteReader& in);
[[nodiscard]] WorldState read_state(ByteReader& in, std::span<const TileMap> known_maps);
[[nodiscard]] WorldDelta read_delta(ByteReader& in);

} // namespace choque::io::recording
