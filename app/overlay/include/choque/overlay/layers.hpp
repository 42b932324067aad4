#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

namespace choque::overlay {

/// One overlay that can be turned on and off.
enum class OverlayType : std::uint8_t {
    cell,
    neighbors,
    predicted,
    probes,
    corrections,
    contacts,
    swept,
    overlaps,
    broad_phase,
    trails,
    grid,
    body_markers,
    names,
    outlines,
    magnifier,
};

/// A heading under which overlays are listed.
enum class OverlayGroup : std::uint8_t {
    primary, ///< The 8 neighbours, the predicted displacement and the snap correction.
    move,    ///< Other details of one move.
    level,   ///< Tiles and bodies.
};

/// User interface metadata of an overlay.
struct OverlayInfo {
    OverlayType type;    ///< The overlay described.
    const char* id;      ///< Stable identifier, for files and commands.
    const char* label;   ///< Short display name.
    char key;            ///< The character that toggles it; case-insensitive.
    const char* tooltip; ///< Description of what it shows.
    OverlayGroup group;  ///< The heading under which it is listed.
};

/// Indexed by OverlayType.
extern const std::array<OverlayInfo, 15> overlay_infos;

/// A bit set of OverlayType values.
struct OverlaySet {
    std::uint32_t bits = 0; ///< Bit n is the OverlayType with value n.

    /// Returns the set that contains `types`.
    static constexpr OverlaySet from_types(std::initializer_list<OverlayType> types) {
        OverlaySet result;
        for (const OverlayType type : types) {
            result.set_enabled(type, true);
        }
        return result;
    }
    /// Returns true if `type` is in the set.
    [[nodiscard]] constexpr bool contains(OverlayType type) const {
        return (bits & get_bit(type)) != 0;
    }
    /// Adds or removes `type`.
    constexpr void set_enabled(OverlayType type, bool is_enabled) {
        bits = is_enabled ? bits | get_bit(type) : bits & ~get_bit(type);
    }

    bool operator==(const OverlaySet&) const = default;

private:
    static constexpr std::uint32_t get_bit(OverlayType type) {
        return 1U << static_cast<unsigned>(type);
    }
};

/// The overlays that are enabled by default.
inline constexpr OverlaySet default_overlays =
    OverlaySet::from_types({OverlayType::cell, OverlayType::neighbors, OverlayType::predicted,
                            OverlayType::corrections, OverlayType::contacts, OverlayType::overlaps,
                            OverlayType::grid, OverlayType::body_markers, OverlayType::magnifier});

/// Draws the check box of `type` in the current ImGui window, with its swatch and name. Its tooltip
/// explains each of the overlay's colours.
void draw_overlay_toggle(OverlaySet& enabled_overlays, OverlayType type);
/// Draws the toggles of `group`, one per line, each with its shortcut key.
void draw_overlay_group(OverlaySet& enabled_overlays, OverlayGroup group);
/// Draws all toggles: the primary group, then the others under their headings.
void draw_overlay_toggles(OverlaySet& enabled_overlays);
/// Toggles the overlays whose keys were typed this frame, unless a text field has keyboard focus.
void toggle_by_keys(OverlaySet& enabled_overlays);

} // namespace choque::overlay
