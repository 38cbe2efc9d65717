"""/player show."""

from statistics import fmean

from analytics.charts.player_weeks import player_weeks_chart
from analytics.league.names import injury_tag, tagged_name
from analytics.league.nfl import Player
from analytics.league.slots import STREAMED, started_positions
from analytics.season.player_week import PlayerWeek
from analytics.value.values import Values
from analytics.words import count
from bot.commands.context import Context
from bot.commands.player.week_words import absence_words, opponent_words, range_words
from bot.commands.players import find_player
from bot.replies import player_words as words
from bot.replies.pictures import picture
from bot.replies.reply import Field, Image, NextQuestion, Reply, Table
from bot.snapshot.player_names import league_names, owners_of
from bot.snapshot.player_weeks import bye_weeks, has_week_ahead, next_game, points_scored, this_week
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

_WHY_WEEKS_FALL = "Later weeks are projected lower, since he may be hurt by then."


def show(context: Context, name: str) -> Reply:
    """Answer /player show with a player's week, value, owner and season."""
    context.refresh()
    snapshot, found = context.snapshot, find_player(context, name)
    values, season = league_values(snapshot), snapshot.league.current
    state, value = values.state, values.of(found.id)
    # The state's copy knows of stale injury tags and of releases.
    player = state.players.get(found.id, found)
    week = this_week(snapshot, player.id) if has_week_ahead(snapshot) else None
    played = range(season.rules.first_week, state.weeks.start) if week else season.rules.weeks
    scored = points_scored(snapshot, player.id, played)
    if week and week.stage == "over" and (week.scored or not state.absence(player.id)):
        scored[state.weeks.start] = week.scored
    owner, game = owners_of(snapshot).get(player.id), next_game(snapshot, player)
    bye, is_valued = bye_weeks(snapshot).get(player.team), values.rank(player.id) is not None

    facts, fields = [], []
    if week and (is_valued or week.scored):
        facts.append(_week_sentence(values, player, week, opponent_words(player, game)))
        if game and week.stage == "ahead" and not state.absence(player.id):
            fields.append(Field("Kickoff", at=game.kickoff, countdown=True))
    if scored:
        games = count(len(scored), "game")
        facts.append(f"In {season.year}: {fmean(scored.values()):.1f} a game, over {games}.")
    fields.append(Field("Owner", words.owner_words(snapshot, player)))
    if tag := injury_tag(player):
        fields.append(Field("Injury", "Questionable" if tag == "Q" else tag[0].upper() + tag[1:]))
    if bye:
        past = " (done)" if bye < state.weeks.start else ""
        fields.append(Field("Bye" if week else f"Bye in {state.season.year}", f"Week {bye}{past}"))
    questions = words.move_for(snapshot, player)
    if player.position in values.replacement:
        options = {"position": player.position.lower()}
        questions.append(NextQuestion(f"{player.position} rankings", "player rankings", options))
    return Reply(
        _headline(values, player),
        title=f"{player.name}, {player.position}, {player.team or 'no NFL team'}",
        tone="caution" if player.injury else "info",
        avatar=owner.avatar if owner else None,
        images=_chart(snapshot, player, scored, bye if week else None),
        facts=facts,
        tables=_value_parts(values, player) if value.later else [],
        fields=fields,
        notes=words.value_notes(snapshot),
        details=[words.WHAT_VALUE_IS, words.WHAT_RANGE_IS, _WHY_WEEKS_FALL],
        questions=questions,
        data={
            "id": player.id,
            "name": player.name,
            "position": player.position,
            "nfl_team": player.team,
            "team": owner.id if owner else None,
            "injury": injury_tag(player) or None,
            "bye": bye,
            "value": value.total,
            "season_value": value.season,
            "later_value": value.later,
            "rank": values.rank(player.id),
            "position_rank": values.rank(player.id, at_position=True),
            "week": week
            and {
                "week": state.weeks.start,
                "stage": week.stage,
                "points": round(week.points, 2),
                "low": round(week.low, 2),
                "high": round(week.high, 2),
                "opponent": game and (game.away if player.team == game.home else game.home),
                "kickoff": game and game.kickoff.isoformat(),
            },
            "scores": [{"week": number, "points": points} for number, points in scored.items()],
        },
    )


def prepare(snapshot: Snapshot) -> None:
    """Value the league's players, and index their names for typing."""
    league_names(snapshot).suggest("a", None, own=True)
    league_values(snapshot)


def _headline(values: Values, player: Player) -> str:
    name, span = tagged_name(player), words.horizon_words(values)
    if not {*started_positions(values.state.rules.slots)} & {*player.positions}:
        return f"{name} has no value here: this league starts no {player.position}."
    total = round(values.of(player.id).total)
    rank = words.position_rank(values, player.id)
    if not total and player.position in STREAMED and values.rank(player.id):
        return f"{name} is {rank} {span}, but streaming free agents does as well."
    if not total:
        return f"{name} is worth no more than a free agent {span}."
    return f"{name} is {rank} {span}: value {total}, No. {values.rank(player.id)} overall."


def _week_sentence(values: Values, player: Player, week: PlayerWeek, opponent: str) -> str:
    state = values.state
    label = f"Week {state.weeks.start} {opponent}".strip()
    absence = absence_words(state, player)
    if absence and not week.scored:
        return f"Week {state.weeks.start}: {player.name} {absence}."
    if week.stage == "unreported":
        return f"{label}: projected {week.points:.1f} before kickoff. I have no score for him yet."
    if week.stage == "over":
        return f"{label}: scored {week.scored:.1f}."
    if week.stage == "playing":
        return f"{label}: {week.scored:.1f} so far, heading for {week.points:.1f}."
    return f"{label}: projected {week.points:.1f}, likely {range_words(week)}."


def _value_parts(values: Values, player: Player) -> list[Table]:
    value = values.of(player.id)
    later = "Later seasons" if values.state.rules.kind == "dynasty" else "As a keeper"
    # The parts are rounded so that they add up to the headline's figure.
    now = round(value.season)
    rows = [
        [str(values.state.season.year), str(now), words.position_rank(values, player.id, "season")],
        [later, str(round(value.total) - now), ""],
    ]
    return [Table("", rows, header=["When", "Value", "Rank"])]


def _chart(
    snapshot: Snapshot, player: Player, scored: dict[int, float], bye: int | None
) -> list[Image]:
    """Draw his season, unless he has no points in it, scored or projected."""
    values, season = league_values(snapshot), snapshot.league.current
    ahead = values.points_by_week(player.id) if has_week_ahead(snapshot) else {}
    if ahead:
        ahead[values.state.weeks.start] = this_week(snapshot, player.id).points
    projected = {w: points for w, points in ahead.items() if points >= 0.5 and w not in scored}
    if not scored and not projected:
        return []
    bars = values.replacement.get(player.position)
    free_agent = bars.free_agent if bars and projected else None
    title = f"{tagged_name(player)}: points in {season.year}"
    spoken = [f"week {week} scored {points:.0f}" for week, points in scored.items()]
    spoken += [f"week {week} projected {points:.0f}" for week, points in projected.items()]
    weeks = season.rules.weeks
    return [
        picture(
            "player",
            f"{title}: {', '.join(spoken)}.",
            player_weeks_chart,
            title,
            weeks,
            scored,
            projected,
            bye,
            free_agent,
        )
    ]
