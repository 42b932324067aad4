#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace choque {

/// The category of an Error.
enum class ErrorCode : std::uint8_t {
    invalid_argument,  ///< A parameter is NaN, out of range or inconsistent with another.
    stale_handle,      ///< A BodyId refers to no live body.
    invalid_operation, ///< The call does not apply to this object in its current state.
    limit_exceeded,    ///< A count or size is above its value in limits.hpp.
    file_access,       ///< A file could not be opened, read or written.
    file_exists,       ///< Writing would replace a file that must be kept.
    invalid_file,      ///< A file's content is malformed.
    unsupported,       ///< A file is valid, but uses a version or feature that Choque lacks.
    ambiguous_level,   ///< A level does not determine which of its parts are solid.
    resolver_failure,  ///< A custom Resolver could not compute a move.
};

/// Thrown for an invalid argument, a stale handle or an invalid file. The throwing call has no side
/// effects.
class Error : public std::runtime_error {
public:
    /// `message` names the parameter or file position, the rejected value and what was expected.
    explicit Error(const std::string& message, ErrorCode code = ErrorCode::invalid_argument)
        : std::runtime_error(message), code_(code) {}

    /// Returns the category, for callers that handle some errors and not others.
    [[nodiscard]] ErrorCode get_code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

} // namespace choque
