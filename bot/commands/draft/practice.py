"""Playing a mock draft. Each screen's buttons stand for all its picks, so nothing else is kept."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from pydantic import TypeAdapter

from analytics.draft.grades import hauls, opening_board, strengths
from analytics.draft.inputs import DraftInputs
from analytics.draft.kernel import NOBODY, OPEN
from analytics.draft.practice import finished, shortlist, until_turn, with_pick
from analytics.draft.room import room_for
from analytics.errors import InputError
from analytics.league.slots import slot_label
from analytics.seeds import fingerprint
from analytics.words import listing, ordinal
from bot.commands.context import Context
from bot.commands.draft.view import player_data, require_turns
from bot.replies.draft_words import named, position_counts, value_heading
from bot.replies.reply import Action, Reply, Table, Tone
from bot.snapshot.draft_inputs import present_draft
from storage.store import button_texts

# Discord's limit on a menu, and how many players a screen lists and recalls.
_CHOICES, _SHOWN, _RECALLED = 25, 8, 4
_ALL = "all"
_TONES: dict[str | None, Tone] = {"A": "gold", "B": "good", "C": "even", "D": "bad", "F": "bad"}


@dataclass(frozen=True)
class _Saved:
    """All that a screen's buttons need to know."""

    league: int
    team: int
    seed: int
    # Of the real draft's order and open picks.
    began_from: str
    # By entry of the board, a player's id, or "" for a pass.
    picks: dict[int, str]


_SAVED = TypeAdapter(_Saved)


@dataclass(frozen=True)
class _Mock:
    """A mock draft as it stands, beside the real one that it began from."""

    context: Context
    real: DraftInputs
    saved: _Saved
    inputs: DraftInputs

    @classmethod
    def resume(cls, context: Context, key: str) -> Self:
        """Lay the picks that a button stands for over the real draft, unless that has changed."""
        text = button_texts.find(context.store, context.caller.server, key)
        again = f"Start another with {context.spell('draft mock')}."
        if text is None:
            raise InputError(f"That mock draft is too old. {again}")
        saved = _SAVED.validate_json(text)
        context.turn_to(saved.league)
        if context.my_team().id != saved.team:
            raise InputError(f"That mock draft is another team's. {again}")
        real = present_draft(context.snapshot, saved.team)
        if _layout(real) != saved.began_from:
            raise InputError(f"The real draft has changed since that mock began. {again}")
        picks = real.board.picks.copy()
        for entry, player in saved.picks.items():
            picks[entry] = real.prospects.index.get(player, NOBODY)
        return cls(context, real, saved, replace(real, board=replace(real.board, picks=picks)))

    @property
    def row(self) -> int:
        return self.real.board.row[self.saved.team]

    def key(self) -> str:
        """Store the picks so far, and return the argument of the buttons that go on from them."""
        context, board, players = self.context, self.inputs.board, self.real.prospects.players
        made = np.flatnonzero(board.picks != self.real.board.picks).tolist()
        picks = {n: players[board.picks[n]].id if board.picks[n] >= 0 else "" for n in made}
        text = _SAVED.dump_json(replace(self.saved, picks=picks)).decode()
        server, league = context.caller.server, context.entry.id
        return button_texts.keep(context.store, server, text, context.now, league)


def start(context: Context, league_id: str) -> Reply:
    """Begin a mock draft from where the real one stands."""
    context.turn_to(league_id)
    team = context.my_team()
    real = present_draft(context.snapshot, team.id)
    require_turns(context, real)
    if not len(real.board.turns(real.board.row[team.id])):
        raise InputError(f"{team.name} has nothing left to pick in the {real.draft.season} draft.")
    seed = int(context.now.timestamp())
    saved = _Saved(context.entry.id, team.id, seed, _layout(real), {})
    return _next_screen(_Mock(context, real, saved, real))


def choose(context: Context, key: str, player_id: str) -> Reply:
    """Take the player chosen from the menu, and let the room pick until the next turn."""
    mock = _Mock.resume(context, key)
    prospects, board = mock.inputs.prospects, mock.inputs.board
    player = prospects.index.get(player_id)
    if player is None or not board.open_to(mock.row, prospects.kinds)[player]:
        raise InputError("You can't take him in this mock draft. Choose another player.")
    picked = replace(mock.inputs, board=with_pick(board, mock.row, player))
    return _next_screen(replace(mock, inputs=picked))


def look_at(context: Context, key: str, position: str) -> Reply:
    """Show the same turn again, with one position's players in the menu."""
    return _turn_screen(_Mock.resume(context, key), position)


def finish(context: Context, key: str) -> Reply:
    """Make the caller's remaining picks for them, and grade the draft."""
    mock = _Mock.resume(context, key)
    inputs = mock.inputs
    board = finished(inputs.prospects, inputs.board, inputs.room, mock.row)
    return _grade_screen(replace(mock, inputs=replace(inputs, board=board)))


def _layout(real: DraftInputs) -> str:
    size, board = real.draft.size, real.board
    return fingerprint(real.draft.season, board.owners[:size], board.picks[:size] == OPEN)


def _next_screen(mock: _Mock) -> Reply:
    """Play on to the caller's next choice, or to the end."""
    inputs, row = mock.inputs, mock.row
    board = until_turn(inputs.board, inputs.room, row, mock.saved.seed)
    if len(board.turns(row)) and board.open_to(row, inputs.prospects.kinds).any():
        return _turn_screen(replace(mock, inputs=replace(inputs, board=board)), _ALL)
    board = finished(inputs.prospects, board, inputs.room, row)
    return _grade_screen(replace(mock, inputs=replace(inputs, board=board)))


def _turn_screen(mock: _Mock, position: str) -> Reply:
    """Show the caller's turn, with a menu of players."""
    inputs, row = mock.inputs, mock.row
    prospects, board, draft = inputs.prospects, inputs.board, inputs.draft
    players, seats, turn = prospects.players, prospects.seats, int(board.turns(row)[0])
    ranked = prospects.by_worth[board.open_to(row, prospects.kinds)[prospects.by_worth]]
    positions = np.array(seats.positions)[prospects.kinds[ranked]]
    listed = ranked[positions == position][:_CHOICES].tolist()
    hint = f"{named(players[listed[0]])} is the best left." if listed else ""
    if not listed:
        listed = shortlist(prospects, board, inputs.room, row, _CHOICES)
        hint = f"I would take {named(players[listed[0]])}."

    def adp(player: int) -> str:
        return f"{prospects.adp[player]:.0f}" if np.isfinite(prospects.adp[player]) else "-"

    facts, roster = [], board.roster(row)
    mine = np.flatnonzero(board.owners[:turn] == row)
    since = np.arange(mine[~board.kept[mine]].max(initial=-1) + 1, turn)
    since = board.picks[since[~board.kept[since] & (board.picks[since] >= 0)]]
    if gone := [named(players[p]) for p in prospects.by_worth[np.isin(prospects.by_worth, since)]]:
        facts.append(f"Just gone: {listing(gone, most=_RECALLED)}.")
    if len(roster):
        facts.append(f"You have {position_counts(inputs, roster)}.")
        empty = seats.left_open(prospects.kinds[roster].tolist())
        slots = (slot_label(slot) for seat, slot in enumerate(seats.slots) if empty >> seat & 1)
        if needs := list(dict.fromkeys(slots)):
            facts[-1] += f" Still to fill: {listing(needs)}."
    rows = [[named(players[p]), f"{prospects.worth[p]:.0f}", adp(p)] for p in listed]
    menu = [
        (players[p].id, f"{name}, value {value}, ADP {usual}".removesuffix(", ADP -"))
        for p, (name, value, usual) in zip(listed, rows, strict=True)
    ]
    views = [(_ALL, "All positions"), *((p, p) for p in seats.positions if p in positions)]
    key = mock.key()
    return Reply(
        f"You are up at {draft.label(turn + 1)}. {hint}",
        title=f"Mock draft, round {draft.round_of(turn + 1)} of {draft.rounds}",
        tone="info",
        facts=facts,
        tables=[Table("", rows[:_SHOWN], ["Player", value_heading(inputs), "ADP"], 0)],
        notes=["Practice only: the real draft is not touched."],
        actions=[
            Action("mock-pick", "Make your pick", key, menu),
            Action("mock-position", "Look at one position", key, views),
            Action("mock-finish", "Pick the rest for me", key),
        ],
        data={"pick": turn + 1, "players": [player_data(inputs, p) for p in listed]},
    )


def _grade_screen(mock: _Mock) -> Reply:
    """Grade the caller's picks as `/draft grades` would."""
    inputs, row = mock.inputs, mock.row
    prospects, board, draft = inputs.prospects, inputs.board, inputs.draft
    room = room_for(prospects, opening_board(board), inputs.habits, inputs.sources.fit)
    graded, points = hauls(prospects, board, draft, room), strengths(prospects, board, room)
    mine = graded[row]
    place = 1 + sum(bool(each.edges) and each.edge > mine.edge for each in graded)
    made = np.flatnonzero(~board.kept & (board.owners == row) & (board.picks >= 0)).tolist()
    picks = [(draft.label(entry + 1), int(board.picks[entry])) for entry in made]
    rows = [[at, named(prospects.players[p]), f"{prospects.worth[p]:.0f}"] for at, p in picks]
    letter = mine.grade or "B"
    side = "more" if mine.edge >= 0 else "less"
    return Reply(
        f"Your mock draft gets {'an' if letter in 'AF' else 'a'} {letter},"
        f" {ordinal(place)} of {len(graded)}.",
        title="Mock draft result",
        tone=_TONES[letter],
        facts=[
            f"Your picks are worth {abs(mine.edge):.0f} {side} than those slots usually bring.",
            f"The roster has {position_counts(inputs, board.roster(row))}. It should score"
            f" {points[row]:.0f} a week, {ordinal(1 + int((points > points[row]).sum()))} in the"
            " league.",
        ],
        tables=[Table("Your picks", rows, ["Pick", "Player", value_heading(inputs)], 1)],
        notes=["Practice only: the real draft is not touched."],
        actions=[Action("mock-start", "Play again", str(mock.saved.league))],
        data={
            "grade": letter,
            "edge": round(mine.edge, 1),
            "picks": [player_data(inputs, p) | {"pick": at} for at, p in picks],
        },
    )
