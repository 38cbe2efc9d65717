"""A connected league from Python, with its answers as pandas tables."""

from dataclasses import replace
from typing import Self

import pandas as pd

from analytics.errors import InputError
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.replies.reply import Reply
from bot.settings import load_settings
from bot.snapshot.view import Snapshot

_RECORD_COLUMNS = ["id", "name", "wins", "losses", "ties", "points_for", "points_against"]


class ConnectedLeague:
    """One league of the store, as its commissioner sees it. Close it, or use `with`."""

    def __init__(self, app: App, caller: Caller) -> None:
        self.app, self._caller = app, caller

    def snapshot(self) -> Snapshot:
        """Read the league as it stands now, for the functions of `bot.snapshot`."""
        return Context(self.app, self._caller).snapshot

    def ask(self, command: str, team: int | str | None = None, **options: object) -> Reply:
        """Run a command, such as "trade check", for a team if it needs one."""
        caller = self._caller if team is None else replace(self._caller, team=str(team))
        if command not in COMMANDS:
            raise InputError(f'"{command}" is no command. docs/commands.md lists them.')
        unknown = options.keys() - {option.parameter for option in COMMANDS[command].options}
        if unknown:
            raise InputError(f"{command} has no option {min(unknown)}. See docs/commands.md.")
        return run_command(Context(self.app, caller), COMMANDS[command], {"team": team, **options})

    def records(self) -> pd.DataFrame:
        """Tabulate every team's record, a row for each season and roster number."""
        rows = [
            {"year": season.year} | {column: getattr(team, column) for column in _RECORD_COLUMNS}
            for season in self.snapshot().league.seasons
            for team in season.teams
        ]
        return pd.DataFrame(rows, columns=["year", *_RECORD_COLUMNS]).set_index(["year", "id"])

    def odds(self) -> pd.DataFrame:
        """Tabulate each team's chances this season, by roster number."""
        return _table(self.ask("league odds"), "teams", "id")

    def pick_values(self, measure: str = "value") -> pd.DataFrame:
        """Tabulate each pick of the next draft: its mean worth, and a 90% band."""
        return _table(self.ask("picks curve", measure=measure), "values", "pick")

    def close(self) -> None:
        """Close the store and end the threads."""
        self.app.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_league(league: str | None = None, server: str = LOCAL_SERVER) -> ConnectedLeague:
    """Open a league by name or id: one connected in the terminal, or in that Discord server.

    Without a name, it is the server's main league. One that has grown old is synced first.
    """
    app = App(load_settings())
    caller = Caller(server, "python", "Python", is_admin=True, league=league, in_terminal=True)
    try:
        context = Context(app, caller)
        # Reading the entry first makes a league that is not connected an error here.
        _ = context.entry
        context.catch_up()
    except BaseException:
        app.close()
        raise
    return ConnectedLeague(app, caller)


def _table(reply: Reply, key: str, index: str) -> pd.DataFrame:
    rows = reply.data.get(key)
    if not isinstance(rows, list) or not rows:
        raise InputError(reply.headline)
    return pd.DataFrame(rows).set_index(index)
