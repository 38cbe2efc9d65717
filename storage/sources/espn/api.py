"""ESPN's addresses for one league. The service is unofficial and undocumented."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from pydantic import SecretStr, TypeAdapter
from yarl import URL

from storage.errors import OddReplyError, UnavailableError
from storage.sources.calls import OPTIONAL_ATTEMPTS, PATIENT_ATTEMPTS, RefusedError, rehost
from storage.sources.espn import shapes

if TYPE_CHECKING:
    from storage.sources.http import Http

T = TypeVar("T")

FIRST_MODERN_SEASON = 2018
SIGN_IN_NEEDED = (401, 403)

_UNAUTHORIZED = 401
_ROOT = "https://lm-api-reads.fantasy.espn.com/apis/v3/games/ffl"


class IncompleteError(OddReplyError):
    """ESPN answered, but without a part that no season can do without."""


class Espn:
    """A client for one league on ESPN's API."""

    def __init__(
        self,
        http: "Http",
        league_id: str,
        base: object | None = None,
        cookie: SecretStr | None = None,
        *,
        hurry: bool = False,
    ) -> None:
        self._http = http
        self.league_id = league_id
        self._base = base
        self._cookie = cookie
        # Somebody is waiting, and would rather have stored data than a retry.
        self.hurry = hurry
        # The form that opened a year, where the usual one was refused.
        self._from_history: dict[int, bool] = {}

    async def view(
        self,
        year: int,
        views: Sequence[str],
        *,
        week: int | None = None,
        only: object = None,
        attempts: int = PATIENT_ATTEMPTS,
    ) -> shapes.EspnLeague | None:
        """Fetch parts of one season, narrowed by the filter `only`; None where ESPN has none."""
        query = [("view", view) for view in views]
        if week is not None:
            query.append(("scoringPeriodId", str(week)))

        async def ask(from_history: bool) -> shapes.EspnLeague | None:
            url = self._url(f"seasons/{year}/segments/0/leagues/{self.league_id}").with_query(query)
            if from_history:
                url = self._url(f"leagueHistory/{self.league_id}")
                url = url.with_query([*query, ("seasonId", str(year))])
            found = await self._get(url, _read_league, attempts, only, self._cookie)
            return found if found and found.season_id in (None, year) else None

        from_history = self._from_history.get(year, year < FIRST_MODERN_SEASON)
        try:
            return await ask(from_history)
        except RefusedError as error:
            if error.status != _UNAUTHORIZED:
                raise
            # ESPN turns some seasons down in one form, 2018 above all, and opens them in the other.
            with suppress(RefusedError):
                if found := await ask(not from_history):
                    self._from_history[year] = not from_history
                    return found
            raise

    async def optional(
        self, year: int, views: Sequence[str], *, week: int | None = None, only: object = None
    ) -> shapes.EspnLeague | None:
        """Fetch parts of one season, or return None if they are absent or the feed is down."""
        try:
            return await self.view(year, views, week=week, only=only, attempts=OPTIONAL_ATTEMPTS)
        except UnavailableError:
            return None

    async def if_offered(self, year: int, view: str) -> shapes.EspnLeague | None:
        """Fetch one view of a season, or return None if ESPN refuses it. An outage raises."""
        try:
            return await self.view(year, [view])
        except RefusedError:
            return None

    async def players(self, year: int) -> list[shapes.EspnPlayer]:
        """Fetch a season's NFL players, or none if the feed is down."""
        url = self._url(f"seasons/{year}/players").with_query(view="players_wl")
        read = TypeAdapter(list[shapes.EspnPlayer]).validate_json
        try:
            only = {"filterActive": {"value": True}}
            return await self._get(url, read, OPTIONAL_ATTEMPTS, only, cookie=None) or []
        except UnavailableError:
            return []

    def _url(self, path: str) -> URL:
        return rehost(f"{_ROOT}/{path}", self._base)

    async def _get(
        self,
        url: URL,
        parse: Callable[[bytes], T],
        attempts: int,
        only: object,
        cookie: SecretStr | None,
    ) -> T | None:
        headers = {"x-fantasy-filter": json.dumps(only)} if only else {}
        tries = 1 if self.hurry else attempts
        return await self._http.get("ESPN", url, parse, tries, headers, cookie)


def _read_league(body: bytes) -> shapes.EspnLeague | None:
    found = json.loads(body)
    # leagueHistory answers with a list of seasons.
    if isinstance(found, list):
        found = next(iter(found), None)
    return None if found is None else shapes.EspnLeague.model_validate(found)
