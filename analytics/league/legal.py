"""Whether a league's rules allow a move. Whatever suggests one asks `why_illegal` first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.words import count, listing

MoveKind = Literal["add", "trade", "keep", "lineup"]
# "closed" rules out every move of its kind, and "reserve" does until the manager sees to it.
ObstacleKind = Literal["closed", "reserve", "picks", "bid", "not free", "stuck", "no room"]


@dataclass(frozen=True)
class Move:
    """One team's part in a move. With nothing but its kind, it asks whether any can be made."""

    team: int | None
    kind: MoveKind
    # Those whom it adds, trades for or keeps.
    gets: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    drops: tuple[str, ...] = ()
    to_reserve: tuple[str, ...] = ()
    off_reserve: tuple[str, ...] = ()
    to_taxi: tuple[str, ...] = ()
    has_picks: bool = False
    # None for an add without one.
    bid: int | None = None


@dataclass(frozen=True)
class Obstacle:
    """One thing that the league's rules have against a move."""

    kind: ObstacleKind
    # A clause, such as "trades are turned off in this league".
    text: str
    # The position that has no room, where it is not the whole roster.
    position: str | None = None

    @property
    def sentence(self) -> str:
        """The obstacle as a whole sentence."""
        return f"{self.text[0].upper()}{self.text[1:]}."


@dataclass(frozen=True)
class Situation:
    """A league at the moment of a move."""

    season: Season
    players: Mapping[str, Player]
    now: datetime | None = None
    # Players whose games have begun this week, and each team's lineup for it.
    begun: Collection[str] = ()
    lineups: Collection[Collection[str | None]] = ()

    @classmethod
    def before(cls, draft: Draft, season: Season, players: Mapping[str, Player]) -> Self:
        """Describe the league as it chooses keepers, when the draft's own limits bind too."""
        rules = replace(season.rules, position_limits=position_limits(season.rules, draft))
        return cls(replace(season, rules=rules), players)

    def names(self, players: Iterable[str]) -> str:
        """List these players in words."""
        named = [
            tagged_name(self.players[p]) if p in self.players else f"Player {p}" for p in players
        ]
        return listing(named, most=4)

    def positions(self, players: Iterable[str]) -> Counter[str]:
        """Count these players by main position."""
        return Counter(self.players[p].position for p in players if p in self.players)


def why_illegal(situation: Situation, move: Move) -> list[Obstacle]:
    """List what the league's rules have against a move, weightiest first: nothing if it's legal."""
    season = situation.season
    team = None if move.team is None else season.team(move.team)
    found = [Obstacle("closed", text) for text in _closures(situation, move, team)]
    if move.has_picks and not season.rules.pick_trading:
        found.append(Obstacle("picks", "this league does not trade picks"))
    if move.kind == "keep":
        found += _over_limits(situation, move, set(), set(move.gets))
    if team and move.kind == "add":
        found += _against_claim(situation, move, team)
    if team and move.kind in ("add", "trade"):
        found += _against_roster(situation, move, team)
    return found


def is_open(situation: Situation, team: int | None, kind: MoveKind) -> bool:
    """Say whether a team may make any move of a kind now or, without one, whether any team may."""
    return all(each.kind != "closed" for each in why_illegal(situation, Move(team, kind)))


def draft_is_ahead(season: Season) -> bool:
    """Say whether this season has a draft still to finish. One left open past week 1 is dead."""
    if season.status in ("pre_draft", "drafting"):
        return True
    draft = season.open_draft
    unplayed = season.status != "complete" and not season.last_scored_week
    return unplayed and draft is not None and draft.season <= season.year


def not_free(season: Season, players: Iterable[Player]) -> set[str]:
    """Find who is no free agent: those held or just picked, and rookies who await a draft."""
    taken = {player for team in season.teams for player in team.players}
    first_undrafted = season.year + 1
    if draft_is_ahead(season):
        first_undrafted = season.year
        open_drafts = (draft for draft in season.drafts if draft.status != "complete")
        taken.update(pick.player for draft in open_drafts for pick in draft.picks if pick.player)
    return taken | {p.id for p in players if (p.rookie_season or 0) >= first_undrafted}


def position_limits(rules: Rules, draft: Draft) -> dict[str, int]:
    """Give the most that a team may hold at each limited position during a draft."""
    limits = dict(rules.position_limits)
    for position, most in draft.position_limits.items():
        limits[position] = min(most, limits.get(position, most))
    return limits


def must_leave_reserve(situation: Situation, team: Team) -> tuple[str, ...]:
    """Find the players on a team's reserve whose injury tags no longer let them stay there."""
    rules, players = situation.season.rules, situation.players
    tags = (*rules.reserve_tags, *rules.reserve_stay_tags)
    held = [players[p] for p in team.reserve if p in players and p in team.players]
    return tuple(player.id for player in held if player.platform_tag not in tags)


def may_go_on_reserve(situation: Situation, move: Move, player: str) -> bool:
    """Say whether a player could take an open reserve slot as part of a move."""
    known = situation.players.get(player)
    tagged = known is not None and known.platform_tag in situation.season.rules.reserve_tags
    return tagged and not _is_locked(situation, move, player)


def may_join_taxi(situation: Situation, player: str) -> bool:
    """Say whether a player could take an open slot on the taxi squad now."""
    season, known = situation.season, situation.players.get(player)
    rules = season.rules
    if rules.taxi_closes and (season.last_scored_week or situation.begun):
        return False
    if rules.taxi_seasons is None:
        return True
    rookie_season = known.rookie_season if known else None
    return rookie_season is not None and season.year - rookie_season < rules.taxi_seasons


def may_drop(situation: Situation, move: Move, player: str) -> bool:
    """Say whether a team could let a player go as part of a move."""
    season = situation.season
    if season.rules.undroppable_list and any(player in team.undroppable for team in season.teams):
        return False
    return not _is_locked(situation, move, player)


def _is_locked(situation: Situation, move: Move, player: str) -> bool:
    # A trade waits for its players' games to end.
    if move.kind == "trade" or player not in situation.begun:
        return False
    starts = any(player in lineup for lineup in situation.lineups)
    return starts or situation.season.rules.bench_locks


def _closures(situation: Situation, move: Move, team: Team | None) -> Iterator[str]:
    """Yield the reasons why no move of this kind can be made at all."""
    season, rules = situation.season, situation.season.rules
    if move.kind == "lineup" and rules.best_ball:
        yield "this is a best-ball league: your top scorers count, with no lineup to set"
    if team and team.eliminated and season.current_week:
        yield f"{team.name} was chopped in week {team.eliminated}"
    if move.kind == "trade":
        if not rules.trades_allowed:
            yield "trades are turned off in this league"
        elif passed := _deadline_passed(situation):
            yield f"the trade deadline {passed}"
        elif team and rules.most_trades and team.trades_made >= rules.most_trades:
            yield f"{team.name} has reached the limit of {count(rules.most_trades, 'trade')}"
    if move.kind == "add":
        yield from _closures_to_adds(season, team, max(len(move.gets), 1))
    if move.kind in ("add", "trade") and team and team.locked and season.current_week:
        yield f"the commissioner has locked the roster of {team.name}"


def _deadline_passed(situation: Situation) -> str | None:
    """Finish the phrase "the trade deadline ...", or return None if it has not passed."""
    rules, week = situation.season.rules, situation.season.current_week
    if week is None:
        return None
    if rules.trade_deadline and situation.now:
        return "has passed" if situation.now > rules.trade_deadline else None
    last = rules.trade_deadline_week
    return f"passed in week {last}" if last and week > last else None


def _closures_to_adds(season: Season, team: Team | None, adds: int) -> Iterator[str]:
    rules = season.rules
    # Only a draft of rookies leaves anybody free beforehand.
    for_rookies = season.open_draft.rookies if season.open_draft else rules.kind == "dynasty"
    waits = not (for_rookies and rules.adds_before_draft)
    if not rules.adds_allowed:
        yield "adds are turned off in this league"
    elif waits and season.status in ("pre_draft", "drafting"):
        yield f"this league allows no adds until its {season.year} draft is done"
    if team is None:
        return
    if rules.most_adds and team.adds_made + adds > rules.most_adds:
        yield f"{team.name} has reached the season's limit of {count(rules.most_adds, 'add')}"
    most = rules.most_adds_a_matchup
    if most and team.adds_by_matchup.get(_matchup_number(season), 0) + adds > most:
        yield f"{team.name} has reached this matchup's limit of {count(most, 'add')}"
    if rules.waivers_only and rules.faab_budget is not None:
        left = rules.faab_budget - team.faab_spent
        if left < rules.faab_minimum:
            yield f"every add takes a bid of ${rules.faab_minimum}, and ${max(left, 0)} is left"


def _matchup_number(season: Season) -> int:
    """Number the current matchup: by week, but a playoff round is one however long."""
    week, playoffs = season.current_week or 1, season.rules.playoffs
    number = end = playoffs.first_week
    for weeks in playoffs.round_weeks:
        end += weeks
        number += week >= end
    return min(week, number)


def _against_claim(situation: Situation, move: Move, team: Team) -> Iterator[Obstacle]:
    season, rules = situation.season, situation.season.rules
    wanted = [situation.players[p] for p in move.gets if p in situation.players]
    if taken := sorted(not_free(season, wanted).intersection(move.gets)):
        yield Obstacle("not free", f"{situation.names(taken)} cannot be added as a free agent")
    if move.bid is not None and rules.faab_budget is not None:
        left = max(rules.faab_budget - team.faab_spent, 0)
        if not rules.faab_minimum <= move.bid <= left:
            yield Obstacle("bid", f"the minimum bid is ${rules.faab_minimum}, and ${left} is left")


def _against_roster(situation: Situation, move: Move, team: Team) -> Iterator[Obstacle]:
    rules, gone = situation.season.rules, {*move.gives, *move.drops}
    reserve = {*team.reserve, *move.to_reserve} - gone - {*move.off_reserve}
    taxi = {*team.taxi, *move.to_taxi} - gone
    if fit := [p for p in must_leave_reserve(situation, team) if p in reserve]:
        yield Obstacle("reserve", f"{situation.names(fit)} must come off reserve first")

    if stuck := [p for p in move.drops if not may_drop(situation, move, p)]:
        yield Obstacle("stuck", f"{situation.names(stuck)} cannot be dropped now")
    if stuck := [p for p in move.to_reserve if not may_go_on_reserve(situation, move, p)]:
        yield Obstacle("stuck", f"{situation.names(stuck)} cannot go on reserve")
    if stuck := [p for p in move.to_taxi if not may_join_taxi(situation, p)]:
        yield Obstacle("stuck", f"{situation.names(stuck)} cannot join the taxi squad")
    if move.to_reserve and len(reserve) > rules.reserve:
        yield Obstacle("stuck", f"the reserve of {team.name} is full")
    if move.to_taxi and len(taxi) > rules.taxi:
        yield Obstacle("stuck", f"the taxi squad of {team.name} is full")

    # A trade need only not add to an excess, but an add must wait until there is none.
    before = {*team.players} - {*team.reserve, *team.taxi} | {*move.off_reserve}
    after = {*team.players, *move.gets} - gone - reserve - taxi
    most = rules.roster_size if move.kind == "add" else max(rules.roster_size, len(before))
    yield from _over_limits(situation, move, before, after)
    if len(after) > most:
        yield Obstacle("no room", f"a roster holds only {count(rules.roster_size, 'player')}")


def _over_limits(
    situation: Situation, move: Move, before: set[str], after: set[str]
) -> Iterator[Obstacle]:
    limits = situation.season.rules.position_limits
    if not limits:
        return
    held = situation.positions(after)
    for position in sorted(situation.positions(move.gets).keys() & limits.keys()):
        most = limits[position]
        if move.kind == "trade":
            most = max(most, situation.positions(before)[position])
        if held[position] > most:
            text = f"a team may hold only {limits[position]} at {position}"
            yield Obstacle("no room", text, position)
