"""/week lineup."""

from analytics.league.history import Team
from analytics.league.legal import Move, is_open, must_leave_reserve, why_illegal
from analytics.league.slots import slot_label
from analytics.season.lineup import LineupAdvice, fill_ins
from analytics.season.state import SeasonState, awaits_draft
from analytics.words import count, listing, with_article
from bot.commands.context import Context
from bot.commands.weekly_advice import weekly_advice
from bot.replies.reply import NextQuestion, Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.lineups import lineup_advice
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

# A swap between players this near in expected points is called close.
_CLOSE = 1.0


@weekly_advice
def lineup(context: Context, state: SeasonState, team: Team) -> Reply:
    """Tell a team which changes give its lineup the best chance this week."""
    if obstacles := why_illegal(state.situation, Move(team.id, "lineup")):
        return Reply(obstacles[0].sentence)
    advice = lineup_advice(context.snapshot, team.id)
    slots, best, locked = state.rules.slots, advice.best.starters, state.so_far.left
    changes = [[slot_label(slots[seat]), _swap(state, advice, *who)] for seat, *who in advice.swaps]
    changes += [
        [slot_label(slots[seat]), f"Move {state.name(p)} here"] for seat, p in advice.shifts
    ]
    chance = "survival" if state.rules.guillotine else "win_probability"
    holes = [slots[seat] for seat in advice.holes] if state.so_far.open else []
    may_add = is_open(state.situation, team.id, "add")
    adds = [NextQuestion("Whom to add", "week waivers")] if may_add else []
    details = ["Your chance at your best is the one in the matchup and the weekly post."]
    if locked.keys() & team.players:
        details.append("Players whose games have begun stay put.")
    tables = [Table("Changes", changes)] if changes else []
    return Reply(
        _headline(state, advice, holes if may_add else []),
        title=f"Lineup for week {state.weeks.start}",
        tone="caution" if changes or holes else "good",
        avatar=team.avatar,
        facts=[*_holes(context, state, team, holes), *_cautions(state, team, advice)],
        tables=[*tables, _best_lineup(state, advice, may_add=may_add)],
        notes=small_print(context.snapshot, state),
        details=details,
        questions=[*adds, NextQuestion("My matchup", "week matchup")],
        data={
            "week": state.weeks.start,
            "lineup": [
                {
                    "slot": slot,
                    "id": player,
                    "name": player and state.plain_name(player),
                    "points": round(advice.expected.get(player or "", 0), 2),
                    "locked": player in locked,
                }
                for slot, player in zip(slots, best, strict=True)
            ],
            "changes": [
                {"slot": slots[seat], "start": new, "bench": old} for seat, new, old in advice.swaps
            ],
            "points": round(advice.best.points, 2),
            "present_points": round(advice.present.points, 2),
            chance: advice.best.win and advice.best.win.value,
            f"present_{chance}": advice.present.win and advice.present.win.value,
        },
    )


def prepare(snapshot: Snapshot) -> None:
    """Rate every team's lineup before anybody asks."""
    season = snapshot.league.current
    if awaits_draft(season) or season.rules.best_ball or season.current_week is None:
        return
    for team in season.survivors(season.current_week):
        snapshot.progress("Setting lineups")
        lineup_advice(snapshot, team.id)


def _headline(state: SeasonState, advice: LineupAdvice, holes: list[str]) -> str:
    present, best, week = advice.present, advice.best, state.weeks.start
    aim = "survive" if state.rules.guillotine else "win"
    if not (advice.swaps or holes):
        outlook = f"about {best.points:.0f} points"
        if best.win:
            outlook = with_article(f"{best.win} chance to {aim}")
        verdict = "the best you have" if state.so_far.open else "locked"
        return f"Your lineup is {verdict} for week {week}: {outlook}."
    make = f"Make {count(len(advice.swaps), 'change')}"
    add = f"add {count(len(holes), 'free agent')}"
    if not advice.swaps:
        make = f"Your lineup is the best you have, but {add}"
    elif holes:
        make += f" and {add}"
    make += f" for week {week}"
    if str(best.win) != str(present.win):
        return f"{make}: your chance to {aim} goes from {present.win} as set to {best.win}."
    gain = best.points - present.points
    if gain >= 1.5:
        return f"{make}: you gain about {gain:.0f} points."
    return f"{make}: it is a close call."


def _swap(state: SeasonState, advice: LineupAdvice, new: str | None, old: str | None) -> str:
    def described(player: str) -> str:
        absence = state.absence(player)
        # His tag says that he is out.
        return state.name(player, None if absence == "out" else absence or _points(advice, player))

    if new is None or old is None:
        return f"Start {described(new)}" if new else f"Bench {described(old or '')}"
    gain = advice.expected[new] - advice.expected.get(old, 0)
    text = f"Start {described(new)} for {described(old)}"
    if state.absence(old) or gain >= _CLOSE:
        return text
    if gain >= 0:
        return f"{text}: a close call"
    return f"{text}: fewer points, but a better fit for this week"


def _points(advice: LineupAdvice, player: str) -> str:
    return f"{advice.expected.get(player, 0):.1f} pts"


def _holes(context: Context, state: SeasonState, team: Team, slots: list[str]) -> list[str]:
    """Name the slots that nobody on the roster can fill, and free agents for them."""
    if not slots:
        return []
    offers = []
    for found in fill_ins(state, team, slots, league_values(context.snapshot)):
        offers.append(state.name(found.player, f"{found.points:.1f} pts"))
        if found.replaces_same_position:
            offers[-1] += f" in place of another {state.players[found.player].position}"
    labels = listing([*dict.fromkeys(map(slot_label, slots))], "or")
    add = f" Free to add: {listing(offers, most=4)}." if offers else ""
    return [f"You have nobody who is expected to play at {labels}.{add}"]


def _cautions(state: SeasonState, team: Team, advice: LineupAdvice) -> list[str]:
    """Warn of starters with injury tags, and of players who should come off reserve."""
    movable = [p for p in advice.best.starters if p in state.players and p not in state.so_far.left]
    doubts = [state.players[p] for p in movable if p and not state.absence(p)]
    unsure = [state.name(p.id) for p in doubts if p.injury]
    unsure += [
        f"{p.name} (still tagged {p.stale_injury.lower()}, but projected to play)"
        for p in doubts
        if p.stale_injury
    ]
    fit = must_leave_reserve(state.situation, team)
    against_adds = why_illegal(state.situation, Move(team.id, "add"))
    back = [
        state.name(player)
        for player in team.reserve
        if player not in fit and not state.absence(player) and advice.expected.get(player, 0) > 0
    ]
    facts = [f"Check before kickoff: {listing(unsure, most=4)}."] if unsure else []
    facts += [obstacle.sentence for obstacle in against_adds if obstacle.kind == "reserve"]
    if back:
        facts.append(f"On your injured reserve but not listed as out: {listing(back, most=4)}.")
    return facts


def _best_lineup(state: SeasonState, advice: LineupAdvice, *, may_add: bool) -> Table:
    rows, hole = [], "(free agent)" if may_add and state.so_far.open else "(nobody)"
    for seat, player in enumerate(advice.best.starters):
        label = slot_label(state.rules.slots[seat])
        if player is None or seat in advice.holes:
            rows.append([label, hole, ""])
        else:
            rows.append([label, state.name(player), f"{advice.expected.get(player, 0):.1f}"])
    title = f"Best lineup: about {advice.best.points:.0f} points"
    return Table(title, rows, ["Slot", "Player", "Pts"], player_column=1)
