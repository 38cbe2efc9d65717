"""One season. What ESPN says replaces what was stored; a view that fails replaces nothing."""

from dataclasses import replace

from analytics.league.draft import Draft
from analytics.league.history import Season, Team, TeamWeek, Transaction
from storage.errors import OddReplyError
from storage.sources.espn import convert, games, shapes
from storage.sources.espn.api import Espn, IncompleteError
from storage.sources.espn.feeds import Feeds, fetch_feeds, fill_in_trades, standing_trades
from storage.sources.espn.players import Directory, EspnMatcher
from storage.sources.espn.rules import periods, rules
from storage.sources.replacing import check_teams, moves_kept, without_removed_teams

# ESPN keeps no lineups or moves of earlier seasons.
_FIRST_DETAILED_SEASON = 2019


async def read_season(
    espn: Espn,
    directory: Directory,
    found: shapes.EspnLeague,
    year: int,
    season_id: str,
    before: Season | None,
    *,
    recheck_trades: bool = False,
) -> Season:
    """Read the season whose mSettings view is `found`. In a hurry, only its latest weeks."""
    league_rules, caveats = rules(found, year)
    name = found.settings.name.strip() or f"League {espn.league_id}"
    drafting, weeks = convert.draft_status(found.draft_detail), periods(found)
    old = before or Season(season_id, year, name, drafting, league_rules)
    this_week, last_week = found.status.latest_scoring_period, league_rules.weeks[-1]
    if drafting != "complete" and old.status in ("in_season", "complete"):
        # The draft has been reset, and the season with it.
        old = Season(old.id, year, name, drafting, league_rules, withheld=old.withheld)
    is_quick = espn.hurry and old.rules == league_rules and old.last_scored_week <= this_week
    first = max(old.last_scored_week, 1) if is_quick else 1
    recent = range(first, min(max(this_week, 1), last_week) + 1)
    if year < _FIRST_DETAILED_SEASON:
        recent = range(0)
    feeds = await fetch_feeds(espn, year, weeks, recent if drafting == "complete" else (), recent)
    if not feeds.teams:
        raise IncompleteError("ESPN", f"no teams for {year}")
    has_trades = "trades" not in old.missing
    if not espn.hurry:
        known = () if recheck_trades else _moves_kept(old, feeds, recent, espn.hurry)
        has_trades = await fill_in_trades(espn, year, feeds, known)
    known_moves = _moves_kept(old, feeds, recent, espn.hurry)
    drafted = bool(old.drafts and old.drafts[0].picks) and old.drafts[0].status == "complete"
    if espn.hurry and drafted and drafting == "complete":
        feeds.picks = None
    listed = await espn.players(year) if _needs_names(feeds, directory) else None
    if listed == [] and drafted and drafting == "complete":
        # Or picks that were matched by name would be lost.
        feeds.picks = None
    players = EspnMatcher(directory, year, [*(listed or ()), *feeds.players()])

    scored = games.last_scored_week(feeds.schedule, weeks, this_week)
    season = replace(
        old,
        name=name,
        status=drafting,
        rules=replace(league_rules, teams=len(feeds.teams)),
        caveats=caveats,
        last_scored_week=0,
    )
    if drafting == "complete":
        bracket = games.bracket(feeds.schedule, weeks, season.rules)
        season = replace(
            season,
            status="complete" if scored >= last_week else "in_season",
            last_scored_week=min(scored, last_week),
            team_weeks=_team_weeks(season, feeds, weeks, players, this_week),
            bracket=bracket if feeds.has_whole_schedule else old.bracket or bracket,
        )
    size = (season.rules.teams, season.rules.roster_size)
    blank = Draft(f"{espn.league_id}-{year}", year, "snake", drafting, *size)
    draft, traded = convert.draft(blank, found.settings.draft_settings, feeds.picks or (), players)
    if feeds.picks is not None or not old.drafts:
        season = replace(season, drafts=(draft,), traded_picks=traded)
    for move in convert.went_through(feeds.moves or ()):
        known_moves[convert.move_id(move)] = convert.transaction(move, season.drafts[0], players)
    season = replace(
        season,
        teams=_teams(season, feeds, players),
        transactions=tuple(sorted(known_moves.values(), key=lambda move: (move.time, move.id))),
    )
    check_teams("ESPN", old, replace(season, rules=league_rules))
    season = replace(season, team_weeks=without_removed_teams(season))
    unmatched = {**(old.unmatched if feeds.picks is None else {}), **players.unmatched}
    return replace(season, missing=_missing(season, feeds, has_trades), unmatched=unmatched)


def _moves_kept(old: Season, feeds: Feeds, asked: range, hurry: bool) -> dict[str, Transaction]:
    """By id. A trade's players are not in its rows, so it stays for as long as they stand."""
    kept = moves_kept(old.transactions, feeds.move_weeks, asked.stop, any_listed=bool(feeds.moves))
    standing = standing_trades(feeds)
    listed = set(map(convert.move_id, feeds.moves or ()))
    # A trade's rows can be filed under another week than the trade.
    unseen = hurry or len(feeds.move_weeks) < len(asked)
    moves = {move.id: move for move in kept if move.kind != "trade" or move.id not in listed}
    for move in old.transactions:
        if move.kind == "trade" and (move.id in standing or (unseen and move.id not in listed)):
            moves[move.id] = move
    return moves


def _needs_names(feeds: Feeds, directory: Directory) -> bool:
    """Picks come without names, and matching by name takes knowing of every namesake."""
    return bool(feeds.picks or feeds.player_ids().difference(directory.by_espn_id))


def _teams(season: Season, feeds: Feeds, players: EspnMatcher) -> tuple[Team, ...]:
    stored = {team.id: team for team in season.teams}
    teams = []
    for found in feeds.teams:
        team = convert.team(found, feeds.members, season.rules)
        if roster := feeds.rosters.get(team.id):
            team = convert.with_roster(team, roster, season.rules, players)
        elif (old := stored.get(team.id)) and old.players:
            if season.status != "complete":
                # Or yesterday's rosters would pass for today's.
                raise OddReplyError("ESPN", "no rosters")
            team = replace(team, players=old.players, starters=old.starters, reserve=old.reserve)
        if season.status in ("pre_draft", "drafting"):
            kept = found.draft_strategy.keeper_player_ids
            team = replace(team, keepers=tuple(map(players.roster_id, kept)))
        teams.append(team)
    return tuple(teams)


def _team_weeks(
    season: Season, feeds: Feeds, weeks: games.Periods, players: EspnMatcher, this_week: int
) -> tuple[TeamWeek, ...]:
    stored = {(entry.week, entry.team): entry for entry in season.team_weeks}
    entries = {} if feeds.has_whole_schedule else dict(stored)
    for entry in games.team_weeks(feeds.schedule, weeks):
        key = (entry.week, entry.team)
        if lineup := feeds.lineups.get(key):
            entry = convert.with_lineup(entry, lineup, season.rules, players)
        elif (old := stored.get(key)) and old.player_points and entry.week <= this_week:
            entry = replace(entry, starters=old.starters, player_points=old.player_points)
        else:
            entry = replace(entry, starters=(None,) * len(season.rules.slots))
        entries[key] = entry
    return tuple(entry for _, entry in sorted(entries.items()))


def _missing(season: Season, feeds: Feeds, has_trades: bool) -> tuple[str, ...]:
    drafted, over = season.status in ("in_season", "complete"), season.status == "complete"
    with_lineups = {entry.week for entry in season.team_weeks if entry.player_points}
    played = range(season.rules.first_week, season.last_scored_week + 1)
    absent = {
        "rosters": drafted and not any(team.players for team in season.teams),
        "draft picks": drafted and not season.drafts[0].picks,
        "matchups": drafted and not season.team_weeks,
        "weekly lineups": not with_lineups.issuperset(played),
        "transactions": feeds.moves is None and not season.transactions,
        "trades": not has_trades,
        "brackets": over and bool(season.rules.playoffs.teams) and not season.bracket,
    }
    return tuple(feed for feed, is_absent in absent.items() if is_absent)
