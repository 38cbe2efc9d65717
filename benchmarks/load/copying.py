"""copying.py SERVERS: copies a store's one league into many servers, with each team linked.

SERVERS is JSON: for each server's id, the id of its current season. The build that will serve the
store runs this as a script, so it uses only names that every build has.
"""

import json
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from analytics.league.history import Season
from bot.app import App
from bot.settings import load_settings
from storage.store import leagues
from storage.store.links import Link, save_link

# Between two of the hourly syncs.
AGE = timedelta(minutes=15)


def _copy(servers: dict[str, str]) -> None:
    with App(load_settings()) as app, app.store.writing() as db:
        (original,) = leagues.all_leagues(app.store)
        league = leagues.load_league(app.store, original)
        for number, (server, season) in enumerate(servers.items()):
            current = _made_different(replace(league.current, id=season), number)
            alone = replace(league, seasons=(current,))
            entry = leagues.save_league(app.store, server, alone, datetime.now(UTC) - AGE)
            leagues.tie_channel(app.store, entry, None)
            db.execute(
                "REPLACE INTO fits SELECT ?, name, passed, inputs, fitted_at, details, draws"
                " FROM fits WHERE league = ?",
                (entry.id, original.id),
            )
            db.execute(
                "REPLACE INTO trade_gaps SELECT ?, topic, gap FROM trade_gaps WHERE league = ?",
                (entry.id, original.id),
            )
            for team in current.teams:
                save_link(app.store, Link(entry.id, str(int(server) + team.id), team.name, team.id))
            # With a name of its own, or the bot would hold the seasons of all leagues only once.
            db.execute(
                "REPLACE INTO seasons SELECT ?, id, year, json_set(body, '$.teams[0].name', ?)"
                " FROM seasons WHERE league = ? AND year < ?",
                (entry.id, f"Team {number}", original.id, current.year),
            )


def _made_different(season: Season, number: int) -> Season:
    """Change names and scores, so that nothing worked out for one league can serve another."""
    teams = tuple(replace(team, name=f"{team.name} {number}") for team in season.teams)
    weeks = tuple(
        replace(week, points=week.points + number / 100) if week.points else week
        for week in season.team_weeks
    )
    return replace(season, name=f"League {number}", teams=teams, team_weeks=weeks)


if __name__ == "__main__":
    _copy(json.loads(sys.argv[1]))
