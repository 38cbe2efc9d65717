"""The parts that one running Front Office shares, whichever front end drives it."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Self

from bot.runtime.network import Network
from bot.runtime.right_of_way import RightOfWay
from bot.runtime.runner import Jobs, StoppedError
from bot.runtime.shared_work import SharedWork
from bot.settings import Settings
from storage.store.database import Store
from storage.store.leagues import LeagueEntry


class App:
    """The store, the clock, the background jobs and the network of one process."""

    def __init__(
        self,
        settings: Settings,
        *,
        serving: bool = False,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.settings = settings
        # The bot leaves jobs running in the background. The terminal waits for those it needs.
        self.serving = serving
        self.now = clock
        self.store = Store(settings.store_path)
        self.jobs = Jobs()
        self.network = Network()
        self.shared = SharedWork()
        # Held while somebody waits for an answer. Posts and other background work give way.
        self.askers = RightOfWay()
        # Called when a league has changed. The running bot then queues its fits. The terminal
        # would exit before they ended, so there a command fits what it needs.
        self.after_sync: Callable[[LeagueEntry], None] = lambda entry: None
        # The leagues whose last sync showed a draft to come or under way.
        self.open_drafts: set[int] = set()

    def give_way(self, step: str, done: float | None = None, /) -> None:
        """Hear background work's progress: pause it for askers, and end it when the bot stops."""
        self.askers.give_way()
        if self.jobs.stopping.is_set():
            raise StoppedError

    def close(self) -> None:
        """Stop the network and the jobs, and close the store."""
        self.network.close()
        self.jobs.close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
