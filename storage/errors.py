"""Faults outside the program."""


class UnavailableError(RuntimeError):
    """A service or tool let us down. The message is shown as it is, with the next step."""


class LastingError(UnavailableError):
    """Trouble that waiting will not end, such as a league that has been made private."""


class GoneError(LastingError):
    """The platform says that a season which we have stored does not exist."""

    def __init__(self, service: str, league: str) -> None:
        super().__init__(
            f"{service} no longer finds {league}. If it was deleted and made again, connect the"
            " new one with /admin connect. If it is over, use /admin disconnect."
        )
