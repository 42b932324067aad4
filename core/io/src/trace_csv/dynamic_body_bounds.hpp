#pragma once

#include <choque/shapes.hpp>

#include <algorithm>
#include <vector>

namespace choque::io {

/// Returns the smallest box that contains `a` and `b`.
inline Box merge_boxes(const Box& a, const Box& b) {
    const double x = std::min(a.x, b.x);
    const double y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

/// Returns `box` moved by `offset`.
inline Box translate_box(const Box& box, Vec2 offset) {
    return {box.x + offset.x, box.y + offset.y, box.w, box.h};
}

/// Whether `a` and `b` are at most `margin` apart on both axes.
inline bool are_boxes_near(const Box& a, const Box& b, double margin) {
    const Box merged = merge_boxes(a, b);
    return merged.w <= a.w + b.w + margin && merged.h <= a.h + b.h + margin;
}

/// The swept bounds of moving bodies, sorted by their left edge on the first search.
class DynamicBodyBounds {
public:
    /// Removes all entries.
    void clear() {
        entries_.clear();
        max_width_ = 0;
    }
    /// Adds the swept bounds of a body.
    void add_bounds(const Box& bounds, std::size_t body_index) {
        entries_.push_back({bounds, body_index});
        max_width_ = std::max(max_width_, bounds.w);
        is_sorted_ = false;
    }
    /// Calls `visitor(body_index)` for each body that comes within `margin` pixels of `bounds`.
    template <class Visitor>
    void for_each_near(const Box& bounds, double margin, const Visitor& visitor) {
        if (!is_sorted_) {
            std::ranges::sort(entries_, {}, &Entry::get_left);
            is_sorted_ = true;
        }
        for (auto entry = std::ranges::lower_bound(entries_, bounds.x - max_width_ - margin, {},
                                                   &Entry::get_left);
             entry != entries_.end() && entry->box.x <= bounds.x + bounds.w + margin; ++entry) {
            if (are_boxes_near(bounds, entry->box, margin)) {
                visitor(entry->body_index);
            }
        }
    }

private:
    struct Entry {
        Box box;
        std::size_t body_index = 0;

        [[nodiscard]] double get_left() const { return box.x; }
    };

    std::vector<Entry> entries_;
    double max_width_ = 0;
    bool is_sorted_ = false;
};

} // namespace choque::io
