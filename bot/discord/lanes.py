"""Which queue a request joins, so that short work is never stuck behind long."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.commands.catalog.types import Button, Command


class Lane(Enum):
    """The queue that a request waits in, by how long its work may take."""

    QUICK = auto()
    # It may wait for a platform or a fit.
    SLOW = auto()
    # It simulates a contest's field, which takes a core for seconds and much memory.
    CONTEST = auto()


def lane_of(declared: Command | Button, given: Mapping[str, object]) -> Lane:
    """Choose the queue for a command with the given options, or for a button."""
    if isinstance(declared, Command) and declared.plays_contest(given):
        return Lane.CONTEST
    return Lane.SLOW if declared.slow else Lane.QUICK
