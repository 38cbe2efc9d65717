"""Market values, experts' ranks and later weeks: fetched, dated, and read as of a time."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from analytics.league.rank_lists import is_current, week_begins
from bot.commands.context import Context
from bot.jobs.sync import sync_league
from bot.snapshot.opinions import opinion_day, opinions_of
from bot.snapshot.past import before_week
from bot.snapshot.view import take_snapshot
from storage.store.opinions import OpinionStore
from testbed.asking import ADMIN, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID, NOW
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9
from tests.support.posting import Bot

VALUES, RANKS, IDS = "values-players.csv", "db_fpecr_latest.csv", "db_playerids.csv"
FRIDAY = date(2026, 11, 6)


def snapshot_of(app):
    return Context(app, ADMIN).snapshot


def republish(service, day):
    for name in (VALUES, RANKS):
        service.files[name] = service.files[name].replace(b"2026-11-06", str(day).encode())


def is_opinion(path):
    return path.endswith((".csv", "/2026/12", "/2026/18")) and "matchups" not in path


@pytest.mark.parametrize("which", ["league_app", "demo_app"])
def test_a_connect_brings_lists_and_later_weeks(request, which):
    snapshot = snapshot_of(request.getfixturevalue(which))
    opinions, scoring = opinions_of(snapshot), snapshot.league.current.rules.scoring

    assert opinions.dynasty.published == opinions.rest_of_season.published == FRIDAY
    assert sorted(opinions.later_weeks) == list(range(11, 19))
    later = [lines.points(scoring) for lines in opinions.later_weeks.values()]
    ranks = opinions.rest_of_season.ranks
    best, worst = min(ranks, key=ranks.get), max(ranks, key=ranks.get)
    assert sum(week.get(best, 0) for week in later) > 2 * sum(week.get(worst, 0) for week in later)


def test_they_are_fetched_daily_and_never_by_a_refresh(league_app, server, clock):
    entry = snapshot_of(league_app).entry
    ask(league_app, "admin sync")
    clock.now += timedelta(days=1)
    sync_league(league_app, entry, hurry=True).wait()
    assert not any(map(is_opinion, server.requests))

    ask(league_app, "admin sync")
    ask(league_app, "admin sync")
    assert len([*filter(is_opinion, server.requests)]) == 5


def test_players_without_an_id_are_found_by_name(app, service, league_app):
    service.faults[IDS] = 404
    ask(app, "admin connect", league=LEAGUE_ID)
    by_name, by_id = (opinions_of(snapshot_of(each)) for each in (app, league_app))
    assert by_name.dynasty == by_id.dynasty


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: b"<html>Sign in</html>",
        lambda body: body[: len(body) * 3 // 4].rstrip(b"0123456789,\r\n"),
        lambda body: b"\n".join(body.splitlines()[:120]),
        lambda body: body.replace(b"2026-11-13", b"2031-01-01"),
    ],
    ids=["a web page", "cut off", "mostly missing", "from the future"],
)
def test_a_broken_reply_replaces_nothing(league_app, service, clock, spoil):
    before = opinions_of(snapshot_of(league_app))
    clock.now += timedelta(days=3)
    republish(service, "2026-11-13")
    service.files.update({name: spoil(service.files[name]) for name in (VALUES, RANKS)})
    del service.replies["projections/nfl/2026/12"][20:]
    ask(league_app, "admin sync")

    after = opinions_of(snapshot_of(league_app))
    assert (after.dynasty, after.rest_of_season) == (before.dynasty, before.rest_of_season)
    assert after.later_weeks[12].players == before.later_weeks[12].players


def test_an_earlier_time_sees_only_what_had_come_out(league_app, service, clock):
    first = opinions_of(snapshot_of(league_app)).later_weeks[14]
    clock.now += timedelta(days=7)
    republish(service, "2026-11-13")
    service.replies["v1/state/nfl"]["week"] = 11
    del service.replies["projections/nfl/2026/14"][:50]
    ask(league_app, "admin sync")
    today = snapshot_of(league_app)
    assert opinions_of(today).dynasty.published == date(2026, 11, 13)
    assert len(opinions_of(today).later_weeks[14]) < len(first)

    week_10 = opinions_of(before_week(today, today.league.current, 10))
    assert week_10.dynasty.published == week_10.rest_of_season.published == FRIDAY
    assert week_10.later_weeks[14].players == first.players
    week_9 = opinions_of(before_week(today, today.league.current, 9))
    assert (week_9.dynasty, week_9.rest_of_season, week_9.later_weeks) == (None, None, {})
    earlier = replace(today, as_of=NOW - timedelta(hours=1))
    assert opinions_of(earlier).dynasty
    assert not opinions_of(earlier).later_weeks


def test_old_lists_go_unless_a_trade_needs_them(league_app, service, clock):
    stored = OpinionStore(league_app.store)
    Bot(league_app, clock, service).trade("2025-03-12T14:00")
    fridays = [date(2025, 2, 28) + timedelta(weeks=week) for week in range(4)]
    for day in (*fridays, date(2026, 3, 6), date(2026, 3, 13)):
        stored.save_ranks("dynasty 1qb", replace(stored.ranks("dynasty 1qb"), published=day), NOW)
    clock.now += timedelta(days=3)
    republish(service, "2026-11-13")
    sync_league(league_app, snapshot_of(league_app).entry).wait()

    query = "SELECT published FROM rank_lists WHERE kind = 'dynasty 1qb' ORDER BY 1"
    kept = [day for (day,) in league_app.store.db.execute(query)]
    # The one before the trade, the one that stood when the last 400 days began, and all since.
    assert kept[:4] == ["2025-03-07", "2025-03-21", "2026-03-06", "2026-03-13"]


def test_stale_lists_give_way_to_dynasty_adp_and_status_says_so(app, service):
    republish(service, "2026-08-07")
    rows = service.replies["projections/nfl/2026"]
    for row in rows:
        row["stats"]["adp_dynasty_ppr"] = row["stats"]["adp_half_ppr"]
    ask(app, "admin connect", league=LEAGUE_ID)

    opinions = opinions_of(snapshot_of(app))
    assert (opinions.dynasty, opinions.rest_of_season) == (None, None)
    first = min(rows, key=lambda row: row["stats"]["adp_half_ppr"])
    assert opinions.dynasty_adp.ranks[first["player_id"]] == 1
    status = text_of(ask(app, "admin status"))
    assert "later seasons rest on Sleeper's dynasty ADP" in status
    assert "No recent experts' ranks" in status


def test_superflex_takes_the_list_for_two_quarterbacks(league_app, service):
    def quarterbacks():
        snapshot = snapshot_of(league_app)
        ranks, players = opinions_of(snapshot).dynasty.ranks, snapshot.nfl.players()
        return sum(players[p].position == "QB" for p, rank in ranks.items() if rank <= 24)

    single = quarterbacks()
    service.replies[LEAGUE]["roster_positions"][7] = "SUPER_FLEX"
    ask(league_app, "admin sync")
    assert quarterbacks() > single


@pytest.mark.parametrize(
    ("kind", "published", "season", "week", "used"),
    [
        ("draft", date(2026, 7, 31), 2026, 1, True),
        ("draft", date(2026, 7, 31), 2026, 2, False),
        ("draft", date(2026, 11, 6), 2026, 10, False),
        ("rest of season", date(2026, 10, 30), 2026, 10, True),
        ("rest of season", date(2026, 10, 23), 2026, 10, False),
        ("rest of season", date(2027, 9, 3), 2028, 1, False),
    ],
)
def test_when_a_list_is_current(kind, published, season, week, used):
    assert is_current(kind, published, week_begins(season, week), season, week) == used


@needs_recordings
def test_the_real_files_rank_rookies_who_lack_an_id(recorded):
    league = recorded["dynasty-superflex"]
    snapshot = take_snapshot(league.app, league.entry)
    opinions = opinions_of(replace(snapshot, now=datetime(2026, 8, 14, tzinfo=UTC)))

    assert opinions.dynasty.published == date(2026, 8, 7)
    assert opinions.dynasty.ranks["4984"] == 1
    mendoza = "13269"
    assert opinions.dynasty.ranks[mendoza] < 100
    assert mendoza in opinions.rest_of_season.ranks
    assert sorted(opinions.later_weeks) == list(range(2, 19))


@needs_recordings
def test_the_snapshot_of_week_9_serves_the_friday_before():
    with recorded_leagues(DATA, "redraft-standard", WEEK_9) as (league,):
        snapshot = take_snapshot(league.app, league.entry)
        opinions = opinions_of(snapshot)
        assert opinion_day(snapshot) == date(2025, 11, 4)
    assert opinions.dynasty.published == opinions.rest_of_season.published == date(2025, 10, 31)
    assert sorted(opinions.later_weeks) == list(range(11, 19))
