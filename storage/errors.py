"""Faults outside the program."""


class UnavailableError(RuntimeError):
    """A service or tool let us down. The message is shown as it is, with the next step."""
