#pragma once

#include <choque/error.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <format>
#include <string>
#include <string_view>

// Little-endian serialization, independent of the native byte order.
namespace choque::io::recording {

template <class Value>
void copy_little_endian(void* destination, const void* source) {
    std::memcpy(destination, source, sizeof(Value));
    if constexpr (std::endian::native == std::endian::big) {
        std::reverse(static_cast<char*>(destination),
                     static_cast<char*>(destination) + sizeof(Value));
    }
}

/// A growable byte buffer.
class ByteWriter {
public:
    /// Appends numbers or enums.
    template <class... Values>
    void write_values(Values... values) {
        char* cursor = extend_buffer((sizeof(Values) + ...));
        ((copy_little_endian<Values>(cursor, &values), cursor += sizeof(Values)), ...);
    }
    /// Appends the length of a list.
    void write_count(std::size_t count) { write_values(static_cast<std::uint32_t>(count)); }
    /// Appends length-prefixed `text`.
    void write_string(std::string_view text) {
        write_count(text.size());
        std::copy(text.begin(), text.end(), extend_buffer(text.size()));
    }
    /// Overwrites the 32-bit length at offset 0.
    void set_length_prefix(std::size_t count) {
        const auto value = static_cast<std::uint32_t>(count);
        copy_little_endian<std::uint32_t>(storage_.data(), &value);
    }
    void clear() { size_ = 0; }
    [[nodiscard]] std::string_view get_bytes() const { return {storage_.data(), size_}; }

private:
    char* extend_buffer(std::size_t count) {
        if (size_ + count > storage_.size()) [[unlikely]] {
            storage_.resize(2 * (size_ + count));
        }
        size_ += count;
        return storage_.data() + size_ - count;
    }

    std::string storage_;
    std::size_t size_ = 0;
};

/// Reads the output of a ByteWriter. Reading past the end throws Error.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : remaining_(bytes) {}

    [[nodiscard]] std::size_t get_remaining_size() const { return remaining_.size(); }
    std::string_view read_bytes(std::size_t count) {
        require_bytes(count);
        const std::string_view result = remaining_.substr(0, count);
        remaining_.remove_prefix(count);
        return result;
    }
    template <class Value>
    Value read_value() {
        Value value;
        copy_little_endian<Value>(&value, read_bytes(sizeof(Value)).data());
        return value;
    }
    bool read_bool() { return read_value<std::uint8_t>() != 0; }
    /// Reads a one-byte enum. Throws Error if the value is >= `count`.
    template <class Enum>
    Enum read_enum(std::size_t count) {
        const auto value = read_value<std::uint8_t>();
        if (value >= count) {
            throw Error(std::format("an enum value is {}; expected less than {}", value, count),
                        ErrorCode::invalid_file);
        }
        return static_cast<Enum>(value);
    }
    /// Reads a list length. Throws Error unless at least one byte per item remains.
    std::size_t read_count() {
        const auto count = read_value<std::uint32_t>();
        require_bytes(count);
        return count;
    }
    std::string_view read_string() { return read_bytes(read_count()); }

private:
    void require_bytes(std::size_t count) const {
        if (count > remaining_.size()) {
            throw Error(std::format("an entry needs {} bytes but its block has {} left", count,
                                    remaining_.size()),
                        ErrorCode::invalid_file);
        }
    }

    std::string_view remaining_;
};

} // namespace choque::io::recording
