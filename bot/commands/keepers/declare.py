"""/keepers declare and /keepers list."""

from collections.abc import Sequence
from dataclasses import replace

from analytics.draft.board import with_order
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.keepers import KeeperRules, hand_of, main_drafts, rosters_of, seat
from analytics.league.names import NameIndex
from analytics.league.nfl import Player
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.draft.state import keepers_are_final, season_and_draft
from bot.commands.keepers.rules import (
    coming_deadline,
    confirmed_rules,
    keeper_costs,
    keepers_on_platform,
    require_rules,
)
from bot.commands.keepers.text import deadline_words
from bot.reply import Reply, Table
from storage.store.keepers import save_declaration


def declare(context: Context, players: str) -> Reply:
    context.refresh()
    _check_open(context)
    roster = NameIndex(roster_of(context, context.my_team()))
    names = [] if players.casefold() == "none" else [n for n in players.split(",") if n.strip()]
    if not names and players.casefold() != "none":
        raise InputError('Name your keepers, with commas between them, or say "none".')
    return _declare(context, [roster.find(name.strip(), "on your roster") for name in names])


def declare_shown(context: Context, argument: str) -> Reply:
    league_id, *ids = argument.split()
    context.turn_to(league_id)
    context.refresh()
    _check_open(context)
    chosen = [player for player in roster_of(context, context.my_team()) if player.id in ids]
    if len(chosen) < len(ids):
        raise InputError(f"Your roster has changed. Ask {context.spell('keepers suggest')} again.")
    return _declare(context, chosen)


def complete_keepers(context: Context, typed: str) -> list[str]:
    *done, last = (part.strip() for part in typed.split(","))
    fitting = NameIndex(roster_of(context, context.my_team())).like(last)
    return [
        ", ".join([*done, name]) for name in sorted(p.name for p in fitting) if name not in done
    ]


def show(context: Context) -> Reply:
    context.refresh()
    season, draft = season_and_draft(context)
    kept = _kept(context, season, draft)
    declared_here = confirmed_rules(context) and not keepers_on_platform(context.league.current)
    secret = bool(declared_here) and not keepers_are_final(context, draft)
    if secret:
        headline = f"Keepers stay secret until {_until(context)}."
        mine = context.find_my_team()
        how = f"You have declared nobody. Choose with {context.spell('keepers declare')}."
        facts = [how] * (mine is not None and mine.id not in kept)
    elif kept:
        headline = (
            f"{count(sum(map(len, kept.values())), 'player')} kept for the {draft.season} draft."
        )
        others = [team.name for team in season.teams if team.id not in kept]
        facts = [f"None chosen: {listing(others)}."] * bool(others)
    else:
        headline, facts = f"No team has chosen keepers for the {draft.season} draft.", []
        if not (declared_here or season.rules.keepers):
            require_rules(context)
    tables = [_table(f"{draft.season} keepers", season, kept)] * bool(kept)
    for last in main_drafts(context.league)[-1:] if not (kept or secret) else ():
        then = next(each for each in context.league.seasons if last in each.drafts)
        no_choices = replace(then, teams=tuple(replace(team, keepers=()) for team in then.teams))
        if before := _kept(context, no_choices, last):
            tables.append(_table(f"Kept in {last.season}", then, before))
    rows = [{"team": team, **each} for team, chosen in kept.items() for each in chosen]
    return Reply(
        headline,
        facts=facts,
        tables=tables,
        notes=[context.data_age()],
        data={"keepers": rows, "secret": secret},
    )


def roster_of(context: Context, team: Team) -> list[Player]:
    players = context.nfl.players()
    return [players[id_] for id_ in rosters_of(context.league)[team.id] if id_ in players]


def released(season: Season, draft: Draft, team: int) -> tuple[Season, Draft]:
    """As if the team had chosen no keepers, and with it in mid-order until the order is drawn."""
    teams = tuple(replace(each, keepers=()) if each.id == team else each for each in season.teams)
    picks = tuple(pick for pick in draft.picks if not (pick.keeper and pick.team == team))
    return replace(season, teams=teams), replace(with_order(season, draft, team), picks=picks)


def where_to_set(context: Context) -> str:
    places = {
        "sleeper": "Choose yours in Sleeper, from your team's page.",
        "espn": "Choose yours at ESPN, from your team's page.",
        "demo": "The demo's are chosen already.",
    }
    return f"This league's keepers are set on its platform. {places[context.league.platform]}"


def _until(context: Context) -> str:
    deadline = coming_deadline(context)
    return deadline_words(deadline) if deadline else "the draft starts"


def _check_open(context: Context) -> None:
    if keepers_on_platform(context.league.current):
        raise InputError(where_to_set(context))
    require_rules(context)
    _, draft = season_and_draft(context)
    if draft.status != "pre_draft":
        raise InputError("The draft has started, so keepers are final.")
    if keepers_are_final(context, draft):
        raise InputError(
            f"Keepers were due by {_until(context)}. Ask the commissioner to move the deadline."
        )


def _declare(context: Context, players: Sequence[Player]) -> Reply:
    team, rules, chosen = context.my_team(), require_rules(context), list(dict.fromkeys(players))
    if len(chosen) > rules.most:
        raise InputError(f"You may keep {count(rules.most, 'player')}, and named {len(chosen)}.")
    season, draft = released(*season_and_draft(context), team.id)
    rounds = _rounds_paid(context, rules, season, draft, chosen)
    save_declaration(context.store, context.entry.id, draft.season, team.id, (p.id for p in chosen))
    names = [p.name + (f" (round {rounds[p.id]})" if rounds else "") for p in chosen]
    return Reply(
        f"{team.name} keeps {listing(names) or 'nobody'}.",
        facts=[f"Only your team sees this until {_until(context)}. Declare again to change it."],
        data={"keepers": [{"id": p.id, "name": p.name, "round": rounds.get(p.id)} for p in chosen]},
    )


def _rounds_paid(
    context: Context, rules: KeeperRules, season: Season, draft: Draft, chosen: Sequence[Player]
) -> dict[str, int]:
    costs = keeper_costs(context)
    if costs is None:
        return {}
    if barred := [player.name for player in chosen if player.id not in costs]:
        raise InputError(
            f"{listing(barred)} cannot be kept under this league's rules."
            f" See who can with {context.spell('keepers suggest')}."
        )
    hand = hand_of(season, draft, context.my_team().id)
    seated = seat(rules, {player.id: costs[player.id] for player in chosen}, hand)
    if left := [f"{p.name} (round {costs[p.id]})" for p in chosen if p.id not in seated]:
        raise InputError(
            f"You have no pick left for {listing(left)}: that round is traded away, or another"
            " keeper takes it. Choose a different set."
        )
    return {player: draft.round_of(number) for player, number in seated.items()}


def _kept(context: Context, season: Season, draft: Draft) -> dict[int, list[dict[str, object]]]:
    players, costs = context.nfl.players(), keeper_costs(context) or {}
    kept: dict[int, list[dict[str, object]]] = {}
    for team in season.teams:
        placed = {p.player: p for p in draft.picks if p.keeper and p.team == team.id and p.player}
        for id_ in dict.fromkeys((*placed, *team.keepers)):
            pick = placed.get(id_)
            name = players[id_].name if id_ in players else pick.name if pick else id_
            paid = draft.round_of(pick.number) if pick and draft.style != "auction" else None
            row = {"id": id_, "name": name, "round": paid or costs.get(id_)}
            kept.setdefault(team.id, []).append(dict(row))
    return kept


def _table(title: str, season: Season, kept: dict[int, list[dict[str, object]]]) -> Table:
    def words(row: dict[str, object]) -> str:
        return f"{row['name']} (R{row['round']})" if row["round"] else str(row["name"])

    return Table(title, [(season.team(t).name, ", ".join(map(words, r))) for t, r in kept.items()])
