"""A reply that fails its checks is named by the doctor, and is not stored by a sync."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.app import App
from bot.commands.context import Context
from bot.jobs.checkup import Checkup
from bot.jobs.sync import sync_league
from bot.terminal.doctor import feed_outcomes
from storage.errors import OddReplyError, UnavailableError
from storage.sources.checks.league import season_differences
from storage.store.feed_faults import feed_faults
from storage.store.nfl import NflStore
from testbed.asking import ADMIN, GENERAL, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.generated_espn import ADDRESS, ESPN_LEAGUE_ID, GeneratedEspn
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9, Recordings
from tests.support.posting import Bot

STATE, PLAYERS = "v1/state/nfl", "v1/players/nfl"
STATS, WEEK, SEASON = (
    "v1/stats/nfl/regular/2026/9",
    "projections/nfl/2026/10",
    "projections/nfl/2026",
)
ROSTERS, MATCHUPS = f"{LEAGUE}/rosters", f"{LEAGUE}/matchups/9"
VALUES, RANKS, IDS = "values-players.csv", "db_fpecr_latest.csv", "db_playerids.csv"
HOUR = timedelta(hours=1)
PAGE = b"<html>Ask Jane Doe</html>"


def edited(path, change):
    """Spoil a reply: `change` is given each of its objects, innermost first."""

    def spoil(service):
        service.replies[path] = json.loads(json.dumps(service.replies[path]), object_hook=change)

    return spoil


def renamed(path, field):
    return edited(path, lambda row: {k + "_v2" * (k == field): v for k, v in row.items()})


def scaled(path, factor, *fields):
    return edited(path, lambda row: row | {k: row[k] * factor for k in fields if k in row})


def replaced(path, change):
    return lambda service: service.replies.update({path: change(service.replies[path])})


def renumbered(path):
    return replaced(path, lambda rows: {k.replace("9", "7", 1): v for k, v in rows.items()})


def sent(path, body):
    return lambda service: service.faults.update({path: body})


def in_file(name, old, new):
    return lambda service: service.files.update({name: service.files[name].replace(old, new)})


def games(change):
    return lambda service: setattr(service, "games", [*map(change, service.games)])


def entry_of(app):
    return Context(app, ADMIN).entry


def sync(app, clock, **later):
    clock.now += timedelta(**later)
    with suppress(OddReplyError):
        sync_league(app, entry_of(app)).wait()


def status(app):
    return ask(app, "admin status")


def stored(app):
    feeds = app.store.db.execute("SELECT feed, season, week, digest FROM nfl_feeds")
    ranks = app.store.db.execute("SELECT kind, published, body FROM rank_lists")
    return set(feeds), set(ranks), Context(app, ADMIN).league


def finding(app, name):
    checks = dict(Checkup(app).checks())
    if name == "Ranks' ids":
        checks["Market values"]()
    with pytest.raises(OddReplyError) as raised:
        checks[name]()
    return raised.value.finding


# Each round spoils several feeds at once, since a sync is the slow part.
ROUNDS = {
    "renamed": [
        ("Sleeper", renamed(STATE, "season_type"), "the field season_type is missing"),
        ("Players", renamed(PLAYERS, "team"), "0 players on 0 teams"),
        ("Stats", renamed(STATS, "rec_yd"), "nobody has rec_yd"),
        ("Projections", renamed(WEEK, "player_id"), "the field player_id is missing"),
        ("Market values", in_file(VALUES, b"value_1qb", b"v1"), "column value_1qb is missing"),
        ("League 1", renamed(ROSTERS, "players"), "no rosters"),
    ],
    "out of range": [
        ("Sleeper", scaled(STATE, 10, "season"), "the season is 20260"),
        ("Players", renamed(PLAYERS, "last_name"), "first_name and last_name"),
        ("Stats", scaled(STATS, 10, "rush_yd"), "(expected 50 to 600)"),
        ("Projections", scaled(WEEK, 0.1, "pass_yd"), "(expected 120 to 600)"),
        ("NFL schedule", games(lambda g: replace(g, kickoff=g.kickoff + 13 * HOUR)), "kickoffs"),
        ("Experts' ranks", in_file(RANKS, b"2026-11-06", b"2031-01-01"), "dated 2031-01-01"),
        ("League 1", scaled(MATCHUPS, 10, "points"), "week 9's best score"),
    ],
    "zeros and stubs": [
        ("Players", replaced(PLAYERS, lambda rows: dict([*rows.items()][:40])), "40 players on"),
        ("Stats", edited(STATS, lambda r: dict.fromkeys(r, 0) if "gp" in r else r), "0 players"),
        ("Projections", replaced(WEEK, lambda rows: rows[:30]), "(expected 100 or more)"),
        ("NFL schedule", lambda service: setattr(service, "games", service.games[:9]), "9 regular"),
        ("League 1", scaled(MATCHUPS, 0, "points"), "week 9's best score is 0"),
    ],
    "ids that do not join": [
        ("Players", renumbered(PLAYERS), "ids in the stored stats are listed"),
        ("Stats", renumbered(STATS), "ids are in the list of players"),
        ("Projections", scaled(WEEK, 2, "player_id"), "ids are in the list of players"),
        ("NFL schedule", games(lambda g: replace(g, home=g.home * 2)), "teams are those of"),
        ("Ranks' ids", in_file(IDS, b",9", b",7"), "have a sleeper_id that is listed"),
        (
            "League 1",
            replaced(ROSTERS, lambda rows: json.loads(json.dumps(rows).replace('"900', '"700'))),
            "rostered players are in Sleeper's list",
        ),
    ],
    "web pages": [
        (name, sent(path, PAGE), "it is a web page")
        for name, path in {
            "Sleeper": STATE,
            "Players": PLAYERS,
            "Stats": STATS,
            "Projections": WEEK,
            "NFL schedule": "parquet",
            "Market values": VALUES,
            "League 1": ROSTERS,
        }.items()
    ],
}


@pytest.mark.parametrize("kind", ROUNDS)
def test_an_odd_reply_is_named_and_replaces_nothing(league_app, service, clock, kind):
    before = stored(league_app)
    for _, spoil, _ in ROUNDS[kind]:
        spoil(service)
    for name, _, expected in ROUNDS[kind]:
        said = finding(league_app, name)
        assert expected in said and "Jane" not in said and LEAGUE_ID not in said

    sync(league_app, clock, days=1)
    assert stored(league_app) == before
    refused = {part.feed for part in feed_faults(league_app.store, clock.now)}
    assert len(refused) == len(ROUNDS[kind]) - 1
    assert "looks wrong; I cannot use the latest" in status(league_app).headline
    assert ask(league_app, "league standings").tables


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (scaled(SEASON, 10, "adp_half_ppr"), "adp_half_ppr runs from 10 to"),
        (renamed(SEASON, "adp_half_ppr"), "nobody has adp_ppr, adp_half_ppr or adp_std"),
    ],
)
def test_the_doctor_checks_adp(league_app, service, spoil, expected):
    spoil(service)
    assert expected in finding(league_app, "Projections")


@pytest.mark.parametrize(
    ("path", "field", "expected"),
    [
        (LEAGUE, "roster_positions", "the field roster_positions is missing"),
        (LEAGUE, "last_scored_leg", "no week is scored"),
        (ROSTERS, "settings", "no team has a win, loss or tie"),
        (ROSTERS, "starters", "no team has starters"),
        (MATCHUPS, "matchup_id", "no team has an opponent in week 9"),
        (MATCHUPS, "players_points", "week 9's best player's score is 0"),
    ],
)
def test_a_league_that_loses_a_field(league_app, service, path, field, expected):
    before = stored(league_app)
    renamed(path, field)(service)
    with pytest.raises(OddReplyError, match=expected):
        sync_league(league_app, entry_of(league_app), hurry=True).wait()
    assert stored(league_app) == before and expected in text_of(status(league_app))


def test_a_week_that_is_cut_short_or_absent(league_app, service):
    before = stored(league_app)
    replaced(MATCHUPS, lambda rows: rows[:4])(service)
    with pytest.raises(UnavailableError, match=r"for 4 of 12 teams.*the last good data"):
        ask(league_app, "admin sync")
    assert stored(league_app) == before
    service.replies[MATCHUPS] = []
    assert "lacks matchups" in finding(league_app, "League 1")


def test_edited_scores_and_leagues_without_games_or_lineups_are_real(league_app):
    old = Context(league_app, ADMIN).league.current

    def differences(new, stored=old):
        return [each.text for each in season_differences(new, stored, players={})]

    def edited_to(points):
        first, second, *rest = old.team_weeks
        rows = (replace(first, points=points), replace(second, points=points - 1), *rest)
        return replace(old, team_weeks=rows)

    assert differences(edited_to(999)) == differences(old, edited_to(999)) == []
    assert "best score is 99999" in differences(edited_to(99999))[0]
    no_starters = tuple(replace(team, starters=()) for team in old.teams)
    best_ball = replace(old.rules, best_ball=True)
    assert differences(replace(old, teams=no_starters, rules=best_ball)) == []
    points_only = replace(
        old,
        teams=tuple(replace(team, wins=0, losses=0, ties=0) for team in old.teams),
        team_weeks=tuple(replace(entry, game=None) for entry in old.team_weeks),
    )
    assert differences(points_only, None) == []


@needs_recordings
def test_a_lesser_stat_that_is_renamed_is_named(app, service):
    service.replies[STATS] = json.loads(Recordings(DATA).recorded("v1/stats/nfl/regular/2025/9"))
    checks = dict(Checkup(app).checks())
    checks["Sleeper"]()
    checks["Stats"]()
    renamed(STATS, "fgm_40_49")(service)
    with pytest.raises(OddReplyError, match="nobody has fgm_40_49"):
        checks["Stats"]()


def test_the_doctor_checks_content_before_there_is_a_store(service, server, tmp_path):
    scaled(STATS, 100, "rec_yd")(service)
    edited(WEEK, lambda r: r | {"rec": str(r["rec"])} if "rec" in r else r)(service)
    found = {o.name: o.detail for o in feed_outcomes(server.settings(tmp_path), with_store=True)}
    assert "the top rec_yd is" in found["Stats"] and "nobody has rec " in found["Projections"]


def test_ids_that_were_refused_once_are_soon_asked_for_again(league_app, service, clock):
    good = service.files[IDS]
    in_file(IDS, b",9", b",7")(service)
    sync(league_app, clock, days=1)
    assert [part.feed for part in feed_faults(league_app.store, clock.now)] == ["ids"]
    service.files[IDS] = good
    sync(league_app, clock, hours=1)
    assert feed_faults(league_app.store, clock.now) == {}


@pytest.mark.parametrize("path", [STATS, MATCHUPS.replace("/9", "/3")])
def test_the_admin_is_told_once_until_it_mends(league_app, service, clock, path):
    bot, good = Bot(league_app, clock, service), service.replies[path]
    bot.schedule(channel=GENERAL)
    bot.schedule(switch="off")

    def told_after(hours):
        sync(league_app, clock, hours=hours)
        # A refresh does not read the odd part, and so proves nothing.
        sync_league(league_app, entry_of(league_app), hurry=True).wait()
        bot.at(clock.now.isoformat())
        return [text_of(reply) for reply in bot.sent_to(f"@{ADMIN.member}")]

    scaled(path, 10, "rec_yd", "points")(service)
    service.replies[PLAYERS]["900001"]["injury_status"] = "PUP"
    assert told_after(24) == []
    assert NflStore(league_app.store).players()["900001"].injury == "PUP"
    told_after(3)
    (told,) = told_after(24)
    assert "unlike what I expect" in told and "frontoffice doctor" in told
    service.replies[path] = good
    assert len(told_after(1)) == 1 and status(league_app).headline.endswith("is running well.")


def test_a_refused_list_of_players_is_not_fetched_by_every_sync(league_app, service, server, clock):
    renamed(PLAYERS, "team")(service)
    sync(league_app, clock, days=1)
    sync(league_app, clock, minutes=20)
    assert server.requests.count(PLAYERS) == 1


def test_an_unlikely_change_that_lasts_is_real_but_an_impossible_one_never(
    league_app, service, clock
):
    nfl = NflStore(league_app.store)
    renamed(PLAYERS, "injury_status")(service)
    renamed(ROSTERS, "starters")(service)
    scaled(STATS, 10, "rec_yd")(service)
    for days, is_taken in ((1, False), (3, True), (1, True)):
        sync(league_app, clock, days=days)
        assert any(p.injury for p in nfl.players().values()) != is_taken
        assert any(Context(league_app, ADMIN).league.current.teams[0].starters) != is_taken
        assert max(nfl.stats(2026, 9).column("rec_yd").values()) < 700
    assert status(league_app).headline == "Test League needs you: I cannot use the latest stats."


def test_a_first_sync_does_without_a_bad_feed_but_not_without_players(app, service):
    service.replies[LEAGUE]["previous_league_id"] = None
    players = service.replies[PLAYERS]
    renamed(PLAYERS, "team")(service)
    with pytest.raises(OddReplyError, match="0 players on 0 teams"):
        ask(app, "admin connect", league=LEAGUE_ID)

    service.replies[PLAYERS] = players
    renamed(PLAYERS, "injury_status")(service)
    scaled(STATS, 10, "rec_yd")(service)
    said = text_of(ask(app, "admin connect", league=LEAGUE_ID))
    assert "stats are missing for 2026" in said and "the top rec_yd is" in said
    assert NflStore(app.store).stats(2026, 9) is None
    for command in ("admin status", "admin sync"):
        assert ask(app, command).headline.endswith("I cannot use the latest stats.")


def thursday(service):
    clubs = {service.games[0].home, service.games[0].away}
    rows = service.replies[STATS].items()
    one_game = {p: line for p, line in rows if service.replies[PLAYERS][p]["team"] in clubs}
    service.replies[STATS.replace("/9", "/10")] = one_game


def new_scoring(service):
    service.replies[LEAGUE]["scoring_settings"] = {"pass_yd": 1, "rush_yd": 2, "rec_yd": 2}
    scaled(MATCHUPS, 20, "points")(service)


def reset(service):
    service.replies[LEAGUE]["status"] = "pre_draft"
    service.replies[LEAGUE]["settings"]["last_scored_leg"] = 0
    for roster in service.replies[ROSTERS]:
        roster |= {"players": None, "starters": None, "settings": {}}


def off_season(service):
    service.replies[STATE] = {"season": 2027, "season_type": "off", "week": 0}
    for week in range(10, 19):
        service.replies[STATS.replace("/9", f"/{week}")] = service.replies[STATS]
    for record in service.replies[PLAYERS].values():
        record["injury_status"] = None


@pytest.mark.parametrize("change", [thursday, new_scoring, reset, off_season])
def test_good_data_passes(league_app, service, clock, change):
    change(service)
    clock.now += timedelta(days=1)
    sync_league(league_app, entry_of(league_app)).wait()
    assert feed_faults(league_app.store, clock.now) == {}
    for _, check in Checkup(league_app).checks():
        check()


def test_a_private_league_on_espn(server, clock, tmp_path):
    service = server.answer = GeneratedEspn(seasons=1)
    cookies = {"espn_s2": "s3cret", "espn_swid": "{ABC}"}
    settings = server.settings(tmp_path, espn_league=ESPN_LEAGUE_ID, espn_server="1", **cookies)
    with App(settings, clock=clock) as app:
        ask(app, "admin connect", league=ADDRESS)
        before, season = stored(app), service.seasons[2026]
        assert "ESPN, 2026: 12 teams" in dict(Checkup(app).checks())["League 1"]()

        service.crosswalk = {theirs + 1: ours for theirs, ours in service.crosswalk.items()}
        for team in season["mRoster"]["teams"]:
            for each in team["roster"]["entries"]:
                each |= {"playerId": each["playerId"] + 10**6, "playerPoolEntry": {}}
        assert "rostered players are in Sleeper's list" in finding(app, "League 1")
        assert "agree with Sleeper's own espn_id" in finding(app, "ESPN's ids")
        sync(app, clock, days=1)
        assert stored(app) == before and "list of ESPN's ids" in status(app).headline

    service.cookie = "another"
    said = str([*feed_outcomes(settings, with_store=True)])
    assert "ESPN wants a sign-in" in said
    assert not [word for word in ("s3cret", ESPN_LEAGUE_ID, "Test League") if word in said]


@needs_recordings
def test_every_recording_passes(recorded):
    app = next(iter(recorded.values())).app
    assert feed_faults(app.store, app.now()) == {}
    for each in recorded.values():
        for season in each.league.seasons:
            assert [*season_differences(season, season, players=each.nfl.players())] == []
    for name, check in Checkup(app).checks():
        if not name.startswith("League"):
            check()


@needs_recordings
@pytest.mark.parametrize(
    ("only", "snapshot", "platform"),
    [("redraft-standard", WEEK_9, "sleeper"), (None, None, "espn")],
)
def test_the_doctor_passes_recorded_leagues(only, snapshot, platform):
    with recorded_leagues(DATA, only, snapshot, platform) as (league, *_):
        assert feed_faults(league.app.store, league.app.now()) == {}
        for _, check in Checkup(league.app).checks():
            check()
