"""/draft board."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from analytics.charts.draft import Listed, board_chart
from analytics.draft.auction import auction_of
from analytics.draft.inputs import DraftInputs
from analytics.draft.seats import Floats
from analytics.draft.tiers import tiers
from analytics.errors import InputError
from analytics.league.names import injury_tag, tagged_name
from analytics.league.slots import STREAMED
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.draft.view import player_data, unchosen_keepers
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_details, source_warnings, value_heading
from bot.replies.pictures import picture
from bot.replies.reply import File, Image, NextQuestion, Reply, Table
from bot.snapshot.draft_inputs import present_draft
from bot.snapshot.player_weeks import byes_in
from bot.snapshot.view import Snapshot
from storage.sources.files.tables import write_csv

_EACH, _IN_DEPTH = 10, 30


def board(context: Context, position: str | None) -> Reply:
    """Show the best players left in the draft, in tiers, with all of them in a cheat sheet."""
    context.refresh()
    return _board(context.snapshot, position and position.upper())


def prepare(snapshot: Snapshot) -> None:
    """Draw the prospects' weeks and the board's picture before anybody asks."""
    _board(snapshot, None)


def _board(snapshot: Snapshot, position: str | None) -> Reply:
    inputs = present_draft(snapshot, None)
    prospects, draft, started = inputs.prospects, inputs.draft, inputs.prospects.seats.positions
    if position and position not in started:
        raise InputError(f"This league starts no {position}. Choose {listing(started, 'or')}.")
    ranked = prospects.by_worth[inputs.board.available[prospects.by_worth]]
    lists = {
        name: own[: _IN_DEPTH if position else _EACH].tolist()
        for kind, name in enumerate(started)
        if (name == position if position else name not in STREAMED)
        and len(own := ranked[prospects.kinds[ranked] == kind])
    }
    shown = ranked[np.isin(ranked, [player for own in lists.values() for player in own])].tolist()
    if not shown:
        return Reply(f"I know of no {position or 'player'} left for the {draft.season} draft.")
    tier = dict(zip(ranked.tolist(), tiers(prospects.worth[ranked]).tolist(), strict=True))
    selling = draft.style == "auction" and draft.status != "complete"
    dollars = auction_of(prospects, inputs.board, draft).values if selling else None
    figures = {
        p: f"{prospects.worth[p]:.0f}" if dollars is None else f"${dollars[p]:.0f}" for p in shown
    }
    rows = [
        [str(tier[p]), named(prospects.players[p]), figures[p]]
        for p in (shown if position else shown[:_EACH])
    ]
    peers = sum(tier[p] == tier[shown[0]] for p in shown) - 1
    company = f"with {count(peers, 'other')} in his tier" if peers else "in a tier of his own"
    players = [player_data(inputs, p) | {"tier": tier[p]} for p in shown]
    if dollars is not None:
        for data, player in zip(players, shown, strict=True):
            data["value"] = round(float(dollars[player]), 1)
    return Reply(
        f"{named(prospects.players[shown[0]])} is the best {position or 'player'} left, {company}.",
        title=f"{draft.season} draft board",
        tone="info",
        facts=unchosen_keepers(inputs),
        images=[] if position else [_by_position(inputs, lists, tier, figures, selling=selling)],
        tables=[Table("", rows, ["Tier", "Player", value_heading(inputs)], 1)],
        notes=[*source_warnings(inputs), data_age(snapshot)],
        details=source_details(inputs),
        files=[_cheat_sheet(inputs, tier, dollars, byes_in(snapshot, draft.season))],
        questions=[NextQuestion("Best pick for me", "draft suggest")],
        data={"players": players},
    )


def _by_position(
    inputs: DraftInputs,
    lists: Mapping[str, list[int]],
    tier: Mapping[int, int],
    figures: Mapping[int, str],
    *,
    selling: bool,
) -> Image:
    """Draw the positions side by side, which shows where each runs thin."""
    players = inputs.prospects.players
    columns = [
        (position, [Listed(tagged_name(players[p]), tier[p], figures[p]) for p in own])
        for position, own in lists.items()
    ]
    title = f"Best left in the {inputs.draft.season} draft"
    unit = "auction value" if selling else "value"
    spoken = (f"{name}: {listing([row.name for row in rows[:3]])}" for name, rows in columns)
    alt = f"{title}. {'. '.join(spoken)}."
    return picture("board", alt, board_chart, title, unit, columns)


def _cheat_sheet(
    inputs: DraftInputs,
    tier: Mapping[int, int],
    dollars: Floats | None,
    byes: Mapping[str | None, int],
) -> File:
    """List every player in `tier`, best first, as a spreadsheet."""
    prospects, year = inputs.prospects, inputs.draft.season
    heading = ["Rank", "Player", "Position", "Position rank", "Team", "Bye", "Injury", "Tier"]
    rows: list[list[object]] = [[*heading, "Value", "ADP"]]
    if dollars is not None:
        rows[0].append("Auction value")
    placed = Counter[str]()
    for rank, row in enumerate(tier, 1):
        player, adp = prospects.players[row], float(prospects.adp[row])
        placed[player.position] += 1
        rows.append([rank, player.name, player.position, placed[player.position], player.team])
        rows[-1] += [byes.get(player.team), injury_tag(player), tier[row]]
        rows[-1] += [f"{prospects.worth[row]:.1f}", f"{adp:.1f}" if np.isfinite(adp) else ""]
        if dollars is not None:
            rows[-1].append(round(dollars[row]))
    return File(f"cheat-sheet-{year}.csv", write_csv(rows))
