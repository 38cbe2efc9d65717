"""Copies of one salary file: members download it at different times, and some edit it."""

from dataclasses import replace
from statistics import StatisticsError, correlation

from analytics.dfs.slate import Slate, SlatePlayer


def are_copies(one: Slate, other: Slate) -> bool:
    """Tell whether two files are of the same slate. A site gives each slate ids of its own."""
    if (one.kind, one.world) != (other.kind, other.world):
        return False
    if one.week and other.week and one.week != other.week:
        return False
    common = set(map(_identity, one.players)) & set(map(_identity, other.players))
    return 2 * len(common) > min(len(one.players), len(other.players))


def copy_to_share(earlier: Slate, newer: Slate) -> Slate:
    """Choose the copy that is likelier to be the site's own, and give it the newer one's news.

    A site only adds players, so the longer list wins. Between equals, a figure that was typed
    over loosens the tie between salaries and averages.
    """
    best = max(newer, earlier, key=lambda slate: (len(slate.players), _salary_fit(slate)))
    latest = {_identity(player): player for player in newer.players}
    players = []
    for player in best.players:
        news = latest.get(_identity(player), player)
        players.append(replace(player, status=news.status, kickoff=news.kickoff or player.kickoff))
    return replace(best, players=tuple(players), week=best.week or newer.week)


def _identity(player: SlatePlayer) -> tuple[str | int, str]:
    # Old files have no ids, and there the salary tells one week from another.
    return player.id or player.salary, player.name


def _salary_fit(slate: Slate) -> float:
    salaries = [player.salary for player in slate.players]
    try:
        return correlation(salaries, [player.average or 0.0 for player in slate.players])
    except StatisticsError:
        return 1.0
