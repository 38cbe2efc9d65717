from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from analytics.league.matching import Matcher
from analytics.league.nfl import Player
from analytics.league.typed_rules import parse_scoring, parse_slots
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Needs
from bot.commands.context import Context
from bot.replies.reply import File
from storage.errors import UnavailableError
from storage.sources.files.drafts import read_drafts
from storage.store import leagues, links, log
from testbed.asking import ADMIN, ANN, ask, text_of
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings
from tests.support.imports import OTHER, everything_in, exported, history_of, options_for, table

COLUMNS = ("season", "pick", "player", "position", "points", "keeper")


def drafts(*years, size=96):
    positions = ("RB", "WR", "QB", "WR", "RB", "TE")
    rows = (
        (year, n, f"Player {year} {n}", positions[n % 6], 260 - 2 * n + (n * year * 37) % 90, "no")
        for year in years
        for n in range(1, size + 1)
    )
    return table("drafts.csv", COLUMNS, *rows)


def copy_league(app, source, caller=OTHER, name="drafts.csv", **changes):
    file = exported(source, name, **changes)
    return ask(app, "admin import", caller, file=file, **options_for(source.league.current.rules))


def curve_of(app, caller):
    curve = ask(app, "picks curve", caller, measure="points").data
    assert curve["source"] == "fit"
    return [value["mean"] for value in curve["values"]]


def test_the_generated_league_has_the_same_curve_from_a_file(league_app):
    copy_league(league_app, Context(league_app, ADMIN))
    picks = [history_of(league_app, caller, "points").used for caller in (ADMIN, OTHER)]
    assert picks[0] == picks[1] != []
    assert curve_of(league_app, OTHER) == pytest.approx(curve_of(league_app, ADMIN), rel=0.01)


def test_without_points_a_fit_gets_the_very_same_inputs_from_fetched_stats(league_app, app):
    copy_league(app, Context(league_app, ADMIN), ADMIN, without=("points",))
    for measure in ("points", "value"):
        assert history_of(app, ADMIN, measure) == history_of(league_app, ADMIN, measure)


@needs_recordings
@pytest.mark.parametrize(
    ("name", "with_points", "without"),
    # The second changed its scoring, and the platform's seasons are restated under today's.
    [("redraft-ppr", 0, 0), ("keeper-half-ppr", 0.02, 0.01)],
)
def test_a_recorded_league_has_the_same_curve_from_a_file(name, with_points, without):
    with recorded_leagues(DATA, name) as (source,):
        original = replace(ADMIN, server=source.entry.server, league=source.league.current.id)
        expected = curve_of(source.app, original)
        for dropped, tolerance in (((), with_points), (("points",), without)):
            copy = replace(OTHER, server=f"copy {dropped}")
            copy_league(source.app, Context(source.app, original), copy, without=dropped)
            found = curve_of(source.app, copy)
            gap = max(abs(ours / theirs - 1) for ours, theirs in zip(found, expected, strict=True))
            print(f"{name} without {dropped}: the largest gap is {gap:.1%}")
            assert gap <= tolerance


@needs_recordings
def test_changes_of_rules_carry_over_when_each_season_is_imported_with_its_own():
    with recorded_leagues(DATA, "keeper-half-ppr") as (source,):
        original = replace(ADMIN, server=source.entry.server, league=source.league.current.id)
        file = exported(Context(source.app, original), "drafts.csv", without=("points",))
        header, *lines = file.content.splitlines(keepends=True)
        for season in source.league.seasons:
            if own := [line for line in lines if line.startswith(b"%d," % season.year)]:
                options = options_for(season.rules) | {"last_week": season.rules.weeks[-1]}
                part = File("d.csv", b"".join([header, *own]))
                ask(source.app, "admin import", OTHER, file=part, **options)
        found, expected = (history_of(source.app, c, "points") for c in (OTHER, original))
        assert found.units == expected.units
        assert set(found.outcomes) < set(expected.outcomes)
        # Of players who have since changed their name, or left Sleeper's list.
        assert len(expected.outcomes) - len(found.outcomes) == 5


def test_an_export_gives_no_points_for_a_season_under_way(league_app):
    file = exported(Context(league_app, ADMIN), "drafts.csv")
    scored = {
        draft.season: {pick.points is not None for pick in draft.picks}
        for draft in read_drafts(file.name, file.content, 2027).drafts
    }
    assert (scored[2025], scored[2026]) == ({True}, {False})


def test_points_are_enough_for_curves_and_trades_with_no_network(app):
    reply = ask(app, "admin import", file=drafts(2023, 2024, 2025))
    assert "Assumed: teams, slots, scoring and last-week." in text_of(reply)
    curve = ask(app, "picks curve")
    assert (curve.data["picks_used"], len(curve.data["values"])) == (288, 96)
    assert "a free agent to be the QB10," in text_of(curve)
    assert ask(app, "trade check", give="60", get="1").data["win_probability"] > 0.7
    assert app.network._http is None


def test_status_asks_for_nothing_that_a_file_cannot_give(app):
    ask(app, "admin import", file=drafts(2025))
    reply = ask(app, "admin status", replace(ADMIN, find_channel=lambda _: None))
    assert reply.headline == "Imported league is running well."
    assert reply.notes == ["Pick values have not been fitted to this league."]
    assert "never" not in text_of(reply)
    assert "A league from files has no posts." in reply.facts


def test_importing_again_adds_and_replaces_seasons_and_keeps_the_settings(app):
    ask(app, "admin import", file=drafts(2023, 2024), name="Owls", teams=8, scoring="ppr")
    reply = ask(app, "admin import", file=drafts(2024, 2025, size=80))
    context = Context(app, ADMIN)
    seasons = [(s.year, len(s.drafts[0].picks), s.rules.teams) for s in context.league.seasons]
    assert seasons == [(2023, 96, 8), (2024, 80, 8), (2025, 80, 8)]
    assert context.league.current.rules.scoring["rec"] == 1
    assert "replaces the earlier import of 2024" in text_of(reply)
    assert log.changes(app.store, context.entry.id)[0].what.endswith("drafts of 2024 and 2025.")
    ask(app, "admin import", file=drafts(2022), name="Bats")
    assert [e.name for e in leagues.leagues_of(app.store, ADMIN.server)] == ["Owls", "Bats"]


def test_a_league_on_a_platform_is_never_touched(league_app):
    before = Context(league_app, ADMIN)
    entry, league = before.entry, before.league
    with pytest.raises(InputError, match="a file cannot change it"):
        ask(league_app, "admin import", replace(ADMIN, league=entry.name), file=drafts(2025))
    ask(league_app, "admin import", file=drafts(2025), name=entry.name, here=True)
    assert leagues.league_for_channel(league_app.store, ADMIN.server, None) == entry
    assert leagues.load_league(league_app.store, entry) == league
    assert Context(league_app, ADMIN).league.platform == "files"


def test_a_failed_import_changes_nothing(app, service):
    ask(app, "admin import", file=drafts(2024))
    before, good = everything_in(app), drafts(2024, 2025, size=48)
    with pytest.raises(InputError, match="line 98"):
        ask(app, "admin import", file=File("d.csv", good.content + b"2025,49,X,RB,lots,no"))
    with pytest.raises(InputError, match="no lineup slot"):
        ask(app, "admin import", file=good, slots="QB, goalie")
    with pytest.raises(InputError, match="week does not apply"):
        ask(app, "admin import", file=good, week=3)
    with pytest.raises(InputError, match="Manage Server"):
        ask(app, "admin import", ANN, file=good)
    service.faults["state"] = 404
    with pytest.raises(UnavailableError, match="needs no stats"):
        ask(app, "admin import", file=table("d.csv", COLUMNS[:4], (2025, 1, "Al Ace", "RB")))
    assert everything_in(app) == before


def test_a_season_under_way_does_not_count(app):
    reply = ask(app, "admin import", file=drafts(2025, 2026))
    assert "2026 is not over" in text_of(reply)
    assert history_of(app, ADMIN, "points").years == [2025]


def test_rosters_give_advice_that_follows_the_calendar(league_app, service, clock):
    source = Context(league_app, ADMIN)
    copy_league(league_app, source, name="rosters.csv")
    held = {team.name: team.players for team in source.league.current.teams}
    assert {t.name: t.players for t in Context(league_app, OTHER).league.current.teams} == held
    manager = replace(OTHER, team="1")
    lineup = ask(league_app, "week lineup", manager)
    starters = {seat["id"] for seat in lineup.data["lineup"]}
    assert starters - {None} <= set(source.league.current.team(1).players)
    assert (lineup.data["week"], len(starters)) == (10, 11)
    assert "no standings" in text_of(lineup)
    clock.now += timedelta(days=9)
    service.replies["v1/state/nfl"]["week"] = 11
    assert ask(league_app, "week lineup", manager).data["week"] == 11


def test_a_keeper_league_from_files_gets_advice_and_declares_here(league_app):
    for name in ("drafts.csv", "rosters.csv"):
        copy_league(league_app, Context(league_app, ADMIN), name=name)
    ask(league_app, "admin rules", OTHER, confirm=True)
    manager = replace(OTHER, team="1")
    assert Context(league_app, manager).league.current.rules.keepers == 8
    advice = ask(league_app, "keepers suggest", manager)
    assert "/keepers declare" in text_of(advice)
    star = advice.data["players"][0]
    ask(league_app, "keepers declare", manager, players=star["name"])
    kept = ask(league_app, "keepers list", manager).data["keepers"]
    assert [(keeper["id"], keeper["round"]) for keeper in kept] == [(star["id"], star["round"])]
    assert ask(league_app, "keepers list", replace(OTHER, team="2")).data["keepers"] == []


def test_sync_brings_a_league_from_files_the_nfls_latest(league_app, service, clock):
    copy_league(league_app, Context(league_app, ADMIN), name="rosters.csv")
    clock.now += timedelta(days=9)
    service.replies["v1/state/nfl"]["week"] = 11
    assert "only the NFL's data" in ask(league_app, "admin sync", OTHER).headline
    assert Context(league_app, OTHER).league.current.current_week == 11


def test_before_week_one_rosters_are_last_seasons(league_app, app, service):
    service.replies["v1/state/nfl"] |= {"season_type": "pre", "week": 0}
    reply = copy_league(app, Context(league_app, ADMIN), ADMIN, name="rosters.csv")
    season = Context(app, ADMIN).league.current
    assert (season.year, season.status) == (2025, "complete")
    assert "set season to 2026" in text_of(reply)
    over = ask(app, "week waivers", replace(ADMIN, team="1"))
    assert "season is over" in over.headline and not over.facts


def test_a_link_follows_its_teams_name_and_never_passes_to_another_team(league_app):
    a, b, c = (p.name for p in list(Context(league_app, ADMIN).nfl.players().values())[:3])

    def send(*rows):
        return ask(
            league_app, "admin import", OTHER, file=table("r.csv", ("team", "player"), *rows)
        )

    send(("Owls", a), ("Bats", b))
    ann = replace(ANN, server=OTHER.server)
    ask(league_app, "team link", ann, team="Bats")
    send(("bats", c), ("Owls", a))
    assert Context(league_app, ann).my_team().name == "bats"
    with pytest.raises(InputError, match=r"line 3: .* is also on line 2"):
        send(("Owls", a), ("Bats", a))
    assert "Ann must run /team link again" in text_of(send(("Owls", a), ("Cats", b)))
    assert links.links_of(league_app.store, Context(league_app, ann).entry.id) == []


@pytest.mark.parametrize("with_rosters", [False, True], ids=["drafts alone", "with rosters"])
def test_every_command_answers_or_says_what_is_lacking(league_app, with_rosters):
    source = Context(league_app, ADMIN)
    copy_league(league_app, source, without=("team", "round"))
    if with_rosters:
        copy_league(league_app, source, name="rosters.csv")
    players = source.nfl.players()
    give, get = (players[team.players[0]].name for team in source.league.current.teams[:2])
    typed = {"give": give, "get": get}
    refusals = {}
    for name, command in COMMANDS.items():
        required = {option.name for option in command.options if option.required}
        if command.needs >= Needs.LEAGUE and required <= typed.keys():
            try:
                ask(league_app, name, replace(OTHER, team="1"), **{k: typed[k] for k in required})
            except InputError as error:
                refusals[name] = str(error)
    for name in ("league odds", "week matchup", "week recap", "admin post", "draft grades"):
        assert "comes from files" in refusals[name]
    for name in ("week lineup", "week waivers", "trade find", "trade check"):
        assert name not in refusals if with_rosters else "no rosters for 2026" in refusals[name]
    assert not refusals.keys() & {"picks curve", "draft suggest", "admin status", "admin export"}
    offered = ask(league_app, "help", replace(OTHER, team="1")).data["commands"]
    assert "picks curve" in offered and "league odds" not in offered
    assert ("week lineup" in offered) == with_rosters
    if with_rosters:
        assert "the strongest roster" in ask(league_app, "league standings", OTHER).headline


@pytest.mark.parametrize(
    "text",
    [
        "QB, 2 RB, FLEX, SUPER_FLEX, DEF",
        "qb rb rb w/r/t superflex d/st bn bn",
        "1QB; 2x RB; 1 flex; super flex; DST",
        "QB:1, RB x2, FLEX=1, OP, Defense",
    ],
)
def test_slots_as_people_type_them(text):
    assert parse_slots(text) == ("QB", "RB", "RB", "FLEX", "SUPER_FLEX", "DEF")


def test_scoring_is_a_usual_one_with_changes():
    scoring = parse_scoring("pass_td = 6, Half-PPR, fum_lost=0", ("QB",))
    assert (scoring["pass_td"], scoring["rec"]) == (6, 0.5)
    assert not scoring.keys() & {"fum_lost", "idp_sack"}
    for typo in ("pas_td=6", "generous", "none"):
        with pytest.raises(InputError):
            parse_scoring(typo, ("QB",))


def test_namesakes_are_told_apart_by_position_season_and_team_or_not_at_all():
    matcher = Matcher(
        [
            Player("old", "Sam Reed", ("WR",)),
            Player("new", "Sam Reed Jr.", ("WR",), "KC"),
            Player("back", "Sam Reed", ("RB",), "SF"),
            Player("long", "Mitchell True", ("QB",)),
        ]
    )

    def found(name, position, team="", active=("old", "new", "back", "long")):
        return sorted(p.id for p in matcher.candidates(name, (position,), team, 2024, active))

    assert found("Sam Reed", "RB") == ["back"]
    assert found("Sam Reed", "WR") == ["new", "old"]
    assert found("Sam Reed", "WR", "KC") == ["new"]
    assert found("Sam Reed", "WR", active=("old",)) == ["old"]
    assert found("Sam Reed", "LB") == []
    assert found("Mitch True", "QB") == ["long"]
