"""Standings and history of every recorded season, against a count from the platforms' own files."""

import gzip
import json
from collections import Counter

import pytest

from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.league.history import history
from bot.commands.league.standings import standings
from bot.commands.league.wrapped import wrapped
from bot.snapshot.past import ending_with
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings

pytestmark = needs_recordings
KEYS = ("id", "wins", "losses", "ties", "points_for", "points_against")


def read(folder, pattern):
    for file in folder.glob(f"{pattern}.json*"):
        body = file.read_bytes()
        return json.loads(gzip.decompress(body) if file.suffix == ".gz" else body)
    return None


def sleeper_season(name, season):
    """The teams in order with their owners, each regular week's points, and the champion."""
    folder = DATA / "leagues" / "sleeper" / name / "v1" / "league"
    league, teams = read(folder, season.id), []
    for roster in read(folder, f"{season.id}/rosters") or ():
        own = Counter(roster["settings"])
        points = [own[key] + own[f"{key}_decimal"] / 100 for key in ("fpts", "fpts_against")]
        row = roster["roster_id"], own["wins"], own["losses"], own["ties"], *points
        teams.append((row, roster["owner_id"] or roster["roster_id"]))
    teams.sort(key=lambda team: (-team[0][1] - team[0][3] / 2, -team[0][4], team[0][0]))
    rules = league["settings"]
    last = min(rules.get("last_scored_leg", 0), rules["playoff_week_start"] - 1)
    weeks = [
        {
            side["roster_id"]: side["custom_points"] or side["points"]
            for side in read(folder, f"{season.id}/matchups/{week}") or ()
        }
        for week in range(rules.get("start_week", 1), last + 1)
    ]
    final = [g["w"] for g in read(folder, f"{season.id}/winners_bracket") or () if g.get("p") == 1]
    named = (league.get("metadata") or {}).get("latest_league_winner_roster_id")
    champions = [*final, *([int(named)] if named else [])] if league["status"] == "complete" else []
    return teams, weeks, champions[0] if champions else None


def espn_season(name, season):
    def view(pattern):
        folder = DATA / "leagues" / "espn" / name.removeprefix("espn-")
        found = read(folder, f"**/{season.year}/**/{pattern}")
        return found[0] if isinstance(found, list) else found

    listed = sorted(view("mTeam")["teams"], key=lambda team: team["playoffSeed"])
    keys = ("wins", "losses", "ties", "pointsFor", "pointsAgainst")
    teams = [((t["id"], *map(t["record"]["overall"].get, keys)), t["owners"][0]) for t in listed]
    games = (view("mMatchupScore") or view("mBoxscore.1"))["schedule"]
    regular = view("mSettings")["settings"]["scheduleSettings"]["matchupPeriodCount"]
    weeks = [
        {
            game[side]["teamId"]: game[side]["totalPoints"]
            for game in games
            for side in ("home", "away")
            if game["matchupPeriodId"] == week
        }
        for week in range(1, regular + 1)
    ]
    return teams, weeks, next(team["id"] for team in listed if team["rankCalculatedFinal"] == 1)


def context_of(found, season):
    """Somebody asks as the league stood when that season was its latest."""
    context = Context(found.app, Caller(LOCAL_SERVER, "1", "Ann"))
    context.turn_to(found.entry.id)
    context.refresh = lambda: None
    context._snapshot = ending_with(context.snapshot, season)
    return context


def check(found, from_files):
    """Check a league, and return how many seasons it has."""
    totals, champions = {}, {}
    for season in found.league.seasons:
        teams, weeks, champion = from_files(found.name, season)
        champions[season.year] = champion
        if not teams:
            continue
        shown = standings(context_of(found, season)).data["teams"]
        where = f"{found.name} {season.year}"
        assert [team["id"] for team in shown] == [row[0] for row, _ in teams], where
        for team, (row, owner) in zip(shown, teams, strict=True):
            assert [team[key] for key in KEYS] == pytest.approx(row, abs=0.006), where
            beaten = sum(
                (week[row[0]] > points) + (week[row[0]] == points) / 2
                for week in weeks
                for rival, points in week.items()
                if rival != row[0]
            )
            assert team["all_play_wins"] == beaten, where
            own = dict(zip(KEYS[1:5], row[1:5], strict=True)) | {"titles": row[0] == champion}
            totals.setdefault(owner, Counter()).update(own)
        if champion and season in found.league.seasons[-2:]:
            assert wrapped(context_of(found, season), None).data["champion"] == champion

    told = history(context_of(found, found.league.current), None).data
    assert {each["year"]: each["champion"] for each in told["seasons"]} == champions
    counted = [
        (*(round(own[key], 2) for key in KEYS[1:5]), own["titles"])
        for own in totals.values()
        if own["points_for"]
    ]
    listed = [(*(each[key] for key in KEYS[1:5]), len(each["titles"])) for each in told["managers"]]
    assert sorted(listed) == sorted(counted), found.name
    return len(champions)


def test_every_sleeper_season(recorded):
    seasons = sum(check(found, sleeper_season) for found in recorded.values())
    print(seasons, "seasons")
    assert seasons >= 40


def test_every_espn_season():
    with recorded_leagues(DATA, platform="espn") as leagues:
        assert sum(check(found, espn_season) for found in leagues) == 3
