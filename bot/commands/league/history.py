"""/league history."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.history.games import finalists, is_finished, past_games
from analytics.history.managers import Career, careers, manager_key
from analytics.history.records import Mark, record_book
from analytics.league.history import League, Season, Team
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.league.rivalry import rivalry_reply
from bot.replies.data_age import data_age
from bot.replies.history_words import RECORD_NAMES, mark_figure
from bot.replies.odds import win_loss_record
from bot.replies.reply import NextQuestion, Reply, Table

_COUNTED = (
    "The table adds up the platform's regular seasons, by manager. The record book counts games of"
    " one week, and no consolation games. Streaks stay within a regular season."
)


def history(context: Context, versus: str | None) -> Reply:
    """Show the champions, the all-time table and the record book, or a rivalry."""
    context.refresh()
    league = context.league
    everyone = careers(league)
    names = {career.key: career.name for career in everyone}
    seasons = [_season_data(season) for season in league.seasons]
    if versus:
        reply = rivalry_reply(context.snapshot, versus)
        return replace(reply, data={"seasons": seasons, "rivalry": reply.data})
    found = record_book(league.seasons, past_games(league.seasons))
    book = [found[kind] for kind in RECORD_NAMES if kind in found]
    played = [career for career in everyone if career.points_for or career.record.wins]
    has_games = not all(season.rules.guillotine for season in league.seasons)
    if not has_games:
        played.sort(key=lambda career: -career.points_for)
    data = {
        "seasons": seasons,
        "managers": list(map(_career_data, played)),
        "records": list(map(_mark_data, book)),
    }
    notes = [*_gaps(league), data_age(context.snapshot)]
    if not played:
        return Reply(f"{league.name} has no history yet: no game is final.", notes=notes, data=data)
    finished = [season for season in league.seasons if is_finished(season) or finalists(season)[0]]
    tables = [
        Table("Champions", [_champion_row(season, names) for season in reversed(finished)]),
        _all_time(played, has_games=has_games),
        Table("Record book", [_mark_row(mark, names) for mark in book]),
    ]
    return Reply(
        _headline(played, finished, has_games=has_games),
        tables=[table for table in tables if table.rows],
        notes=notes,
        data=data,
        title=f"{league.name} since {league.seasons[0].year}",
        tone="gold",
        details=[_COUNTED],
        questions=[NextQuestion("Last season wrapped", "league wrapped")] if finished else [],
    )


def _headline(played: Sequence[Career], finished: Sequence[Season], *, has_games: bool) -> str:
    most, best = max(len(career.titles) for career in played), played[0]
    kings = [career.name for career in played if len(career.titles) == most]
    level = [career.name for career in played if career.record.wins == best.record.wins]
    wins = f"the most wins, {best.record.wins}"
    if not (has_games and best.record.wins):
        level, wins = [best.name], "the most points"
    winners = f"{listing(level, most=2)} {'has' if len(level) == 1 else 'share'} {wins}"
    if not most:
        return f"{winners}." if finished else f"No champion yet, but {winners}."
    if most > 1:
        titles = f"{'has' if len(kings) == 1 else 'share'} the most titles, {most}"
    else:
        latest = max(played, key=lambda career: career.titles)
        kings, titles = [latest.name], f"won the {latest.titles[-1]} title"
    if kings == level == [best.name]:
        return f"{best.name} {titles}, and has {wins}."
    return f"{listing(kings, most=3)} {titles}. {winners}."


def _champion_row(season: Season, names: Mapping[str, str]) -> list[str]:
    champion, runner_up = finalists(season)
    if champion is None:
        return [str(season.year), "no champion on record"]
    text = names[manager_key(champion)]
    if runner_up:
        text += f", over {names[manager_key(runner_up)]}"
    return [str(season.year), text]


def _all_time(played: Sequence[Career], *, has_games: bool) -> Table:
    if not has_games:
        rows = [[c.name, f"{c.points_for:.0f}", str(len(c.titles) or "")] for c in played]
        return Table("All time", rows, ["Manager", "Pts", "Titles"])
    rows = [
        [c.name, win_loss_record(c.record), f"{c.points_for:.0f}", str(len(c.titles) or "")]
        for c in played
    ]
    return Table("All time", rows, ["Manager", "W-L", "Pts", "Titles"])


def _mark_row(mark: Mark, names: Mapping[str, str]) -> list[str]:
    who = names[manager_key(mark.team)]
    if mark.rival and mark.kind in ("blowout", "closest game"):
        who += f" over {names[manager_key(mark.rival)]}"
    when = f"week {mark.week} of {mark.year}" if mark.week else str(mark.year)
    return [RECORD_NAMES[mark.kind], f"{mark_figure(mark)}: {who}, {when}"]


def _gaps(league: League) -> list[str]:
    """Name the years that the history lacks, wholly or game by game."""
    held = {season.year for season in league.seasons}
    absent = {year for season in league.seasons for year in season.withheld} - held
    absent |= {s.year for s in league.seasons if s.status == "complete" and not s.teams}
    blank = [s.year for s in league.seasons if is_finished(s) and s.teams and not s.team_weeks]
    notes = []
    if absent:
        years = listing([str(year) for year in sorted(absent)])
        notes.append(f"{league.service} would not send {count(len(absent), 'season')}: {years}.")
    if blank:
        notes.append(f"I have no weekly scores for {listing(list(map(str, blank)))}.")
    return notes


def _id(team: Team | None) -> int | None:
    return team.id if team else None


def _season_data(season: Season) -> dict[str, object]:
    champion, runner_up = finalists(season)
    return {"year": season.year, "champion": _id(champion), "runner_up": _id(runner_up)}


def _career_data(career: Career) -> dict[str, object]:
    record = career.record
    return {
        "name": career.name,
        "teams": [{"year": season.year, "id": team.id} for season, team in career.teams],
        "wins": record.wins,
        "losses": record.losses,
        "ties": record.ties,
        "points_for": career.points_for,
        "playoffs": career.playoffs,
        "titles": list(career.titles),
    }


def _mark_data(mark: Mark) -> dict[str, object]:
    return {
        "kind": mark.kind,
        "figure": mark.figure,
        "year": mark.year,
        "week": mark.week,
        "team": mark.team.id,
    }
