#pragma once

#include "ui/timeline/navigator.hpp"

#include <choque/overlay/pen.hpp>

#include <array>

namespace choque::ui {

/// Compares several resolvers on the same input.
class ComparePage {
public:
    ComparePage(model::Workspace& workspace, TimelineNavigator& navigator)
        : workspace_(workspace), navigator_(navigator) {}

    /// Draws the page in the current window and updates the set of compared resolvers.
    void draw_page();
    /// Draws the watched body at its position under each resolver.
    void draw_ghosts(const overlay::Pen& pen) const;

private:
    // Returns the logged, the external and the built-in resolvers. An absent one is null.
    [[nodiscard]] std::array<const Resolver*, 7> list_resolvers() const;
    void draw_divergence();

    model::Workspace& workspace_;
    TimelineNavigator& navigator_;
    // Indexed like the result of list_resolvers().
    std::array<bool, 7> enabled_resolvers_{true, true, false, false, true, true, true};
    bool has_own_resolver_ = false;
};

} // namespace choque::ui
