"""The exceptions and the warning. Each exception is also the built-in one that fits it best."""

import warnings
from typing import NoReturn


class Error(Exception):
    """A call of libgmc failed. str() gives the position, the cause and a caret under the place."""

    message = ""
    """The cause alone."""
    file = ""
    """The name of the input, if the error lies in one."""
    line = 0
    """From 1, or 0 if there is none."""
    column = 0
    """In characters from 1, or 0 if there is none."""


class InputError(Error, ValueError):
    """A table, formula, model or option is malformed."""


class UnknownNameError(InputError, LookupError):
    """A name is unknown, or could mean two things."""


class ConditionError(InputError):
    """The model breaks a frame condition of the logic."""


class UnsupportedError(Error):
    """The input is well formed, but out of libgmc's scope."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MisuseError(Error):
    """The arguments do not belong together, such as objects of two contexts."""


class RuleError(Error):
    """A rule gave an expression of the wrong sort."""


class LimitError(Error):
    """A limit of size, nesting, memory or time was reached."""


class MemoryLimitError(LimitError, MemoryError):
    """An allocation failed, or the option max_memory was reached."""


class TimeLimitError(LimitError, TimeoutError):
    """The option timeout ran out."""


class Interrupted(Error):
    """Context.interrupt() or the progress callback stopped the call."""


class ModelWarning(UserWarning):
    """Something in the input is allowed, but may be a slip."""


_BY_STATUS: dict[int, type[Error]] = dict(enumerate(
    [InputError, UnknownNameError, ConditionError, UnsupportedError, FileError, MisuseError,
     RuleError, MemoryLimitError, LimitError, TimeLimitError, Interrupted], start=1))


def _raise(status: int, report: str, message: str, file: str, line: int, column: int) -> NoReturn:
    error = _BY_STATUS.get(status, Error)(report)
    error.message, error.file, error.line, error.column = message, file, line, column
    try:
        raise error
    finally:
        del error  # or its traceback would keep the callers' models until the next collection


def _raise_forked() -> NoReturn:
    raise MisuseError("another thread was using this context when the process forked; send the "
                      "object to the child by pickling, or make it again")


def _warn(*messages: str) -> None:
    for message in messages:
        warnings.warn(message, ModelWarning, stacklevel=3)
