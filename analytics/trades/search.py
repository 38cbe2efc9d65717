"""Trades that help both teams: a wide search, narrower ones, then fresh draws."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from analytics.season.compare import compare, points_gained
from analytics.trades.appraise import Gain, Market
from analytics.trades.deal import Package, Side
from analytics.trades.later import REPLACEABLE, later_gain

Players = tuple[str, ...]

_SWAPS, _SWAP_SIMULATIONS = 900, 360
_SHORTLIST = 240
# Simulations in each round, and how many offers go through.
_ROUNDS = ((720, 40), (3_600, 40))
_FINALISTS, _CONFIRMING = 6, 10_000
# Weeks left, times roster spots and starting slots, up to which the search is made in full.
_USUAL_WORK = 200
_LEAST_GAIN = 0.5
# Points by which an extra player must improve a trade to be worth the haggling.
_SIMPLICITY = 0.3
_TIMES_A_PLAYER = 2


@dataclass(frozen=True)
class _Offer:
    partner: int
    give: Players
    get: Players


def find_trades(
    market: Market,
    team: int,
    partners: Sequence[int],
    position: str | None = None,
    count: int = 3,
    check: Callable[[], object] = lambda: None,
) -> list[tuple[Gain, Gain]]:
    """`team`'s side and its partner's, best for `team` first. It gets a player of `position`."""
    state = market.state
    offers = _shortlist(market, team, partners, position)
    if not offers:
        return []
    rosters = {
        o: {
            team: market.roster(team, o.get, o.give),
            o.partner: market.roster(o.partner, o.give, o.get),
        }
        for o in offers
    }
    moves = {o: {t: legal.players for t, legal in rosters[o].items()} for o in offers}
    for simulations, most in _ROUNDS:
        check()
        screened = _gains(market, [moves[offer] for offer in offers], simulations)
        merit = {
            o: min(gains.values()) - _SIMPLICITY * (len(o.give) + len(o.get) - 2)
            for o, gains in zip(offers, screened, strict=True)
        }
        offers = sorted(offers, key=merit.__getitem__, reverse=True)[:most]
    finalists: list[_Offer] = []
    used = Counter[str]()
    for offer in (o for o in offers if merit[o] > 0):
        players = (*offer.give, *offer.get)
        repeats = any(len({*players} & {*o.give, *o.get}) > 1 for o in finalists)
        if not repeats and all(used[player] < _TIMES_A_PLAYER for player in players):
            finalists.append(offer)
            used.update(players)
    del finalists[_FINALISTS:]

    # The winners of a search are lucky on its draws. Another id gives the season other draws.
    fresh = replace(state, season=replace(state.season, id=f"{state.season.id} again"))
    simulations = round(_CONFIRMING * max(_effort(market), 0.3))
    effects = compare(fresh, [moves[offer] for offer in finalists], simulations, check=check)
    found = []
    for offer, effect in zip(finalists, effects, strict=True):
        give, get = Package(offer.give), Package(offer.get)
        mine, theirs = (
            Gain(
                side,
                lineups=effect[t].points,
                careers=later_gain(market.later, state.season.team(t).players, moves[offer][t]),
                draws=effect[t].point_draws.astype(float),
                drops=rosters[offer][t].drops,
                playoffs=effect[t].playoffs,
                title=effect[t].title,
            )
            for t, side in (
                (team, Side(team, give, get)),
                (offer.partner, Side(offer.partner, get, give)),
            )
        )
        if _helps(mine) and _helps(theirs):
            found.append((mine, theirs))
    return sorted(found[:count], key=lambda pair: -pair[0].total)


def _helps(gain: Gain) -> bool:
    """Beyond doubt in points, and not at the cost of the title unless later seasons make up."""
    doubt = 2 * float(gain.draws.std()) / len(gain.draws) ** 0.5
    hurts = gain.title is not None and gain.title.gain < -2 * gain.title.error
    return gain.total - doubt >= _LEAST_GAIN and (gain.later > 0 or not hurts)


def _gains(
    market: Market, moves: Sequence[dict[int, Players]], simulations: int
) -> list[dict[int, float]]:
    season, simulations = market.state.season, round(simulations * _effort(market))
    return [
        {t: now[t] + later_gain(market.later, season.team(t).players, move[t]) for t in move}
        for move, now in zip(moves, points_gained(market.state, moves, simulations), strict=True)
    ]


def _shortlist(
    market: Market, team: int, partners: Sequence[int], position: str | None
) -> list[_Offer]:
    """Every swap of one player for another, or for nobody, is played. A larger trade is taken to
    be the sum of two such swaps."""
    state = market.state
    held = {t: state.season.team(t).players for t in (team, *partners)}
    tried = int(np.clip((_SWAPS * _effort(market) / max(len(partners), 1)) ** 0.5, 5, 16))

    def wanted(player: str) -> bool:
        return position in state.players[player].positions

    def tradable(owner: int) -> list[Players]:
        worth, later = market.moves.worth, market.later
        known = [player for player in held[owner] if player in worth]
        known.sort(key=lambda p: -worth[p] - (max(later.mean(p), 0) if later else 0))
        usual = [p for p in known if state.players[p].position not in REPLACEABLE][:tried]
        extra = [p for p in known if owner != team and wanted(p)][:3]
        return [(), *((player,) for player in dict.fromkeys([*usual, *extra]))]

    mine = tradable(team)
    swaps = {t: [_Offer(t, *pair) for pair in product(mine, tradable(t))] for t in partners}
    moves = [
        {t: tuple(sorted({*held[t]} ^ {*swap.give, *swap.get})) for t in (team, swap.partner)}
        for each in swaps.values()
        for swap in each
    ]
    gains = iter(_gains(market, moves, _SWAP_SIMULATIONS) if moves else ())
    merits: dict[_Offer, float] = {}
    for partner, each in swaps.items():
        own = np.array([[gain[team], gain[partner]] for gain in islice(gains, len(each))])
        sizes = np.array([len(swap.give) + len(swap.get) for swap in each])
        fits = np.array([position is None or any(map(wanted, swap.get)) for swap in each])
        first, second = np.triu_indices(len(each), 1)
        merit = (own[first] + own[second]).min(axis=1) - _SIMPLICITY * (
            sizes[first] + sizes[second]
        )
        ranked = np.argsort(-merit)
        for at in ranked[(fits[first] | fits[second])[ranked]][: 4 * _SHORTLIST].tolist():
            a, b = each[first[at]], each[second[at]]
            give, get = tuple(sorted(a.give + b.give)), tuple(sorted(a.get + b.get))
            if give and get and len({*give, *get}) == len(give + get):
                merits.setdefault(_Offer(partner, give, get), float(merit[at]))
    return sorted(merits, key=merits.__getitem__, reverse=True)[:_SHORTLIST]


def _effort(market: Market) -> float:
    """The share of the full search that deep rosters and a long season leave time for."""
    state = market.state
    return min(
        _USUAL_WORK / (len(state.weeks) * (state.rules.roster_size + len(state.rules.slots))), 1
    )
