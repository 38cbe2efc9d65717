"""/admin export. It lists what goes in, so that nothing secret or private can slip in later."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from analytics.league.history import League, Season
from analytics.league.nfl import Player
from analytics.players.tables import scored_points
from analytics.season.recap import scoreboard, without_game
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.reply import File, Reply
from storage.sources.files.tables import write_csv
from storage.store import links, log
from storage.store.nfl import NflStore
from storage.store.views import view_rows

Rows = Iterator[Sequence[object]]

_RESULTS = {"W": "won", "L": "lost", "T": "tied", "-": "first of two weeks"}
_FATES = {"W": "survived", "L": "chopped", None: "no game"}


def export(context: Context) -> Reply:
    """Answer /admin export with a zip of the league's spreadsheets."""
    league = context.league
    sheets = {
        "rules": _rules(league),
        "teams": _teams(context),
        "rosters": _rosters(league.current, context.nfl.players()),
        "drafts": _drafts(context),
        "matchups": _matchups(league),
        "transactions": _transactions(context),
        "links": _links(context),
        "log": _log(context),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in sheets.items():
            # The mark tells Excel that names with accents and emoji are UTF-8.
            archive.writestr(f"{name}.csv", b"\xef\xbb\xbf" + write_csv(rows))
    return Reply(
        f"Here is {league.name}: {count(len(league.seasons), 'season')}.",
        facts=[f"Inside are spreadsheets of {listing(list(sheets))}."],
        notes=[
            "It holds nobody's private advice, and no keeper choices for a draft still to come."
        ],
        files=[File("league-export.zip", packed.getvalue())],
    )


def _rules(league: League) -> Rows:
    yield "season", "rule", "value"
    for season in league.seasons:
        rules = season.rules
        yield season.year, "slots", " ".join(rules.slots)
        for name, value in vars(rules).items():
            if isinstance(value, str | int):
                yield season.year, name, value
        yield season.year, "playoff_teams", rules.playoffs.teams
        yield season.year, "playoff_first_week", rules.playoffs.first_week
        for stat, points in rules.scoring.items():
            yield season.year, f"points for {stat}", points


def _teams(context: Context) -> Rows:
    yield "season", "id", "team", "managers", "wins", "losses", "ties", "for", "against"
    columns = "season, id, name, managers, wins, losses, ties, points_for, points_against"
    for row in view_rows(context.store, "teams", context.entry.id, columns):
        yield [*row.values()]


def _rosters(season: Season, players: Mapping[str, Player]) -> Rows:
    yield "team", "player", "position"
    for team in season.teams:
        for player_id in team.players:
            if player := players.get(player_id):
                yield team.name, player.name, player.position
            else:
                yield team.name, player_id, ""


def _drafts(context: Context) -> Rows:
    columns = "season", "round", "pick", "team", "player", "position", "points", "keeper", "price"
    yield columns
    picks = view_rows(context.store, "picks", context.entry.id)
    for season in context.league.seasons:
        made = [p for draft in season.drafts for p in picks if p["draft"] == draft.id]
        points = _season_points(season, context.nfl, [p["player_id"] for p in made])
        for pick in made:
            scored = None
            if points and pick["player_id"] and pick["season"] == season.year:
                scored = round(points[pick["player_id"]], 2)
            cells = pick | {
                "points": season.pick_points.get(pick["pick"], scored),
                "keeper": "yes" if pick["keeper"] else "no",
            }
            yield [cells[column] for column in columns]


def _season_points(season: Season, nfl: NflStore, players: Sequence[str]) -> dict[str, float]:
    """Total those players' points in a finished season.

    Empty for a part of a season, which an import would later take for the whole.
    """
    weeks = [nfl.stats(season.year, week) for week in season.rules.weeks]
    if season.status != "complete" or not all(weeks):
        return {}
    totals = np.nansum(scored_points(weeks, season.rules.scoring, players), axis=0)
    return dict(zip(players, totals.tolist(), strict=True))


def _matchups(league: League) -> Rows:
    yield "season", "week", "team", "points", "opponent", "opponent points", "result"
    for season in league.seasons:
        names = _team_names(season)
        for week in range(1, season.last_scored_week + 1):
            # The letter of each team's own game, without that against the median.
            board = {team: letters[0] for team, (_, letters) in scoreboard(season, week).items()}
            for a, b in season.games(week):
                sides = names.get(a.team), a.points, names.get(b.team), b.points
                yield season.year, week, *sides, _RESULTS[board[a.team]]
            for score in without_game(season, week) if board and week in season.rules.weeks else ():
                fate = _FATES[board.get(score.team.id)]
                yield season.year, week, score.team.name, score.total, None, None, fate


def _transactions(context: Context) -> Rows:
    yield "season", "week", "time", "id", "kind", "asset", "from", "to", "bid"
    minute = "strftime('%Y-%m-%d %H:%M', time)"
    columns = f"season, week, {minute}, id, kind, asset, from_team, to_team, bid"
    for row in view_rows(context.store, "transactions", context.entry.id, columns):
        yield [*row.values()]


def _links(context: Context) -> Rows:
    yield "member", "team"
    names = _team_names(context.league.current)
    for link in links.links_of(context.store, context.entry.id):
        yield link.member_name, names.get(link.team)


def _log(context: Context) -> Rows:
    yield "time", "who", "what"
    for change in log.changes(context.store, context.entry.id):
        yield f"{change.at:%Y-%m-%d %H:%M}", change.who, change.what


def _team_names(season: Season) -> dict[int | None, str]:
    return {team.id: team.name for team in season.teams}
