import io
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from analytics.errors import InputError
from analytics.picks.drafts import next_draft
from analytics.picks.history import history_key
from bot.commands.admin.deadline import parse_deadline
from bot.commands.context import LOCAL_SERVER, Context
from bot.discord.sharing import with_share_button
from bot.replies.reply import Reply
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import keeper_gains
from bot.snapshot.keepers import keeper_costs, keeper_deadline
from bot.snapshot.values import league_values
from testbed.asking import ADMIN, ANN, ask, press, text_of
from testbed.draft_night import DRAFT, feed_pick, manager, seen_by, without_platform_keepers
from testbed.generated import LEAGUE, LEAGUE_ID, NOW
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings

ONE, TWO = manager(1), manager(2)
DEADLINE = datetime(2027, 8, 26, 0, tzinfo=UTC)


@pytest.fixture
def declaring(league_app, service):
    """A league that keeps three players, with no place for them on its platform."""
    without_platform_keepers(service)
    ask(league_app, "admin sync")
    ask(league_app, "admin rules", keepers=3, deadline="Aug 25 8pm", confirm=True)
    return league_app


def keepable(app, team):
    """One player for each cost, dearest first."""
    context = Context(app, ADMIN)
    costs, players = keeper_costs(context.snapshot), context.nfl.players()
    by_cost = {
        costs[p]: players[p] for p in context.league.current.team(team).players if p in costs
    }
    return [(by_cost[cost], cost) for cost in sorted(by_cost)]


def test_there_is_no_advice_until_an_admin_confirms(demo_app):
    proposal = ask(demo_app, "admin rules")
    assert "384 of the league's 384" in text_of(proposal) and "12 teams" in text_of(proposal)
    changed = ask(demo_app, "admin rules", years=3)
    assert keeper_costs(Context(demo_app, ANN).snapshot) is None
    assert not seen_by(demo_app)[1].picks
    with pytest.raises(InputError, match="commissioner can do that with /admin rules"):
        ask(demo_app, "keepers suggest", ONE)
    with pytest.raises(InputError, match="changed since"):
        press(demo_app, proposal.actions[0])
    with pytest.raises(InputError, match="Manage Server"):
        press(demo_app, changed.actions[0], ANN)

    assert press(demo_app, changed.actions[0]).data["keeper_rules"]["most_years"] == 3
    assert keeper_costs(Context(demo_app, ANN).snapshot)
    assert "Confirmed keeper rules" in text_of(ask(demo_app, "admin log"))


def test_the_platforms_keepers_fill_the_picks_that_they_cost(demo_app):
    ask(demo_app, "admin rules", confirm=True)
    season, draft = seen_by(demo_app, ANN)
    costs, owners = (
        keeper_costs(Context(demo_app, ANN).snapshot),
        replace(draft, picks=()).owners(()),
    )
    assert len(draft.picks) == 96 and season.open_draft == draft
    for pick in draft.picks:
        assert pick.player in season.team(owners[pick.number]).keepers
        assert draft.round_of(pick.number) == costs[pick.player]
    assert len(ask(demo_app, "keepers list", ANN).data["keepers"]) == 96


def test_advice_adds_up_and_follows_a_cost_set_by_hand(demo_app):
    ask(demo_app, "admin rules", confirm=True)
    advice = ask(demo_app, "keepers suggest", ONE)
    kept = [row for row in advice.data["players"] if row["id"] in advice.data["keepers"]]
    assert sum(row["surplus"] for row in kept) == pytest.approx(advice.data["surplus"], abs=0.1)
    assert kept[0]["name"] in advice.headline

    ask(demo_app, "admin keeper", player=kept[0]["name"], cost=0)
    assert kept[0]["id"] not in ask(demo_app, "keepers suggest", ONE).data["keepers"]
    ask(demo_app, "admin keeper", player=kept[0]["name"], undo=True)
    assert ask(demo_app, "keepers suggest", ONE) == advice


def test_a_keeper_has_one_gain_and_one_value(demo_app):
    ask(demo_app, "admin rules", confirm=True)
    advice, snapshot = ask(demo_app, "keepers suggest", ONE).data, Context(demo_app, TWO).snapshot
    gains = keeper_gains(snapshot, 1, [row["id"] for row in advice["players"]])
    for row in advice["players"]:
        assert row["value"] == league_values(snapshot).of(row["id"]).total
        # In a set, he may take a dearer pick or be a backup.
        if row["id"] in advice["keepers"][1:]:
            assert row["surplus"] <= round(gains[row["id"]], 2)
        else:
            assert row["surplus"] == round(gains[row["id"]], 2)


def test_the_best_player_is_worth_a_first_round_pick(demo_app):
    ask(demo_app, "admin rules", confirm=True)
    snapshot = Context(demo_app, ONE).snapshot
    values, teams = league_values(snapshot), snapshot.league.current.teams
    owners = {player: team.id for team in teams for player in team.players}
    star = max(owners, key=lambda player: values.of(player).seasons_ahead[0])
    ask(demo_app, "admin keeper", player=values.state.plain_name(star), cost=1)
    assert star in ask(demo_app, "keepers suggest", manager(owners[star])).data["keepers"]


def test_advice_says_how_it_differs_from_the_teams_choice(declaring):
    best = ask(declaring, "keepers suggest", ONE).data
    first, *rest = (row["name"] for row in best["players"] if row["id"] in best["keepers"])
    worst = best["players"][-1]["name"]
    ask(declaring, "keepers declare", ONE, players=", ".join([first, *rest]))
    assert "That is what you have chosen." in ask(declaring, "keepers suggest", ONE).facts
    ask(declaring, "keepers declare", ONE, players=", ".join([worst, *rest]))
    assert f"add {first}, and let go of {worst}." in text_of(ask(declaring, "keepers suggest", ONE))


def test_declaring_points_to_the_platform_where_that_has_keepers(league_app):
    with pytest.raises(InputError, match="keepers are set on Sleeper"):
        ask(league_app, "keepers declare", ONE, players="anybody")


def test_an_illegal_declaration_leaves_the_last_one_standing(declaring):
    options = [player for player, _ in keepable(declaring, 1)]
    ask(declaring, "keepers declare", ONE, players=options[3].name.upper())
    ask(declaring, "admin rules", same_round="refuse")
    for player, cost in zip(options, (9, 9, 0), strict=False):
        ask(declaring, "admin keeper", player=player.name, cost=cost)
    for names, problem in (
        ([p.name for p in options[:4]], "may keep 3 players"),
        ([p.name for p in options[:2]], "no pick left"),
        ([options[2].name], "cannot be kept"),
        ([keepable(declaring, 2)[0][0].name], "on your roster"),
        ([" ", ""], "Name your keepers"),
    ):
        with pytest.raises(InputError, match=problem):
            ask(declaring, "keepers declare", ONE, players=",".join(names))
    with pytest.raises(InputError, match="which team is yours"):
        ask(declaring, "keepers declare", ADMIN, players=options[3].name)
    assert seen_by(declaring, ONE)[0].team(1).keepers == (options[3].id,)
    ask(declaring, "keepers declare", ONE, players="None")
    assert not seen_by(declaring, ONE)[1].picks


def everything_seen_by(app, caller, rival):
    replies = [
        ask(app, "trade check", caller, give="2027 3rd", get=rival.name),
        *(ask(app, f"draft {name}", caller) for name in ("suggest", "board", "mock")),
        *(ask(app, f"keepers {name}", caller) for name in ("suggest", "list")),
        *(ask(app, f"admin {name}", caller) for name in ("log", "rules", "status")),
    ]
    export = zipfile.ZipFile(io.BytesIO(ask(app, "admin export", caller).files[0].content))
    return [*replies, *map(export.read, export.namelist())]


def test_nothing_that_a_rival_or_an_admin_sees_changes_before_the_deadline(declaring, clock):
    rival, best = replace(TWO, is_admin=True), ask(declaring, "keepers suggest", ONE).data
    star = Context(declaring, ONE).nfl.players()[best["players"][0]["id"]]
    cost = best["players"][0]["round"]
    clock.now = DEADLINE - timedelta(seconds=1)
    ask(declaring, "admin sync")
    before = everything_seen_by(declaring, rival, star)
    ask(declaring, "keepers declare", ONE, players=star.name)
    assert everything_seen_by(declaring, rival, star) == before
    assert star.name in text_of(ask(declaring, "keepers list", ONE))
    assert [pick.player for pick in seen_by(declaring, ONE)[1].picks] == [star.id]
    with pytest.raises(InputError, match="may declare keepers until"):
        ask(declaring, "admin draft")

    clock.now = DEADLINE
    assert ask(declaring, "keepers list", rival).data["keepers"] == [
        {"team": 1, "id": star.id, "name": star.name, "round": cost}
    ]
    assert ask(declaring, "draft board", rival) != before[2]
    with pytest.raises(InputError, match="were due by Wednesday, August 25 at 8:00 pm"):
        ask(declaring, "keepers declare", ONE, players="none")


def test_a_public_answer_does_not_give_away_the_askers_own_keepers(declaring):
    before = ask(declaring, "draft grades", ONE)
    declared = press(declaring, ask(declaring, "keepers suggest", ONE).actions[0], ONE)
    assert declared.data["keepers"]
    assert ask(declaring, "draft grades", ONE) == before


def test_an_answer_that_rests_on_secret_keepers_cannot_be_shared(declaring, clock):
    def may_share(caller):
        context = Context(declaring, caller)
        season_and_draft(context.snapshot)
        return bool(with_share_button(context, Reply("The board.")).actions)

    assert may_share(ONE)
    ask(declaring, "keepers declare", ONE, players=keepable(declaring, 1)[0][0].name)
    assert may_share(TWO) and not may_share(ONE)
    clock.now = DEADLINE
    assert may_share(ONE)


def test_declared_keepers_are_listed_by_round(declaring):
    (first, _), (second, _), *_ = keepable(declaring, 1)
    for players in (f"{first.name}, {second.name}", f"{second.name}, {first.name}"):
        ask(declaring, "keepers declare", ONE, players=players)
        early, late = (k["round"] for k in ask(declaring, "keepers list", ONE).data["keepers"])
        assert early < late


def test_a_declared_player_who_is_traded_is_not_kept(declaring, service):
    star, _ = keepable(declaring, 1)[0]
    ask(declaring, "keepers declare", ONE, players=star.name)
    first, second, *_ = service.replies[f"{LEAGUE}/rosters"]
    first["players"].remove(star.id)
    second["players"].append(star.id)
    assert ask(declaring, "keepers list", ONE).data["keepers"] == []


def test_declared_keepers_go_into_the_leagues_history(declaring, service):
    (star, _), (other, _), *_ = keepable(declaring, 1)
    ask(declaring, "keepers declare", ONE, players=star.name)
    service.replies[DRAFT]["status"] = "complete"
    feed_pick(service, 1, 1, star.id)
    feed_pick(service, 2, 1, other.id)
    ask(declaring, "admin sync")
    assert [p.keeper for p in Context(declaring, ANN).league.current.drafts[0].picks] == [
        True,
        False,
    ]


def test_a_mark_outlives_syncs_changes_the_fit_and_can_be_undone(league_app):
    def state():
        league = Context(league_app, ANN).league
        return league.seasons[0].drafts[0].picks[0], history_key(
            league, next_draft(league), "value"
        )

    listed, key = state()
    drafted = {p.player for p in Context(league_app, ANN).league.seasons[0].drafts[0].picks}
    real = next(p for p in Context(league_app, ANN).nfl.players().values() if p.id not in drafted)
    assert not listed.keeper
    ask(league_app, "admin keeper", season=2022, pick="1.01", player=real.name)
    for command, options in (("admin sync", {}), ("admin connect", {"league": LEAGUE_ID})):
        ask(league_app, command, **options)
        assert (state()[0].player, state()[0].keeper) == (real.id, True) and state()[1] != key
    ask(league_app, "admin keeper", season=2022, pick="1", undo=True)
    assert state() == (listed, key)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({}, "Give a player and his cost"),
        ({"pick": "46", "cost": 3}, "Give a player and his cost"),
        ({"pick": "999"}, "from 1 to 312"),
        ({"pick": "1.13"}, "no pick"),
        ({"pick": "4", "season": 2001}, "no finished 2001 draft"),
        ({"player": "x", "cost": 27}, "only 26 rounds"),
    ],
)
def test_a_fix_that_makes_no_sense_is_refused(demo_app, options, problem):
    with pytest.raises(InputError, match=problem):
        ask(demo_app, "admin keeper", **options)


@needs_recordings
def test_stand_ins_on_traded_picks_leave_the_real_curve():
    with recorded_leagues(DATA, "keeper-ppr") as (real,):
        admin = replace(ADMIN, server=LOCAL_SERVER, league=real.entry.name)
        used = ask(real.app, "picks curve", admin).data["picks_used"]
        ask(real.app, "admin keeper", admin, pick="46", player="DeVonta Smith")
        ask(real.app, "admin keeper", admin, pick="48", player="Malik Nabers")
        ask(real.app, "admin sync", admin)
        curve = ask(real.app, "picks curve", admin).data
        assert (curve["source"], curve["picks_used"]) == ("fit", used - 2)
        assert ask(real.app, "admin rules", admin).data["explained"] == 40


def test_daily_fantasy_is_switched_without_a_league(app):
    assert "is off" in ask(app, "admin rules", dfs="off").headline
    with pytest.raises(InputError, match="No league"):
        ask(app, "admin rules", dfs="on", keepers=2)
    with pytest.raises(InputError, match="switched off"):
        ask(app, "dfs lineups")


def test_a_deadline_needs_no_rules_and_can_be_lifted(demo_app):
    ask(demo_app, "admin rules", deadline="Aug 25 7pm", zone="Chicago")
    assert keeper_deadline(Context(demo_app, ANN).snapshot) == DEADLINE
    ask(demo_app, "admin rules", deadline="none")
    assert keeper_deadline(Context(demo_app, ANN).snapshot) is None


@pytest.mark.parametrize(
    "text",
    ["Aug 25 8pm", "25 august 20:00", "2027-08-25 20:00", "8/25 8:00 PM", "Aug 25 at 5pm PST",
     "2027-08-26T00:00Z", "Wednesday, August 25th, 2027, 8 p.m.", "aug 25 8pm et"],
)  # fmt: skip
def test_deadlines_as_people_type_them(text):
    assert parse_deadline(text, "America/New_York", 2027, NOW).at == DEADLINE


def test_a_day_without_a_time_lasts_to_its_end():
    assert parse_deadline("Aug 25", "UTC", 2027, NOW).at == DEADLINE - timedelta(minutes=1)


@pytest.mark.parametrize(
    "text", ["soon", "8pm", "August", "Friday", "Feb 30", "Aug 25 1999", "9" * 99]
)
def test_an_unclear_deadline_is_refused(text):
    with pytest.raises(InputError, match="Aug 25 8pm"):
        parse_deadline(text, "UTC", 2027, NOW)
