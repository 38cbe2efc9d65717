"""The weekly post's My advice button."""

from dataclasses import replace

from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.commands.dispatch import run_command
from bot.replies.reply import Action, Reply, Table

# By the command that gives each in full.
_MOVES = {"week waivers": "Waivers", "trade find": "Trades"}


def my_advice(context: Context, league: str) -> Reply:
    """Give the presser's lineup, best waiver and best trade for this week, however old the post."""
    context.turn_to(league)
    lineup = run_command(context, COMMANDS["week lineup"], {})
    if context.league.current.current_week is None or context.my_team().eliminated:
        return lineup
    moves = {name: run_command(context, COMMANDS[name], {}) for name in _MOVES}
    in_full = [name for name, reply in moves.items() if reply.tables or reply.facts]
    return replace(
        lineup,
        tables=[
            *lineup.tables,
            *(Table(_MOVES[name], [[reply.headline]]) for name, reply in moves.items()),
        ],
        notes=[f"For {context.my_team().name}, in {context.entry.name}.", *lineup.notes],
        actions=[
            Action("more-advice", f"More on {_MOVES[name].lower()}", f"{league} {name}")
            for name in in_full
        ],
        questions=[question for question in lineup.questions if question.command not in in_full],
    )


def more_advice(context: Context, argument: str) -> Reply:
    """Run in full the command that a "More on" button names."""
    league, _, command = argument.partition(" ")
    context.turn_to(league)
    return run_command(context, COMMANDS[command], {})
