"""/trade check with players or FAAB in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.legal import Move, why_illegal
from analytics.picks.assets import check_distinct
from analytics.season.waivers import faab_left
from analytics.trades.appraise import NOTICEABLE, Gain, Market, appraise, edge
from analytics.trades.deal import Package, Side, holds, owners_of, two_sides
from analytics.trades.text import check_once
from analytics.words import listing, signed
from bot.commands.context import Context
from bot.commands.picks.curve import basis
from bot.commands.trade.gains import (
    contents,
    cuts,
    faab_line,
    gain_cells,
    gain_data,
    horizon,
    labels,
)
from bot.commands.trade.words import (
    find_partner,
    histogram,
    outcome_data,
    refuse_chopped,
    verdict,
    what_if,
)
from bot.replies.data_age import data_age
from bot.replies.reply import Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.season import still_wanted
from bot.snapshot.trade_inputs import Curves, present_market


def check_players(context: Context, give: Package, get: Package, partner: str | None) -> Reply:
    asker = context.find_my_team()
    sides = typed_sides(context, give, get, asker.id if asker else None, partner)
    curves = Curves(context.snapshot)
    market = present_market(context.snapshot, curves)
    require_a_team(market, sides, context.link_hint)
    gains = appraise(market, sides, check=still_wanted(context.snapshot))
    state, (mine, theirs), trade = market.state, gains, edge(gains, gains[0])

    me, them = (None if s.team is None else state.season.team(s.team).name for s in sides)
    rows = [["You" if asker or not me else f"You ({me})", *gain_cells(market, mine)]]
    rows += [[them, *gain_cells(market, theirs)]] if them else []
    facts = [
        f"You give {contents(state, mine.side.gives)}.",
        f"You get {contents(state, mine.side.gets)}.",
        *([f"To make room you cut {cuts(state, mine)}."] if mine.drops else []),
        *([f"To make room they cut {cuts(state, theirs)}."] if theirs.drops else []),
        *([f"You also {aside}."] if (aside := set_aside(market, mine.side)) else []),
        *reserve_first(market, mine.side.team),
        *_picks_line(mine),
        *faab_line(market, gains),
        *what_ifs(context.league, market, sides, ("you", "they")),
    ]
    notes = [] if trade.is_certain else ["To win is to gain more points than they do."]
    notes += horizon(market, gains)
    if market.plays and (give.players or get.players) and not (me and them):
        hint = "Name them as partner for their odds." if me else context.link_hint
        notes.append(f"I can't tell {'their' if me else 'your'} team. {hint}")
    notes += [note for found in curves.found.values() if found.setback for note in basis(found)]
    headline = verdict(trade, shared_fate(gains, "This trade"))
    return Reply(
        headline,
        [] if trade.is_certain else [histogram(trade, headline, "Your edge over them, in points")],
        facts,
        [Table("What it changes", rows)],
        [*notes, *data_notes(context, market)],
        data={
            **outcome_data(trade),
            "give": labels(state, mine.side.gives),
            "get": labels(state, mine.side.gets),
            "season": state.season.year,
            "teams": [gain_data(state, gain) for gain in gains],
        },
    )


def typed_sides(
    context: Context, give: Package, get: Package, first: int | None, partner: str | None
) -> tuple[Side, Side]:
    league = context.league
    check_once(give, get, context.nfl.players())
    sides = two_sides(league, give, get, first, find_partner(league, partner, first))
    refuse_chopped(league.current, [side.team for side in sides])
    check_distinct(sides[0].gives.picks, sides[0].gets.picks)
    return sides


def require_a_team(market: Market, sides: Sequence[Side], hint: str) -> None:
    players = any(side.gives.players for side in sides)
    if players and market.plays and all(side.team is None for side in sides):
        raise InputError(f"Those are all free agents, so I can't tell who would trade. {hint}")


def shared_fate(gains: Sequence[Gain], subject: str) -> str:
    everyone = "both teams" if len(gains) == 2 else "every team"
    if all(gain.total >= NOTICEABLE for gain in gains):
        return f"{subject} helps {everyone}"
    return f"{subject} hurts {everyone}" if all(g.total <= -NOTICEABLE for g in gains) else ""


def what_ifs(
    league: League, market: Market, sides: Sequence[Side], names: Sequence[str]
) -> list[str]:
    """What keeps the trade from being made as it stands."""
    season, state = league.current, market.state
    owners, reasons = owners_of(season), []
    elsewhere: dict[str, list[str]] = defaultdict(list)
    for side, name in zip(sides, names, strict=True):
        for player in side.gives.players if owners else ():
            owner = owners.get(player)
            if owner is None or owner.id != side.team:
                elsewhere[owner.name if owner else "no team"].append(state.name(player))
        if side.team is None:
            continue
        lacking = [pick.label for pick in side.gives.picks if not holds(league, side.team, pick)]
        left = faab_left(state.season, state.season.team(side.team))
        if left is not None and side.gives.faab > left:
            lacking.append(f"${side.gives.faab:,} (${left:,} is left)")
        if lacking:
            reasons.append(f"{name} can't give {listing([*dict.fromkeys(lacking)], 'or', most=3)}")
    reasons += dict.fromkeys(text for side in sides for text in _forbidden(market, side))
    misplaced = [f"{team} has {listing(players, most=3)}" for team, players in elsewhere.items()]
    return what_if([*misplaced[:3], *reasons]) + _as_if(season, sides) * bool(misplaced)


def _as_if(season: Season, sides: Sequence[Side]) -> list[str]:
    """Without it, the odds before a what-if would seem to contradict the league's."""
    owners = owners_of(season)
    turned = all(p in owners and owners[p].id == s.team for s in sides for p in s.gets.players)
    hint = " Are give and get the wrong way round?" if turned else ""
    return [f"I start from rosters on which each side has what it gives.{hint}"]


def _forbidden(market: Market, side: Side) -> list[str]:
    move = replace(_move_of(market, side), has_picks=bool(side.gives.picks))
    found = why_illegal(market.state.situation, move)
    return [obstacle.text for obstacle in found if obstacle.kind != "reserve"]


def _move_of(market: Market, side: Side) -> Move:
    bare = Move(side.team, "trade")
    if side.team is None:
        return bare
    return market.roster(side.team, side.gets.players, side.gives.players).move or bare


def set_aside(market: Market, side: Side) -> str:
    """Word the moves to reserve and the taxi squad that spare a side a cut; empty for none."""
    move, names = _move_of(market, side), market.state.situation.names
    places = (("reserve", move.to_reserve), ("taxi", move.to_taxi))
    return listing([f"move {names(players)} to {place}" for place, players in places if players])


def reserve_first(market: Market, team: int | None) -> list[str]:
    """Say who must come off a team's reserve before it can trade."""
    found = why_illegal(market.state.situation, Move(team, "trade"))
    return [obstacle.sentence for obstacle in found if obstacle.kind == "reserve"]


def data_notes(context: Context, market: Market) -> list[str]:
    state = market.state
    if state.season.last_scored_week or (market.plays and context.league.current.current_week):
        return small_print(context.snapshot, state)
    projected = len(state.from_scoring) < len(state.stand_ins)
    source = f"{state.season.year} projections" if projected else "last season's scoring"
    return [f"Out of season, this rests on {source}.", data_age(context.snapshot)]


def _picks_line(gain: Gain) -> list[str]:
    if not (gain.side.gives.picks or gain.side.gets.picks):
        return []
    points = f"{signed(gain.picks)} point{'s' * (abs(round(gain.picks)) != 1)}"
    return [f"For you, the picks come to {points} over a free agent."]
