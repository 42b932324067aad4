#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>

namespace choque {

/// A vector of trivially copyable values that allocates only when its size exceeds
/// `InlineCapacity`.
template <class T, std::uint32_t InlineCapacity>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    // Not defaulted: value-initialisation would then zero the inline storage on every World::move.
    SmallVector() {} // NOLINT(modernize-use-equals-default)
    SmallVector(const SmallVector& other) { append_elements(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this != &other) {
            clear();
            append_elements(other);
        }
        return *this;
    }
    ~SmallVector() { release_storage(); }

    /// Same semantics as the std::vector members.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* begin() { return data_; }
    [[nodiscard]] T* end() { return data_ + size_; }
    [[nodiscard]] const T* begin() const { return data_; }
    [[nodiscard]] const T* end() const { return data_ + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return data_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data_[index]; }
    [[nodiscard]] const T& front() const { return data_[0]; }
    [[nodiscard]] const T& back() const { return data_[size_ - 1]; }

    void push_back(T value) {
        if (size_ == get_capacity()) [[unlikely]] {
            grow_capacity();
        }
        ::new (data_ + size_++) T(value);
    }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

    bool operator==(const SmallVector& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    [[nodiscard]] std::uint32_t get_capacity() const { return InlineCapacity + extra_capacity_; }
    void append_elements(const SmallVector& other) {
        for (const T& value : other) {
            push_back(value);
        }
    }
    void grow_capacity() {
        T* new_data = std::allocator<T>().allocate(std::size_t{get_capacity()} * 2);
        std::uninitialized_copy_n(data_, size_, new_data);
        release_storage();
        data_ = new_data;
        extra_capacity_ += get_capacity();
    }
    void release_storage() {
        if (extra_capacity_ != 0) [[unlikely]] {
            std::allocator<T>().deallocate(data_, get_capacity());
        }
    }

    union {
        T inline_[InlineCapacity]; // NOLINT(modernize-avoid-c-arrays): left unconstructed
    };
    T* data_ = inline_;
    std::uint32_t size_ = 0;
    std::uint32_t extra_capacity_ = 0; // Beyond InlineCapacity, so that one store clears both.
};

} // namespace choque
