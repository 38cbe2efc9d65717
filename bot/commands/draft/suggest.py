"""/draft suggest."""

from dataclasses import replace

import numpy as np

from analytics.draft.agent import Advice, Choice
from analytics.draft.auction import auction_of
from analytics.draft.inputs import DraftInputs
from analytics.draft.seats import Floats
from analytics.draft.warming import compile_kernels
from analytics.league.history import Team
from analytics.league.names import tagged_name
from analytics.league.slots import slot_label
from analytics.words import chance, listing
from analytics.words import count as counted
from bot.commands.context import Context
from bot.commands.draft.view import assumptions, player_data
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_details, source_warnings, value_heading
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.draft_inputs import USUAL_CHOICES, pick_advice, present_draft
from bot.snapshot.keepers import has_secret_keepers
from bot.snapshot.view import Snapshot

# In points a season: a smaller lead is a close call, and a smaller drop is not worth a mention.
_CLOSE, _DROP = 3, 8


def suggest(context: Context, count: int) -> Reply:
    """Advise whom to draft next, or in an auction what to bid."""
    context.refresh()
    mine = context.find_my_team()
    viewer = mine.id if mine else None
    inputs = present_draft(context.snapshot, viewer)
    board, draft = inputs.board, inputs.draft
    team = mine or inputs.season.team(board.on_the_clock or board.teams[0])
    if draft.style == "auction" and draft.status != "complete":
        reply = _bids(inputs, mine, count)
    else:
        reply = _picks(inputs, team, pick_advice(context.snapshot, viewer, team.id, count), count)
    hint = [] if mine else [f"For advice on your own roster: {context.link_hint}"]
    question = NextQuestion("Whole board", "draft board")
    if draft.status == "complete":
        question = NextQuestion("Whom to pick up", "week waivers")
    return replace(
        reply,
        title=f"{draft.season} draft advice",
        tone="info",
        avatar=mine.avatar if mine else None,
        facts=[*reply.facts, *assumptions(inputs, mine), *hint],
        notes=[*source_warnings(inputs), data_age(context.snapshot)],
        details=[*reply.details, *source_details(inputs)],
        questions=[question],
    )


def _picks(inputs: DraftInputs, team: Team, advice: Advice, count: int) -> Reply:
    """Word the best picks at a team's next turn."""
    prospects, board, draft = inputs.prospects, inputs.board, inputs.draft
    row = board.row[team.id]
    turns = board.turns(row)
    choices, turn, chances, waiting = advice.choices, advice.turn, advice.chances, advice.waiting
    if not choices:
        return _at_every_limit(team)
    rows, data = [], []
    for choice, runner_up in zip(choices[:count], [*choices[1:], None], strict=False):
        player = prospects.players[choice.player]
        gain = choice.points - runner_up.points if runner_up else 0.0
        lasts = None if chances is None else float(chances[choice.player])
        reason = _reason(inputs, row, choice.player, None if waiting else chances)
        cells = [named(player), f"{prospects.worth[choice.player]:.0f}"]
        if lasts is not None:
            cells.append(chance(lasts))
        rows.append([*cells, reason])
        figures = {"gain": round(gain, 1), "lasts": lasts, "reason": reason}
        data.append(player_data(inputs, choice.player) | figures)

    facts = []
    if waiting and chances is not None:
        better = board.open_to(row, prospects.kinds)
        better &= prospects.worth > prospects.worth[choices[0].player]
        better[[choice.player for choice in choices]] = False
        gone = [i for i in prospects.by_worth if better[i] and 0.03 < chances[i] < 0.5]
        if names := [tagged_name(prospects.players[i]) for i in gone[:3]]:
            facts.append(f"Ask again when you are up, in case {listing(names, 'or')} falls.")
    title, header = "Best available", ["Player", value_heading(inputs)]
    if turn is not None:
        title = f"Best picks, and chance to last to {draft.label(turn + 1)}"
        header.append("Lasts")
    return Reply(
        _verdict(inputs, team, choices, waiting),
        facts=facts,
        tables=[Table(title, rows, header, 0)],
        details=["The order is by the roster that each pick leads to, so not always by value."],
        data={"suggestions": data, "pick": int(turns[0]) + 1 if len(turns) else None},
    )


def _at_every_limit(team: Team) -> Reply:
    return Reply(
        f"{team.name} is at the league's limit for every position that has players left.",
        data={"suggestions": []},
    )


def _verdict(inputs: DraftInputs, team: Team, choices: list[Choice], waiting: bool) -> str:
    """Write the headline that names the best pick."""
    draft, turns = inputs.draft, inputs.board.turns(inputs.board.row[team.id])
    first, *second = (named(inputs.prospects.players[choice.player]) for choice in choices[:2])
    if draft.status == "complete":
        return f"The {draft.season} draft is over; the best player left for {team.name} is {first}."
    if not len(turns):
        return f"{team.name} has no picks left; the best player still there is {first}."
    role = "player to hope for" if waiting else "pick"
    verdict = f"{first} is the best {role} at {draft.label(turns[0] + 1)} for {team.name}"
    close = second and choices[0].points - choices[1].points < max(_CLOSE, 2 * choices[0].error)
    return f"{verdict}, but {second[0]} is close." if close else f"{verdict}."


def _reason(inputs: DraftInputs, row: int, player: int, chances: Floats | None) -> str:
    """Say why a player suits a team. `chances` are everyone's to last to its turn after this."""
    prospects, board = inputs.prospects, inputs.board
    seats, kind, roster = prospects.seats, prospects.kinds[player], board.roster(row)
    position = seats.positions[kind]
    held = roster[prospects.kinds[roster] == kind]
    ahead = np.count_nonzero(prospects.points[held] >= prospects.points[player])
    if slot := seats.filled_by(seats.left_open(prospects.kinds[roster].tolist()), kind):
        role = f"starts at {slot_label(slot)}"
    elif ahead < seats.shares[kind]:
        role = f"would be your {position}{ahead + 1}"
    elif prospects.rules.kind == "dynasty":
        role = f"{position} depth now, and for years to come"
    else:
        role = f"{position} cover for byes and injuries"
    rivals = board.available & (prospects.kinds == kind)
    rivals[player] = False
    worth = prospects.worth
    if chances is not None and chances[player] < 0.5:
        drop = worth[player] - worth[rivals & (chances >= 0.5)].max(initial=0)
        if drop >= _DROP:
            return f"{role}; {drop:.0f} above any {position} likely to last"
    if not (worth[rivals] > worth[player]).any():
        return f"{role}; the best {position} left"
    return role


def _bids(inputs: DraftInputs, team: Team | None, count: int) -> Reply:
    """List the best buys left in an auction, with a team's top bids."""
    prospects, board = inputs.prospects, inputs.board
    auction = auction_of(prospects, board, inputs.draft)
    row = board.row[team.id] if team else 0
    values, bidding = auction.values, team is not None and auction.most(row) > 0
    bids = auction.bids(row) if bidding else values
    ranked = np.lexsort((-prospects.worth, -bids))
    allowed = board.open_to(row, prospects.kinds) if bidding else board.available
    best = ranked[allowed[ranked]][:count].tolist()
    if team and not best:
        return _at_every_limit(team)
    rows, data = [], []
    for player in best:
        value, bid = round(values[player]), round(bids[player]) if bidding else None
        rows.append([named(prospects.players[player]), f"${value}"])
        if bidding:
            rows[-1] += [f"${bid}", _reason(inputs, row, player, None)]
        data.append(player_data(inputs, player) | {"value": value, "highest_bid": bid})
    first = named(prospects.players[best[0]])
    headline = f"{first} is the best player left, worth ${values[best[0]]:.0f}."
    if team and bidding:
        headline = f"{first} is the best buy for {team.name}, at up to ${bids[best[0]]:.0f}."
    header = ["Player", "Worth", "Bid to"] if bidding else ["Player", "Worth"]
    left = f"You have ${auction.money[row]} for {counted(int(auction.spots[row]), 'spot')}."
    return Reply(
        headline,
        facts=[left] if team else [],
        tables=[Table("Best buys" if bidding else "Best available", rows, header, 0)],
        data={"suggestions": data},
    )


def prepare(snapshot: Snapshot) -> None:
    """Work out the advice for the team that is on the clock, while a draft is under way."""
    inputs = present_draft(snapshot, None)
    team = inputs.board.on_the_clock
    if team is not None and inputs.draft.status == "drafting" and inputs.draft.style != "auction":
        pick_advice(snapshot, team, team, USUAL_CHOICES)


def prepare_team(snapshot: Snapshot, team: Team) -> None:
    """Work out a team's advice for a draft that is set up and has not begun."""
    draft = snapshot.league.current.open_draft
    is_ahead = draft and draft.status == "pre_draft" and draft.style != "auction"
    if is_ahead and not has_secret_keepers(snapshot):
        pick_advice(snapshot, team.id, team.id, USUAL_CHOICES)


def warm_up() -> None:
    """Load the draft's compiled loops before anybody asks."""
    compile_kernels()
