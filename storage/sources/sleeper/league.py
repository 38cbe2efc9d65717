"""A league and the chain of its seasons."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from urllib.parse import quote

from analytics.errors import InputError
from analytics.league.draft import Draft, TradedPick
from analytics.league.history import Season, SeasonStatus, TeamWeek, Transaction
from analytics.league.nfl import weeks_in
from analytics.league.rules import Rules
from storage.errors import GoneError, OddReplyError, UnavailableError
from storage.sources.calls import OPTIONAL_ATTEMPTS, together
from storage.sources.replacing import check_teams, moves_kept, was_rewound, without_removed_teams
from storage.sources.sleeper import convert, shapes
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.results import with_results

MAX_SEASONS = 30


async def fetch_seasons(
    sleeper: Sleeper,
    league_id: str,
    stored: Mapping[str, Season],
    report: Callable[[str], None] = lambda step: None,
    reread: Collection[int] = (),
) -> tuple[Season, ...]:
    """Read that season and all before it, oldest first.

    A whole, finished season of `stored` is read again only if its year is in `reread`, or its
    name or rules have changed.
    """
    seasons: dict[str, Season] = {}
    while league_id.isdecimal() and int(league_id) and len(seasons) < MAX_SEASONS:
        found = await sleeper.get(f"v1/league/{league_id}", shapes.SleeperLeague)
        # Sleeper lets a commissioner delete an old season, which ends the chain.
        if found is None or league_id in seasons:
            break
        if found.sport != "nfl":
            raise InputError(f"{found.name} is not a football league. Check the id.")
        report(f"Reading the {found.season} season")
        before = stored.get(league_id)
        settled = seasons and before and before.year not in reread and _is_settled(before, found)
        seasons[league_id] = before if before and settled else await _season(sleeper, found, before)
        league_id = found.previous_league_id
    if not seasons:
        raise InputError(f"Sleeper has no league {league_id}. Check the id and try again.")
    return _with_teams(tuple(reversed(seasons.values())))


def _is_settled(before: Season, found: shapes.SleeperLeague) -> bool:
    is_same = before.name == _name(found) and _same_rules(before.rules, convert.rules(found))
    return is_same and before.status == "complete" and not before.missing


def _same_rules(stored: Rules, found: Rules) -> bool:
    """A guillotine league's last week comes from its rosters, not from its settings."""
    return stored == (replace(found, playoffs=stored.playoffs) if found.guillotine else found)


def _name(found: shapes.SleeperLeague) -> str:
    return found.name.strip() or f"League {found.league_id}"


async def refetch_season(sleeper: Sleeper, before: Season) -> Season:
    """Read one stored season again; in a hurry, only the weeks that can have changed."""
    found = await sleeper.get(f"v1/league/{before.id}", shapes.SleeperLeague)
    if found is None:
        raise GoneError("Sleeper", before.name)
    return _with_teams((await _season(sleeper, found, before),))[0]


async def find_renewal(sleeper: Sleeper, season: Season) -> str | None:
    """Find the id of the next season in its managers' lists, since nothing points forward."""
    deleted: set[str] = set()
    for account in (account for team in season.teams for account in team.accounts[:1]):
        path = f"v1/user/{quote(account, safe='')}/leagues/nfl/{season.year + 1}"
        for league in await sleeper.get_optional(path, list[shapes.LeagueLink]) or []:
            # A list can still name a renewal that has been deleted.
            if league.previous_league_id == season.id and league.league_id not in deleted:
                if await sleeper.get(f"v1/league/{league.league_id}", shapes.LeagueLink):
                    return league.league_id
                deleted.add(league.league_id)
    return None


def _with_teams(seasons: tuple[Season, ...]) -> tuple[Season, ...]:
    if not seasons[-1].teams:
        raise OddReplyError("Sleeper", "no teams for this league")
    return seasons


async def _season(sleeper: Sleeper, found: shapes.SleeperLeague, before: Season | None) -> Season:
    """Read all of one season's feeds, keeping what `before` had where one fails."""
    path = f"v1/league/{found.league_id}"
    rules, status = convert.rules(found), convert.status(found)
    scored = found.settings.last_scored_leg
    blank = Season(
        found.league_id, found.season, found.name, status, rules, last_scored_week=scored
    )
    # What a feed says replaces what was stored. One that fails replaces nothing.
    old = before or blank
    if was_rewound(old, blank):
        old = replace(blank, teams=old.teams, drafts=old.drafts, traded_picks=old.traded_picks)
    last = weeks_in(found.season)
    upcoming = max(found.settings.leg, found.settings.last_scored_leg + 1)
    matchup_weeks = range(rules.first_week, min(rules.weeks.stop, last + 1))
    move_weeks = range(1, last + 1 if status == "complete" else min(upcoming, last) + 1)
    if status in ("pre_draft", "drafting"):
        matchup_weeks = range(0)
    old = replace(old, team_weeks=tuple(e for e in old.team_weeks if e.week in matchup_weeks))
    is_quick = sleeper.hurry and bool(old.team_weeks) and _same_rules(old.rules, rules)
    if is_quick:
        matchup_weeks = range(max(old.last_scored_week, rules.first_week), min(upcoming, last) + 1)
        move_weeks = range(max(old.last_scored_week, 1), move_weeks.stop)

    users = asyncio.ensure_future(sleeper.get(f"{path}/users", list[shapes.User]))
    rosters = asyncio.ensure_future(sleeper.get(f"{path}/rosters", list[shapes.SleeperRoster]))
    traded = asyncio.ensure_future(
        sleeper.get(f"{path}/traded_picks", list[shapes.SleeperTradedPick])
    )
    drafts = asyncio.ensure_future(_drafts(sleeper, path, rules, old, status))
    team_weeks = asyncio.ensure_future(_team_weeks(sleeper, path, matchup_weeks, rules, old))
    moves = asyncio.ensure_future(_transactions(sleeper, path, move_weeks, old))
    bracket = asyncio.ensure_future(
        sleeper.get_optional(f"{path}/winners_bracket", list[shapes.SleeperBracketGame])
    )
    await together([users, rosters, traded, drafts, team_weeks, moves, bracket])
    losers = None
    if rules.playoffs.teams and scored >= rules.playoffs.first_week:
        losers = await sleeper.get_optional(
            f"{path}/losers_bracket", list[shapes.SleeperBracketGame]
        )

    teams = [
        convert.team(roster, users.result() or [], len(rules.slots))
        for roster in sorted(rosters.result() or [], key=lambda roster: roster.roster_id)
    ]
    listed_trades = traded.result()
    trades = old.traded_picks if listed_trades is None else map(convert.traded_pick, listed_trades)
    latest_trades = {
        (t.season, t.round, t.original_team): t for t in (*trades, *drafts.result()[1])
    }
    season = replace(
        old,
        name=_name(found),
        caveats=convert.caveats(found),
        status=status,
        rules=rules,
        teams=tuple(teams) or (old.teams if status == "complete" else ()),
        drafts=drafts.result()[0],
        traded_picks=tuple(latest_trades.values()),
        team_weeks=team_weeks.result(),
        transactions=moves.result()[0],
        bracket=tuple(map(convert.bracket_game, bracket.result() or [])),
        last_scored_week=scored,
    )
    in_playoffs = scored >= rules.playoffs.first_week
    if not season.bracket and rules.playoffs.teams and (in_playoffs or bracket.result() is None):
        season = replace(season, bracket=old.bracket)
    if season.teams:
        check_teams("Sleeper", old, season)
    season = replace(season, team_weeks=without_removed_teams(season))
    season = with_results(season, found, rosters.result() or [], losers or [])
    scored_weeks = {week for week in season.rules.weeks if week <= season.last_scored_week}
    absent = {
        "rosters": not season.teams,
        "managers": bool(season.teams) and users.result() is None,
        "draft picks": status == "complete" and not any(draft.picks for draft in season.drafts),
        "matchups": not scored_weeks <= {entry.week for entry in season.team_weeks},
        "transactions": not moves.result()[1] or (is_quick and "transactions" in old.missing),
        "brackets": status == "complete" and bool(rules.playoffs.teams) and not season.bracket,
    }
    return replace(season, missing=tuple(feed for feed, is_absent in absent.items() if is_absent))


async def _drafts(
    sleeper: Sleeper, path: str, rules: Rules, old: Season, status: SeasonStatus
) -> tuple[tuple[Draft, ...], list[TradedPick]]:
    """The season's drafts, and the picks traded inside those still open."""
    stored = {draft.id: draft for draft in old.drafts}
    trades: list[TradedPick] = []

    async def read(listed: shapes.SleeperDraft) -> Draft:
        before = stored.get(listed.draft_id)
        if sleeper.hurry and before and before.status == listed.status == "complete":
            return before
        address = f"v1/draft/{listed.draft_id}"
        # Only the draft's own address says which team has which column.
        whole = asyncio.ensure_future(sleeper.get(address, shapes.SleeperDraft))
        picks = asyncio.ensure_future(sleeper.get(f"{address}/picks", list[shapes.SleeperPick]))
        traded = asyncio.ensure_future(
            sleeper.get_optional(f"{address}/traded_picks", list[shapes.SleeperTradedPick])
        )
        await together([whole, picks, traded])
        draft = convert.draft(whole.result() or listed, picks.result() or [], rules)
        if before and before.picks and not draft.picks:
            was_reset = draft.status == "pre_draft" and before.status != "pre_draft"
            still_done = before.status == draft.status == "complete"
            if still_done or (picks.result() is None and not was_reset):
                return before
        if listed.status != "complete":
            trades.extend(map(convert.traded_pick, traded.result() or []))
        return draft

    listed = await sleeper.get(f"{path}/drafts", list[shapes.SleeperDraft])
    # A season that is being played cannot have lost all of its drafts.
    if listed is None or (not listed and status in ("in_season", "complete")):
        return old.drafts, trades
    return tuple(await together(map(read, listed))), trades


async def _team_weeks(
    sleeper: Sleeper, path: str, weeks: range, rules: Rules, old: Season
) -> tuple[TeamWeek, ...]:
    replies = await together(
        sleeper.get(f"{path}/matchups/{week}", list[shapes.SleeperMatchup]) for week in weeks
    )
    entries = {(entry.week, entry.team): entry for entry in old.team_weeks}
    for week, matchups in zip(weeks, replies, strict=True):
        # A week that has been scored cannot be empty.
        if matchups or (matchups is not None and week > old.last_scored_week):
            entries = {key: entry for key, entry in entries.items() if entry.week != week}
        for matchup in matchups or []:
            entries[week, matchup.roster_id] = convert.team_week(week, matchup, len(rules.slots))
    return tuple(entry for _, entry in sorted(entries.items()))


async def _transactions(
    sleeper: Sleeper, path: str, weeks: range, old: Season
) -> tuple[tuple[Transaction, ...], bool]:
    """Read the weeks' moves, oldest first, and say whether that is all of them."""
    failed = []

    async def read(week: int) -> list[shapes.SleeperTransaction] | None:
        try:
            address = f"{path}/transactions/{week}"
            return await sleeper.get(address, list[shapes.SleeperTransaction], OPTIONAL_ATTEMPTS)
        except UnavailableError:
            failed.append(week)
            return None

    replies = await together(map(read, weeks))
    fetched = [move for reply in replies for move in convert.transactions(reply or [])]
    answered = {week for week, reply in zip(weeks, replies, strict=True) if reply is not None}
    kept = moves_kept(old.transactions, answered, weeks.stop - 1, any_listed=any(replies))
    by_id = {move.id: move for move in (*kept, *fetched)}
    moves = tuple(sorted(by_id.values(), key=lambda move: (move.time, move.id)))
    return moves, not failed and any(reply is not None for reply in replies)
