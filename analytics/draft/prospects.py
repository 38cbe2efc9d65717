"""The players who matter in a draft, and the weeks that they may have."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analytics.draft.coefficients import Coefficients
from analytics.draft.market import blend
from analytics.draft.seats import Floats, Integers, Seats, Singles
from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import fill_slots
from analytics.players.forecast import Forecast
from analytics.players.levels import estimate_outlooks
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook
from analytics.seeds import generator_for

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
    # Expected points in a game that he plays, and over all of `weeks`.
    levels: Floats
    points: Floats
    weeks: int
    # [player, scenario]: what his manager expects of him in one week of one simulated season, after
    # the byes, injuries, breakouts and busts so far. A scenario is the same week for everyone.
    scenarios: Singles

    @cached_property
    def index(self) -> dict[str, int]:
        """Each player's row, by his id."""
        return {player.id: row for row, player in enumerate(self.players)}

    @cached_property
    def worth(self) -> Floats:
        """Each player's season points over the best non-starter, in the weeks when he beats him."""
        ranked = np.argsort(-self.levels, kind="stable").tolist()
        names = self.seats.positions
        starters = set(
            fill_slots(
                self.rules.slots * self.rules.teams,
                ((self.players[row].id, (names[self.kinds[row]],)) for row in ranked),
            )
        )
        replacement = np.zeros(len(names), np.float32)
        for row in reversed(ranked):
            if self.players[row].id not in starters:
                replacement[self.kinds[row]] = self.levels[row]
        above = np.maximum(self.scenarios - replacement[self.kinds, None], 0)
        worth: Floats = self.weeks * above.mean(axis=1, dtype=float)
        return worth


def assess(
    model: PlayerModel,
    rules: Rules,
    players: Mapping[str, Player],
    projections: Mapping[str, float],
    adp: Mapping[str, float],
    weeks: Sequence[Opponents],
    *,
    games: int,
    fit: Coefficients,
    last_season: Iterable[StatLines] = (),
    include: Collection[str] = (),
) -> Prospects:
    """Rate a draft's players from projections for `games` games, ADP and the league's `weeks`.

    `last_season` is its weekly stats, which stand in where a position has no projections.
    Players in `include` are kept however little is expected of them.
    """
    seats = Seats.of(rules.slots)
    blended = {id_: {"blend": x} for id_, x in blend(players, projections, adp, fit).items()}
    last_season = list(last_season)
    known = {*blended, *adp, *include}.union(*(lines.players for lines in last_season))
    kinds = {
        id_: seats.positions.index(started[0])
        for id_ in sorted(known & players.keys())
        if (started := [p for p in players[id_].positions if p in seats.positions])
    }
    outlooks = estimate_outlooks(
        model,
        [players[id_] for id_ in kinds],
        {**rules.scoring, "blend": 1},
        1,
        {WHOLE_SEASON: StatLines.of(blended)},
        {},
        last_season=last_season,
        games=games,
    )
    rostered = rules.teams * rules.roster_size
    room = np.maximum(_DEPTH * rostered * seats.shares / len(rules.slots), _FEWEST)
    chosen = []
    for outlook in sorted(outlooks.values(), key=lambda outlook: -outlook.level):
        room[kinds[outlook.id]] -= 1
        wanted = outlook.id in include or adp.get(outlook.id, np.inf) <= rostered
        if wanted or (outlook.level > 0 and room[kinds[outlook.id]] >= 0):
            chosen.append(outlook)
    # A player without a team would have no bye, and look the better for it.
    clubs = sorted(weeks[0]) or [""]
    chosen = [
        replace(o, team=o.team or clubs[n % len(clubs)] or None) for n, o in enumerate(chosen)
    ]
    forecast = Forecast(model, chosen, weeks, rules.scoring)
    return Prospects(
        rules=rules,
        seats=seats,
        players=tuple(players[outlook.id] for outlook in chosen),
        kinds=np.array([kinds[outlook.id] for outlook in chosen], np.int64),
        adp=np.array([adp.get(outlook.id, np.inf) for outlook in chosen]),
        levels=forecast.means.sum(axis=0) / np.maximum(forecast.availability.sum(axis=0), 1e-9),
        points=forecast.means.sum(axis=0),
        weeks=len(weeks),
        scenarios=_scenarios(forecast, chosen),
    )


def _scenarios(forecast: Forecast, outlooks: Sequence[Outlook]) -> Singles:
    """Draw one week from each of many seasons, which says more than every week of a few."""
    rng = generator_for("draft scenarios", [outlook.id for outlook in outlooks])
    weeks = np.arange(SCENARIOS).reshape(-1, _CHUNK) % len(forecast.means)
    drawn = np.concatenate([forecast.draw(_CHUNK, rng)[1][np.arange(_CHUNK), w] for w in weeks])
    # With each player's mean put right, luck in the draws cannot rank one above another.
    drawn *= forecast.means.mean(axis=0) / np.maximum(drawn.mean(axis=0), 1e-9)
    return np.ascontiguousarray(drawn.T)
