"""/week waivers."""

from collections.abc import Sequence

from analytics.charts.ranking import Bar, ranking_chart
from analytics.league.history import Team
from analytics.league.legal import Move, may_drop, why_illegal
from analytics.season.moves import RosterMoves
from analytics.season.state import SeasonState
from analytics.season.waivers import Bid, Claim, best_claims, faab_left, gain_per_week, suggest_bid
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.weekly_advice import weekly_advice
from bot.replies.data_age import data_age
from bot.replies.pictures import picture
from bot.replies.reply import Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.season import still_wanted

# A change in odds that shows in whole percentages.
_VISIBLE = 0.01


@weekly_advice
def waivers(context: Context, state: SeasonState, team: Team) -> Reply:
    """Suggest the free agents who would help a team most, with whom to drop and what to bid."""
    left = faab_left(state.season, team)
    for obstacle in why_illegal(state.situation, Move(team.id, "add")):
        if obstacle.kind == "closed":
            return Reply(
                obstacle.sentence,
                notes=[data_age(context.snapshot)],
                data={"claims": [], "faab_left": left},
            )
    claims = best_claims(state, team.id, check=still_wanted(context.snapshot))
    due = RosterMoves(state).with_room(Move(team.id, "add"))
    if not claims:
        return Reply(
            "No free agent would add a point to your season: keep your roster.",
            facts=[*_due_first(state, due), *_locks(state, team)],
            notes=small_print(context.snapshot, state),
            data={"claims": [], "faab_left": left},
        )
    bids = [
        suggest_bid(
            context.league.seasons,
            state.players,
            team,
            state.players[claim.add].position,
            gain_per_week(state, claim),
        )
        for claim in claims
    ]
    first, pairs = claims[0], list(zip(claims, bids, strict=True))
    steps = listing([f"Add {state.name(first.add)}", *_room_for(state, first, due)])
    bars = [Bar(_label(state, c.add), c.effect.points, f"+{c.effect.points:.0f}") for c in claims]
    title = "Points gained, rest of season"
    benefit = f"about {count(round(first.effect.points), 'point')} more over the rest of the season"
    if state.rules.guillotine and (survival := first.effect.playoffs).gain >= _VISIBLE:
        week, changes = state.weeks.start, [claim.effect.playoffs for claim in claims]
        title = f"Gain in your chance to survive week {week}"
        bars = [
            Bar(bar.name, 100 * change.gain, f"to {change.after}")
            for bar, change in zip(bars, changes, strict=True)
        ]
        benefit = f"your chance to survive week {week} goes from {survival.before}"
        benefit += f" to {survival.after}"
    alt = f"{title}. " + "; ".join(f"{bar.name} {bar.text}" for bar in bars)
    return Reply(
        f"{steps}: {benefit}.",
        images=[picture("waivers", alt, lambda: ranking_chart(title, bars))],
        facts=[
            *_due_first(state, due),
            *_odds(state, first),
            *_budget(state, left, bids[0]),
            *_locks(state, team),
        ],
        tables=[Table("Best moves, each on its own", [_row(state, due, *pair) for pair in pairs])],
        notes=[
            "Gains are this season's, over ordinary free agents.",
            *small_print(context.snapshot, state),
        ],
        data={"claims": [_data(state, *pair) for pair in pairs], "faab_left": left},
    )


def _label(state: SeasonState, player: str) -> str:
    known = state.players.get(player)
    return f"{state.name(player)}, {known.position}" if known else state.name(player)


def _due_first(state: SeasonState, due: Move) -> list[str]:
    """Say what the team must do before the platform lets it add anybody."""
    names, steps = state.situation.names, _steps(state, due.to_reserve, due.to_taxi, due.drops)
    if not due.off_reserve:
        return [f"Your roster is over the limit, so first {listing(steps)}."] if steps else []
    if due.drops == due.off_reserve and len(steps) == 1:
        return [f"{names(due.drops)} must come off reserve first, and would be your easiest drop."]
    room = f" To make room, {listing(steps)}." if steps else ""
    return [f"{names(due.off_reserve)} must come off reserve first.{room}"]


def _room_for(state: SeasonState, claim: Claim, due: Move) -> list[str]:
    """List the steps that make room for a claim, beyond those that are `due` in any case."""
    move = claim.move
    to_reserve, to_taxi = move.to_reserve[len(due.to_reserve) :], move.to_taxi[len(due.to_taxi) :]
    return _steps(state, to_reserve, to_taxi, move.drops[len(due.drops) :])


def _steps(
    state: SeasonState, to_reserve: Sequence[str], to_taxi: Sequence[str], drops: Sequence[str]
) -> list[str]:
    ways = (("move {} to reserve", to_reserve), ("move {} to taxi", to_taxi), ("drop {}", drops))
    return [text.format(listing([*map(state.name, who)])) for text, who in ways if who]


def _locks(state: SeasonState, team: Team) -> list[str]:
    """Warn if bench players whose games have begun cannot be dropped."""
    bench = state.so_far.left.keys() & {*team.players} - {*state.so_far.starters[team.id]}
    if all(may_drop(state.situation, Move(team.id, "add"), player) for player in bench):
        return []
    return ["Players whose games have begun can't be dropped: ask again when the week is over."]


def _row(state: SeasonState, due: Move, claim: Claim, bid: Bid | None) -> list[str]:
    no_drop = "no other move" if due.drops or due.off_reserve else "no drop needed"
    return [
        f"Add {_label(state, claim.add)}",
        listing(_room_for(state, claim, due)) or no_drop,
        *([f"{claim.effect.playoffs.after} to survive"] if state.rules.guillotine else []),
        f"+{claim.effect.points:.0f} pts",
        *([f"bid ${bid.amount}"] if bid else []),
    ]


def _odds(state: SeasonState, claim: Claim) -> list[str]:
    changes = [("playoff", claim.effect.playoffs), ("title", claim.effect.title)]
    if state.rules.guillotine:
        # The headline has the chance to survive.
        del changes[0]
    moved = [
        f"That lifts your {prize} odds by {count(round(100 * change.gain), 'percentage point')}."
        for prize, change in changes
        if change.gain > max(2 * change.error, 0.005)
    ]
    soon = claim.points_this_week
    return [
        *moved[:1],
        *([f"It adds {soon:.0f} points in week {state.weeks.start}."] if soon >= 1.5 else []),
    ]


def _budget(state: SeasonState, left: int | None, bid: Bid | None) -> list[str]:
    if left is None:
        return []
    if left < state.rules.faab_minimum:
        return [f"Your ${left} is below the minimum bid, so wait until he clears waivers."]
    if bid is None:
        return [f"You have ${left} left. The league has no winning bids yet to go by."]
    kind = f" at {bid.position}" if bid.position else ""
    return [
        f"Bid ${bid.amount} of your ${left}: that matches or beats {bid.beats:.0%} of this league's"
        f" {count(bid.sample, 'winning bid')}{kind}."
    ]


def _data(state: SeasonState, claim: Claim, bid: Bid | None) -> dict[str, object]:
    def named(player: str | None) -> dict[str, str] | None:
        return {"id": player, "name": state.plain_name(player)} if player else None

    prize = "survival" if state.rules.guillotine else "playoffs"
    return {
        "add": named(claim.add),
        "drop": named(claim.drop),
        "cut_first": [named(p) for p in claim.move.drops if p != claim.drop],
        "to_reserve": [*map(named, claim.move.to_reserve)],
        "off_reserve": [*map(named, claim.move.off_reserve)],
        "to_taxi": [*map(named, claim.move.to_taxi)],
        "points": round(claim.effect.points, 2),
        "points_this_week": round(claim.points_this_week, 2),
        f"{prize}_gain": round(claim.effect.playoffs.gain, 4),
        "title_gain": round(claim.effect.title.gain, 4),
        "bid": bid.amount if bid else None,
    }
