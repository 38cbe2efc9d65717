"""/player rankings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from analytics.errors import InputError
from analytics.league.legal import not_free
from analytics.league.names import DEFENCE, injury_tag, tagged_name
from analytics.league.nfl import Player
from analytics.league.slots import SLOT_POSITIONS, started_positions
from analytics.picks.assets import PickAsset
from analytics.value.rankings import chart_picks, ranking_tiers
from analytics.value.values import Horizon, Values
from analytics.words import listing
from bot.commands.context import Context
from bot.replies import player_words as words
from bot.replies.reply import File, NextQuestion, Reply, Table
from bot.snapshot.pick_values import pick_values
from bot.snapshot.player_names import owners_of
from bot.snapshot.player_weeks import bye_weeks, has_week_ahead
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot
from storage.sources.files.tables import write_csv

_MOST_SHOWN = 200
_OTHER_HORIZONS = {"week": "This week", "season": "This season", "dynasty": "Dynasty"}


@dataclass(frozen=True)
class RankedAsset:
    """A player or pick in its place in the rankings."""

    asset: Player | PickAsset
    value: float
    rank: int
    tier: int


def rankings(
    context: Context, horizon: Horizon | None, position: str | None, free: bool, count: int
) -> Reply:
    """Answer /player rankings with the best by value, in tiers, and the whole list as a file."""
    context.refresh()
    snapshot = context.snapshot
    values, season = league_values(snapshot), snapshot.league.current
    over, facts = horizon or "whole", []
    if over == "week" and not has_week_ahead(snapshot):
        over = "whole"
        facts.append(f"The {season.year} season is over, so there is no week to rank.")
    position = position and position.upper()
    players = _players(snapshot, over, position, free=free)
    worth: list[tuple[Player | PickAsset, float]] = [
        (p, values.of(p.id).over(over)) for p in players
    ]
    is_dynasty = season.rules.kind == "dynasty" and over in ("whole", "dynasty")
    if is_dynasty and not position and not free:
        picks = chart_picks(snapshot.league)
        prices = pick_values(snapshot, picks)
        worth += [(pick, round(prices.of(pick), 2)) for pick in picks]
        worth.sort(key=lambda each: -each[1])
    tiers = ranking_tiers([value for _, value in worth])
    ranked = [RankedAsset(*each, i + 1, tiers[i]) for i, each in enumerate(worth)]

    span, kind = words.horizon_words(values, over), _kind(position, free=free)
    if not players:
        return Reply(f"I have no {kind} to rank {span}.", data={"players": [], "picks": []})
    if over == "week" and values.state.so_far.left:
        facts.append("Only the games still to be played count.")
    if over == "week" and position in (None, "FLEX"):
        facts.append("The order is by points over a free agent at each position.")
    if over == "dynasty" and not is_dynasty:
        facts.append("This is no dynasty league, so its trades do not go by this list.")
    if min(count, len(ranked)) > _MOST_SHOWN:
        facts.append(f"Those after the first {_MOST_SHOWN} are in the file.")
    shown, owners = ranked[: min(count, _MOST_SHOWN)], owners_of(snapshot)
    options = {"free": free} | ({"position": position.lower()} if position else {})
    verb = "are" if players[0].position == DEFENCE else "is"
    return Reply(
        f"{tagged_name(players[0])} {verb} the top {kind} {span}.",
        title=f"{kind[0].upper()}{kind[1:]} rankings",
        tone="info",
        facts=facts,
        tables=[
            _tier_table(values, over, tier, list(rows))
            for tier, rows in groupby(shown, key=lambda each: each.tier)
        ],
        files=[File("rankings.csv", b"\xef\xbb\xbf" + write_csv(_sheet(snapshot, over, ranked)))],
        notes=words.value_notes(snapshot),
        details=[words.WHAT_VALUE_IS, "A new tier begins where values drop off."],
        questions=[
            NextQuestion(_OTHER_HORIZONS[other], "player rankings", options | {"horizon": other})
            for other in _other_horizons(snapshot, over)
        ],
        data={
            "horizon": over,
            "players": [
                {
                    "id": player.id,
                    "name": player.name,
                    "position": player.position,
                    "value": each.value,
                    "team": owners[player.id].id if player.id in owners else None,
                    "rank": each.rank,
                    "tier": each.tier,
                }
                for each in [r for r in ranked if isinstance(r.asset, Player)][:count]
                if isinstance(player := each.asset, Player)
            ],
            "picks": [
                {
                    "name": each.asset.label,
                    "value": each.value,
                    "rank": each.rank,
                    "tier": each.tier,
                }
                for each in ranked
                if isinstance(each.asset, PickAsset)
            ],
        },
    )


def _players(
    snapshot: Snapshot, over: Horizon, position: str | None, *, free: bool
) -> list[Player]:
    """List the players who were asked for, best first."""
    values = league_values(snapshot)
    started = started_positions(values.state.rules.slots)
    wanted = {*SLOT_POSITIONS[position]} if position else {*started}
    if wanted.isdisjoint(started):
        raise InputError(f"This league starts no {position}. Choose {listing(started, 'or')}.")
    everyone = (values.state.players[player] for player in values.ranked(over))
    players = [player for player in everyone if wanted.intersection(player.positions)]
    taken = not_free(snapshot.league.current, players) if free else set()
    return [player for player in players if player.id not in taken]


def _kind(position: str | None, *, free: bool) -> str:
    if position is None:
        return "free agent" if free else "player"
    return f"free-agent {position}" if free else position


def _other_horizons(snapshot: Snapshot, over: Horizon) -> list[str]:
    season = snapshot.league.current
    offered = ["week", "season"] if season.current_week else ["season"]
    if season.rules.kind == "dynasty":
        offered.append("dynasty")
    if over == "whole" and season.rules.kind != "keeper":
        return offered[:-1]
    return [horizon for horizon in offered if horizon != over]


def _tier_table(values: Values, over: Horizon, tier: int, ranked: Sequence[RankedAsset]) -> Table:
    rows = []
    for each in ranked:
        figure = f"{each.value:.0f}"
        if isinstance(each.asset, PickAsset):
            rows.append([str(each.rank), words.pick_words(each.asset), "", figure])
            continue
        if over == "week":
            figure = f"{_week_points(values, each.asset):.1f}"
        rank = words.position_rank(values, each.asset.id, over)
        rows.append([str(each.rank), tagged_name(each.asset), rank, figure])
    header = ["#", "Player", "Pos", "Pts" if over == "week" else "Value"]
    return Table(f"Tier {tier}", rows, header=header, player_column=1)


def _week_points(values: Values, player: Player) -> float:
    """His expected points in what is left of this week."""
    state = values.state
    whole_game = values.points_by_week(player.id)[state.weeks.start]
    return whole_game * state.so_far.left.get(player.id, 1.0)


def _sheet(
    snapshot: Snapshot, over: Horizon, ranked: Sequence[RankedAsset]
) -> Iterator[Sequence[object]]:
    values, owners, byes = league_values(snapshot), owners_of(snapshot), bye_weeks(snapshot)
    columns = ["Rank", "Tier", "Name", "Value", "Position", "NFL team", "Injury", "Bye", "Owner"]
    yield [*columns, "Points"] if over == "week" else columns
    for each in ranked:
        asset = each.asset
        if isinstance(asset, PickAsset):
            yield each.rank, each.tier, asset.label, each.value, "Pick", "", "", "", ""
            continue
        owner = owners[asset.id].name if asset.id in owners else ""
        row = [each.rank, each.tier, asset.name, each.value, asset.position, asset.team]
        row += [injury_tag(asset), byes.get(asset.team), owner]
        yield [*row, round(_week_points(values, asset), 2)] if over == "week" else row
