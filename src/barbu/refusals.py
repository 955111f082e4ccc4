"""Why a request is refused, apart from the game's own errors. `protocol` gives each a status."""

from barbu.errors import BarbuError


class RequestError(BarbuError):
    """The request itself is at fault."""


class NoTokenError(BarbuError):
    pass


class PlayerChangedError(BarbuError):
    """The caller was linked, cut off or deleted while their request was under way."""


class ForbiddenError(BarbuError):
    pass


class NotFoundError(BarbuError):
    pass


class ConflictError(BarbuError):
    """The request does not fit how things stand now."""


class DamagedError(BarbuError):
    """One game's stored data cannot be read. Unlike a `StorageError`, waiting will not help."""


class TooSlowError(BarbuError):
    pass


class TooLargeError(BarbuError):
    pass


class TooOftenError(BarbuError):
    """The caller is past a limit. `count`, if given, is the seconds to wait."""


class BusyError(BarbuError):
    pass


class StorageError(BarbuError):
    pass


def drop_traceback(error: BarbuError) -> None:
    """Forgets an error's frames, which would keep a table in memory through a cycle."""
    error.__traceback__ = error.__cause__ = error.__context__ = None
