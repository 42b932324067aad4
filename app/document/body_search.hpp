#pragma once

#include "document/document.hpp"

#include <string>

namespace choque::model {

/// The bodies of a document whose names contain a text, as rows in file order. An edit updates only
/// the rows of the edited bodies.
class BodySearch : public DocumentObserver {
public:
    /// Register the search with `document`, which must outlive it.
    explicit BodySearch(const Document& document) : bodies_(document.get_scene().bodies) {}

    /// Returns the text. An empty one matches every body.
    [[nodiscard]] const std::string& get_text() const { return text_; }
    /// Replaces the text, and tests every body.
    void set_text(std::string text);
    /// Returns the number of matching bodies.
    [[nodiscard]] std::size_t get_row_count() const { return matching_slots_.size(); }
    /// Returns the index in the scene of the body in `row`.
    [[nodiscard]] std::size_t get_body_index(std::size_t row) const {
        return bodies_.get_index(matching_slots_.get_slot(row));
    }

private:
    void on_scene_replaced() override;
    void on_slot_changed(Slot slot) override;

    const BodyList& bodies_;
    std::string text_;
    SlotSet matching_slots_;
};

} // namespace choque::model
