"""/week waivers."""

from analytics.charts.ranking import Bar, ranking_chart
from analytics.league.history import Team
from analytics.season.state import SeasonState
from analytics.season.waivers import Bid, Claim, best_claims, faab_left, suggest_bid
from analytics.words import count
from bot.commands.context import Context
from bot.commands.league.state import small_print, still_wanted, weekly_advice
from bot.commands.pictures import picture
from bot.reply import Reply, Table


@weekly_advice
def waivers(context: Context, state: SeasonState, team: Team) -> Reply:
    claims = best_claims(state, team.id, check=still_wanted(context))
    left = faab_left(state.season, team)
    if not claims:
        return Reply(
            "No free agent would add a point to your season: keep your roster.",
            notes=small_print(context, state),
            data={"claims": [], "faab_left": left},
        )
    bids = [
        suggest_bid(
            context.league.seasons,
            state.players,
            team,
            state.players[claim.add].position,
            claim.effect.points / len(state.weeks),
        )
        for claim in claims
    ]
    first, pairs = claims[0], list(zip(claims, bids, strict=True))
    drop = f" and drop {state.name(first.drop)}" if first.drop else ""
    bars = [Bar(_label(state, c.add), c.effect.points, f"+{c.effect.points:.0f}") for c in claims]
    title = "Points gained, rest of season"
    alt = f"{title}. " + "; ".join(f"{bar.name} {bar.text}" for bar in bars)
    return Reply(
        f"Add {state.name(first.add)}{drop}: about {count(round(first.effect.points), 'point')}"
        " more over the rest of the season.",
        images=[picture("waivers", alt, lambda: ranking_chart(title, bars))],
        facts=[*_odds(state, first), *_budget(state, left, bids[0])],
        tables=[Table("Best moves, each on its own", [_row(state, *pair) for pair in pairs])],
        notes=["Gains are this season's, over ordinary free agents.", *small_print(context, state)],
        data={"claims": [_data(state, *pair) for pair in pairs], "faab_left": left},
    )


def _label(state: SeasonState, player: str) -> str:
    known = state.players.get(player)
    return f"{known.name}, {known.position}" if known else state.name(player)


def _row(state: SeasonState, claim: Claim, bid: Bid | None) -> list[str]:
    return [
        f"Add {_label(state, claim.add)}",
        f"drop {state.name(claim.drop)}" if claim.drop else "no drop needed",
        f"+{claim.effect.points:.0f} pts",
        *([f"bid ${bid.amount}"] if bid else []),
    ]


def _odds(state: SeasonState, claim: Claim) -> list[str]:
    changes = (("playoff", claim.effect.playoffs), ("title", claim.effect.title))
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
        return {"id": player, "name": state.name(player)} if player else None

    return {
        "add": named(claim.add),
        "drop": named(claim.drop),
        "points": round(claim.effect.points, 2),
        "points_this_week": round(claim.points_this_week, 2),
        "playoffs_gain": round(claim.effect.playoffs.gain, 4),
        "title_gain": round(claim.effect.title.gain, 4),
        "bid": bid.amount if bid else None,
    }
