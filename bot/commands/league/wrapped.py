"""/league wrapped."""

from collections.abc import Iterator, Sequence

from analytics.charts.names import chart_name
from analytics.charts.odds_by_week import odds_by_week_chart
from analytics.errors import InputError
from analytics.history.games import finalists, is_finished, past_games, playoff_teams
from analytics.history.records import record_book
from analytics.history.wrapped import (
    Find,
    OddsByWeek,
    SeasonMoves,
    Swing,
    WonTrade,
    coin_flip_odds,
    has_lineups,
    swings,
)
from analytics.league.history import Season
from analytics.season.table import TableRow, league_table
from analytics.season.warming import compile_kernels
from analytics.trades.past import main_draft
from analytics.words import chance, count, listing, ordinal
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.history_words import RECORD_NAMES, mark_figure, season_verdict
from bot.replies.odds import win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Image, NextQuestion, Reply, Table
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot
from storage.store.forecasts import forecasts_of

# Less luck than half a win is not worth an award.
_LUCK = 0.5
_JUDGED = (
    "Picks, pickups and trades are judged by the points that they put in a lineup that season,"
    " above a usual pickup's. A pick is also set against what it cost."
)
_COIN_FLIPS = "Odds here treat every game then left as a coin flip."

# The award's key in JSON, its name, the winner's roster number and the words.
Award = tuple[str, str, int, str]


def wrapped(context: Context, season: int | None) -> Reply:
    """Tell a finished season's story, by default the latest's."""
    context.refresh()
    return _story(context.snapshot, season)


def prepare(snapshot: Snapshot) -> None:
    """Replay the latest finished season's race, and draw it."""
    _story(snapshot, None)


def _story(snapshot: Snapshot, season: int | None) -> Reply:
    league = snapshot.league
    finished = {each.year: each for each in league.seasons if is_finished(each) and each.teams}
    if not finished:
        return Reply(
            f"No season has finished yet. Ask again after week {league.current.rules.weeks[-1]}.",
            notes=[data_age(snapshot)],
            data={"season": None, "champion": None, "awards": []},
            questions=[NextQuestion("Standings", "league standings")],
        )
    if season is not None and season not in finished:
        years = listing([str(year) for year in finished], "or")
        raise InputError(f"I have no finished season of {season}. Give {years}.")
    told = finished[season or max(finished)]
    rows, champion = league_table(told), finalists(told)[0]
    odds, are_forecasts = _odds(snapshot, told)
    turns = swings(told, odds)
    moves = list(_moves(snapshot, told)) if has_lineups(told) else []
    awards = [*moves, *map(_swing, turns), *_luck(rows), *_scores(told)]
    facts = []
    if champion and told.rules.playoffs.teams:
        seed = next(row.seed for row in rows if row.team is champion)
        record = win_loss_record(champion)
        facts.append(f"They finished the regular season {ordinal(seed)}, at {record}.")
    details = [_JUDGED] if moves else []
    if turns and not are_forecasts:
        details.append(_COIN_FLIPS)
    return Reply(
        season_verdict(told),
        images=[_picture(told, odds, turns)] if turns else [],
        facts=facts,
        tables=[Table("Awards", [[name, text] for _, name, _, text in awards])] if awards else [],
        notes=[*_gaps(told), data_age(snapshot)],
        data={
            "season": told.year,
            "champion": champion.id if champion else None,
            "awards": [{"award": key, "team": id_, "text": text} for key, _, id_, text in awards],
        },
        title=f"{told.year} wrapped",
        tone="gold",
        avatar=champion.avatar if champion else None,
        details=details,
        questions=[NextQuestion("League history", "league history")],
    )


def _odds(snapshot: Snapshot, season: Season) -> tuple[OddsByWeek, bool]:
    """Return the playoff odds by week, and whether they are forecasts that were made then."""
    weeks = season.rules.regular_weeks
    kept = forecasts_of(snapshot.store, snapshot.entry.id)
    kept = [each for each in kept if each.year == season.year and each.week in weeks]
    if 2 * len(kept) <= len(weeks):
        return _coin_flip_odds(snapshot, season.year) if season.bracket else {}, False
    by_team = {
        team.id: {each.week: each.teams[team.id].playoffs for each in kept if team.id in each.teams}
        for team in season.teams
    }
    return by_team, True


@once_per_revision
def _coin_flip_odds(snapshot: Snapshot, year: int) -> OddsByWeek:
    return coin_flip_odds(next(each for each in snapshot.league.seasons if each.year == year))


def _moves(snapshot: Snapshot, season: Season) -> Iterator[Award]:
    moves = SeasonMoves(snapshot.league, season, snapshot.nfl.players())
    if (found := moves.best_pick()) and found.pick and (draft := main_draft(season)):
        cost = f"in round {draft.round_of(found.pick.number)}"
        if draft.style == "auction":
            cost = f"for ${found.pick.price or 0}"
        yield "best_pick", "Best pick", found.team.id, _find(found, "took", cost)
    if (found := moves.best_pickup()) and found.move:
        when = f"in week {found.move.week}"
        if found.move.bid:
            when += f" for ${found.move.bid}"
        yield "best_pickup", "Best pickup", found.team.id, _find(found, "added", when)
    if trade := moves.best_trade():
        yield "best_trade", "Best trade", trade.team.id, _trade(snapshot, season, trade)


def _find(found: Find, verb: str, how: str) -> str:
    return (
        f"{found.team.name} {verb} {found.player.name} {how}, and got {found.points:.0f} points in"
        f" {count(found.starts, 'start')}."
    )


def _trade(snapshot: Snapshot, season: Season, trade: WonTrade) -> str:
    players, move, own = snapshot.nfl.players(), trade.move, trade.team.id

    def side(ids: list[str], picks: int, money: int) -> str:
        items = [players[id_].name if id_ in players else "a player" for id_ in ids]
        if picks:
            items.append("a pick" if picks == 1 else f"{picks} picks")
        if money:
            items.append(f"${money} FAAB")
        return listing(items, most=4) or "nothing"

    got = side(
        [id_ for id_, team in move.adds.items() if team == own],
        sum(pick.owner == own for pick in move.picks),
        sum(each.amount for each in move.faab if each.receiver == own),
    )
    gave = side(
        [id_ for id_, team in move.drops.items() if team == own and id_ in move.adds],
        sum(pick.previous_owner == own for pick in move.picks),
        sum(each.amount for each in move.faab if each.sender == own),
    )
    partners = listing([t.name for t in season.teams if t.id in move.teams and t.id != own])
    return (
        f"{trade.team.name} got {got} from {partners} for {gave}, and came out"
        f" {count(round(trade.gain), 'point')} ahead that season."
    )


def _swing(swing: Swing) -> Award:
    team = swing.team
    then = f"{team.name} was {chance(swing.chance)} to make the playoffs before week {swing.week}"
    if swing.made_it:
        return "comeback", "Comeback", team.id, f"{then}, and got in."
    return "collapse", "Collapse", team.id, f"{then}, and missed."


def _luck(rows: Sequence[TableRow]) -> Iterator[Award]:
    for key, sign, word in (("luckiest", 1, "more"), ("unluckiest", -1, "fewer")):
        row = sorted(rows, key=lambda row: row.luck)[-1 if sign > 0 else 0]
        if (wins := sign * row.luck) >= _LUCK:
            went = f"{row.team.name} went {win_loss_record(row.team)}"
            text = f"{went}, {wins:.1f} {word} wins than its scores earned."
            yield key, key.capitalize(), row.team.id, text


def _scores(season: Season) -> Iterator[Award]:
    book = record_book([season], past_games([season]))
    for mark in filter(None, (book.get("high score"), book.get("low score"))):
        text = f"{mark.team.name}, {mark_figure(mark)} in week {mark.week}."
        yield mark.kind.replace(" ", "_"), RECORD_NAMES[mark.kind], mark.team.id, text


def _gaps(season: Season) -> list[str]:
    if not has_lineups(season):
        return [f"I lack the lineups of {season.year}, so no best pick, pickup or trade."]
    if "transactions" in season.missing:
        return [f"Pickups and trades of {season.year} are missing."]
    return []


def _picture(season: Season, odds: OddsByWeek, turns: Sequence[Swing]) -> Image:
    teams = list(dict.fromkeys(filter(None, [finalists(season)[0], *(t.team for t in turns)])))
    made, end = playoff_teams(season), season.rules.playoffs.first_week
    odds = {team: {**by_week, end: float(team in made)} for team, by_week in odds.items()}
    named = [(chart_name(team), odds[team.id]) for team in teams]
    others = [odds[team.id] for team in season.teams if team not in teams]
    title = f"The {season.year} playoff race"
    alt = f"{title}: each team's odds by week. {' '.join(_swing(turn)[-1] for turn in turns)}"
    return picture("wrapped", alt, odds_by_week_chart, title, named, others)


def warm_up() -> None:
    """Load the season simulator ahead of the first question."""
    compile_kernels()
