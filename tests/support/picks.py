"""Small leagues whose players score exactly what a test says."""

from analytics.league.draft import Draft, Pick
from analytics.league.history import League, Season
from analytics.league.nfl import Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import StatLines

WEEKS = 10
# A week's points. Two teams start two of each and bench four, so the free agents score 4 and 8.
WEEKLY = {
    **{f"rb{rank}": points for rank, points in enumerate([20, 15, 10, 8, *[4] * 10], 1)},
    **{f"k{rank}": points for rank, points in enumerate([9, *[8] * 7], 1)},
}
PLAYERS = {id_: Player(id_, id_, ("RB" if id_[0] == "r" else "K",)) for id_ in WEEKLY}


def rules(**changes):
    usual = {"teams": 2, "slots": ("RB", "K"), "bench": 2, "scoring": {"pts": 1.0}}
    return Rules(**usual | {"playoffs": Playoffs(2, WEEKS, (1,))} | changes)


def stats_with(changed=None):
    """`changed` maps (player, week) to points, or to None for a game missed."""

    def stats(week):
        points = {id_: (changed or {}).get((id_, week), usual) for id_, usual in WEEKLY.items()}
        return StatLines.of({p: {"pts": n, "gp": 1} for p, n in points.items() if n is not None})

    weeks = {week: stats(week) for week in range(1, 19)}
    return {(year, week): lines for year in range(2015, 2031) for week, lines in weeks.items()}


def drafted(year, *players, style="snake", rookies=False, keepers=()):
    picks = tuple(
        Pick(number, 1, player, keeper=player in keepers)
        for number, player in enumerate(players, 1)
    )
    return Draft(str(year), year, style, "complete", 2, 4, rookies=rookies, picks=picks)


def season(year, *drafts, status="complete", traded=(), **changes):
    return Season(str(year), year, "Test", status, rules(**changes), (), drafts, traded)


def league(*seasons):
    return League("sleeper", seasons)
