"""/draft mock."""

import numpy as np

from analytics.draft.agent import mock_drafts
from analytics.words import chance, count
from bot.commands.context import Context
from bot.commands.draft.view import assumptions, player_data, require_turns
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, position_counts, source_details, source_warnings
from bot.replies.reply import Action, NextQuestion, Reply, Table
from bot.snapshot.draft_inputs import USUAL_CHOICES, pick_advice, present_draft

_DRAFTS = 1000


def mock(context: Context) -> Reply:
    """Show the caller's typical roster over many mock drafts, and offer to play one."""
    context.refresh()
    team = context.my_team()
    inputs = present_draft(context.snapshot, team.id)
    require_turns(context, inputs)
    prospects, board, draft = inputs.prospects, inputs.board, inputs.draft
    players = prospects.players
    row, turns = board.row[team.id], board.turns(board.row[team.id])
    best = pick_advice(context.snapshot, team.id, team.id, USUAL_CHOICES).choices
    if not (len(turns) and best):
        return Reply(
            f"{team.name} has nothing left to pick in the {draft.season} draft.",
            questions=[NextQuestion("See the grades", "draft grades")],
        )
    drafts, points = mock_drafts(prospects, board, inputs.room, row, _DRAFTS, best[0].player)
    mine = drafts[:, turns]
    shares = np.append(np.bincount(mine[mine >= 0], minlength=len(players)) / _DRAFTS, [0, 0])
    typical = mine[shares[mine].sum(axis=1).argmax()]
    picks = [
        (draft.label(t + 1), p) for t, p in zip(turns, typical.tolist(), strict=True) if p >= 0
    ]
    rows = [[label, named(players[p]), chance(shares[p])] for label, p in picks]
    held = position_counts(inputs, np.append(board.roster(row), typical[typical >= 0]))
    middle = float(np.median(points)) / prospects.weeks
    return Reply(
        f"From here, {team.name} is heading for about {middle:.0f} points a week.",
        title=f"Your likely {draft.season} draft",
        tone="info",
        avatar=team.avatar,
        facts=[f"That roster ends with {held}.", *assumptions(inputs, team)],
        tables=[Table("How often you get each", rows, ["Pick", "Player", "Get"], 1)],
        notes=[*source_warnings(inputs), data_age(context.snapshot)],
        details=[f"The most typical of {count(_DRAFTS, 'mock draft')}.", *source_details(inputs)],
        actions=[Action("mock-start", "Play a mock draft", str(context.entry.id))],
        data={
            "points_a_week": round(middle, 1),
            "picks": [
                player_data(inputs, p) | {"pick": label, "share": float(shares[p])}
                for label, p in picks
            ],
        },
    )
