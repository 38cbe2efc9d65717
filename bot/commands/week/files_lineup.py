"""/week lineup in a league from files, which has no opponent or present lineup to weigh."""

from analytics.league.history import Team
from analytics.league.slots import fill_slots, slot_label
from analytics.season.state import SeasonState
from bot.commands.context import Context
from bot.commands.weekly_advice import weekly_advice
from bot.replies.reply import Reply, Table
from bot.replies.small_print import small_print


@weekly_advice
def lineup(context: Context, state: SeasonState, team: Team) -> Reply:
    """Answer /week lineup in a league from files with the lineup of most expected points."""
    able = [p for p in team.players if p in state.outlooks and not state.absence(p)]
    points = dict(zip(able, state.forecast(able, 1).means[0].tolist(), strict=True))
    ranked = sorted(able, key=lambda player: -points[player])
    slots, week = state.rules.slots, state.weeks.start
    best = fill_slots(slots, ((player, state.players[player].positions) for player in ranked))
    total = sum(points[player] for player in best if player)
    rows = [
        [slot_label(slot), state.name(p, f"{points[p]:.1f} pts") if p else "nobody can play"]
        for slot, p in zip(slots, best, strict=True)
    ]
    return Reply(
        f"Your best lineup for week {week} should score about {total:.0f} points.",
        tables=[Table("Start", rows)],
        notes=[
            "I don't know your opponent or whom you have started, so this is the most points for"
            " the whole week.",
            *small_print(context.snapshot, state),
        ],
        data={
            "week": week,
            "points": round(total, 2),
            "lineup": [
                {"slot": slot, "id": p, "name": p and state.plain_name(p)}
                for slot, p in zip(slots, best, strict=True)
            ],
        },
    )
