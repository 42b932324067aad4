#pragma once

#include <choque/trace.hpp>

namespace choque::detail {

/// Decides which bodies and tile kinds a move, cast, ray or overlap query considers. The caller
/// applies the user's TargetFilter last.
struct LayerFilter {
    Layers mask = all_layers;
    bool includes_triggers = false;
    bool excludes_one_way = false;

    /// Returns the reason that a target with these properties is skipped, or Reason::none.
    [[nodiscard]] Reason get_skip_reason(Layers layers, bool is_trigger, OneWay one_way) const {
        if ((layers & mask) == 0) {
            return Reason::mask;
        }
        if (is_trigger && !includes_triggers) {
            return Reason::trigger;
        }
        return one_way != OneWay::none && excludes_one_way ? Reason::drop_through : Reason::none;
    }
};

} // namespace choque::detail
