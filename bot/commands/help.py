"""/help: what this caller can do now."""

from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Access, Needs
from bot.commands.context import Context
from bot.commands.needs import supplied_by
from bot.replies.reply import Reply, Table
from storage.store.dfs_switch import dfs_is_on


def show(context: Context) -> Reply:
    """Answer /help with the commands that this caller can use in this league."""
    entry = context.find_entry()
    supplied = supplied_by(context.league) if entry else Needs.NOTHING
    has_dfs = dfs_is_on(context.store, context.caller.server)
    usable = [
        command
        for command in COMMANDS.values()
        if command.name != "help"
        and command.needs <= supplied
        and (has_dfs or not command.name.startswith("dfs "))
        and (context.caller.is_admin or command.access is Access.MEMBER)
    ]
    if entry is None:
        who = "Start with" if context.caller.is_admin else "Ask the commissioner to run"
        headline = f"No league is connected yet. {who} {context.spell('admin connect')}."
    elif team := context.find_my_team():
        headline = f"You manage {team.name} in {entry.name}."
    else:
        headline = f"This is {entry.name}. Which team is yours? {context.link_hint}"

    def rows(access: Access) -> list[tuple[str, str]]:
        return [
            (context.spell(command.name), command.help)
            for command in usable
            if command.access is access
        ]

    tables = [Table("Ask me", rows(Access.MEMBER)), Table("Run the league", rows(Access.ADMIN))]
    return Reply(
        headline,
        tables=[table for table in tables if table.rows],
        data={"commands": [command.name for command in usable]},
    )
