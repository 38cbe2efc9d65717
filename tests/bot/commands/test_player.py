import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from analytics.league.names import describe
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, ask, follow, text_of
from testbed.generated import LEAGUE
from tests.support.imports import OTHER, exported, options_for
from tests.support.playoffs import connect_at_the_semifinals

TEAM_2 = replace(ANN, team="2")


def roster(service, team=2):
    return service.replies[f"{LEAGUE}/rosters"][team - 1]


def typed(app, *ids):
    players = Context(app, ADMIN).nfl.players()
    return ", ".join(describe(players[id_]) for id_ in ids)


def ranked(app, caller=ANN, **options):
    return ask(app, "player rankings", caller, **{"count": 300} | options).data["players"]


def held(app, team, position):
    return [p["id"] for p in ranked(app, horizon="week", position=position) if p["team"] == team]


def show(app, player, caller=TEAM_2):
    return ask(app, "player show", caller, name=typed(app, player))


def compare(app, *players, caller=TEAM_2):
    return ask(app, "player compare", caller, names=typed(app, *players))


def sheet(reply):
    return list(csv.DictReader(io.StringIO(reply.files[0].content.decode("utf-8-sig"))))


def test_a_player_has_the_platforms_scores_and_his_teams_game(league_app, service):
    player = held(league_app, 2, "rb")[0]
    reply = show(league_app, player)
    theirs = {
        week: side["players_points"][player]
        for week in range(1, 10)
        for side in service.replies[f"{LEAGUE}/matchups/{week}"]
        if side["players_points"].get(player)
    }
    assert (
        theirs and theirs.items() <= {s["week"]: s["points"] for s in reply.data["scores"]}.items()
    )
    club, week = reply.data["nfl_team"], reply.data["week"]
    games = {g.week: g for g in service.games if g.season == 2026 and club in (g.home, g.away)}
    assert {club, week["opponent"]} == {games[10].home, games[10].away}
    assert reply.fields[0].at == games[10].kickoff
    assert reply.data["bye"] not in games and reply.data["team"] == 2
    assert week["low"] < week["points"] < week["high"]
    assert reply.images[0].png.startswith(b"\x89PNG")


def test_byes_injuries_and_finished_games_are_told_as_such(league_app, service, clock):
    everyone = sheet(ask(league_app, "player rankings", ANN))
    resting = next(row["Name"] for row in everyone if row["Bye"] == "10")
    reply = ask(league_app, "player show", ANN, name=resting)
    assert "is on bye" in text_of(reply) and reply.data["week"]["high"] == 0

    hurt, starter = held(league_app, 2, "wr")[:2]
    ask(league_app, "admin player", name=typed(league_app, hurt), until="13")
    assert "out until week 13" in show(league_app, hurt).headline
    assert compare(league_app, hurt, starter).data["start"] == [starter]

    side = next(s for s in service.replies[f"{LEAGUE}/matchups/10"] if s["roster_id"] == 2)
    side |= {"points": 17.3, "players_points": {starter: 17.3}}
    clock.now += timedelta(days=6, hours=16)
    reply = show(league_app, starter)
    assert "scored 17.3" in text_of(reply) and not any(field.at for field in reply.fields)
    assert compare(league_app, hurt, starter).data["start"] == []
    free = next(r["Name"] for r in everyone if not (r["Owner"] or r["Injury"] or r["Bye"] == "10"))
    assert "no score for him yet" in text_of(ask(league_app, "player show", ANN, name=free))


def test_buttons_lead_to_the_move_that_fits_the_owner(demo_app):
    free = ranked(demo_app, free=True, position="wr")[0]["id"]
    for player, command, option in (
        (held(demo_app, 2, "wr")[0], "trade find", "shop"),
        (held(demo_app, 3, "wr")[0], "trade find", "target"),
        (free, "week waivers", "player"),
    ):
        move = show(demo_app, player).questions[0]
        assert (move.command, [*move.options]) == (command, [option])
        assert follow(demo_app, move, TEAM_2).headline


def test_the_chance_with_a_starter_is_that_of_the_best_lineup(demo_app):
    lineup = ask(demo_app, "week lineup", TEAM_2).data
    best = {seat["id"]: seat["points"] for seat in lineup["lineup"]}
    receivers = held(demo_app, 2, "wr")
    star, benched = receivers[0], next(p for p in receivers if p not in best)
    reply = compare(demo_app, benched, star)
    first, second = reply.data["players"]
    assert reply.data["start"] == [star] and reply.headline.startswith("Start")
    assert first["win_probability"] == lineup["win_probability"] > second["win_probability"]
    assert first["points"] == best[star] == show(demo_app, star).data["week"]["points"]
    assert first["outscores"][benched] == pytest.approx(1 - second["outscores"][star])
    assert first["outscores"][benched] > 0.5
    assert compare(demo_app, star, benched).data == reply.data
    assert "room for both" in compare(demo_app, *receivers[:2]).headline


def test_a_better_free_agent_is_started_over_ones_own(league_app, service):
    quarterbacks = ranked(league_app, horizon="week", position="qb")
    star = next(p for p in quarterbacks if p["team"] not in (2, None))
    mine = next(p["id"] for p in quarterbacks[12:] if p["team"] is None)
    old = held(league_app, 2, "qb")
    roster(service)["players"] = [mine, *(p for p in roster(service)["players"] if p not in old)]
    roster(service)["starters"][0] = mine
    roster(service, star["team"])["players"].remove(star["id"])
    ask(league_app, "admin sync")
    reply = compare(league_app, mine, star["id"])
    first, second = reply.data["players"]
    assert reply.headline.startswith(f"Add and start {star['name']}")
    assert first["win_probability"] > second["win_probability"]


def test_without_a_lineup_to_set_players_are_compared_by_points(demo_app):
    players = [p["id"] for p in ranked(demo_app, horizon="week", position="rb")]
    for caller in (ANN, TEAM_2):
        reply = compare(demo_app, players[20], players[0], players[10], caller=caller)
        assert reply.data["players"][0]["id"] == players[0] and "score most" in reply.headline
        assert not any(each["win_probability"] for each in reply.data["players"])
    for too_few_or_many in ([players[0]] * 2, players[:5]):
        with pytest.raises(InputError, match="two to four"):
            compare(demo_app, *too_few_or_many)


@pytest.mark.parametrize("horizon", [None, "week", "season", "dynasty"])
def test_rankings_fall_in_value_and_the_file_holds_them_all(demo_app, horizon):
    reply = ask(demo_app, "player rankings", ANN, horizon=horizon, count=30)
    players, rows = reply.data["players"], sheet(reply)
    assert len(players) == 30 == sum(len(table.rows) for table in reply.tables) < len(rows)
    assert [p["name"] for p in players] == [row["Name"] for row in rows[:30]]
    values, tiers = ([float(row[key]) for row in rows] for key in ("Value", "Tier"))
    assert values == sorted(values, reverse=True) and tiers == sorted(tiers)
    assert 1 < len(reply.tables) < 15
    assert all(follow(demo_app, question).data["players"] for question in reply.questions)


def test_rankings_narrow_to_free_agents_and_positions(league_app, service):
    free = ranked(league_app, free=True, position="flex")
    taken = {p for team in service.replies[f"{LEAGUE}/rosters"] for p in team["players"]}
    assert {p["position"] for p in free} == {"RB", "WR", "TE"}
    assert taken.isdisjoint(p["id"] for p in free)
    with pytest.raises(InputError, match="starts no LB"):
        ranked(league_app, position="lb")


def test_a_teams_name_stays_text_in_the_file(league_app, service):
    for user in service.replies[f"{LEAGUE}/users"]:
        user["metadata"] = {"team_name": f'=HYPERLINK("x", {user["user_id"]})'}
    ask(league_app, "admin sync")
    owners = {row["Owner"] for row in sheet(ask(league_app, "player rankings", ANN))} - {""}
    assert owners and all(owner.startswith("'=HYPERLINK") for owner in owners)


def test_a_dynasty_ranks_picks_among_its_players(league_app, service):
    assert not ask(league_app, "player rankings", ANN).data["picks"]
    service.replies[LEAGUE]["settings"]["type"] = 2
    ask(league_app, "admin sync")
    reply = ask(league_app, "player rankings", ANN)
    picks = {pick["name"]: pick["value"] for pick in reply.data["picks"]}
    assert picks["2028 1st (early)"] > picks["2028 1st (late)"] > picks["2028 2nd (any slot)"]
    assert picks.keys() <= {row["Name"] for row in sheet(reply)}
    assert reply.data["players"] == ranked(league_app, horizon="dynasty", count=20)
    assert "2028 1st" in text_of(ask(league_app, "team roster", TEAM_2))


def test_a_roster_shows_what_the_team_lacks(league_app, service):
    gone = held(league_app, 2, "rb")
    roster(service)["players"] = [p for p in roster(service)["players"] if p not in gone]
    reply = ask(league_app, "team roster", ANN, team="2")
    assert {p["id"] for p in reply.data["players"]} == set(roster(service)["players"])
    assert {"position": "RB", "value": 0, "rank": 12} in reply.data["positions"]
    assert "weakest at RB" in reply.headline
    with pytest.raises(InputError, match="Which team"):
        ask(league_app, "team roster", ANN)


def test_a_bye_is_a_hole_only_without_cover(league_app, service):
    rows = sheet(ask(league_app, "player rankings", ANN, position="qb"))
    ids = {p["name"]: p["id"] for p in ranked(league_app, position="qb")}
    lone = next(row for row in rows if int(row["Bye"]) > 10)
    cover = next(row for row in rows if int(row["Bye"]) < 10)
    others = [p for p in roster(service)["players"] if p not in ids.values()]
    for quarterbacks, weeks in (([lone], [int(lone["Bye"])]), ([lone, cover], [])):
        roster(service)["players"] = others + [ids[row["Name"]] for row in quarterbacks]
        ask(league_app, "admin sync")
        holes = ask(league_app, "team roster", TEAM_2).data["bye_holes"]
        assert [hole["week"] for hole in holes if "QB" in hole["slots"]] == weeks


def answers(app, caller=TEAM_2):
    rankings = ask(app, "player rankings", caller, horizon="week")
    first, second = (p["name"] for p in rankings.data["players"][:2])
    return (
        rankings,
        ask(app, "player show", caller, name=first),
        ask(app, "player compare", caller, names=f"{first}, {second}"),
        ask(app, "team roster", caller),
    )


def test_before_the_draft_nobody_is_told_whom_to_start(league_app, service):
    service.replies[LEAGUE]["status"] = "pre_draft"
    _, shown, compared, team = answers(league_app)
    assert shown.data["value"] > 0 and shown.data["week"]["week"] == 1
    assert "to hold" in compared.headline and "until the 2026 draft" in team.headline
    assert [question.command for question in shown.questions] == ["player rankings"]


def test_in_the_playoffs_only_a_team_that_plays_has_a_chance_to_win(app, service):
    alive = connect_at_the_semifinals(app, service)
    for team in (min(alive), min({*range(1, 13)} - alive)):
        caller, receivers = replace(ANN, team=str(team)), held(app, team, "wr")[:2]
        compared = compare(app, *receivers, caller=caller).data["players"]
        assert bool(compared[0]["win_probability"]) == (team in alive)
        assert show(app, receivers[0], caller).data["week"]["week"] == 16
        assert not ask(app, "team roster", caller).data["bye_holes"]


def test_after_the_season_values_are_next_years(app, service):
    ask(app, "admin connect", league=service.replies[LEAGUE]["previous_league_id"])
    rankings, shown, compared, team = answers(app)
    assert "2025 season is over" in text_of(rankings) and "for 2026" in shown.headline
    assert shown.data["week"] is None and len(shown.data["scores"]) > 8
    assert "to hold" in compared.headline and "until the 2026 draft" in team.headline


def test_a_league_from_files_gets_values_but_no_chance_of_winning(league_app):
    source = Context(league_app, ADMIN)
    rules = options_for(source.league.current.rules)
    for name in ("drafts.csv", "rosters.csv"):
        ask(league_app, "admin import", OTHER, file=exported(source, name), **rules)
    rankings, shown, compared, team = answers(league_app, replace(OTHER, team="1"))
    assert rankings.data["players"][0]["team"] and shown.data["value"] > 0
    assert not any(each["win_probability"] for each in compared.data["players"])
    assert team.data["positions"]
