"""What is expected of the calendar, the players, the schedule, and lists of ids and ranks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from statistics import median
from zoneinfo import ZoneInfo

from analytics.league.market import RankList
from analytics.league.nfl import OUT_TAGS, Calendar, Game, Player, weeks_in
from analytics.words import count, listing
from storage.sources.checks.differences import Difference, lacking, unjoined
from storage.sources.dynastyprocess import PublishedList

_TEAMS = 32
_POSITIONS = ("QB", "RB", "WR", "TE", "K", "DEF")
_INJURY_TAGS = OUT_TAGS | {"Questionable", "Doubtful"}
_FEWEST_SIGNED = 10 * _TEAMS
_GAMES = range(250, 305)
_SPREADS, _TOTALS = (-35, 35), (20, 80)
_EASTERN = ZoneInfo("America/New_York")
# Games in Europe begin at 9:30, Eastern time.
_EARLIEST_HOUR = 9
_MOST_POSTPONED = timedelta(days=10)
# Whole lists hold some 400 players or more.
_FEWEST_RANKED = 100


def calendar_differences(
    new: Calendar, stored: Calendar | None, *, today: date
) -> Iterator[Difference]:
    """Yield what is wrong with Sleeper's word on the season and the week."""
    if not 2017 <= new.season <= today.year + 1:
        yield Difference(f"the season is {new.season} (expected about {today.year})")
    # While the year turns, Sleeper's caches may give either season.
    elif stored and new.season < stored.season - 1:
        yield Difference(f"the season is {new.season} (it was {stored.season})", may_be_real=True)
    if new.phase == "regular" and new.week < 1:
        yield Difference("the regular season has no week (expected 1 or more)", may_be_real=True)


def players_differences(
    new: Mapping[str, Player],
    stored: Mapping[str, Player] | None,
    *,
    calendar: Calendar,
    in_stats: Collection[str],
) -> Iterator[Difference]:
    """Yield what is wrong with the list of players. `in_stats` are ids that it has to explain.

    Its length is no test: most of it is retired players, whom Sleeper is free to drop.
    """
    signed = [player for player in new.values() if player.team]
    teams = {player.team for player in signed}
    if len(signed) < _FEWEST_SIGNED or len(teams) < _TEAMS:
        yield Difference(
            f"{count(len(signed), 'player')} on {count(len(teams), 'team')}"
            f" (expected {_FEWEST_SIGNED} or more on {_TEAMS})"
        )
        return
    positions = {player.position for player in signed}
    if absent := [position for position in _POSITIONS if position not in positions]:
        yield Difference(f"nobody on a team plays {listing(absent, 'or')}")
    else:
        codes = [player.team or "" for player in signed]
        yield from unjoined(codes, new, "players' teams are the id of a defence")
    named = {p.id for p in signed if " " in p.name and p.name != f"Player {p.id}"}
    yield from unjoined([p.id for p in signed], named, "players have a first_name and last_name")
    yield from unjoined(in_stats, new, "ids in the stored stats are listed")
    tags = [player.injury for player in signed if player.injury]
    if 2 * sum(tag in _INJURY_TAGS for tag in tags) < len(tags):
        yield Difference("most injury_status words are new to me (expected such as Out and IR)")
    if calendar.phase == "regular" and not tags:
        yield from lacking(["an injury_status"], may_be_real=True)
    for field, name in (("birth_year", "a birth_date"), ("rookie_season", "years_exp")):
        had = stored and any(getattr(player, field) for player in stored.values())
        if had and not any(getattr(player, field) for player in signed):
            yield from lacking([name], may_be_real=True)


def games_differences(
    new: Sequence[Game],
    stored: Sequence[Game] | None,
    *,
    calendar: Calendar,
    players: Mapping[str, Player],
) -> Iterator[Difference]:
    """Yield what is wrong with the schedule of this season, or of the last until it is out."""
    latest = max((game.season for game in new if game.season <= calendar.season), default=None)
    games = [game for game in new if game.season == latest]
    if len(games) not in _GAMES:
        yield Difference(f"{count(len(games), 'regular-season game')} (expected about 272)")
        return
    if latest != calendar.season and calendar.phase in ("pre", "regular"):
        yield Difference(f"it has no games of {calendar.season}", may_be_real=True)
    turns = Counter((game.week, team) for game in games for team in (game.home, game.away))
    if max(turns.values()) > 1 or not all(1 <= g.week <= weeks_in(g.season) for g in games):
        yield Difference("its weeks are out of order (expected one game a team at most, in each)")
    if known := {player.team or "" for player in players.values()}:
        teams = {team for _, team in turns}
        yield from unjoined(teams, known, "teams are those of Sleeper's players")
        if 0 < (strange := len(teams - known)) <= _TEAMS // 4:
            text = f"{count(strange, 'team code')} that no player on Sleeper has"
            yield Difference(text, may_be_real=True)
    yield from _kickoff_differences(games)
    yield from _line_differences(games, [g for g in stored or () if g.season == latest])


def _kickoff_differences(games: Sequence[Game]) -> Iterator[Difference]:
    starts = [(game.kickoff - timedelta(weeks=game.week)).timestamp() for game in games]
    usual = median(starts)
    astray = sum(
        abs(start - usual) > _MOST_POSTPONED.total_seconds()
        or game.kickoff.astimezone(_EASTERN).hour < _EARLIEST_HOUR
        for game, start in zip(games, starts, strict=True)
    )
    # A few games are moved, or played on the other side of the world.
    if astray > len(games) // 20:
        yield Difference(
            f"{astray} kickoffs are outside their week or before {_EARLIEST_HOUR} in the morning"
            " (expected Eastern time)"
        )


def _line_differences(games: Sequence[Game], before: Sequence[Game]) -> Iterator[Difference]:
    for field, (low, high) in (("spread", _SPREADS), ("total", _TOTALS)):
        lines = [line for game in games if (line := getattr(game, field)) is not None]
        if wild := [line for line in lines if not low <= line <= high]:
            yield Difference(f"a {field}_line is {wild[0]:g} (expected {low} to {high})")
        elif not any(lines) and any(getattr(game, field) for game in before):
            yield Difference(f"no game has a {field}_line any more", may_be_real=True)


def crosswalk_differences(
    new: Mapping[int, str], stored: Mapping[int, str] | None, *, players: Mapping[str, Player]
) -> Iterator[Difference]:
    """Yield what is wrong with the map from ESPN's ids to Sleeper's."""
    signed = [p.id for p in players.values() if p.team and p.position in ("QB", "RB", "WR", "TE")]
    yield from unjoined(signed, {*new.values()}, "players on offence have an espn_id", least=0.2)
    both = {p.id: new[p.espn_id] for p in players.values() if p.espn_id and p.espn_id in new}
    agreed = {ours for ours, theirs in both.items() if ours == theirs}
    yield from unjoined(both, agreed, "ids agree with Sleeper's own espn_id")
    if stored and 2 * len(new) < len(stored):
        yield Difference(f"it has {len(new)} ids ({len(stored)} before)", may_be_real=True)


def ids_differences(
    ids: Mapping[str, str],
    _stored: Mapping[str, str] | None,
    *,
    lists: Sequence[PublishedList],
    players: Mapping[str, Player],
) -> Iterator[Difference]:
    """Yield what is wrong with the map from FantasyPros' ids to Sleeper's, for these lists."""
    rows = {row.fantasypros_id: row for each in lists for row in each.rows}
    found = {key: players[ids[key]] for key in rows if ids.get(key) in players}
    # Rookies, kickers and defences often lack one.
    yield from unjoined(rows, found, "ranked players have a sleeper_id that is listed", least=0.4)
    alike = {key for key, player in found.items() if rows[key].position in player.positions}
    yield from unjoined(found, alike, "ids lead to a player of the same position")


def ranks_differences(
    new: RankList, stored: RankList | None, *, rows: int, today: date
) -> Iterator[Difference]:
    """Yield what is wrong with a list of ranks, which had this many rows before matching."""
    # A list dated in the future would hide every real one until then.
    if new.published > today + timedelta(days=1):
        yield Difference(f"it is dated {new.published} (expected today or earlier)")
    fewest = max(_FEWEST_RANKED, rows // 2)
    if len(new.ranks) < fewest:
        yield Difference(
            f"{len(new.ranks)} of its {rows} rows match one of Sleeper's players"
            f" (expected {fewest} or more)"
        )
    elif stored and 2 * len(new.ranks) < len(stored.ranks):
        text = f"it ranks {len(new.ranks)} players ({len(stored.ranks)} before)"
        yield Difference(text, may_be_real=new.published - stored.published >= timedelta(weeks=4))
