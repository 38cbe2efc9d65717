"""/keepers suggest."""

from collections.abc import Collection, Mapping, Sequence

from analytics.charts import look
from analytics.charts.ranking import Bar, ranking_chart
from analytics.draft.keeper_advice import KeeperValue, total_surplus
from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.keepers import keepers_on_platform
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import listing, signed, signed_points
from bot.commands.context import Context
from bot.commands.keepers.declare import roster_of, where_to_set
from bot.replies.data_age import data_age
from bot.replies.keeper_words import cost_data, cost_words, deadline_words
from bot.replies.pictures import picture
from bot.replies.reply import Action, Image, Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import keeper_valuer
from bot.snapshot.keepers import (
    coming_deadline,
    keepers_are_final,
    require_rules,
    rounds_or_dollars,
)

_BARS = 8
# A set that is within so many points a season, or dollars, is about as good.
_CLOSE_POINTS, _CLOSE_DOLLARS = 5, 2
# What Discord leaves for a button's argument.
_LONGEST_ARGUMENT = 60


def suggest(context: Context) -> Reply:
    """Advise which players the caller should keep."""
    context.refresh()
    require_rules(context.snapshot)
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
    valuer = keeper_valuer(context.snapshot, costs, season, draft, team.id) if mine else None
    if not (valuer and (alone := valuer.each(team.id, mine))):
        raise InputError(
            "Nobody on your roster can be kept under this league's rules, or I do not know what"
            f" they cost. The commissioner can set a cost with {context.spell('admin keeper')}."
        )
    best = valuer.best(team.id, mine)
    values, total = alone | best, total_surplus(best)
    ranked = sorted(
        (player for player in roster if player.id in values),
        key=lambda player: (player.id not in best, -values[player.id].surplus, player.id),
    )
    keep, let_go = ranked[: len(best)], ranked[len(best) :]

    gain = f"about {total:.0f} points a season more than their picks would bring"
    if auction:
        spent = sum(value.cost for value in best.values())
        gain = f"${spent} for what would sell at about ${spent + total:.0f}"
    headline = f"Keep {listing([tagged_name(player) for player in keep])}: {gain}."
    if not best:
        headline = "Keep nobody: each of your players is worth less than he costs."

    facts = []
    on_board = (pick.player for pick in listed.picks if pick.keeper and pick.team == team.id)
    if chosen := {*as_chosen.team(team.id).keepers, *filter(None, on_board)}:
        add, drop = _only_in(ranked, best, chosen), _only_in(roster, chosen, best)
        changes = [f"{verb} {who}" for verb, who in (("add", add), ("let go of", drop)) if who]
        change = f"To change your present choice, {', and '.join(changes)}."
        facts.append(change if changes else "That is what you have chosen.")
    second = valuer.second_best(team.id, mine)
    if best and total - total_surplus(second) < (_CLOSE_DOLLARS if auction else _CLOSE_POINTS):
        instead = _only_in(ranked, second, best) or ("the money" if auction else "the pick")
        out = _only_in(ranked, best, second)
        facts.append(f"A close call: {instead} in place of {out} is about as good.")
    step, actions = _next_step(context, list(best))
    notes = []
    if not listed.order and not auction:
        notes.append(f"The {draft.season} order is not drawn, so picks count as mid-round.")
    if barred := _only_in(roster, {player.id for player in roster}, values):
        notes.append(f"Cannot be kept: {barred}.")
    tables = (
        Table(title, [_row(draft, player, values[player.id]) for player in players])
        for title, players in (("Keep", keep), ("Let go", let_go))
    )
    return Reply(
        headline,
        [_picture(draft, ranked[: max(_BARS, len(best))], values, best, headline)],
        [*facts, *step],
        [table for table in tables if table.rows],
        [*notes, data_age(context.snapshot)],
        actions=actions,
        data={
            "keepers": [player.id for player in keep],
            "surplus": round(total, 2),
            "players": [_data(draft, player, values[player.id]) for player in ranked],
        },
    )


def _only_in(players: Sequence[Player], these: Collection[str], those: Collection[str]) -> str:
    """Name the players who are among `these` but not `those`."""
    return listing([tagged_name(p) for p in players if p.id in these and p.id not in those])


def _row(draft: Draft, player: Player, value: KeeperValue) -> tuple[str, ...]:
    worth = signed_points(value.surplus)
    if draft.style == "auction":
        worth = f"would sell at ${value.cost + round(value.surplus)}"
    return tagged_name(player, player.position), cost_words(draft, value.cost), worth


def _data(draft: Draft, player: Player, value: KeeperValue) -> dict[str, object]:
    figures = {"pick": value.pick, "surplus": round(value.surplus, 2)}
    return {"id": player.id, "name": player.name, **cost_data(draft, value.cost), **figures}


def _picture(
    draft: Draft,
    players: Sequence[Player],
    values: Mapping[str, KeeperValue],
    best: Collection[str],
    headline: str,
) -> Image:
    auction = draft.style == "auction"
    title = "Dollars saved by keeping him" if auction else "Points a season over his pick"
    bars = [
        Bar(
            f"{cost_words(draft, values[p.id].cost, short=True)} {tagged_name(p)}",
            values[p.id].surplus,
            signed(values[p.id].surplus),
            look.BLUE if p.id in best else look.GREY,
        )
        for p in players
    ]
    key = [("Keep", look.BLUE), ("Let go", look.GREY)]
    return picture("keepers", f"{title}. {headline}", lambda: ranking_chart(title, bars, key))


def _next_step(context: Context, best: list[str]) -> tuple[list[str], list[Action]]:
    """Say how and by when to declare, with a button where that can be done here."""
    deadline = coming_deadline(context.snapshot)
    if deadline and keepers_are_final(context.snapshot):
        return [f"Too late to change: keepers were due by {deadline_words(deadline)}."], []
    due = [f"They are due by {deadline_words(deadline)}."] if deadline else []
    if keepers_on_platform(context.league):
        return [where_to_set(context), *due], []
    argument = " ".join([str(context.entry.id), *best])
    fits = best and len(argument) <= _LONGEST_ARGUMENT
    actions = [Action("keeper-declare", "Declare these", argument)] if fits else []
    return [f"Declare yours with {context.spell('keepers declare')}.", *due], actions
