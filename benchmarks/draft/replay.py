"""Real drafts replayed pick by pick: is the advice legal, and do its chances come true?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from analytics.draft.agent import advise, chances_to_last
from analytics.draft.auction import auction_of
from analytics.draft.coefficients import Coefficients
from analytics.draft.habits import DraftHabits
from analytics.draft.room import market_places, opening_room, updated
from benchmarks.draft.recorded import RealDraft
from benchmarks.figures import Figure, at_most
from benchmarks.season.odds import reliability

# The chances that are scored are those of the players next in the market, and of the suggestions.
_WATCHED, _SUGGESTED = 20, 5
_DRAFTS = 150


@dataclass
class Replayed:
    real: RealDraft
    taken_suggested: int = 0
    wrong_team: int = 0
    # (chance to last, whether he did)
    market: list[tuple[float, bool]] = field(default_factory=list)
    suggested: list[tuple[float, bool]] = field(default_factory=list)
    without_habits: list[tuple[float, bool]] = field(default_factory=list)


def replay(real: RealDraft, fit: Coefficients) -> Replayed:
    inputs, found = real.inputs, Replayed(real)
    prospects = inputs.prospects
    room, plain = (
        opening_room(
            prospects, inputs.board, habits, market_places(prospects, inputs.board, habits), fit
        )
        for habits in (inputs.habits, DraftHabits())
    )
    taken = {pick.player for pick in inputs.draft.picks}.union(
        *(team.players for team in inputs.season.teams)
    )
    numbers = {pick.player: pick.number for pick in real.draft.picks}
    went = np.array([numbers.get(id_, np.inf) for id_ in prospects.index])
    by_market = np.argsort(-plain.pulls, kind="stable")
    for done, pick in enumerate(real.made):
        board = real.board_after(done)
        found.wrong_team += pick.team is not None and board.on_the_clock != pick.team
        if board.on_the_clock is not None:
            row, now = board.row[board.on_the_clock], updated(room, board, fit)
            best = [c.player for c in advise(prospects, board, now, row, _SUGGESTED, effort=0)]
            found.taken_suggested += any(prospects.players[p].id in taken for p in best)
            if real.has_market and (lasts := chances_to_last(now, board, row, _DRAFTS)):
                (turn, chances), watched = lasts, by_market[board.available[by_market]][:_WATCHED]
                _, plain_chances = chances_to_last(updated(plain, board, fit), board, row, _DRAFTS)
                # Whether the team's own picks would have lasted cannot be known.
                own = {p.player for p in real.made if p.team == pick.team and p.number <= turn}
                for record, given, players in (
                    (found.market, chances, watched),
                    (found.without_habits, plain_chances, watched),
                    (found.suggested, chances, best[:_SUGGESTED]),
                ):
                    passed = (p for p in players if prospects.players[p].id not in own)
                    record += [(given[p], went[p] > turn) for p in passed]
        taken.add(pick.player)
    return found


def pooled(replays: Sequence[Replayed], record: str) -> np.ndarray:
    """[(chance, lasted), forecast]"""
    return np.array([row for each in replays for row in getattr(each, record)], float).T


def replay_figures(replays: Sequence[Replayed]) -> Iterator[Figure]:
    yield Figure("replay: drafts", len(replays))
    yield Figure("replay: picks", sum(len(each.real.made) for each in replays))
    yield at_most("replay: taken players suggested", sum(r.taken_suggested for r in replays), 0)
    blind = [each for each in replays if not each.real.has_trades]
    wrong = sum(r.wrong_team for r in replays if r.real.has_trades)
    yield at_most("replay: wrong team on the clock", wrong, 0)
    name = f"replay: the same in {len(blind)} drafts whose traded picks were not recorded"
    yield Figure(name, sum(r.wrong_team for r in blind))

    scored = [each for each in replays if each.market]
    if not scored:
        return
    yield Figure("lasts: drafts with the ADP of their day", len(scored))
    for name, record in (("next 20 by ADP", "market"), ("our suggestions", "suggested")):
        yield at_most(f"lasts: {name}, calibration error, points", _error(scored, record), 3)
    for name, record in (("", "market"), (" without the league's habits", "without_habits")):
        chances, lasted = pooled(scored, record)
        skill = 1 - np.mean((chances - lasted) ** 2) / lasted.var()
        yield Figure(f"lasts: Brier skill over the base rate{name}, %", 100 * skill)
    lowest = np.array([reliability(*pooled([each], "market"))[0] for each in scored])
    said, seen, counts = lowest[lowest[:, 0] < 0.1].T
    if len(counts):
        name = "lasts: chances under 10%"
        yield Figure(f"{name}, their mean, %", 100 * np.average(said, weights=counts))
        yield Figure(f"{name}, came true, %", 100 * np.average(seen, weights=counts))
        yield Figure(f"{name}, came true in the median draft, %", 100 * np.median(seen))
    for year in sorted({each.real.draft.season for each in scored}):
        own = [each for each in scored if each.real.draft.season == year]
        yield Figure(f"lasts: {year} ({len(own)}), calibration error", _error(own, "market"))


def auction_figures(real: RealDraft) -> Iterator[Figure]:
    """Of the players who sold, or who were expected to cost over a dollar."""
    inputs, sold = real.inputs, {pick.player: pick.price or 0 for pick in real.made}
    auction = auction_of(inputs.prospects, inputs.board, inputs.draft)
    paid = np.array([sold.get(id_, 0) for id_ in inputs.prospects.index])
    scored = (paid > 0) | (auction.values > 1) | (auction.prices > 1)
    for name, dollars in (("expected prices", auction.prices), ("values", auction.values)):
        error = np.abs(dollars - paid)[scored].mean()
        yield Figure(f"auction: {real.league} {real.draft.season}, {name}, mean error, $", error)


def _error(replays: Sequence[Replayed], record: str) -> float:
    said, seen, counts = reliability(*pooled(replays, record)).T
    return 100 * np.average(np.abs(said - seen), weights=counts)
