"""Why a request is refused, apart from the game's own errors. `protocol` gives each a status."""

from barbu.errors import BarbuError


class RequestError(BarbuError):
    """The request itself is at fault."""


class NoTokenError(BarbuError):
    pass


class ForbiddenError(BarbuError):
    pass


class NotFoundError(BarbuError):
    pass


class ConflictError(BarbuError):
    """It does not fit how things stand now."""


class DamagedError(BarbuError):
    """One game's stored data cannot be read. Unlike a `StorageError`, it does not pass."""


class TooSlowError(BarbuError):
    pass


class TooLargeError(BarbuError):
    pass


class TooOftenError(BarbuError):
    """`count`, if given, is the seconds to wait."""


class BusyError(BarbuError):
    pass


class StorageError(BarbuError):
    pass


def drop_traceback(error: BarbuError) -> None:
    """Its frames hold a table, and often the error again: a cycle that keeps both in memory."""
    error.__traceback__ = error.__cause__ = error.__context__ = None
