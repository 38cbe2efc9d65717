"""Faults outside the program."""


class UnavailableError(RuntimeError):
    """A service or tool let us down. The message is shown as it is, with the next step."""


class OddReplyError(UnavailableError):
    """A service answered, but not as the code assumes. `sent` quotes nothing of the reply."""

    def __init__(self, service: str, sent: str) -> None:
        self.service, self.sent = service, sent
        self.finding = f"{service} sent {sent}."
        super().__init__(
            f"{self.finding} Try again in a few minutes. If it lasts, the bot's host can run"
            " frontoffice doctor."
        )


class LastingError(UnavailableError):
    """Trouble that waiting will not end, such as a league that has been made private."""


class GoneError(LastingError):
    """The platform says that a season which we have stored does not exist."""

    def __init__(self, service: str, league: str) -> None:
        super().__init__(
            f"{service} no longer finds {league}. If it was deleted and made again, connect the"
            " new one with /admin connect. If it is over, use /admin disconnect."
        )
