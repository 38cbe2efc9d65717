"""What Sleeper says of a game stands, and no team goes unnamed."""

import io
import zipfile
from dataclasses import replace

import pytest

from analytics.season.recap import scoreboard
from analytics.trades.rewind import rewind
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.recordings import needs_recordings
from tests.support.charts import written  # noqa: F401
from tests.support.posting import Bot


@pytest.fixture
def bot(app, clock, service):
    service.replies[LEAGUE]["previous_league_id"] = None
    return Bot(app, clock, service)


def connect(bot):
    ask(bot.app, "admin connect", league=LEAGUE_ID)
    return Context(bot.app, ADMIN).league.current


def spell_records(bot, median=""):
    records = dict.fromkeys(range(1, 13), "")
    for pair in (pair for week in range(1, 10) for pair in bot.pairs(week)):
        for side, letter in zip(sorted(pair, key=lambda s: s["points"]), "LW", strict=True):
            records[side["roster_id"]] += letter + median
    for team, record in records.items():
        bot.roster(team)["metadata"] = {"record": record}
        bot.roster(team)["settings"] |= {"wins": record.count("W"), "losses": record.count("L")}


@pytest.mark.parametrize(
    ("points", "why"), [(90, "on the tiebreak"), (80, "by the league's ruling")]
)
def test_a_rosters_record_outranks_the_points(bot, points, why):
    spell_records(bot)
    loser, winner = sorted(bot.pairs(9)[0], key=lambda side: side["points"])
    loser["points"], winner["points"] = 90, points
    season = connect(bot)
    won, lost = (season.team(side["roster_id"]) for side in (winner, loser))
    recap = ask(bot.app, "week recap")
    assert f"{won.name} beat {lost.name}, {points}.00 to 90.00, {why}" in text_of(recap)
    assert rewind(season, 10).team(won.id).wins == won.wins
    with zipfile.ZipFile(io.BytesIO(ask(bot.app, "admin export").files[0].content)) as archive:
        rows = archive.read("matchups.csv").decode().splitlines()
    (row,) = (row for row in rows if row.startswith("2026,9,") and won.name in row)
    assert row.endswith("won" if row.startswith(f"2026,9,{won.name}") else "lost")


def test_the_record_also_names_the_result_against_the_median(bot):
    bot.service.replies[LEAGUE]["settings"]["league_average_match"] = 1
    spell_records(bot, median="T")
    assert {letters for _, letters in scoreboard(connect(bot), 9).values()} == {"WT", "LT"}


@pytest.mark.parametrize(("playoff_type", "letter"), [(0, "L"), (1, "W")])
def test_the_losers_bracket_settles_a_level_game(bot, playoff_type, letter):
    """In a toilet bowl, type 0, the bracket's winner is the team that lost."""
    settings = {"playoff_week_start": 9, "playoff_type": playoff_type}
    bot.service.replies[LEAGUE]["settings"] |= settings
    one, other = bot.pairs(9)[0]
    one["points"] = other["points"]
    game = {"r": 1, "t1": one["roster_id"], "t2": other["roster_id"], "w": other["roster_id"]}
    bot.service.replies[f"{LEAGUE}/losers_bracket"] = [game]
    assert scoreboard(connect(bot), 9)[other["roster_id"]][1] == letter


@needs_recordings
def test_recorded_games_add_up_to_the_platforms_records(recorded):
    """In week 10 of 2021, keeper-half-ppr has a winner with fewer points than the loser."""
    (season,) = (s for s in recorded["keeper-half-ppr"].league.seasons if s.year == 2021)
    boards = [scoreboard(season, week) for week in season.rules.regular_weeks]
    for team in season.teams:
        assert sum(board[team.id][1] == "W" for board in boards) == team.wins


def test_a_team_without_a_game_or_an_owner_is_named(bot):
    idle = [side["roster_id"] for side in bot.pairs(9)[0]]
    for side in bot.pairs(9)[0]:
        side["matchup_id"] = None
    bot.roster(5)["owner_id"] = None
    season, recap = connect(bot), ask(bot.app, "week recap")
    for team in map(season.team, idle):
        assert team.name in text_of(recap) and team.name in recap.images[0].alt
    status = ask(bot.app, "admin status")
    assert "Team 5" not in status.data["unlinked"]
    assert "No manager on Sleeper: Team 5." in status.facts


def test_charts_call_a_team_by_what_they_can_draw(bot, written):  # noqa: F811
    users = bot.service.replies[f"{LEAGUE}/users"]
    for number, user in enumerate(users, 1):
        user["metadata"] = {"team_name": "🦄🔥" if number % 2 else "火龙队 2"}
        user["display_name"] = f"Manager {number}" if number > 6 else "小明"
    connect(bot)
    names = {f"Manager {n}" if n > 6 else f"Team {n}" for n in range(1, 13)}
    for command in ("league odds", "week recap", "admin post"):
        written.clear()
        ask(bot.app, command)
        assert names <= set(written), command
    written.clear()
    rival = ask(bot.app, "week matchup", replace(ANN, team="#1")).data["opponent"]["id"]
    assert any(text.endswith((f"Team {rival}", f"Manager {rival}")) for text in written)
