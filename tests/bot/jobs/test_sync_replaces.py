"""After any changes on the platform and a sync, the stored league equals a fresh connect."""

import random
from copy import deepcopy
from dataclasses import fields, replace
from datetime import timedelta

import pytest

from bot.commands.context import Context
from bot.jobs.sync import sync_league
from storage.errors import UnavailableError
from storage.store.forecasts import WeekForecast, forecasts_of, save_forecast
from storage.store.nfl import NflStore
from storage.store.verdicts import details_of
from testbed.asking import ADMIN, ask
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.generated_espn import ADDRESS, GeneratedEspn, add_trade
from tests.support.posting import Bot

LAST_YEAR = "v1/league/1000004"


class SleeperChanges:
    address = LEAGUE_ID

    def __init__(self, service, rng):
        self.replies, self.rng = service.replies, rng
        self.replies[LAST_YEAR]["previous_league_id"] = None
        self.original = deepcopy({p: r for p, r in self.replies.items() if "1000005" in p})

    def _moves(self, path=LEAGUE):
        return self.replies[f"{path}/transactions/{self.rng.randint(1, 9)}"]

    def reverse_a_move(self):
        for move in self._moves()[-1:]:
            move["status"] = "failed"

    def delete_a_weeks_moves(self):
        self._moves().clear()

    def remove_a_team(self):
        gone = self.replies[f"{LEAGUE}/rosters"].pop()["roster_id"]
        self.replies[LEAGUE]["total_rosters"] -= 1
        for path, sides in self.replies.items():
            if path.startswith(f"{LEAGUE}/matchups/"):
                sides[:] = [side for side in sides if side["roster_id"] != gone]

    def shorten_the_season(self):
        self.replies[LEAGUE]["settings"] |= {"playoff_week_start": 12, "playoff_teams": 2}

    def unschedule_a_week(self):
        self.replies[f"{LEAGUE}/matchups/{self.rng.randint(11, 14)}"] = []

    def correct_an_old_score(self):
        for side in self.replies[f"{LEAGUE}/matchups/{self.rng.randint(1, 5)}"][:1]:
            side["custom_points"] = self.rng.randint(50, 150)

    def take_back_traded_picks(self):
        self.replies[f"{LEAGUE}/traded_picks"] = []

    def reset_the_draft(self):
        self.replies[LEAGUE]["status"] = "pre_draft"
        self.replies[LEAGUE]["settings"] |= {"last_scored_leg": 0, "leg": 1}
        draft = self.replies[f"{LEAGUE}/drafts"][-1]
        draft["status"] = self.replies["v1/draft/10000051"]["status"] = "pre_draft"
        self.replies["v1/draft/10000051/picks"] = []

    def put_everything_back(self):
        self.replies |= deepcopy(self.original)

    def edit_last_season(self):
        self._moves(LAST_YEAR).clear()
        self.replies[f"{LAST_YEAR}/matchups/3"][0]["custom_points"] = self.rng.randint(50, 150)

    def delete_last_season(self):
        self.replies[LEAGUE]["previous_league_id"] = None


class EspnChanges:
    address = ADDRESS

    def __init__(self, service, rng):
        self.seasons, self.rng = service.seasons, rng
        add_trade(self.seasons[2026], 4)
        self.original = deepcopy(self.seasons[2026])

    def _moves(self, year=2026):
        return self.seasons[year][f"mTransactions2.{self.rng.randint(1, 9)}"]["transactions"]

    def _drop_games(self, is_gone):
        for view in self.seasons[2026].values():
            if "schedule" in view:
                view["schedule"] = [game for game in view["schedule"] if not is_gone(game)]

    def reverse_the_trade(self):
        season = self.seasons[2026]
        for holder in (season["mTransactions2.4"], *season["kona_playercard"]["players"]):
            for move in holder["transactions"]:
                if move["type"] == "TRADE_ACCEPT":
                    move["status"] = "CANCELED"

    def delete_a_weeks_moves(self):
        self._moves().clear()

    def remove_a_team(self):
        season = self.seasons[2026]
        gone = season["mTeam"]["teams"].pop()["id"]
        season["mRoster"]["teams"].pop()
        season["mSettings"]["settings"]["size"] -= 1
        self._drop_games(lambda game: gone in (game["home"]["teamId"], game["away"]["teamId"]))

    def unschedule_a_week(self):
        week = self.rng.randint(11, 14)
        self._drop_games(lambda game: game["matchupPeriodId"] == week)

    def reset_the_draft(self):
        season = self.seasons[2026]
        season["always"]["draftDetail"]["drafted"] = False
        season["always"]["status"]["latestScoringPeriod"] = 0
        season["mDraftDetail"]["draftDetail"]["picks"] = []
        for team in season["mRoster"]["teams"]:
            team["roster"]["entries"] = []

    def put_everything_back(self):
        self.seasons[2026] = deepcopy(self.original)

    def edit_last_season(self):
        self._moves(2025).clear()

    def delete_last_season(self):
        self.seasons[2026]["always"]["status"]["previousSeasons"] = []


def differences(app, address, number):
    """By year, the fields in which the league differs from one connected afresh elsewhere."""
    newcomer = replace(ADMIN, server=f"fresh {number}")
    ask(app, "admin connect", newcomer, league=address)
    synced, fresh = (Context(app, caller).league.seasons for caller in (ADMIN, newcomer))
    assert [season.year for season in synced] == [season.year for season in fresh]
    return [
        (ours.year, field.name)
        for ours, theirs in zip(synced, fresh, strict=True)
        for field in fields(ours)
        if getattr(ours, field.name) != getattr(theirs, field.name)
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", [SleeperChanges, EspnChanges])
def test_after_any_changes_a_sync_equals_a_fresh_connect(app, server, service, kind, seed):
    if kind is EspnChanges:
        service = server.answer = GeneratedEspn(seasons=2)
    rng = random.Random(seed)
    platform = kind(service, rng)
    ask(app, "admin connect", league=platform.address)
    changes = [name for name, value in vars(kind).items() if callable(value) and name[0] != "_"]
    rng.shuffle(changes)
    for start in range(0, len(changes), 3):
        for name in changes[start : start + 3]:
            getattr(platform, name)()
            if rng.random() < 0.5:
                sync_league(app, Context(app, ADMIN).entry, hurry=True).wait()
        ask(app, "admin sync")
        assert differences(app, platform.address, start) == [], changes[: start + 3]


def test_the_hourly_sync_drops_removed_teams_in_few_calls(league_app, service, server):
    platform = SleeperChanges(service, None)
    for _ in range(4):
        platform.remove_a_team()
    sync_league(league_app, Context(league_app, ADMIN).entry).wait()
    season = Context(league_app, ADMIN).league.current
    assert {entry.team for entry in season.team_weeks} == set(range(1, 9))
    assert len([path for path in server.requests if "100000" in path]) <= 40


def test_the_daily_sync_reads_one_old_season_again(league_app, server):
    sync_league(league_app, Context(league_app, ADMIN).entry, mend=True).wait()
    read = {path for path in server.requests if path.endswith("/rosters")}
    assert len(read - {f"{LEAGUE}/rosters"}) == 1


def test_a_reversed_trade_takes_its_verdict_along(league_app, service, clock):
    Bot(league_app, clock, service).trade("2026-11-10T14:00")
    ask(league_app, "trade review")
    league = Context(league_app, ADMIN).entry.id
    assert len(details_of(league_app.store, league)) == 1
    service.replies[f"{LEAGUE}/transactions/10"][-1]["status"] = "failed"
    context = Context(league_app, ADMIN)
    context.refresh()
    assert not [move for move in context.league.current.transactions if move.week == 10]
    assert details_of(league_app.store, league) == {}


def test_a_draft_held_again_has_none_of_the_first_ones_marks_or_forecasts(league_app, service):
    context = Context(league_app, ADMIN)
    save_forecast(league_app.store, context.entry.id, WeekForecast(2026, 1, context.now, {}))
    first, second = [p for p in service.replies["v1/draft/10000051/picks"] if not p["is_keeper"]][
        :2
    ]
    ask(league_app, "admin keeper", pick=str(first["pick_no"]), season=2026)
    first["player_id"], second["player_id"] = second["player_id"], first["player_id"]
    platform = SleeperChanges(service, None)
    for step in (platform.reset_the_draft, platform.put_everything_back):
        step()
        sync_league(league_app, context.entry).wait()
    pick = Context(league_app, ADMIN).league.current.drafts[-1].picks[first["pick_no"] - 1]
    assert (pick.player, pick.keeper) == (first["player_id"], False)
    assert forecasts_of(league_app.store, context.entry.id) == []


@pytest.mark.parametrize("body", [b"[]", b"null"])
def test_empty_replies_in_mid_season_replace_nothing(league_app, service, body):
    before = Context(league_app, ADMIN).league.current
    parts = ("transactions", "/drafts", *(f"matchups/{week}" for week in range(2, 10)))
    for faults in (parts, ["10000051/picks"]):
        service.faults = dict.fromkeys(faults, body)
        sync_league(league_app, Context(league_app, ADMIN).entry).wait()
        assert replace(Context(league_app, ADMIN).league.current, missing=()) == before


@pytest.mark.parametrize("lacking", ["no managers", "only some of the teams", "no rosters"])
def test_teams_that_are_plainly_broken_replace_nothing(league_app, service, lacking):
    before, rosters = Context(league_app, ADMIN).league, service.replies[f"{LEAGUE}/rosters"]
    if lacking == "no managers":
        service.replies[f"{LEAGUE}/users"] = []
    elif lacking == "no rosters":
        rosters[:] = [roster | {"players": None} for roster in rosters]
    else:
        del rosters[5:]
    with pytest.raises(UnavailableError, match=lacking):
        ask(league_app, "admin sync")
    assert Context(league_app, ADMIN).league == before


def test_nfl_rows_vanish_but_a_list_cut_short_replaces_nothing(league_app, service, clock):
    nfl, feeds = NflStore(league_app.store), ("v1/players/nfl", "v1/stats/nfl/regular/2026/9")
    gone = next(iter(service.replies[feeds[1]]))
    for kept in (None, 3):
        for feed in feeds:
            rows = [
                (player, row) for player, row in service.replies[feed].items() if player != gone
            ]
            service.replies[feed] = dict(rows[:kept])
        clock.now += timedelta(days=1)
        sync_league(league_app, Context(league_app, ADMIN).entry).wait()
        for players in (nfl.players(), nfl.stats(2026, 9).players):
            assert gone not in players and len(players) > 300
