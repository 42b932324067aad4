"""The exceptions that the native module raises."""


class Error(Exception):
    """A failed call, which changed nothing. `code` names the C++ ErrorCode."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class InvalidArgumentError(Error, ValueError):
    """A value is NaN, out of range or inconsistent with another."""


class StaleHandleError(Error, LookupError):
    """A handle refers to no live body."""


class FileError(Error):
    """A file could not be read or written, or its content is invalid or ambiguous."""
