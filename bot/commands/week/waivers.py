"""/week waivers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.league.legal import Move, is_open, may_drop, not_free, why_illegal
from analytics.league.nfl import Player
from analytics.league.slots import slot_label
from analytics.season.bids import Bid, faab_left, past_bids, suggest_bid
from analytics.season.state import SeasonState, awaits_draft
from analytics.season.waivers import Claim, Pickup, Plan, WaiverAdvice, WaiverWire
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.players import find_player
from bot.commands.weekly_advice import weekly_advice
from bot.replies.data_age import data_age
from bot.replies.reply import NextQuestion, Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.odds import season_stock
from bot.snapshot.player_names import league_names, owned_suggestion
from bot.snapshot.season import still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

# Fewer points than this are not worth a mention.
_FEW_POINTS = 1.5
_SUGGESTIONS = 25


@weekly_advice
def waivers(
    context: Context,
    state: SeasonState,
    team: Team,
    position: str | None = None,
    player: str | None = None,
) -> Reply:
    """Say whom a team should add, whom to drop and what to bid, or weigh the player named."""
    wanted = find_player(context, player) if player else None
    position = position.upper() if position else None
    _check_position(state, wanted, position)
    left = faab_left(state.season, team)
    for obstacle in why_illegal(state.situation, Move(team.id, "add")):
        if obstacle.kind == "closed":
            return _refusal(context, obstacle.sentence, left)
    if wanted and (refusal := _not_free(context, state, team, wanted)):
        return refusal

    snapshot = context.snapshot
    if wanted:
        advice = _wire(snapshot, team.id).advise_on(wanted.id)
    else:
        advice = _advice(snapshot, team.id, position)
    steps = sorted(advice.plan.steps, key=lambda step: -step.weekly_gain)
    plan = replace(advice.plan, steps=tuple(steps))
    bids = _plan_bids(context, state, team, plan)
    facts = _due_first(state, advice.due)
    if plan.steps:
        headline = _headline(context, state, plan, bids[0] if wanted else None)
        facts = [*_odds(state, plan), *_budget(state, left, bids, bool(wanted)), *facts]
    elif wanted:
        headline = _pass_on(context, state, team, advice, wanted)
    elif plan.last_resorts:
        headline = "No free agent is worth more than a player you would have to drop."
    else:
        headline = f"No free {position or 'agent'} is worth a move: keep your roster."
    planned = {step.add for step in plan.steps}
    others = [] if wanted else [claim for claim in advice.claims if claim.add not in planned]
    return Reply(
        headline,
        title=f"Waivers for week {state.weeks.start}",
        tone="good" if plan.steps else "even",
        avatar=team.avatar,
        facts=[*facts, *_holes_left(context, state, plan), *_locks(state, team)],
        tables=[*_plan_table(state, plan, bids), *_others_table(context, state, team, others)],
        notes=small_print(snapshot, state),
        details=[
            "Points are what your starters gain over the rest of the season, if an ordinary free"
            " agent would cover later byes and injuries anyway.",
            "I never drop a player for one of less value. Bids are a rule of thumb.",
        ],
        questions=[NextQuestion("My lineup", "week lineup")],
        data={
            "claims": [
                _claim_data(context, state, claim, _bid(context, state, team, claim))
                for claim in advice.claims
            ],
            "plan": [_data(context, state, *pair) for pair in zip(plan.steps, bids, strict=True)],
            "faab_left": left,
        },
    )


def prepare_team(snapshot: Snapshot, team: Team) -> None:
    """Weigh the free agents for a team that may add one, before its manager asks."""
    if not awaits_draft(snapshot.league.current):
        state = league_values(snapshot).state
        if state.weeks and is_open(state.situation, team.id, "add"):
            _advice(snapshot, team.id, None)


@once_per_revision
def _advice(snapshot: Snapshot, team: int, position: str | None) -> WaiverAdvice:
    return _wire(snapshot, team).advise(position)


def _wire(snapshot: Snapshot, team: int) -> WaiverWire:
    values, find_stock = league_values(snapshot), partial(season_stock, snapshot)
    return WaiverWire(values.state, team, values, still_wanted(snapshot), find_stock)


def complete_free_agent(context: Context, typed: str) -> list[str]:
    """Suggest the free agents who fit what is typed, the most notable first."""
    fitting = league_names(context.snapshot).active.like(typed)
    taken = not_free(context.league.current, fitting)
    free = [player for player in fitting if player.id not in taken]
    return [owned_suggestion(context.snapshot, player) for player in free[:_SUGGESTIONS]]


def _check_position(state: SeasonState, wanted: Player | None, position: str | None) -> None:
    """Raise InputError if the league starts nobody at the position asked about."""
    if wanted and not state.stand_ins.keys() & wanted.positions:
        raise InputError(f"{wanted.name} plays {wanted.position}, and this league starts none.")
    if position and position not in state.stand_ins:
        started = listing([*state.stand_ins], "or")
        raise InputError(f"This league starts no {position}. Try {started}.")


def _refusal(context: Context, headline: str, left: int | None) -> Reply:
    data: dict[str, object] = {"claims": [], "plan": [], "faab_left": left}
    return Reply(headline, notes=[data_age(context.snapshot)], data=data)


def _not_free(context: Context, state: SeasonState, team: Team, wanted: Player) -> Reply | None:
    """Say why a player cannot be claimed, or return None if he can."""
    name, left = state.name(wanted.id), faab_left(state.season, team)
    if wanted.id in team.players:
        return _refusal(context, f"{name} is already on your roster.", left)
    for owner in state.season.teams:
        if wanted.id in owner.players:
            reply = _refusal(context, f"{name} is not a free agent: {owner.name} has him.", left)
            trade = NextQuestion("Trade for him", "trade find", {"target": wanted.id})
            may_trade = all(is_open(state.situation, t.id, "trade") for t in (team, owner))
            return replace(reply, questions=[trade] if may_trade else [])
    for obstacle in why_illegal(state.situation, Move(team.id, "add", (wanted.id,))):
        if obstacle.kind == "not free":
            return _refusal(context, obstacle.sentence, left)
    return None


def _bid(context: Context, state: SeasonState, team: Team, pickup: Pickup) -> Bid | None:
    position = state.players[pickup.add].position
    past = _past_bids(context.snapshot)
    return suggest_bid(context.league.current, past, team, position, pickup.weekly_gain)


@once_per_revision
def _past_bids(snapshot: Snapshot) -> list[tuple[str, float]]:
    return past_bids(snapshot.league.seasons, league_values(snapshot).state.players)


def _plan_bids(context: Context, state: SeasonState, team: Team, plan: Plan) -> list[Bid | None]:
    """Bid on each step in turn, so that the team can pay for them all."""
    bids = []
    for step in plan.steps:
        bids.append(bid := _bid(context, state, team, step))
        team = replace(team, faab_spent=team.faab_spent + (bid.amount if bid else 0))
    return bids


def _headline(context: Context, state: SeasonState, plan: Plan, bid: Bid | None) -> str:
    """Say what to do and what it gains, leading with the bid if one is given."""
    first = plan.steps[0]
    if len(plan.steps) > 1:
        move = f"Add {listing([_label(state, step.add) for step in plan.steps], most=5)}"
    else:
        add = f"Bid ${bid.amount} on" if bid else "Add"
        move = listing([f"{add} {_label(state, first.add)}", *_room_for(state, first)])
    points = plan.effect.points if plan.effect else 0.0
    soon = sum(step.points_this_week for step in plan.steps)
    if soon >= _FEW_POINTS and (state.rules.guillotine or soon > points - _FEW_POINTS):
        return f"{move}: about {soon:.0f} more points in week {state.weeks.start}."
    if points >= _FEW_POINTS:
        return f"{move}: about {points:.0f} more points over the rest of the season."
    if league_values(context.snapshot).of(first.add).later:
        return f"{move}: little help now, but more to hold for later seasons."
    return f"{move}: a better bench, though your starters gain little."


def _pass_on(
    context: Context, state: SeasonState, team: Team, advice: WaiverAdvice, wanted: Player
) -> str:
    """Say why the player asked about is not worth a claim."""
    name = _label(state, wanted.id)
    if advice.claims:
        bid = _bid(context, state, team, advice.claims[0])
        most = f" If you want him anyway, bid ${bid.amount}." if bid else ""
        return f"Pass on {name}: he would hardly help your team.{most}"
    costly = next(iter(advice.plan.last_resorts), None)
    if costly is None or costly.drop is None:
        return f"You have no legal way to make room for {name} now."
    worth = _two_values(context, costly.drop, wanted.id)
    return f"Pass on {name}: your easiest drop, {state.name(costly.drop)}, is worth more{worth}."


def _label(state: SeasonState, player: str) -> str:
    return state.name(player, state.players[player].position)


def _plan_table(state: SeasonState, plan: Plan, bids: Sequence[Bid | None]) -> list[Table]:
    """List the steps of a plan that has several. The headline has the whole of a single one."""
    if len(plan.steps) < 2:
        return []
    rows = []
    for step, bid in zip(plan.steps, bids, strict=True):
        rows.append([_label(state, step.add), listing(_room_for(state, step)) or "no drop needed"])
        if bid:
            rows[-1].append(f"bid ${bid.amount}")
    return [Table("The plan", rows)]


def _others_table(
    context: Context, state: SeasonState, team: Team, claims: Sequence[Claim]
) -> list[Table]:
    values, rows = league_values(context.snapshot), []
    bids = [_bid(context, state, team, claim) for claim in claims]
    for claim, bid in zip(claims, bids, strict=True):
        gain, value = f"{round(claim.effect.points):+}", f"{values.of(claim.add).total:.0f}"
        price = [f"${bid.amount}"] if bid else []
        room = listing(_room_for(state, claim)) or "no drop needed"
        rows.append([_label(state, claim.add), gain, value, *price, room])
    header = ["Add", "Pts", "Val", "Bid"] if any(bids) else ["Add", "Pts", "Val"]
    return [Table("Other options", rows, header, player_column=0)] if rows else []


def _due_first(state: SeasonState, due: Move) -> list[str]:
    """Say what the team must do before the platform lets it add anybody."""
    names, steps = state.situation.names, _steps(state, due.to_reserve, due.to_taxi, due.drops)
    if not due.off_reserve:
        return [f"Your roster is over the limit, so first {listing(steps)}."] if steps else []
    if due.drops == due.off_reserve and len(steps) == 1:
        return [f"{names(due.drops)} must come off reserve first, and would be your easiest drop."]
    room = f" To make room, {listing(steps)}." if steps else ""
    return [f"{names(due.off_reserve)} must come off reserve first.{room}"]


def _room_for(state: SeasonState, pickup: Pickup) -> list[str]:
    """List the steps that make room for a pickup, beyond those made before it."""
    move, before = pickup.move, pickup.before
    to_reserve = move.to_reserve[len(before.to_reserve) :]
    to_taxi, drops = move.to_taxi[len(before.to_taxi) :], move.drops[len(before.drops) :]
    return _steps(state, to_reserve, to_taxi, drops)


def _steps(
    state: SeasonState, to_reserve: Sequence[str], to_taxi: Sequence[str], drops: Sequence[str]
) -> list[str]:
    ways = (("move {} to reserve", to_reserve), ("move {} to taxi", to_taxi), ("drop {}", drops))
    return [text.format(listing([*map(state.name, who)])) for text, who in ways if who]


def _holes_left(context: Context, state: SeasonState, plan: Plan) -> list[str]:
    """Name the slots that the plan leaves empty this week, and what filling them would cost."""
    if not plan.holes_left:
        return []
    slots = listing([*dict.fromkeys(map(slot_label, plan.holes_left))], "or")
    told = [f"You still have nobody at {slots} this week."]
    for costly in plan.last_resorts:
        if costly.drop:
            told.append(
                f"Your call: {state.name(costly.add)} gives you {costly.points_this_week:.0f}"
                f" points now, but costs {state.name(costly.drop)}, who is worth more to hold"
                f"{_two_values(context, costly.drop, costly.add)}."
            )
    return [" ".join(told)]


def _two_values(context: Context, greater: str, lesser: str) -> str:
    """Put two players' values in brackets, unless they round to the same."""
    high, low = (round(league_values(context.snapshot).of(p).total) for p in (greater, lesser))
    return f" ({high} to {low})" if high > low else ""


def _locks(state: SeasonState, team: Team) -> list[str]:
    """Warn if bench players whose games have begun cannot be dropped."""
    bench = state.so_far.left.keys() & {*team.players} - {*state.so_far.starters[team.id]}
    if all(may_drop(state.situation, Move(team.id, "add"), player) for player in bench):
        return []
    return ["Players whose games have begun can't be dropped: ask again when the week is over."]


def _odds(state: SeasonState, plan: Plan) -> list[str]:
    """Say which holes the plan fills, and what it does to the team's odds if that shows."""
    if plan.effect is None:
        return []
    parts = []
    if filled := [slot for slot in dict.fromkeys(plan.holes) if slot not in plan.holes_left]:
        parts.append(f"covers {listing([*map(slot_label, filled)])} this week")
    first = "chance to survive the week" if state.rules.guillotine else "playoff odds"
    for prize, change in ((first, plan.effect.playoffs), ("title odds", plan.effect.title)):
        if change.gain > max(2 * change.error, 0.01):
            gain = count(round(100 * change.gain), "percentage point")
            parts.append(f"lifts your {prize} by {gain}")
            break
    return [f"That {', and '.join(parts)}."] if parts else []


def _budget(
    state: SeasonState, left: int | None, bids: Sequence[Bid | None], bid_is_told: bool
) -> list[str]:
    """Say what the plan costs, and how a single bid compares with the league's past ones."""
    if left is None:
        return []
    if left < state.rules.faab_minimum:
        return [f"Your ${left} is below the minimum bid, so wait until he clears waivers."]
    if not left:
        return ["You have no FAAB left, so any paid bid beats yours."]
    total, bid = sum(bid.amount for bid in bids if bid), bids[0]
    if len(bids) > 1 or bid is None:
        return [f"Bid ${total} of your ${left} in all."]
    text = f"{'That is' if bid_is_told else 'Bid'} ${total} of your ${left}"
    if bid.worth > bid.amount:
        return [f"{text}. He is worth about ${bid.worth}, so you may be outbid."]
    if bid.amount and not bid.sample:
        return [f"{text}. The league has too few past bids to go by."]
    if bid.beats < 0.5:
        return [f"{text}: he is not worth a bidding war."]
    kind = f" at {bid.position}" if bid.position else ""
    past = count(bid.sample, "paid claim")
    return [f"{text}: more than {bid.beats:.0%} of this league's {past}{kind}."]


def _data(
    context: Context, state: SeasonState, pickup: Pickup, bid: Bid | None
) -> dict[str, object]:
    values = league_values(context.snapshot)

    def named(player: str | None) -> dict[str, object] | None:
        if player is None:
            return None
        return {"id": player, "name": state.plain_name(player), "value": values.of(player).total}

    move, before = pickup.move, pickup.before
    return {
        "add": named(pickup.add),
        "drop": named(pickup.drop),
        "cut_first": [*map(named, before.drops)],
        "to_reserve": [*map(named, move.to_reserve)],
        "off_reserve": [*map(named, move.off_reserve)],
        "to_taxi": [*map(named, move.to_taxi)],
        "points_this_week": round(pickup.points_this_week, 2),
        "bid": bid.amount if bid else None,
    }


def _claim_data(
    context: Context, state: SeasonState, claim: Claim, bid: Bid | None
) -> dict[str, object]:
    prize = "survival" if state.rules.guillotine else "playoffs"
    return _data(context, state, claim, bid) | {
        "points": round(claim.effect.points, 2),
        f"{prize}_gain": round(claim.effect.playoffs.gain, 4),
        "title_gain": round(claim.effect.title.gain, 4),
    }
