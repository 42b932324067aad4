#pragma once

#include <choque/choque.h>

#include <span>
#include <string>

// The boundary between exceptions and error codes.
namespace choque::c_api {

/// A failure that this interface detects itself. Its message gets the C function's name as a
/// prefix.
struct CallError {
    choque_error code;
    std::string message;
};

/// Throws CallError with "<parameter> is <value>; expected <expected>".
[[noreturn]] void throw_invalid_argument(const char* parameter, const std::string& value,
                                         const std::string& expected);
[[noreturn]] void throw_null_argument(const char* parameter);
/// Stores the message of the exception that is being handled, and returns its code.
choque_error store_current_exception(const char* function_name) noexcept;

template <class Function>
choque_error call_guarded(const char* function_name, const Function& function) noexcept {
    try {
        function();
        return CHOQUE_OK;
    } catch (...) {
        return store_current_exception(function_name);
    }
}

template <class Value>
Value& dereference(Value* pointer, const char* parameter) {
    if (pointer == nullptr) [[unlikely]] {
        throw_null_argument(parameter);
    }
    return *pointer;
}

inline const char* check_string(const char* text, const char* parameter) {
    return &dereference(text, parameter);
}

/// `items` may be null if `count` is 0.
template <class Value>
std::span<Value> to_span(Value* items, std::size_t count, const char* parameter) {
    return {count == 0 ? items : &dereference(items, parameter), count};
}

/// Converts `value` to an enumerator from 0 to `last`.
template <class Enum>
Enum to_enum(std::int32_t value, Enum last, const char* parameter) {
    if (value < 0 || value > static_cast<int>(last)) {
        throw_invalid_argument(parameter, std::to_string(value),
                               "a value in [0, " + std::to_string(static_cast<int>(last)) + "]");
    }
    return static_cast<Enum>(value);
}

} // namespace choque::c_api
