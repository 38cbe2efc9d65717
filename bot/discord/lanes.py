"""Which queue a request joins, so that short work is never stuck behind long."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.commands.catalog.types import Button, Command

_CONTEST_OPTIONS = ("contest", "field", "fee", "prizes", "prize_file")


class Lane(Enum):
    QUICK = auto()
    # It may wait for a platform or a fit.
    SLOW = auto()
    # It simulates a contest's field, which takes a core for seconds and much memory.
    CONTEST = auto()


def lane_of(declared: Command | Button, given: Mapping[str, object]) -> Lane:
    has_contest = any(given.get(option) is not None for option in _CONTEST_OPTIONS)
    goal = given.get("goal") or ("tournament" if has_contest else "points")
    if declared.name == "dfs simulate" or (declared.name == "dfs lineups" and goal != "points"):
        return Lane.CONTEST
    return Lane.SLOW if declared.slow else Lane.QUICK
