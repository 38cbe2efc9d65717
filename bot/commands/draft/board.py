"""/draft board."""

import numpy as np

from analytics.charts.draft import Listed, board_chart
from analytics.draft.auction import auction_of
from analytics.draft.tiers import tiers
from analytics.errors import InputError
from analytics.league.names import tagged_name
from analytics.league.slots import STREAMED
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.draft.view import player_data, present_draft
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_note
from bot.replies.pictures import picture
from bot.replies.reply import Reply

_EACH, _IN_DEPTH = 10, 30


def board(context: Context, position: str | None) -> Reply:
    """Show the best players left in the draft, in tiers."""
    context.refresh()
    position = position and position.upper()
    inputs = present_draft(context, None)
    prospects, draft, started = inputs.prospects, inputs.draft, inputs.prospects.seats.positions
    if position and position not in started:
        raise InputError(f"This league starts no {position}. Choose {listing(started, 'or')}.")
    ranked = np.argsort(-prospects.worth, kind="stable")
    ranked = ranked[inputs.board.available[ranked]]
    lists = {
        name: own[: _IN_DEPTH if position else _EACH].tolist()
        for kind, name in enumerate(started)
        if (name == position if position else name not in STREAMED)
        and len(own := ranked[prospects.kinds[ranked] == kind])
    }
    shown = ranked[np.isin(ranked, [player for own in lists.values() for player in own])]
    if not len(shown):
        return Reply(f"I know of no {position or 'player'} left for the {draft.season} draft.")
    tier = dict(zip(shown.tolist(), tiers(prospects.worth[shown]).tolist(), strict=True))
    selling = draft.style == "auction" and draft.status != "complete"
    values = auction_of(prospects, inputs.board, draft).values if selling else prospects.worth
    sign = "$" if selling else ""

    def listed(players: list[int]) -> list[Listed]:
        return [
            Listed(tagged_name(prospects.players[p]), tier[p], f"{sign}{values[p]:.0f}")
            for p in players
        ]

    columns = [(name, listed(players)) for name, players in lists.items()]
    if position:
        half, rows = (len(shown) + 1) // 2, columns[0][1]
        columns = [(position, rows[:half]), ("", rows[half:])]
    title = f"Best left in the {draft.season} draft"
    unit = "auction value" if selling else "points over replacement"
    spoken = (
        f"{name}: {listing([row.name for row in listed(own)[:3]])}" for name, own in lists.items()
    )
    top = sum(each == 1 for each in tier.values())
    company = f"with {count(top - 1, 'other')} in his tier" if top > 1 else "in a tier of his own"
    return Reply(
        f"{named(prospects.players[shown[0]])} is the best {position or 'player'} left, {company}.",
        images=[
            picture(
                "board", f"{title}. {'. '.join(spoken)}.", lambda: board_chart(title, unit, columns)
            )
        ],
        facts=[f"For the best pick for your own roster, use {context.spell('draft suggest')}."],
        notes=[source_note(inputs), data_age(context.snapshot)],
        data={
            "players": [
                player_data(prospects.players[p])
                | {"tier": tier[p], "value": round(float(values[p]), 1)}
                for p in tier
            ]
        },
    )
