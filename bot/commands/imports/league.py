"""The league that a file of drafts or rosters is for: finding it, and saving to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.rules import Playoffs, Rules
from analytics.league.typed_rules import TypedRules
from analytics.seeds import fingerprint
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.placement import check_here, place_league
from bot.replies.league_rules import lineup_and_scoring, size_and_kind
from bot.replies.reply import File
from storage.sources.files.seasons import renamed
from storage.store import leagues, links
from storage.store.leagues import LeagueEntry

_DEFAULT_NAME = "Imported league"
_LONGEST_NAME = 80
# Below this share of matched names, the file is about something else.
_FEWEST_MATCHED = 0.5


@dataclass(frozen=True)
class Target:
    """The league that a file is for, which need not exist yet."""

    name: str
    entry: LeagueEntry | None
    seasons: tuple[Season, ...]

    def blank(self, year: int) -> Season:
        """Make an empty season of this league, with its id and name."""
        no_rules = Rules(0, (), 0, {}, Playoffs(0, 0, ()))
        season_id = f"file-{fingerprint(self.name.casefold())[:8]}-{year}"
        return Season(season_id, year, self.name, "in_season", no_rules)


def find_target(context: Context, name: str | None, here: bool | None) -> Target:
    """Find the league from files that an upload is for, or name a new one."""
    check_here(context, here)
    name = name and " ".join(name.split())
    if name and len(name) > _LONGEST_NAME:
        raise InputError(f"name is over {_LONGEST_NAME} characters. Shorten it.")
    known = leagues.leagues_of(context.store, context.caller.server)
    imported = [entry for entry in known if entry.platform == "files"]
    entry = None if name else context.find_entry()
    if entry and entry.platform != "files":
        if context.caller.league:
            raise InputError(
                f"{entry.name} is not a league from files, so a file cannot change it."
                " Leave out league to make one beside it."
            )
        entry = None
    if name:
        entry = next((e for e in imported if e.name.casefold() == name.casefold()), None)
    elif not entry and imported:
        entry, *others = imported
        if others:
            names = listing([each.name for each in imported], "or")
            raise InputError(f"Which league is this for? Set name to {names}, or to a new name.")
    if entry:
        return Target(entry.name, entry, leagues.load_league(context.store, entry).seasons)
    return Target(name or context.caller.league or _DEFAULT_NAME, None, ())


def require_matches(file: File, found: int, unmatched: Sequence[str]) -> None:
    """Refuse a file in which most names match no player."""
    if found <= _FEWEST_MATCHED * (found + len(unmatched)):
        examples = f", such as {listing(unmatched[:3])}" if unmatched else ""
        raise InputError(
            f"I could not find most of the players in {file.name}{examples}."
            " Give each one's full name, and nothing else, in the player column."
        )


def save_seasons(
    context: Context,
    target: Target,
    seasons: Sequence[Season],
    change: str,
    *,
    here: bool | None,
    default: bool | None,
) -> list[str]:
    """Store the seasons, and return what the commissioner should know of the place and links."""
    store = context.store
    with store.writing():
        # The stored seasons tie the new ones to their league.
        merged = {season.year: season for season in (*target.seasons, *seasons)}
        league = League("files", tuple(merged[year] for year in sorted(merged)))
        latest = leagues.stored_as(store, context.caller.server, league)
        if (latest and latest.revision) != (target.entry and target.entry.revision):
            raise InputError(f"{target.name} changed meanwhile. Import the file again.")
        context.entry = leagues.save_league(store, context.caller.server, league, context.now)
        facts = _place(context, is_new=not latest, here=bool(here), default=bool(default))
        gone = renamed(target.seasons[-1].teams, league.current.teams) if target.seasons else set()
        if lost := [each for each in links.links_of(store, context.entry.id) if each.team in gone]:
            for link in lost:
                links.end_link(store, context.entry.server, link)
            names = listing([link.member_name for link in lost], most=6)
            facts.append(f"Teams have new names, so {names} must run /team link again.")
        context.record(change)
    context.app.after_sync(context.entry)
    return facts


def _place(context: Context, *, is_new: bool, here: bool, default: bool) -> list[str]:
    """Unless asked to, an import takes the place of no league but the demo."""
    if here or default:
        return place_league(context, context.entry, here=not default)
    caller = context.caller
    channel = caller.channel.id if caller.channel else None
    in_use = [leagues.league_for_channel(context.store, caller.server, c) for c in (channel, None)]
    real = [entry for entry in in_use if entry and entry.platform != "demo"]
    if not real:
        return place_league(context, context.entry, here=False) if is_new else []
    if real[0].id == context.entry.id:
        return []
    way = "import it again with default:True, or with here:True in a channel of its own"
    if caller.in_terminal:
        way = f'add --league "{context.entry.name}", or import it again with --default'
    return [f"Commands still answer for {real[0].name}. To use {context.entry.name}, {way}."]


def rules_facts(
    target: Target, season: Season, typed: TypedRules, assumes_teams: bool
) -> list[str]:
    """Describe an imported season's rules, and say which were assumed."""
    rules, new = season.rules, not target.seasons
    assumed = ["teams"] if assumes_teams else []
    if new:
        given = {"slots": typed.slots, "scoring": typed.scoring, "last-week": typed.last_week}
        assumed += [option for option, value in given.items() if not value]
    facts = [
        f"{size_and_kind(rules)}, ending in week {rules.weeks[-1]}.",
        *lineup_and_scoring(rules),
    ]
    if not new and target.seasons[-1].year > season.year and (typed.slots or typed.scoring):
        facts.append(f"{target.seasons[-1].year}, which is not in this file, keeps its settings.")
    if assumed:
        facts.append(f"Assumed: {listing(assumed)}. To change one, import again with that option.")
    return facts


def league_data(context: Context, kind: str, unmatched: list[str]) -> dict[str, object]:
    """Build the JSON of an import of drafts or rosters."""
    league = context.league
    return {
        "kind": kind,
        "league": {"id": league.current.id, "name": league.name},
        "seasons": [season.year for season in league.seasons],
        "teams": [{"id": team.id, "name": team.name} for team in league.current.teams],
        "unmatched": unmatched,
    }
