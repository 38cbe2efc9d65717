"""A DraftKings salary file for one week of the demo's invented football."""

from collections.abc import Iterable, Mapping

from analytics.dfs.points import site_points
from analytics.dfs.timing import EASTERN
from analytics.league.nfl import Game, Player
from analytics.league.scoring import StatLines
from analytics.seeds import generator_for
from storage.sources.files.tables import write_csv

_HEADER = (
    *("Position", "Name + ID", "Name", "ID", "Roster Position", "Salary", "Game Info"),
    *("TeamAbbrev", "AvgPointsPerGame"),
)
# The least salary, and the dollars for each point of form.
_PRICES = {
    "QB": (4000, 370),
    "RB": (4000, 450),
    "WR": (3000, 450),
    "TE": (2500, 470),
    "DEF": (2000, 440),
}


def salary_file(players: Mapping[str, Player], week: StatLines, games: Iterable[Game]) -> bytes:
    """Write a week's salary file, priced on noisy projections so that some are bargains."""
    rng = generator_for("demo slate")
    points = site_points(week, "DraftKings")
    playing = {team: game for game in games for team in (game.home, game.away)}
    rows = []
    for number, player in enumerate(players.values(), 7_000_001):
        if player.team not in playing or player.position not in _PRICES:
            continue
        game, (least, per_point) = playing[player.team], _PRICES[player.position]
        form = points.get(player.id, 0.0) * rng.lognormal(0, 0.08)
        salary = min(max(least, round(form * per_point / 100) * 100), 10_000)
        position = "DST" if player.position == "DEF" else player.position
        role = position if position in ("QB", "DST") else f"{position}/FLEX"
        when = f"{game.away}@{game.home} {game.kickoff.astimezone(EASTERN):%m/%d/%Y %I:%M%p} ET"
        who = (position, f"{player.name} ({number})", player.name, str(number), role)
        rows.append((*who, str(salary), when, player.team, f"{form:.2f}"))
    return write_csv([_HEADER, *sorted(rows, key=lambda row: -int(row[5]))])
