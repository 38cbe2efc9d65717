"""Every command and button, declared once.

The slash commands, the terminal, /help and the command reference all derive from these.
"""

from dataclasses import replace

from bot.commands.catalog import (
    admin,
    admin_import,
    admin_posts,
    admin_rules,
    dfs,
    draft,
    general,
    keepers,
    league,
    picks,
    player,
    team,
    trade,
    week,
)
from bot.commands.catalog.types import LEAGUE_OPTION, Button, Command, Question

_MODULES = (
    *(general, player, team, trade, picks, draft, keepers, week, league, dfs),
    *(admin, admin_import, admin_posts, admin_rules),
)

GROUPS = {
    "player": "What a player is worth, and whom to start.",
    "team": "Your team in this league.",
    "trade": "Is this trade fair?",
    "picks": "What draft picks are worth in this league.",
    "draft": "Whom to draft.",
    "keepers": "Whom to keep, and at what cost.",
    "week": "What to do this week.",
    "league": "Where the league is heading.",
    "dfs": "Daily-fantasy lineups for DraftKings and FanDuel.",
    "admin": "Set up the league. Needs Manage Server.",
}

# Where /help lists a group's commands, unless one declares a question of its own.
GROUP_QUESTIONS = {
    "player": Question.WORTH,
    "team": Question.TEAM,
    "trade": Question.TRADE,
    "picks": Question.WORTH,
    "draft": Question.DRAFT,
    "keepers": Question.KEEP,
    "week": Question.START,
    "league": Question.RACE,
    "dfs": Question.DFS,
    "admin": Question.ADMIN,
}


def _with_league_option(command: Command) -> Command:
    if command.takes_league:
        return replace(command, options=(*command.options, LEAGUE_OPTION))
    return command


COMMANDS: dict[str, Command] = {
    command.name: _with_league_option(command) for module in _MODULES for command in module.COMMANDS
}
BUTTONS: dict[str, Button] = {
    button.name: button for module in _MODULES for button in getattr(module, "BUTTONS", ())
}
