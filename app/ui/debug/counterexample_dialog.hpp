#pragma once

#include "ui/services.hpp"

#include <choque/move_test_case.hpp>

namespace choque::ui {

/// Shows one wrong move in a world of its own, so that the open level stays as it is.
class CounterexampleDialog {
public:
    /// Executes `test_case`. `resolver` must outlive the dialog.
    CounterexampleDialog(MoveTestCase test_case, const Resolver& resolver);

    /// Draws the dialog. Returns false once it is closed.
    bool draw_dialog(UiServices& services);

private:
    void draw_canvas(Vec2 size, std::optional<std::size_t> hovered_event_index) const;
    [[nodiscard]] Box compute_view_bounds() const;
    [[nodiscard]] std::string get_body_name(BodyId body) const {
        return scene_.bodies.at(body.index).name;
    }

    MoveTestCase test_case_;
    const Resolver* resolver_;
    io::Scene scene_;
    World world_; // After the move.
    Trace trace_;
    std::string debug_output_;
    std::optional<Fault> fault_;
    std::optional<std::size_t> event_index_;
};

} // namespace choque::ui
