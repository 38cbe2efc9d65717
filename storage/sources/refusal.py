"""Apart from `http`, so that catching it does not import aiohttp."""

from storage.errors import UnavailableError


class RefusedError(UnavailableError):
    """An answer that asking again would not change."""

    def __init__(self, service: str, status: int) -> None:
        super().__init__(f"{service} refused a request (error {status}). Try again later.")
        self.status = status
