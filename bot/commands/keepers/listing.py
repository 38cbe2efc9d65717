"""/keepers list."""

from collections.abc import Mapping
from dataclasses import dataclass

from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.keepers import main_drafts, paid_for
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.keepers.declare import secret_until
from bot.replies.data_age import data_age
from bot.replies.keeper_words import cost_data, cost_words
from bot.replies.reply import Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import (
    declared_here,
    keepers_are_final,
    require_rules,
    rounds_or_dollars,
)


@dataclass(frozen=True)
class _Keeper:
    id: str
    name: str
    # His round or price, where it is known.
    cost: int | None
    player: Player


def show(context: Context) -> Reply:
    """List each team's keepers, as far as the caller may see them."""
    context.refresh()
    season, draft = season_and_draft(context.snapshot)
    kept = _kept(context, season, draft, rounds_or_dollars(context.snapshot, draft) or {})
    secret = declared_here(context.snapshot) and not keepers_are_final(context.snapshot)
    tables = [_table("", season, draft, kept)] if kept else []
    if secret:
        headline = f"Keepers stay secret until {secret_until(context)}."
        mine = context.find_my_team()
        how = f"You have declared nobody. Choose with {context.spell('keepers declare')}."
        facts = [how] if mine and mine.id not in kept else []
    elif kept:
        total = sum(map(len, kept.values()))
        headline = f"{count(total, 'player')} kept for the {draft.season} draft."
        others = [team.name for team in season.teams if team.id not in kept]
        facts = [f"None chosen: {listing(others)}."] if others else []
    else:
        if not (declared_here(context.snapshot) or season.rules.keepers):
            require_rules(context.snapshot)
        headline, facts = f"No team has chosen keepers for the {draft.season} draft.", []
        tables = _last_time(context)
    rows = [
        {"team": team, "id": keeper.id, "name": keeper.name, **cost_data(draft, keeper.cost)}
        for team, keepers in kept.items()
        for keeper in keepers
    ]
    return Reply(
        headline,
        title="Keepers",
        tone="info",
        facts=facts,
        tables=tables,
        notes=[data_age(context.snapshot)],
        data={"keepers": rows, "secret": secret},
    )


def _last_time(context: Context) -> list[Table]:
    """Tabulate the keepers of the last draft, if it had any."""
    for last in main_drafts(context.league)[-1:]:
        then = next(each for each in context.league.seasons if last in each.drafts)
        if kept := _kept(context, then.with_keepers({}), last, {}):
            return [_table(f"Kept in {last.season}", then, last, kept)]
    return []


def _kept(
    context: Context, season: Season, draft: Draft, costs: Mapping[str, int]
) -> dict[int, list[_Keeper]]:
    """List each team's keepers, dearest first. `costs` are for those not on the board."""
    players = context.nfl.players()
    kept: dict[int, list[_Keeper]] = {}
    for team in season.teams:
        placed = {p.player: p for p in draft.picks if p.keeper and p.team == team.id and p.player}
        for id_ in dict.fromkeys((*placed, *team.keepers)):
            pick = placed.get(id_)
            known = players.get(id_) or pick
            name = known.name if known else id_
            paid = paid_for(draft, pick) if pick else None
            player = players.get(id_) or Player(id_, name, ())
            kept.setdefault(team.id, []).append(_Keeper(id_, name, paid or costs.get(id_), player))
    # The dearest first: the earliest round, or the highest price.
    order = -1 if draft.style == "auction" else 1
    return {
        team: sorted(keepers, key=lambda keeper: (not keeper.cost, order * (keeper.cost or 0)))
        for team, keepers in kept.items()
    }


def _table(title: str, season: Season, draft: Draft, kept: dict[int, list[_Keeper]]) -> Table:
    def words(keeper: _Keeper) -> str:
        cost = cost_words(draft, keeper.cost, short=True) if keeper.cost else None
        return tagged_name(keeper.player, cost)

    return Table(title, [(season.team(t).name, ", ".join(map(words, k))) for t, k in kept.items()])
