"""What each command needs that a league from files may lack."""

from analytics.errors import InputError
from bot.commands.context import Context

# Files hold no schedule, scores, lineups or trades.
_NEED_A_PLATFORM = {
    "league odds": "its schedule and scores",
    "league scorecard": "its weekly scores",
    "week matchup": "its schedule and scores",
    "week recap": "its weekly scores",
    "team alerts": "its managers' lineups",
    "admin post": "its schedule and scores",
    "admin schedule": "its schedule and scores",
}
_NEED_ROSTERS = ("week", "keepers", "trade find")
_NEED_THE_NFL = ("draft", *_NEED_ROSTERS)


def prepare(context: Context, command: str) -> None:
    """Refuse what a league from files cannot answer, and fetch what it needs for the rest."""
    entry = context.find_entry()
    if entry is None or entry.platform != "files":
        return
    if lacking := _NEED_A_PLATFORM.get(command):
        raise InputError(
            f"{entry.name} comes from files, so I don't have {lacking}. That takes a league on"
            f" Sleeper or ESPN. {context.spell('picks curve')} and"
            f" {context.spell('trade check')} work here."
        )
    if command.startswith(_NEED_ROSTERS):
        require_rosters(context)
    has_rosters = any(team.players for team in context.league.current.teams)
    if command.startswith(_NEED_THE_NFL) or (command.startswith("trade") and has_rosters):
        from bot.jobs.imports import catch_up

        context.entry = catch_up(context.app, entry, context.progress)


def require_rosters(context: Context) -> None:
    season = context.league.current
    if not any(team.players for team in season.teams):
        who = "Import" if context.caller.is_admin else "Ask the commissioner to import"
        raise InputError(
            f"{season.name} comes from files, and I have no rosters for {season.year}. {who} a"
            f" table of team, player and position with {context.spell('admin import')}."
        )
