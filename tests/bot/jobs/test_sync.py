from dataclasses import replace
from datetime import timedelta

from bot.commands.context import Context
from bot.jobs import sync
from bot.jobs.platforms import sleeper
from bot.jobs.refresh import refresh_nfl
from storage.store import leagues
from storage.store.nfl import NflStore
from testbed.asking import ANN, ask
from testbed.generated import LEAGUE


def test_nfl_data_syncs_without_a_league(app):
    refresh_nfl(app)
    nfl = NflStore(app.store)
    assert (nfl.calendar().week, len(nfl.players())) == (10, 512)
    assert nfl.projections(2026, 10)
    assert len(nfl.games(2026)) == 272


def test_the_list_of_players_is_fetched_once_a_day(league_app, server, clock):
    for hours, fetches in ((2, 0), (23, 1), (2, 1)):
        clock.now += timedelta(hours=hours)
        ask(league_app, "admin sync")
        assert server.requests.count("v1/players/nfl") == fetches


def test_corrected_stats_and_scores_arrive(league_app, service, clock):
    service.replies["v1/stats/nfl/regular/2026/9"]["900001"] = {"pass_yd": 25}
    service.replies[f"{LEAGUE}/matchups/9"][0]["custom_points"] = 99.4
    clock.now += timedelta(days=2)
    ask(league_app, "admin sync")
    context = Context(league_app, ANN)
    assert context.nfl.stats(2026, 9).points({"pass_yd": 0.04})["900001"] == 1
    assert next(e.points for e in context.league.current.team_weeks if e.week == 9) == 99.4


def test_a_week_of_stubs_does_not_replace_real_projections(league_app, service, clock):
    service.replies["projections/nfl/2026/10"] = [{"player_id": "900001", "stats": {"gp": 1}}]
    clock.now += timedelta(hours=1)
    ask(league_app, "admin sync")
    assert len(NflStore(league_app.store).projections(2026, 10)) > 300


def test_hourly_syncs_of_many_leagues_are_spread_over_the_hour(league_app, clock, monkeypatch):
    league = Context(league_app, ANN).league
    alone = replace(league, seasons=(league.current,))
    for server in range(39):
        leagues.save_league(league_app.store, f"other {server}", alone, clock.now)
    turns = []
    monkeypatch.setattr(sync, "sync_league", lambda app, entry, mend: turns[-1].append(entry.id))
    monkeypatch.setattr(league_app.jobs, "start", lambda lane, key, work: work(None))
    for _ in range(20):
        turns.append([])
        sync.sync_due(league_app)
        clock.now += timedelta(minutes=3)
    assert max(map(len, turns)) == 5
    assert sorted(entry for turn in turns for entry in turn) == list(range(1, 41))


def test_a_slow_sync_does_not_undo_a_refresh_that_overtook_it(league_app, service, monkeypatch):
    entry, refetch = Context(league_app, ANN).entry, sleeper.refetch
    roster = service.replies[f"{LEAGUE}/rosters"][0]["players"]
    dropped = roster[-1]

    def overtaken(app, server, season, hurry):
        fetched = refetch(app, server, season, hurry)
        if not hurry:
            roster.remove(dropped)
            sync.sync_league(app, entry, hurry=True).wait()
        return fetched

    monkeypatch.setattr(sleeper, "refetch", overtaken)
    sync.sync_league(league_app, entry).wait()
    assert dropped not in Context(league_app, ANN).league.current.teams[0].players
