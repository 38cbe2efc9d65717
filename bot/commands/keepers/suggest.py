"""/keepers suggest."""

from collections.abc import Collection, Mapping, Sequence

from analytics.draft.keeper_advice import KeeperValue, KeeperValuer, total_surplus
from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.keepers import keepers_on_platform
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import listing, signed
from bot.commands.context import Context
from bot.commands.keepers.declare import roster_of, where_to_set
from bot.replies.data_age import data_age
from bot.replies.keeper_words import cost_data, cost_words
from bot.replies.reply import Action, Field, Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import keeper_valuer
from bot.snapshot.keepers import (
    coming_deadline,
    keepers_are_final,
    require_rules,
    rounds_or_dollars,
)
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

# Of the players to let go.
_SHOWN = 6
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

    gain = f"{total:.0f} points more than {'their picks' if keep[1:] else 'his pick'} would bring"
    if auction:
        spent = sum(value.cost for value in best.values())
        going = spent + total + sum(value.benched for value in best.values())
        gain = f"${spent} for what would sell at about ${going:.0f}"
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
    facts += _backup_lines(valuer, keep, let_go, values)
    second = valuer.best(team.id, mine, without_one_of=best)
    if best and total - total_surplus(second) < (_CLOSE_DOLLARS if auction else _CLOSE_POINTS):
        instead = _only_in(ranked, second, best) or ("the money" if auction else "the pick")
        out = _only_in(ranked, best, second)
        facts.append(f"A close call: {instead} in place of {out} is about as good.")
    step, actions = _next_step(context, list(best))
    details = [f"Gain is his value in {draft.season}, less that of the pick that he costs."]
    if auction:
        details = ["Gain is what he would sell for, less what he costs to keep."]
    elif not listed.order:
        details.append(f"The {draft.season} order is not drawn, so picks count as mid-round.")
    if others := [f"{tagged_name(p)} {signed(values[p.id].surplus)}" for p in let_go[_SHOWN:]]:
        details.append(f"Also let go: {listing(others)}.")
    if barred := _only_in(roster, {player.id for player in roster}, values):
        details.append(f"Cannot be kept: {barred}.")
    header = ["Player", "Cost", "Gain"]
    tables = (
        Table(title, [_row(draft, player, values[player.id]) for player in players], header, 0)
        for title, players in (("Keep", keep), ("Next best", let_go[:_SHOWN]))
    )
    deadline, whole = coming_deadline(context.snapshot), league_values(context.snapshot)
    return Reply(
        headline,
        title=f"Your {draft.season} keepers",
        tone="good" if best else "even",
        avatar=team.avatar,
        facts=[*facts, step],
        tables=[table for table in tables if table.rows],
        fields=[Field("Deadline", at=deadline.at, countdown=True)] if deadline else [],
        notes=[data_age(context.snapshot)],
        details=details,
        actions=actions,
        data={
            "keepers": [player.id for player in keep],
            "surplus": round(total, 2),
            "players": [
                _data(draft, p, values[p.id]) | {"value": whole.of(p.id).total} for p in ranked
            ],
        },
    )


def prepare(snapshot: Snapshot) -> None:
    """Price the coming draft before anybody asks, if keepers are still to be chosen for it."""
    season, draft = season_and_draft(snapshot)
    if draft.status == "pre_draft" and (costs := rounds_or_dollars(snapshot, draft)):
        keeper_valuer(snapshot, costs, season, draft, None)


def _backup_lines(
    valuer: KeeperValuer,
    keep: Sequence[Player],
    let_go: Sequence[Player],
    values: Mapping[str, KeeperValue],
) -> list[str]:
    """Say who is kept only as a backup, and who gains enough alone but has no place to start."""
    kept, lines = [player.id for player in keep], []
    if backups := [tagged_name(player) for player in keep if values[player.id].benched]:
        as_what = "count only as backups" if backups[1:] else "counts only as a backup"
        lines.append(f"{listing(backups)} {as_what}.")
    to_beat = values[kept[-1]].surplus if len(kept) == valuer.rules.most else 0
    crowded = [p for p in let_go if values[p.id].surplus > to_beat and valuer.crowds(kept, p.id)]
    for position in dict.fromkeys(player.position for player in crowded):
        out, rivals = (
            listing([tagged_name(p) for p in players if p.position == position])
            for players in (crowded, keep)
        )
        if rivals:
            lines.append(f"Let go of {out}: with {rivals}, you cannot start another {position}.")
    return lines


def _only_in(players: Sequence[Player], these: Collection[str], those: Collection[str]) -> str:
    """Name the players who are among `these` but not `those`."""
    return listing([tagged_name(p) for p in players if p.id in these and p.id not in those])


def _row(draft: Draft, player: Player, value: KeeperValue) -> tuple[str, ...]:
    cost = cost_words(draft, value.cost, short=True)
    return tagged_name(player, player.position), cost, signed(value.surplus)


def _data(draft: Draft, player: Player, value: KeeperValue) -> dict[str, object]:
    figures = {"pick": value.pick, "surplus": round(value.surplus, 2)}
    return {"id": player.id, "name": player.name, **cost_data(draft, value.cost), **figures}


def _next_step(context: Context, best: list[str]) -> tuple[str, list[Action]]:
    """Say how to declare, with a button where that can be done here."""
    if coming_deadline(context.snapshot) and keepers_are_final(context.snapshot):
        return "Too late to change: the deadline has passed.", []
    if keepers_on_platform(context.league):
        return where_to_set(context), []
    argument = " ".join([str(context.entry.id), *best])
    fits = best and len(argument) <= _LONGEST_ARGUMENT
    actions = [Action("keeper-declare", "Declare these", argument)] if fits else []
    return f"Declare yours with {context.spell('keepers declare')}.", actions
