"""/keepers suggest."""

from collections.abc import Mapping
from dataclasses import replace

from analytics.charts import look
from analytics.charts.ranking import Bar, ranking_chart
from analytics.draft.keepers import best_keepers
from analytics.draft.worth import DraftWorth
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.keepers import KeeperRules, hand_of, rosters_of, seat
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.draft.inputs import league_worth
from bot.commands.draft.state import keepers_are_final, place_keepers, season_and_draft
from bot.commands.keepers.declare import released, roster_of, where_to_set
from bot.commands.keepers.rules import (
    coming_deadline,
    keeper_costs,
    keepers_on_platform,
    require_rules,
)
from bot.commands.keepers.text import deadline_words
from bot.commands.pictures import picture
from bot.reply import Action, Reply, Table

_BARS = 8
_CLOSE_POINTS = 5
# What Discord leaves for a button's argument.
_LONGEST_ARGUMENT = 60


def suggest(context: Context) -> Reply:
    rules = require_rules(context)
    context.refresh()
    team, costs = context.my_team(), keeper_costs(context)
    season, listed = season_and_draft(context)
    if costs is None:
        raise InputError(
            "The draft is an auction, and I do not track keepers' prices."
            f" {context.spell('draft board')} shows what each player is worth."
        )
    if listed.status != "pre_draft":
        raise InputError(
            f"The draft has started. See who was kept with {context.spell('keepers list')}."
        )
    chosen = {
        *season.team(team.id).keepers,
        *(pick.player for pick in listed.picks if pick.keeper and pick.team == team.id),
    }
    season, draft = released(season, listed, team.id)
    roster, hand = roster_of(context, team), hand_of(season, draft, team.id)
    mine = {player.id: costs[player.id] for player in roster if player.id in costs}
    alone = {p: number for p in mine for number in seat(rules, {p: mine[p]}, hand).values()}
    if not alone:
        raise InputError(
            "Nobody on your roster can be kept under this league's rules, or I do not know what"
            f" they cost. The commissioner can set a cost with {context.spell('admin keeper')}."
        )
    worth = _worth(context, rules, costs, season, draft, team)
    best = best_keepers(rules, mine, hand, worth)
    picks = alone | best
    surplus = {player: worth.surplus(player, number) for player, number in picks.items()}
    total = sum(surplus[player] for player in best)
    ranked = sorted(
        (player for player in roster if player.id in picks),
        key=lambda player: (player.id not in best, -surplus[player.id], player.id),
    )
    rounds = {player: draft.round_of(number) for player, number in picks.items()}

    names = listing([player.name for player in ranked[: len(best)]])
    headline = f"Keep {names}: about {total:.0f} points a season more than their picks would bring."
    if not best:
        headline = "Keep nobody: each of your players is worth less than the pick that he costs."
    bars = [
        Bar(
            f"R{rounds[p.id]} {p.name}",
            surplus[p.id],
            f"{round(surplus[p.id]):+}",
            look.BLUE if p.id in best else look.GREY,
        )
        for p in ranked[: max(_BARS, len(best))]
    ]
    key = [("Keep", look.BLUE), ("Let go", look.GREY)]
    image = picture(
        "keepers",
        f"Your best keepers by points over the pick that each costs. {headline}",
        lambda: ranking_chart("Points over the pick he costs", bars, key),
    )
    rows = [
        (f"{p.name} ({p.position})", f"round {rounds[p.id]}", f"{round(surplus[p.id]):+} pts")
        for p in ranked
    ]
    barred = [player.name for player in roster if player.id not in picks]
    notes = [
        "Points are for a season, over the player whom that pick would likely bring.",
        *[f"The {draft.season} order is not drawn, so picks count as mid-round."]
        * (not listed.order),
        *[f"Cannot be kept: {listing(barred)}."] * bool(barred),
        context.data_age(),
    ]

    facts = []
    if chosen:
        drop = listing([p.name for p in roster if p.id in chosen and p.id not in best])
        add = listing([p.name for p in ranked if p.id in best and p.id not in chosen])
        changes = [f"add {add}"] * bool(add) + [f"let go of {drop}"] * bool(drop)
        facts.append(
            f"To change your present choice, {', and '.join(changes)}."
            if changes
            else "That is what you have chosen."
        )
    options = [best_keepers(rules, _without(mine, player), hand, worth) for player in best]
    if options:
        totals = [sum(worth.surplus(*kept) for kept in option.items()) for option in options]
        second = options[totals.index(max(totals))]
        if total - max(totals) < _CLOSE_POINTS:
            out = listing([p.name for p in ranked if p.id in best and p.id not in second])
            instead = listing([p.name for p in ranked if p.id in second and p.id not in best])
            facts.append(
                f"A close call: {instead or 'the pick'} in place of {out} is about as good."
            )
    step, actions = _next_step(context, listed, list(best))
    return Reply(
        headline,
        [image],
        [*facts, *step],
        [
            Table(title, part)
            for title, part in (("Keep", rows[: len(best)]), ("Let go", rows[len(best) :]))
            if part
        ],
        notes,
        actions=actions,
        data={
            "keepers": [player.id for player in ranked[: len(best)]],
            "surplus": round(total, 2),
            "players": [
                {"id": p.id, "name": p.name, "round": rounds[p.id], "pick": picks[p.id]}
                | {"surplus": round(surplus[p.id], 2)}
                for p in ranked
            ],
        },
    )


def _without(costs: Mapping[str, int], player: str) -> dict[str, int]:
    return {each: cost for each, cost in costs.items() if each != player}


def _worth(
    context: Context,
    rules: KeeperRules,
    costs: Mapping[str, int],
    season: Season,
    draft: Draft,
    mine: Team,
) -> DraftWorth:
    """Rivals whose keepers are unknown are taken to keep their best, which thins the pool."""
    worth = league_worth(context, season, place_keepers(context, season, draft))
    rosters = rosters_of(context.league)
    decided = {pick.team for pick in draft.picks if pick.keeper} | {mine.id}

    def expected(team: Team) -> Team:
        if team.keepers or team.id in decided or keepers_are_final(context, draft):
            return team
        theirs = {player: costs[player] for player in rosters[team.id] if player in costs}
        best = best_keepers(rules, theirs, hand_of(season, draft, team.id), worth)
        return replace(team, keepers=tuple(best))

    likely = replace(season, teams=tuple(map(expected, season.teams)))
    if likely.teams == season.teams:
        return worth
    return league_worth(context, likely, place_keepers(context, likely, draft))


def _next_step(context: Context, draft: Draft, best: list[str]) -> tuple[list[str], list[Action]]:
    deadline = coming_deadline(context)
    if deadline and keepers_are_final(context, draft):
        return [f"Too late to change: keepers were due by {deadline_words(deadline)}."], []
    due = [f"They are due by {deadline_words(deadline)}."] if deadline else []
    if keepers_on_platform(context.league.current):
        return [where_to_set(context), *due], []
    argument = " ".join([str(context.entry.id), *best])
    fits = best and len(argument) <= _LONGEST_ARGUMENT
    actions = [Action("keeper-declare", "Declare these", argument)] if fits else []
    return [f"Declare yours with {context.spell('keepers declare')}.", *due], actions
