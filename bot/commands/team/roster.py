"""/team roster."""

import math
from collections.abc import Mapping, Sequence

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.league.slots import POSITIONS, STREAMED, slot_label
from analytics.league.team_names import find_team
from analytics.picks.assets import PickAsset
from analytics.season.state import awaits_draft
from analytics.season.warming import compile_kernels
from analytics.trades.horizon import season_ahead
from analytics.value.rosters import ByeHole, Standing, bye_holes, position_strengths, standing_among
from analytics.value.values import Values
from analytics.words import count, listing, ordinal
from bot.commands.context import Context
from bot.replies import player_words as words
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.pick_values import held_picks
from bot.snapshot.player_weeks import bye_weeks, has_week_ahead
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

# Past so many picks, the cheapest share one row.
_MOST_PICKS = 12


def roster(context: Context, team: str | None) -> Reply:
    """Answer /team roster with a team's players and picks, its strengths and its bye holes."""
    context.refresh()
    snapshot, season = context.snapshot, context.league.current
    shown = find_team(season.teams, team) if team else context.find_my_team()
    if shown is None:
        raise InputError(
            f"Which team? Name one, as in {context.spell('team roster', team=season.teams[0].id)},"
            f" or say which is yours. {context.link_hint}"
        )
    values = league_values(snapshot)
    # Whether these players are the ones who will play the season ahead.
    plays = season_ahead(season)[1] and bool(shown.players)
    picks = _picks_of(snapshot, shown)
    teams = [each for each in season.teams if each.eliminated is None or each is shown]
    totals = {each.id: round(sum(values.of(p).total for p in each.players), 2) for each in teams}
    overall = standing_among(totals, shown.id)
    strengths = position_strengths(values, teams, shown, "whole") if plays else {}
    holes = bye_holes(values.state, shown) if plays and has_week_ahead(snapshot) else []
    players = _in_order(values, shown)

    tables = [_strength_table(values, teams, shown, strengths)] if strengths else []
    tables += _hole_table(values, holes)
    tables += _player_table(snapshot, shown, players) + _pick_table(shown, picks)
    facts = []
    if (
        plays
        and not holes
        and any(bye >= values.state.weeks.start for bye in _byes(snapshot, shown))
    ):
        facts.append("No bye leaves a slot empty.")
    return Reply(
        _headline(snapshot, shown, overall, strengths, len(teams)),
        title=shown.name,
        tone="info",
        avatar=shown.avatar,
        facts=facts,
        tables=tables,
        notes=words.value_notes(snapshot),
        details=[
            words.WHAT_VALUE_IS,
            "A position's strength is the value of as many players as teams start there.",
        ],
        questions=_questions(snapshot, shown, strengths),
        data={
            "team": {"id": shown.id, "name": shown.name},
            "value": overall.value,
            "rank": overall.rank,
            "players": [
                {"id": p, "name": values.state.plain_name(p), "value": values.of(p).total}
                for p in players
            ],
            "picks": [{"name": pick.label, "value": round(value, 2)} for pick, value in picks],
            "positions": [
                {"position": position, "value": each.value, "rank": each.rank}
                for position, each in strengths.items()
            ],
            "bye_holes": [{"week": hole.week, "slots": list(hole.slots)} for hole in holes],
        },
    )


def warm_up() -> None:
    """Load the simulator, which prices next year's picks, ahead of the first question."""
    compile_kernels()


def prepare(snapshot: Snapshot) -> None:
    """Value every team's picks."""
    for team in snapshot.league.current.teams:
        _picks_of(snapshot, team)


def _picks_of(snapshot: Snapshot, team: Team) -> list[tuple[PickAsset, float]]:
    season = snapshot.league.current
    # In a redraft season, next year's picks are no part of anybody's team.
    if season.rules.kind == "redraft" and not awaits_draft(season):
        return []
    return held_picks(snapshot, team.id)


def _headline(
    snapshot: Snapshot, team: Team, overall: Standing, strengths: Mapping[str, Standing], teams: int
) -> str:
    state = league_values(snapshot).state
    if team.eliminated is not None:
        return f"{team.name} was chopped in week {team.eliminated}."
    if not team.players:
        return f"{team.name} has no players yet."
    if not strengths:
        return (
            f"{team.name} holds {count(len(team.players), 'player')} until the"
            f" {state.season.year} draft."
        )
    verdict = f"{team.name} is {ordinal(overall.rank)} of {teams} in player value"
    ranks = _core_ranks(strengths)
    if len(set(ranks.values())) <= 1:
        return f"{verdict}."
    best, worst = min(ranks, key=ranks.__getitem__), max(ranks, key=ranks.__getitem__)
    return f"{verdict}: best at {best}, weakest at {worst}."


def _core_ranks(strengths: Mapping[str, Standing]) -> dict[str, int]:
    """Nobody's team is made or broken by a kicker or a defence."""
    return {position: s.rank for position, s in strengths.items() if position not in STREAMED}


def _in_order(values: Values, team: Team) -> list[str]:
    """Sort a team's players by position, and within it best first."""
    known = values.state.players

    def place(player: str) -> tuple[int, float, str]:
        position = known[player].position if player in known else ""
        order = POSITIONS.index(position) if position in POSITIONS else len(POSITIONS)
        return order, values.rank(player) or math.inf, player

    return sorted(team.players, key=place)


def _byes(snapshot: Snapshot, team: Team) -> list[int]:
    known, byes = league_values(snapshot).state.players, bye_weeks(snapshot)
    return [byes.get(known[player].team, 0) for player in team.players if player in known]


def _strength_table(
    values: Values, teams: Sequence[Team], team: Team, strengths: Mapping[str, Standing]
) -> Table:
    header = ["Pos", "Value", "Rank"]
    rows = [[position, f"{s.value:.0f}", ordinal(s.rank)] for position, s in strengths.items()]
    if words.counts_later_seasons(values):
        header.append(f"In {values.state.season.year}")
        now = position_strengths(values, teams, team, "season").values()
        rows = [[*row, ordinal(each.rank)] for row, each in zip(rows, now, strict=True)]
    # Kickers or defences who are no better than free agents have no order worth showing.
    rows = [row for row in rows if row[0] not in STREAMED or round(strengths[row[0]].value)]
    return Table("Against the league", rows, header=header)


def _hole_table(values: Values, holes: Sequence[ByeHole]) -> list[Table]:
    rows = []
    for hole in holes:
        slots = listing([*dict.fromkeys(map(slot_label, hole.slots))])
        away = listing([values.state.name(player) for player in hole.away], most=3)
        reason = f", with {away} off" if away else ""
        rows.append([f"Week {hole.week}", f"short at {slots}{reason}"])
    return [Table("Bye holes", rows)] if rows else []


def _player_table(snapshot: Snapshot, team: Team, players: Sequence[str]) -> list[Table]:
    values, byes = league_values(snapshot), bye_weeks(snapshot)
    state, rows = values.state, []
    for player in players:
        bye = byes.get(state.players[player].team, 0) if player in state.players else 0
        figures = [words.position_rank(values, player), f"{values.of(player).total:.0f}"]
        rows.append([state.name(player), *figures, str(bye) if bye >= state.weeks.start else ""])
    header = ["Player", "Pos", "Value", "Bye"]
    if not any(row[-1] for row in rows):
        header, rows = header[:-1], [row[:-1] for row in rows]
    for player, row in zip(players, rows, strict=True):
        if player in team.taxi:
            row.append("taxi squad")
    title = f"Value {words.horizon_words(values)}"
    return [Table(title, rows, header=header, player_column=0)] if rows else []


def _pick_table(team: Team, picks: Sequence[tuple[PickAsset, float]]) -> list[Table]:
    listed = [[words.pick_words(pick, team.id), f"{value:.0f}"] for pick, value in picks]
    if len(picks) > _MOST_PICKS:
        cheapest = sorted(range(len(picks)), key=lambda i: -picks[i][1])[_MOST_PICKS - 1 :]
        listed = [row for i, row in enumerate(listed) if i not in cheapest]
        listed.append([f"{len(cheapest)} more", f"{sum(picks[i][1] for i in cheapest):.0f}"])
    return [Table("Picks", listed, header=["Pick", "Value"])] if picks else []


def _questions(
    snapshot: Snapshot, team: Team, strengths: Mapping[str, Standing]
) -> list[NextQuestion]:
    ranks, rankings = _core_ranks(strengths), NextQuestion("Rankings", "player rankings")
    if not ranks or team != snapshot.find_my_team() or not words.can_trade(snapshot):
        return [rankings]
    weakest = max(ranks, key=ranks.__getitem__)
    options = {"position": weakest.lower()}
    return [NextQuestion(f"Trade for help at {weakest}", "trade find", options), rankings]
