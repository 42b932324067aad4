#pragma once

#include <vector>

namespace choque::detail {

/// Resizes `elements` and reserves extra capacity, so that small changes between frames do not
/// reallocate.
template <class Element>
void resize_with_headroom(std::vector<Element>& elements, std::size_t size) {
    if (size > elements.capacity()) {
        elements.reserve(size + size / 2 + 64);
    }
    elements.resize(size);
}

/// Grows `buffer` to at least `size`, using its whole capacity. Never shrinks it.
template <class Element>
void ensure_size(std::vector<Element>& buffer, std::size_t size) {
    if (size > buffer.size()) [[unlikely]] {
        resize_with_headroom(buffer, size);
        buffer.resize(buffer.capacity());
    }
}

} // namespace choque::detail
