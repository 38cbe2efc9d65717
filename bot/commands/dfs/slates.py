"""Which slate a question is about: an upload, or one that the server remembers."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal

from analytics.dfs.rules_text import slate_names
from analytics.dfs.slate import Entry, Slate, SlatePlayer
from analytics.dfs.timing import EASTERN, placings, season_of, week_ends, week_of
from analytics.errors import InputError
from analytics.league.names import DEFENCE, NameIndex, describe
from analytics.league.nfl import Player
from bot.commands.context import Context
from bot.jobs.refresh import refresh_nfl
from bot.replies.reply import File
from bot.replies.slate_label import slate_label
from storage.sources.files.salaries import SalaryFile, read_salaries
from storage.store import slates
from storage.store.nfl import NflStore
from storage.store.slates import SlateEntry

# Sleeper asks that its list of players be fetched about once a day, but inactives are named
# 90 minutes before a game. Each pair is a time to kickoff, and how old injuries may then be.
_INJURIES_LAST = (
    (timedelta(hours=2), timedelta(minutes=15)),
    (timedelta(hours=12), timedelta(hours=4)),
    (timedelta.max, timedelta(days=1)),
)

Timing = Literal["current", "past", "unknown"]


@dataclass(frozen=True)
class Chosen:
    slate: Slate
    timing: Timing
    # None where it is not remembered.
    stored: SlateEntry | None = None
    entries: tuple[Entry, ...] = ()
    # What was read, where the file came with the question.
    read: SalaryFile | None = None


def choose(context: Context, upload: File | None, wanted: str | None) -> Chosen:
    if upload and wanted:
        raise InputError("Give either a salary file or a remembered slate, not both.")
    chosen = _uploaded(context, upload) if upload else _remembered(context, wanted)
    if chosen.stored and wanted:
        slates.choose_slate(context.store, chosen.stored, context.caller.member, context.now)
    return chosen


def known_players(nfl: NflStore, slate: Slate) -> dict[int, Player]:
    """The store's player for each of the slate's that it knows, with his team of that week."""
    teams = nfl.teams_in(*slate.week) if slate.week else {}
    names = NameIndex(
        player
        if teams.get(player.id, player.team) == player.team
        else replace(player, team=teams[player.id])
        for player in nfl.players().values()
    )
    found = (names.matches(p.name, p.team, p.position, may_have_moved=True) for p in slate.players)
    return {index: players[0] for index, players in enumerate(found) if len(players) == 1}


def complete_slates(context: Context, typed: str) -> list[str]:
    return [choice(entry) for entry in _slates_like(context, typed)]


def complete_players(context: Context, typed: str) -> list[str]:
    """Completes the last name in a list, from the asker's default slate."""
    known = _slates_like(context, "")
    slate = slates.load_slate(context.store, known[0], context.caller.member) if known else None
    before, _, last = typed.rpartition(",")
    players: list[SlatePlayer] = slate_names(slate).like(last)[:25] if slate else []
    return [f"{before}, {describe(player)}".removeprefix(", ") for player in players]


def choice(entry: SlateEntry) -> str:
    return f"#{entry.id} {entry.label}"


def _slates_like(context: Context, text: str) -> list[SlateEntry]:
    known = slates.slates_for(
        context.store, context.caller.server, context.caller.member, context.now
    )
    sites = {"dk": "draftkings", "fd": "fanduel"}
    words = [sites.get(word, word) for word in text.casefold().split()]
    if words and (text.isdecimal() or words[0].startswith("#")):
        return [entry for entry in known if words[0].removeprefix("#") == str(entry.id)]
    return [entry for entry in known if all(word in entry.label.casefold() for word in words)]


def _remembered(context: Context, wanted: str | None) -> Chosen:
    slates.forget_old(context.store, context.now)
    known, found = _slates_like(context, ""), _slates_like(context, wanted or "")
    if wanted and known and len(found) != 1:
        problem = "fits several slates" if found else "is no slate that I remember"
        options = "; ".join(choice(entry) for entry in found or known)
        raise InputError(f'"{wanted}" {problem}. Give the number of one of these: {options}.')
    slate = slates.load_slate(context.store, found[0], context.caller.member) if found else None
    if slate is None:
        raise InputError(
            "I have no salary file for games still to come. Download the player list from the"
            " contest's page on DraftKings or FanDuel, and send it with"
            f" {context.spell('dfs lineups', salaries='FILE')}."
        )
    if slate.world == "demo":
        return Chosen(slate, "current", found[0])
    _refresh(context, slate)
    return Chosen(slate, "current" if slate.kickoffs or slate.week else "unknown", found[0])


def _uploaded(context: Context, upload: File) -> Chosen:
    read = read_salaries(upload.name, upload.content)
    kickoffs = read.slate.kickoffs
    day = kickoffs[0].date() if kickoffs else read.named_day
    slate = _placed(context, read.slate, day)
    if _timing(context, slate, day)[0] != "past":
        _refresh(context, slate)
        slate = _placed(context, read.slate, day)
    timing, until = _timing(context, slate, day)
    stored = None
    if timing != "past":
        server, member = context.caller.server, context.caller.member
        stored = slates.remember_slate(
            context.store, server, slate, slate_label(slate), context.now, until, member
        )
    return Chosen(slate, timing, stored, read.entries, read)


def _timing(context: Context, slate: Slate, day: date | None) -> tuple[Timing, datetime]:
    """Whether any game is still to begin, and when the last one does."""
    now = context.now
    if not slate.games or not (slate.has_ids or day):
        # A file names each game until it has begun, and only very old ones lack ids and dates.
        return "past", now
    if slate.kickoffs:
        return "current" if now < slate.kickoffs[-1] else "past", slate.kickoffs[-1]
    until = week_ends(day or now.astimezone(EASTERN).date())
    if now >= until:
        return "past", until
    if day or slate.week:
        return "current", until
    # In mid-season, games that the schedule does not have ahead cannot be playoffs or preseason.
    season = NflStore(context.store).games(season_of(now.date()))
    ahead = [game for game in season if game.kickoff > now]
    is_old = 0 < len(ahead) < len(season) and not placings(slate, ahead, None)
    return "past" if is_old else "unknown", until


def _placed(context: Context, slate: Slate, day: date | None) -> Slate:
    """With its week and kickoffs, as far as its date and the stored schedule tell."""
    nfl = NflStore(context.store)
    seasons = [season_of(day)] if day else [season for season, _ in nfl.fetched("games")]
    schedule = (game for season in seasons for game in nfl.games(season))
    # Several games together occur in one week only, but one or two may recur in other years.
    certain = day is not None or len(slate.games) > 2
    for placed in placings(slate, schedule, day):
        if certain or _rosters_agree(nfl, placed):
            return placed
    return replace(slate, week=week_of(day) if day else None)


def _rosters_agree(nfl: NflStore, slate: Slate) -> bool:
    """Whether the best-paid players were on these teams in that week."""
    known = known_players(nfl, slate)
    people = [index for index, player in enumerate(slate.players) if player.position != DEFENCE]
    stars = sorted(people, key=lambda index: -slate.players[index].salary)[:20]
    same = [known[index].team == slate.players[index].team for index in stars if index in known]
    return sum(same) >= 0.85 * max(len(same), len(stars) / 2)


def _refresh(context: Context, slate: Slate) -> None:
    coming = [kickoff - context.now for kickoff in slate.kickoffs if kickoff > context.now]
    wait = min(coming, default=timedelta.max)
    refresh_nfl(context.app, next(lasts for within, lasts in _INJURIES_LAST if wait <= within))
