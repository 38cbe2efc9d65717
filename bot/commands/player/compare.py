"""/player compare."""

from collections.abc import Mapping, Sequence

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.league.legal import Move, why_illegal
from analytics.league.nfl import Player
from analytics.season.lineup import LineupAdvice
from analytics.season.moves import RosterMoves
from analytics.season.player_week import PlayerWeek
from analytics.season.start_sit import StartChoice, draw_weeks, outscores, start_choices
from analytics.season.state import SeasonState
from analytics.season.warming import compile_kernels
from analytics.value.values import Values
from analytics.words import chance, listing
from bot.commands.context import Context
from bot.commands.player.week_words import absence_words, opponent_words, range_words
from bot.commands.players import find_players
from bot.replies import player_words as words
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.lineups import advice_with_draws
from bot.snapshot.player_names import owners_of
from bot.snapshot.player_weeks import has_week_ahead, next_game, this_week
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

_FEWEST, _MOST = 2, 4
# Values closer than this share of the higher, or than so many points, are called about the same.
_CLOSE_SHARE, _CLOSE_POINTS = 0.05, 2
# A free agent must add so many points this week to be worth a roster move.
_WORTH_A_MOVE = 0.5


def compare(context: Context, names: str) -> Reply:
    """Answer /player compare with whom to start this week, and who is the better to hold."""
    context.refresh()
    found = {player.id: player for player in find_players(context, names)}
    if not _FEWEST <= len(found) <= _MOST:
        raise InputError("Name two to four different players, with commas between them.")
    snapshot = context.snapshot
    values = league_values(snapshot)
    players = [values.state.players.get(id_, player) for id_, player in found.items()]
    players.sort(key=lambda p: (-values.of(p.id).total, values.rank(p.id) is None, p.id))
    hold = _hold_sentence(values, players)
    rows = [
        [values.state.name(p.id), words.position_rank(values, p.id), f"{values.of(p.id).total:.0f}"]
        for p in players
    ]
    title = f"Value {words.horizon_words(values)}"
    holding = Table(title, rows, header=["Player", "Rank", "Value"], player_column=0)
    listed = {p.id: {"id": p.id, "name": p.name, "value": values.of(p.id).total} for p in players}
    if snapshot.league.current.current_week is None or not has_week_ahead(snapshot):
        return Reply(
            hold,
            title="Who is worth more",
            tone="info",
            tables=[holding],
            notes=words.value_notes(snapshot),
            details=[words.WHAT_VALUE_IS],
            questions=_moves(snapshot, players),
            data={"start": [], "hold": players[0].id, "players": list(listed.values())},
        )

    state = values.state
    weeks = {player.id: this_week(snapshot, player.id) for player in players}
    draws = draw_weeks(state, weeks)
    advice, choices = _lineup_advice(snapshot, players), {}
    if advice:
        choices = start_choices(state, snapshot.my_team(), advice, draws)
    order = sorted(weeks, key=lambda p: (-(_win(choices.get(p)) or 0), -weeks[p].points, p))
    starts = _starts(advice, choices, order) if advice else []
    order.sort(key=lambda p: (p not in starts[:1], p not in starts, p not in choices))
    first, *others = order
    often = {other: outscores(draws[first], draws[other]) for other in others}
    if advice and choices:
        headline = _lineup_verdict(snapshot, advice, choices, starts, order)
    else:
        headline = _points_verdict(state, weeks, order)
    moves = _moves(snapshot, [state.players[player] for player in order])
    return Reply(
        headline,
        title=f"Start or sit, week {state.weeks.start}",
        tone="good" if starts else "info",
        facts=[*_outscoring(state, weeks, first, often), hold],
        tables=[_week_table(snapshot, order, weeks, choices), holding],
        notes=words.value_notes(snapshot),
        details=[
            "Your chance is with the rest of your best lineup, against their best.",
            words.WHAT_RANGE_IS,
            words.WHAT_VALUE_IS,
        ],
        questions=[NextQuestion("My whole lineup", "week lineup"), *moves] if advice else moves,
        data={
            "start": starts,
            "hold": players[0].id,
            "players": [
                listed[p]
                | {
                    "points": round(weeks[p].points, 2),
                    "win_probability": _win(choices.get(p)),
                    "outscores": {q: outscores(draws[p], draws[q]) for q in order if q != p},
                }
                for p in order
            ],
        },
    )


def warm_up() -> None:
    """Load the simulator ahead of the first question."""
    compile_kernels()


def _lineup_advice(snapshot: Snapshot, players: Sequence[Player]) -> LineupAdvice | None:
    """Advise the viewer's lineup, if it can still be set and the choice is theirs to make."""
    state, team = league_values(snapshot).state, snapshot.find_my_team()
    if team is None or team.eliminated is not None or snapshot.league.platform == "files":
        return None
    owners = owners_of(snapshot)
    theirs = [player for player in players if owners.get(player.id, team) != team]
    if theirs or why_illegal(state.situation, Move(team.id, "lineup")):
        return None
    if state.season != snapshot.league.current:
        return None
    if not all(_may_add(snapshot, team, p) for p in players if p.id not in team.players):
        return None
    return advice_with_draws(snapshot, team.id)


def _may_add(snapshot: Snapshot, team: Team, player: Player) -> bool:
    """Tell whether a team could claim a player, making room for him if need be."""
    values = league_values(snapshot)
    move = RosterMoves(values.state, values).with_room(Move(team.id, "add", (player.id,)))
    return not why_illegal(values.state.situation, move)


def _moves(snapshot: Snapshot, players: Sequence[Player]) -> list[NextQuestion]:
    """Offer to get the first of these players, unless he is already the viewer's."""
    first, mine = players[0], snapshot.find_my_team()
    if mine and first.id in mine.players:
        return []
    return words.move_for(snapshot, first, first.name)


def _win(choice: StartChoice | None) -> float | None:
    return choice.win.value if choice and choice.win else None


def _starts(
    advice: LineupAdvice, choices: Mapping[str, StartChoice], order: Sequence[str]
) -> list[str]:
    """List those to start: the best lineup's own, unless a free agent would improve on it."""
    starts = [p for p in order if p in choices and p in advice.best.starters]
    for player in order:
        choice = choices.get(player)
        if choice and player not in advice.expected and choice.gain > _WORTH_A_MOVE:
            return [player, *(p for p in starts if p != choice.benched)]
    return starts


def _lineup_verdict(
    snapshot: Snapshot,
    advice: LineupAdvice,
    choices: Mapping[str, StartChoice],
    starts: Sequence[str],
    order: Sequence[str],
) -> str:
    state = league_values(snapshot).state
    aim = "survive" if state.rules.guillotine else "win"
    rival = next((p for p in order if p in choices and p not in starts), None)
    if not starts:
        best, ahead = state.name(order[0]), choices[order[0]].benched
        if len(choices) == 1 and ahead:
            obstacle = f"{state.plain_name(order[1])} {_why_not(snapshot, order[1])}"
            return f"{obstacle}, and I would play {state.name(ahead)} ahead of {best}."
        over = f", but I would play {state.name(ahead)} ahead of him" if ahead else ""
        return f"{best} is the better start{over}."
    names = listing([state.name(player) for player in starts])
    verb = "Start" if starts[0] in advice.expected else "Add and start"
    win = choices[starts[0]].win
    if rival is None:
        unable = [p for p in order if p not in starts]
        if unable:
            return f"{verb} {names}: {state.plain_name(unable[0])} {_why_not(snapshot, unable[0])}."
        return f"{verb} {names}: your best lineup has room for {_all(len(starts))}."
    other = choices[rival].win
    if win is None or other is None:
        return f"{verb} {names} over {state.name(rival)}."
    if str(win) == str(other) or other.value > win.value:
        return f"{verb} {names}: you {aim} {win}, and {state.name(rival)} would do about as well."
    return f"{verb} {names}: you {aim} {win}, against {other} with {state.name(rival)}."


def _all(number: int) -> str:
    return "both" if number == _FEWEST else "them all"


def _why_not(snapshot: Snapshot, player: str) -> str:
    state, team = league_values(snapshot).state, snapshot.my_team()
    if absence := absence_words(state, state.players[player]):
        return absence
    if player in state.so_far.left:
        return "is locked where he is"
    if player in (*team.reserve, *team.taxi):
        return "is not on your active roster"
    return "has no open slot"


def _points_verdict(
    state: SeasonState, weeks: Mapping[str, PlayerWeek], order: Sequence[str]
) -> str:
    first, second = order[:2]
    name, mine, other = state.name(first), weeks[first].points, weeks[second].points
    figures = f"{mine:.1f} to {state.name(second)}'s {other:.1f}"
    if not any(week.points for week in weeks.values()):
        return f"None of them has any points coming in week {state.weeks.start}."
    if all(week.stage == "over" for week in weeks.values()):
        return f"{name} scored most this week: {figures}."
    absence = absence_words(state, state.players[second])
    if absence and not other:
        return f"{name} is the one this week: {state.plain_name(second)} {absence}."
    return f"{name} should score most this week: {figures}."


def _outscoring(
    state: SeasonState, weeks: Mapping[str, PlayerWeek], first: str, often: Mapping[str, float]
) -> list[str]:
    """Say how often the first player outscores each other, where that is still open."""
    playing = [p for p, week in weeks.items() if week.points]
    shares = [
        f"{state.plain_name(other)} {chance(share)}"
        for other, share in often.items()
        if other in playing and {weeks[first].stage, weeks[other].stage} != {"over"}
    ]
    if first not in playing or not shares:
        return []
    return [f"{state.plain_name(first)} outscores {listing(shares)} of the time."]


def _hold_sentence(values: Values, players: Sequence[Player]) -> str:
    first, second = players[:2]
    most, next_ = values.of(first.id).total, values.of(second.id).total
    if not round(most):
        return "None of them is worth more than a free agent to hold."
    if most - next_ < max(_CLOSE_POINTS, _CLOSE_SHARE * most):
        return f"{first.name} and {second.name} are worth about the same to hold."
    return f"{first.name} is the better to hold."


def _week_table(
    snapshot: Snapshot,
    order: Sequence[str],
    weeks: Mapping[str, PlayerWeek],
    choices: Mapping[str, StartChoice],
) -> Table:
    state = league_values(snapshot).state
    has_chances = any(choice.win for choice in choices.values())
    header = ["Player", "Pts"]
    if has_chances:
        header.append("Survive" if state.rules.guillotine else "Win")
    rows = []
    for id_ in order:
        player, week, choice = state.players[id_], weeks[id_], choices.get(id_)
        row = [state.name(id_), f"{week.points:.1f}"]
        if has_chances:
            row.append(str(choice.win) if choice else "")
        opponent = opponent_words(player, next_game(snapshot, player))
        if not week.points and (absence := state.absence(id_)):
            row.append(absence)
        elif week.stage == "ahead":
            row.append(f"{opponent}, likely {range_words(week)}".removeprefix(", "))
        elif week.stage == "unreported":
            row.append("kicked off, no score yet")
        else:
            row.append("final" if week.stage == "over" else f"{week.scored:.1f} so far")
        rows.append(row)
    return Table("This week", rows, header=header, player_column=0)
