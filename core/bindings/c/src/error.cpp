#include "error.hpp"

#include <choque/error.hpp>

#include <new>

namespace choque::c_api {
namespace {

thread_local std::string error_message;

choque_error store_error(choque_error code, std::string message) {
    error_message = std::move(message);
    return code;
}

static_assert(CHOQUE_ERROR_AMBIGUOUS_LEVEL == static_cast<int>(ErrorCode::ambiguous_level) + 1);

choque_error convert_current_exception(const std::string& prefix) {
    try {
        throw;
    } catch (const CallError& error) {
        return store_error(error.code, prefix + error.message);
    } catch (const Error& error) {
        const choque_error code = static_cast<int>(error.get_code()) + 1;
        return store_error(code <= CHOQUE_ERROR_AMBIGUOUS_LEVEL ? code : CHOQUE_ERROR_INTERNAL,
                           error.what());
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return store_error(CHOQUE_ERROR_INTERNAL, prefix + error.what());
    } catch (...) {
        return store_error(CHOQUE_ERROR_INTERNAL, prefix + "a filter threw an unknown exception");
    }
}

} // namespace

void throw_invalid_argument(const char* parameter, const std::string& value,
                            const std::string& expected) {
    throw CallError{CHOQUE_ERROR_INVALID_ARGUMENT,
                    std::string(parameter) + " is " + value + "; expected " + expected};
}

void throw_null_argument(const char* parameter) {
    throw_invalid_argument(parameter, "NULL", "a valid pointer");
}

choque_error store_current_exception(const char* function_name) noexcept {
    try {
        return convert_current_exception(std::string(function_name) + ": ");
    } catch (const std::bad_alloc&) {
        // This text fits the string's inline buffer.
        return store_error(CHOQUE_ERROR_OUT_OF_MEMORY, "out of memory");
    }
}

} // namespace choque::c_api

const char* choque_get_error_message() { return choque::c_api::error_message.c_str(); }
const char* choque_get_version() { return CHOQUE_VERSION; }
