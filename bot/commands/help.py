"""/help: what this caller can ask in this league today."""

from analytics.league.legal import Move, Situation, draft_is_ahead, why_illegal
from analytics.picks.drafts import next_draft
from bot.commands.catalog import COMMANDS, GROUP_QUESTIONS
from bot.commands.catalog.types import Access, Command, Needs, Question, When
from bot.commands.context import Context
from bot.commands.needs import supplied_by
from bot.replies.reply import Field, Reply
from bot.snapshot.keepers import declared_here
from bot.snapshot.view import Snapshot
from storage.store.dfs_switch import dfs_is_on


def show(context: Context) -> Reply:
    """Answer /help with the commands that this caller can use today, grouped by question."""
    entry = context.find_entry()
    supplied = supplied_by(context.league) if entry else Needs.NOTHING
    holding = _holding(context.snapshot) if entry else set()
    has_dfs = dfs_is_on(context.store, context.caller.server)
    usable = [
        command
        for command in COMMANDS.values()
        if command.name != "help"
        and command.needs <= supplied
        and holding.issuperset(command.listed_when)
        and (has_dfs or _question(command) is not Question.DFS)
        and (context.caller.is_admin or command.access is Access.MEMBER)
    ]
    team = context.find_my_team() if entry else None
    if entry is None:
        who = "Start with" if context.caller.is_admin else "Ask the commissioner to run"
        headline = f"No league is connected yet. {who} {context.spell('admin connect')}."
    elif team:
        headline = f"You manage {team.name} in {entry.name}."
    else:
        headline = f"This is {entry.name}. Which team is yours? {context.link_hint}"

    fields, meanings = [], []
    for question in Question:
        answering = [command for command in usable if _question(command) is question]
        if answering:
            fields.append(
                Field(question.value, ", ".join(context.spell(c.name) for c in answering))
            )
        if question is not Question.ADMIN:
            meanings += [f"{context.spell(c.name)}: {c.help}" for c in answering]
    return Reply(
        headline,
        title="What you can ask me today",
        tone="info",
        avatar=team.avatar if team else None,
        fields=fields,
        details=meanings,
        data={"commands": [command.name for command in usable]},
    )


def _question(command: Command) -> Question:
    return command.question or GROUP_QUESTIONS[command.name.split()[0]]


def _holding(snapshot: Snapshot) -> set[When]:
    """Collect the conditions for listing a command that hold in a league today."""
    league, season = snapshot.league, snapshot.league.current
    situation = Situation(season, {}, snapshot.now)
    is_linked = snapshot.find_my_team() is not None
    keeps = season.rules.kind == "keeper" or bool(season.rules.keepers) or declared_here(snapshot)
    in_season = season.current_week is not None
    # Nothing tells a league from files that its season has begun or its next draft has come.
    from_files = league.platform == "files"
    holds = {
        When.IN_SEASON: from_files or in_season,
        When.LINEUPS_ARE_SET: not why_illegal(situation, Move(None, "lineup")),
        When.TRADES_ARE_OPEN: not why_illegal(situation, Move(None, "trade")),
        When.DRAFT_SEASON: from_files or not in_season or draft_is_ahead(season),
        When.DRAFT_HAS_PICKS: next_draft(league).style != "auction",
        When.HAS_DRAFTED: any(draft.status == "complete" for draft in season.drafts),
        When.HAS_KEEPERS: keeps and season.rules.kind != "dynasty",
        When.HAS_RESULTS: any(each.last_scored_week for each in league.seasons),
        When.HAS_FINISHED_A_SEASON: any(each.status == "complete" for each in league.seasons),
        When.LINKED: is_linked,
        When.UNLINKED: not is_linked,
    }
    return {condition for condition, is_true in holds.items() if is_true}
