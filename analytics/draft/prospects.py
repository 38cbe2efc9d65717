"""The players who matter in a draft: their values, and the weeks that they may have."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.draft.seats import Floats, Integers, Seats, Singles
from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.players.forecast import Forecast
from analytics.players.outlook import Opponents, Outlook
from analytics.seeds import generator_for
from analytics.value.values import Values

SCENARIOS = 512

_CHUNK = 128
# Each position is listed this many times as deep as the league's rosters go, and at least so deep.
_DEPTH, _FEWEST = 1.6, 36


@dataclass(frozen=True, eq=False)
class Prospects:
    """The players who matter in a draft, and what is expected of them.

    Arrays have a row for each of `players`. Points are the league's own.
    """

    rules: Rules
    seats: Seats
    players: tuple[Player, ...]
    # Indices into `seats.positions`.
    kinds: Integers
    # Infinite for a player who has none.
    adp: Floats
    # His value from the draft's season on, and the part of it that comes after that season.
    worth: Floats
    later: Floats
    # For each lineup slot, the points a game of a free agent.
    floors: Singles
    # Expected points in a game that he plays, and over all of `weeks`.
    levels: Floats
    points: Floats
    weeks: int
    # [player, scenario]: what his manager expects of him in one week of one simulated season, after
    # the byes, injuries, breakouts and busts so far. A scenario is the same week for everyone.
    scenarios: Singles
    # The players who were to be listed, however little is expected of them.
    included: frozenset[str]

    @cached_property
    def index(self) -> dict[str, int]:
        """Each player's row, by his id."""
        return {player.id: row for row, player in enumerate(self.players)}

    @cached_property
    def by_worth(self) -> Integers:
        """The rows, most valuable first. Of equal values, the higher scorer comes first."""
        return np.lexsort((-self.points, -self.worth))


def value_from(values: Values, player: str, year: int) -> tuple[float, float]:
    """Split the value that a year's draft would bring into that season's and the later ones'.

    What is left of a season before that draft does not come with the player.
    """
    value = values.of(player)
    if year <= values.state.season.year:
        return value.season, value.later
    first, *rest = value.seasons_ahead
    if values.state.rules.kind != "dynasty":
        return first, 0.0
    return first, sum(each * values.discount**ahead for ahead, each in enumerate(rest, 1))


def assess(
    values: Values,
    adp: Mapping[str, float],
    next_year: Sequence[Opponents] | None = None,
    include: Collection[str] = (),
    released: Collection[str] = (),
) -> Prospects:
    """List a draft's players with their values, and draw weeks from the outlooks behind those.

    `next_year` is the schedule, if the draft is for the season after the one being valued.
    Players in `include` are kept however little is expected of them. Nothing is expected of
    the `released`.
    """
    state, rules = values.state, values.state.rules
    seats, year = Seats.of(rules.slots), state.season.year + (next_year is not None)
    rostered = rules.teams * rules.roster_size
    wanted = {*include, *(id_ for id_, pick in adp.items() if pick <= rostered)}
    kinds = {
        id_: seats.positions.index(started[0])
        for id_ in sorted(wanted.union(values.ranked()) & state.players.keys())
        if (started := [p for p in state.players[id_].positions if p in seats.positions])
    }
    parts = {id_: (0.0, 0.0) if id_ in released else value_from(values, id_, year) for id_ in kinds}
    outlooks = [
        state.outlooks.get(player.id) or Outlook(player.id, player.position, player.team, 0.0)
        for player in map(state.players.__getitem__, kinds)
    ]
    outlooks = [replace(o, level=0.0) if o.id in released else o for o in outlooks]
    if next_year is not None:
        outlooks = _a_year_on(outlooks, {id_: season for id_, (season, _) in parts.items()})
    room = np.maximum(_DEPTH * rostered * seats.shares / len(rules.slots), _FEWEST)
    chosen = []
    for outlook in sorted(outlooks, key=lambda o: (-sum(parts[o.id]), -o.level)):
        room[kinds[outlook.id]] -= 1
        matters = outlook.level > 0 or any(parts[outlook.id])
        if outlook.id in wanted or (matters and room[kinds[outlook.id]] >= 0):
            chosen.append(outlook)
    weeks = next_year or state.nfl_weeks
    # A player without a team would have no bye, and look the better for it.
    clubs = sorted(weeks[0]) or [""]
    chosen = [
        replace(o, team=o.team or clubs[n % len(clubs)] or None) for n, o in enumerate(chosen)
    ]
    forecast = Forecast(state.model, chosen, weeks, rules.scoring)
    return Prospects(
        rules=rules,
        seats=seats,
        players=tuple(state.players[outlook.id] for outlook in chosen),
        kinds=np.array([kinds[outlook.id] for outlook in chosen], np.int64),
        adp=np.array([adp.get(outlook.id, np.inf) for outlook in chosen]),
        worth=np.array([round(sum(parts[outlook.id]), 2) for outlook in chosen], float),
        later=np.array([parts[outlook.id][1] for outlook in chosen], float),
        floors=seats.floors(np.array([values.replacement[p].free_agent for p in seats.positions])),
        levels=forecast.means.sum(axis=0) / np.maximum(forecast.availability.sum(axis=0), 1e-9),
        points=forecast.means.sum(axis=0),
        weeks=len(weeks),
        scenarios=_scenarios(forecast, chosen),
        included=frozenset(include),
    )


def _a_year_on(outlooks: Sequence[Outlook], next_season: Mapping[str, float]) -> list[Outlook]:
    """Give the nth of a position by next season's value the level of today's nth, in health."""
    levels: dict[str, list[float]] = {}
    for outlook in sorted(outlooks, key=lambda o: -o.level):
        levels.setdefault(outlook.position, []).append(outlook.level)
    placed, found = Counter[str](), []
    for o in sorted(outlooks, key=lambda o: (-next_season[o.id], -o.level)):
        found.append(Outlook(o.id, o.position, o.team, levels[o.position][placed[o.position]]))
        placed[o.position] += 1
    return found


def _scenarios(forecast: Forecast, outlooks: Sequence[Outlook]) -> Singles:
    """Draw one week from each of many seasons, which says more than every week of a few."""
    rng = generator_for("draft scenarios", [outlook.id for outlook in outlooks])
    points, projected = np.empty((2, *forecast.means.shape, _CHUNK), np.float32)
    chunks = []
    for weeks in np.arange(SCENARIOS).reshape(-1, _CHUNK) % len(forecast.means):
        forecast.fill(points, projected, rng)
        chunks.append(projected[weeks, :, np.arange(_CHUNK)])
    drawn = np.concatenate(chunks)
    # With each player's mean put right, luck in the draws cannot rank one above another.
    drawn *= forecast.means.mean(axis=0) / np.maximum(drawn.mean(axis=0), 1e-9)
    return np.ascontiguousarray(drawn.T)
