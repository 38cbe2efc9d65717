"""/draft mock."""

from collections.abc import Sequence

import numpy as np

from analytics.charts.draft import short_name
from analytics.charts.ranking import Bar, ranking_chart
from analytics.draft.agent import advise, mock_drafts
from analytics.draft.seats import Integers
from analytics.errors import InputError
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import chance, count, listing
from bot.commands.context import Context
from bot.commands.draft.view import assumptions, player_data, present_draft
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_note
from bot.replies.pictures import picture
from bot.replies.reply import Reply, Table

_DRAFTS = 1000
_CHARTED, _OPENING, _WAYS = 16, 3, 2


def mock(context: Context) -> Reply:
    """Play out the rest of the draft many times, and show the caller's typical roster."""
    context.refresh()
    team = context.my_team()
    inputs = present_draft(context, team)
    prospects, board, draft = inputs.prospects, inputs.board, inputs.draft
    players = prospects.players
    row, turns = board.row[team.id], board.turns(board.row[team.id])
    if draft.style == "auction" and draft.status != "complete":
        raise InputError(
            "This draft is an auction, which has no turns to play out."
            f" For values and bids, use {context.spell('draft suggest')}."
        )
    best = advise(prospects, board, inputs.room, row, 1) if len(turns) else []
    if not best:
        return Reply(
            f"{team.name} has nothing left to pick in the {draft.season} draft.",
            facts=[f"See how it went with {context.spell('draft grades')}."],
        )
    drafts, points = mock_drafts(prospects, board, inputs.room, row, _DRAFTS, best[0].player)
    mine = drafts[:, turns]
    shares = np.append(np.bincount(mine[mine >= 0], minlength=len(players)) / _DRAFTS, [0, 0])
    typical = mine[shares[mine].sum(axis=1).argmax()]
    picks = [
        (draft.label(t + 1), p) for t, p in zip(turns, typical.tolist(), strict=True) if p >= 0
    ]
    bars = [
        Bar(
            f"{label} {players[p].position} {_short(players[p])}",
            100 * shares[p],
            chance(shares[p]),
        )
        for label, p in picks[:_CHARTED]
    ]
    ways = [
        [draft.label(turn + 1), _likeliest(players, drafts[:, turn])]
        for turn in turns[:_OPENING]
        if (drafts[:, turn] >= 0).any()
    ]
    kinds = prospects.kinds[[*board.roster(row), *(p for _, p in picks)]]
    held = [f"{np.count_nonzero(kinds == k)} {p}" for k, p in enumerate(prospects.seats.positions)]
    low, middle, high = np.quantile(points / prospects.weeks, (0.1, 0.5, 0.9))
    title = "A typical finish, and how often you get each"
    spoken = listing([f"{label} {tagged_name(players[p])}" for label, p in picks], most=_CHARTED)
    spread = f" ({low:.0f} to {high:.0f})" if round(low) < round(high) else ""
    return Reply(
        f"From here, {team.name} is heading for about {middle:.0f} points a week{spread}.",
        images=[picture("mock", f"{title}: {spoken}.", lambda: ranking_chart(title, bars))],
        facts=[f"That roster ends with {listing(held)}.", *assumptions(inputs, team)],
        tables=[Table("Your likeliest next picks", ways)],
        notes=[
            f"From {count(_DRAFTS, 'mock draft')}.",
            source_note(inputs),
            data_age(context.snapshot),
        ],
        data={
            "points_a_week": round(float(middle), 1),
            "picks": [
                player_data(players[p]) | {"pick": label, "share": float(shares[p])}
                for label, p in picks
            ],
        },
    )


def _likeliest(players: Sequence[Player], taken: Integers) -> str:
    """Name the players who most often go at one turn, with their chances."""
    shares = np.bincount(taken[taken >= 0]) / _DRAFTS
    most = np.argsort(-shares, kind="stable")[:_WAYS]
    return ", ".join(f"{named(players[p])} {chance(shares[p])}" for p in most if shares[p])


def _short(player: Player) -> str:
    return player.id if player.position == "DEF" else short_name(tagged_name(player), 0.9)
