"""/keepers suggest."""

from collections.abc import Collection, Mapping, Sequence

from analytics.charts import look
from analytics.charts.ranking import Bar, ranking_chart
from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.nfl import Player
from analytics.words import listing, signed, signed_points
from bot.commands.context import Context
from bot.commands.keepers.declare import roster_of, where_to_set
from bot.replies.data_age import data_age
from bot.replies.keeper_words import cost_data, cost_words, deadline_words
from bot.replies.pictures import picture
from bot.replies.reply import Action, Image, Reply, Table
from bot.snapshot.draft import keepers_are_final, season_and_draft
from bot.snapshot.keeper_prices import Offer, market_for
from bot.snapshot.keepers import (
    coming_deadline,
    keepers_on_platform,
    require_rules,
    rounds_or_dollars,
)

_BARS = 8
# A set that is within so many points a season, or dollars, is about as good.
_CLOSE_POINTS, _CLOSE_DOLLARS = 5, 2
# What Discord leaves for a button's argument.
_LONGEST_ARGUMENT = 60


def suggest(context: Context) -> Reply:
    rules = require_rules(context.snapshot)
    context.refresh()
    as_chosen, listed = season_and_draft(context.snapshot)
    team, costs = context.my_team(), rounds_or_dollars(context.snapshot, listed)
    if listed.status != "pre_draft":
        raise InputError(
            f"The draft has started. See who was kept with {context.spell('keepers list')}."
        )
    if costs is None:
        raise InputError(
            "Nobody has confirmed what keepers cost in this league's auction. The commissioner can"
            f" do that with {context.spell('admin rules')}."
        )
    season, draft = released(as_chosen, listed, team.id)
    roster, auction = roster_of(context, team), draft.style == "auction"
    mine = {player.id: costs[player.id] for player in roster if player.id in costs}
    market = market_for(context.snapshot, rules, costs, season, draft, team) if mine else None
    if not (market and (alone := market.each(team.id, mine))):
        raise InputError(
            "Nobody on your roster can be kept under this league's rules, or I do not know what"
            f" they cost. The commissioner can set a cost with {context.spell('admin keeper')}."
        )
    best = market.best(team.id, mine)
    offers, total = alone | best, _total(best)
    ranked = sorted(
        (player for player in roster if player.id in offers),
        key=lambda player: (player.id not in best, -offers[player.id].surplus, player.id),
    )
    keep, let_go = ranked[: len(best)], ranked[len(best) :]

    gain = f"about {total:.0f} points a season more than their picks would bring"
    if auction:
        spent = sum(offer.cost for offer in best.values())
        gain = f"${spent} for what would sell at about ${spent + total:.0f}"
    headline = f"Keep {listing([player.name for player in keep])}: {gain}."
    if not best:
        headline = "Keep nobody: each of your players is worth less than he costs."

    facts = []
    on_board = (pick.player for pick in listed.picks if pick.keeper and pick.team == team.id)
    if chosen := {*as_chosen.team(team.id).keepers, *filter(None, on_board)}:
        add, drop = _only_in(ranked, best, chosen), _only_in(roster, chosen, best)
        changes = [f"add {add}"] * bool(add) + [f"let go of {drop}"] * bool(drop)
        change = f"To change your present choice, {', and '.join(changes)}."
        facts.append(change if changes else "That is what you have chosen.")
    others = [market.best(team.id, {p: mine[p] for p in mine if p != out}) for out in best]
    second = max(others, key=_total, default={})
    if best and total - _total(second) < (_CLOSE_DOLLARS if auction else _CLOSE_POINTS):
        instead = _only_in(ranked, second, best) or ("the money" if auction else "the pick")
        out = _only_in(ranked, best, second)
        facts.append(f"A close call: {instead} in place of {out} is about as good.")
    step, actions = _next_step(context, listed, list(best))
    barred = _only_in(roster, {player.id for player in roster}, offers)
    tables = (
        Table(title, [_row(draft, player, offers[player.id]) for player in players])
        for title, players in (("Keep", keep), ("Let go", let_go))
    )
    return Reply(
        headline,
        [_picture(draft, ranked[: max(_BARS, len(best))], offers, best, headline)],
        [*facts, *step],
        [table for table in tables if table.rows],
        [
            *[f"The {draft.season} order is not drawn, so picks count as mid-round."]
            * (not listed.order and not auction),
            *[f"Cannot be kept: {barred}."] * bool(barred),
            data_age(context.snapshot),
        ],
        actions=actions,
        data={
            "keepers": [player.id for player in keep],
            "surplus": round(total, 2),
            "players": [_data(draft, player, offers[player.id]) for player in ranked],
        },
    )


def _total(offers: Mapping[str, Offer]) -> float:
    return sum(offer.surplus for offer in offers.values())


def _only_in(players: Sequence[Player], these: Collection[str], those: Collection[str]) -> str:
    return listing([p.name for p in players if p.id in these and p.id not in those])


def _row(draft: Draft, player: Player, offer: Offer) -> tuple[str, ...]:
    worth = signed_points(offer.surplus)
    if draft.style == "auction":
        worth = f"would sell at ${offer.cost + round(offer.surplus)}"
    return f"{player.name} ({player.position})", cost_words(draft, offer.cost), worth


def _data(draft: Draft, player: Player, offer: Offer) -> dict[str, object]:
    figures = {"pick": offer.pick, "surplus": round(offer.surplus, 2)}
    return {"id": player.id, "name": player.name, **cost_data(draft, offer.cost), **figures}


def _picture(
    draft: Draft,
    players: Sequence[Player],
    offers: Mapping[str, Offer],
    best: Collection[str],
    headline: str,
) -> Image:
    auction = draft.style == "auction"
    title = "Dollars saved by keeping him" if auction else "Points a season over his pick"
    bars = [
        Bar(
            f"{cost_words(draft, offers[p.id].cost, short=True)} {p.name}",
            offers[p.id].surplus,
            signed(offers[p.id].surplus),
            look.BLUE if p.id in best else look.GREY,
        )
        for p in players
    ]
    key = [("Keep", look.BLUE), ("Let go", look.GREY)]
    return picture("keepers", f"{title}. {headline}", lambda: ranking_chart(title, bars, key))


def _next_step(context: Context, draft: Draft, best: list[str]) -> tuple[list[str], list[Action]]:
    deadline = coming_deadline(context.snapshot)
    if deadline and keepers_are_final(context.snapshot, draft):
        return [f"Too late to change: keepers were due by {deadline_words(deadline)}."], []
    due = [f"They are due by {deadline_words(deadline)}."] if deadline else []
    if keepers_on_platform(context.league):
        return [where_to_set(context), *due], []
    argument = " ".join([str(context.entry.id), *best])
    fits = best and len(argument) <= _LONGEST_ARGUMENT
    actions = [Action("keeper-declare", "Declare these", argument)] if fits else []
    return [f"Declare yours with {context.spell('keepers declare')}.", *due], actions
