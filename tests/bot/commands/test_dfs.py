from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.dfs.slate import Slate, SlatePlayer
from analytics.dfs.solver import Solver
from analytics.dfs.timing import EASTERN
from analytics.errors import InputError
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Audience
from bot.commands.context import Context
from bot.commands.demo_slate import remember_demo_slate
from bot.commands.dfs.lineups import warm_up
from bot.commands.dfs.slates import complete_players, complete_slates
from bot.replies.reply import File
from storage.store.slates import KEPT_FOR_RESULTS
from testbed.asking import ANN, BOB, ask, text_of
from testbed.generated import LEAGUE_ID
from testbed.recordings import DATA, needs_recordings
from testbed.slates import as_file, entries_rows, invent_slate, rows_of, salary_rows


def lineups(app, caller=ANN, **options):
    return ask(app, "dfs lineups", caller, **options)


def names(reply, rank=0):
    return [player["name"] for player in reply.data["lineups"][rank]["players"]]


def salaries(slate):
    return as_file(salary_rows(slate))


class ThisWeek:
    """Three of the generated NFL's games as salary files. The first kicks off early."""

    def __init__(self, service):
        self.games = [game for game in service.games if game.week == 10][:3]
        self.late = self.games[0].kickoff
        self.early = self.late - timedelta(hours=3)
        early = replace(self.games[0], kickoff=self.early)
        service.games = [early if game == self.games[0] else game for game in service.games]
        self.games[0] = early
        self.listed = service.replies["v1/players/nfl"]

    def slate(self, kind="dk-classic", games=3):
        players = [
            SlatePlayer(
                id=f"5{number}",
                name=f"{athlete['first_name']} {athlete['last_name']}",
                position=athlete["position"],
                team=athlete["team"],
                salary=3000 + 100 * round(athlete["role"]),
                opponent=game.away if athlete["team"] == game.home else game.home,
                at_home=athlete["team"] == game.home,
                kickoff=game.kickoff,
                average=1.0,
            )
            for number, athlete in enumerate(self.listed.values(), 1000)
            for game in self.games[:games]
            if athlete["team"] in (game.home, game.away) and athlete["position"] != "K"
        ]
        return Slate(kind, tuple(players))

    @staticmethod
    def when(player):
        return f"{player.kickoff.astimezone(EASTERN):%m/%d/%Y %I:%M%p} ET"

    def file(self, kind="dk-classic", games=3):
        return as_file(salary_rows(self.slate(kind, games), self.when))

    def rule_out(self, name):
        for athlete in self.listed.values():
            if f"{athlete['first_name']} {athlete['last_name']}" == name:
                athlete["injury_status"] = "Out"


@pytest.fixture
def week(service):
    return ThisWeek(service)


def test_a_past_slate_needs_no_league_and_no_network_and_is_not_kept(app, server):
    warm_up()
    reply = lineups(app, salaries=salaries(invent_slate()), count=5)
    points = [lineup["points"] for lineup in reply.data["lineups"]]
    assert points == sorted(points, reverse=True)
    assert "season averages" in text_of(reply)
    assert [row[0] for row in reply.tables[0].rows] == rows_of(reply.files[0].content)[0]
    assert len(rows_of(reply.files[0].content)) == 6
    assert server.requests == []
    assert COMMANDS["dfs lineups"].audience is Audience.ASKER_ONLY
    with pytest.raises(InputError, match="no salary file"):
        lineups(app)


def test_an_undated_file_of_games_not_on_the_schedule_is_not_kept(app):
    reply = lineups(app, salaries=salaries(invent_slate("fd-classic")))
    assert "These games are past" in text_of(reply)
    assert app.store.db["slates"].count == 0


def test_fanduel_upload_cells_and_its_own_injuries(app):
    slate = invent_slate("fd-classic")
    star = replace(slate.players[0], id="12345-678", average=99.0)
    hurt = replace(slate.players[2], average=99.0, status="out")
    slate = replace(slate, players=(star, hurt, *slate.players[3:]))
    reply = lineups(app, salaries=salaries(slate))
    header, cells = rows_of(reply.files[0].content)
    assert (header[-1], cells[0]) == ("DEF", "12345-678")
    assert hurt.name not in names(reply)
    with pytest.raises(InputError, match="at most 250"):
        lineups(app, salaries=salaries(slate), count=251)


def test_names_match_loosely_and_nobody_silently_gets_zero(app):
    slate = invent_slate()
    odd = {0: "Al Smith-Ace", 2: "Ja'Bo Best", 5: "Cy Cole III", 6: "Di Missing"}
    players = [replace(p, name=odd.get(i, p.name)) for i, p in enumerate(slate.players)]
    rows = [[p.name, 5] for i, p in enumerate(players) if i not in odd]
    rows += [["Al Smith Ace", 50], ["JaBo Best", 50], ["Cy Cole", 50], ["No Body", 50]]
    reply = lineups(
        app,
        salaries=salaries(replace(slate, players=tuple(players))),
        projections=as_file([["name", "points"], *rows]),
    )
    assert reply.data["lineups"][0]["points"] == 180
    assert reply.data["unmatched"] == ["No Body"]
    assert "fit nobody on this slate: No Body" in text_of(reply)
    assert "for lack of a projection: Di Missing" in text_of(reply)


def test_rules_cover_a_showdown_player_in_either_slot(app):
    slate = invent_slate("dk-showdown")
    star = replace(slate.players[0], average=99.0)
    file = salaries(replace(slate, players=(star, *slate.players[1:])))

    def uses(**options):
        reply = lineups(app, salaries=file, count=10, **options)
        return Counter(name for rank in range(10) for name in names(reply, rank))

    assert rows_of(lineups(app, salaries=file).files[0].content)[1][0] == star.captain_id
    assert uses()[star.name] == 10
    assert uses(ban=star.id)[star.name] == uses(ban=star.name)[star.name] == 0
    assert max(uses(exposure=40).values()) == uses(exposure=0.4)[star.name] == 4
    assert uses(lock="det qbb, Kc Rbc", exposure=50)["Det Qbb"] == 10


def test_locked_players_stay_in_their_slots(app):
    slate = invent_slate()
    ace = replace(slate.players[5], name="Al Ace", id="99", average=0.0, status="started")
    gone = replace(slate.players[6], average=99.0, status="started")
    slate = replace(slate, players=(*slate.players[:5], ace, gone, *slate.players[7:]))
    cell = "Al Ace (99) (LOCKED)"
    entries = [[""] * 7 + [cell, ""], [""] * 4 + [cell] + [""] * 4, [""] * 9, [""] * 9]
    reply = lineups(app, salaries=as_file(entries_rows(slate, entries)))
    header, *rows = rows_of(reply.files[0].content)
    assert header[:5] == ["Entry ID", "Contest Name", "Contest ID", "Entry Fee", "QB"]
    assert [row[:4] for row in rows] == [[str(9000 + n), "Contest", "77", "$5"] for n in range(4)]
    assert rows[0][4 + 7] == rows[1][4 + 4] == cell
    assert all(all(row) and gone.id not in row and ace.id not in row for row in rows)
    assert len({frozenset(row[4:]) for row in rows}) == 4


def test_one_lineup_can_fill_every_entry(app):
    file = as_file(entries_rows(invent_slate("fd-classic"), [[""] * 9] * 3))
    header, *rows = rows_of(lineups(app, salaries=file, count=1).files[0].content)
    assert (header[0], len(rows), len({tuple(row[4:]) for row in rows})) == ("entry_id", 3, 1)


def test_an_entry_whose_locked_players_defeat_the_stack_is_still_filled(app):
    slate = invent_slate()
    locks = [f"{slate.players[index].id} (LOCKED)" for index in (0, 2, 3, 18, 19, 20, 23)]
    reply = lineups(app, salaries=as_file(entries_rows(slate, [[*locks, "", ""]])), stack=2)
    assert "1 entry could not meet all your rules" in text_of(reply)
    assert all(rows_of(reply.files[0].content)[1])


def test_last_games_tag_does_not_hide_a_projected_player(app, week, clock):
    best = names(lineups(app, salaries=week.file()))
    week.rule_out(best[0])
    clock.now += timedelta(days=1)
    assert names(lineups(app)) == best


@pytest.mark.parametrize("team", [None, "HOLL"])
def test_a_player_who_has_left_his_team_is_left_out(app, week, clock, team):
    passer = names(lineups(app, salaries=week.file()))[0]
    for athlete in week.listed.values():
        if f"{athlete['first_name']} {athlete['last_name']}" == passer:
            athlete["team"] = team
    clock.now += timedelta(days=1)
    ask(app, "admin connect", league=LEAGUE_ID)
    assert passer not in names(lineups(app))


@pytest.mark.parametrize("kind", ["dk-classic", "fd-classic"])
def test_a_current_slate_follows_injuries_and_kickoffs(app, week, clock, server, kind):
    first = lineups(app, salaries=week.file(kind))
    assert first.data["projections"] == "store"
    assert "Sleeper for week 10 of 2026" in text_of(first)
    week.rule_out(names(first)[0])

    clock.now += timedelta(hours=6)
    assert names(lineups(app, BOB)) == names(first)
    assert "Injuries from Sleeper, fetched 6 hours ago" in text_of(lineups(app))
    assert server.requests.count("v1/players/nfl") == 1

    clock.now = week.early - timedelta(minutes=80)
    assert names(first)[0] not in names(lineups(app))
    clock.now += timedelta(minutes=20)
    assert "Injuries from Sleeper, fetched just now" in text_of(lineups(app))

    clock.now = week.early
    begun = [p for p in week.slate().players if p.kickoff == week.early]
    assert not {p.name for p in begun} & set(names(lineups(app)))
    with pytest.raises(InputError, match="Too late to lock"):
        lineups(app, lock=begun[0].name)

    clock.now = week.late
    with pytest.raises(InputError, match="no salary file"):
        lineups(app)
    clock.now += KEPT_FOR_RESULTS
    with pytest.raises(InputError, match="no salary file"):
        lineups(app)
    assert app.store.db["slates"].count == 0


def test_a_begun_game_pins_a_player_whom_the_file_does_not_mark(app, week, clock):
    slate = week.slate("fd-classic")
    backup = [p for p in slate.players if p.kickoff == week.early and p.position == "QB"][-1]
    clock.now = week.early
    file = as_file(entries_rows(slate, [[f"{backup.id}:{backup.name}", *[""] * 8]]))
    assert rows_of(lineups(app, salaries=file).files[0].content)[1][4] == backup.id


def test_an_old_single_game_is_not_taken_for_this_weeks_rematch(app, week):
    slate = week.slate("fd-single-five", games=1)
    assert lineups(app, salaries=salaries(slate)).data["projections"] == "store"
    others = [p.name for p in week.slate().players if p.kickoff == week.late]
    old = [replace(p, name=others[i]) if i % 2 else p for i, p in enumerate(slate.players)]
    reply = lineups(app, salaries=salaries(replace(slate, players=tuple(old))))
    assert reply.data["projections"] == "averages"


def test_with_the_feeds_down_it_answers_and_says_so(app, week, service):
    service.faults[""] = 404
    reply = lineups(app, salaries=week.file())
    assert reply.data["projections"] == "averages"
    assert "could not get injury news" in text_of(reply)


def test_salaries_are_shared_but_entries_and_projections_are_not(app, week):
    slate = week.slate()
    backup = [player for player in slate.players if player.position == "QB"][-1]
    lineups(
        app,
        salaries=as_file(entries_rows(slate, [[""] * 9], when=week.when)),
        projections=as_file([["Player", "FPTS"], [backup.name, 77]]),
    )
    assert names(lineups(app))[0] == backup.name
    theirs = lineups(app, BOB)
    assert theirs.data["projections"] == "store"
    assert rows_of(theirs.files[0].content)[0][0] == "QB"
    assert b"Contest" not in app.store.db.execute("SELECT body FROM slates").fetchone()[0]
    with pytest.raises(InputError, match="no salary file"):
        lineups(app, replace(ANN, server="2"))

    with pytest.raises(InputError, match="name nobody"):
        lineups(app, projections=as_file([["Name", "Points"], ["No Body", 1]]))
    lineups(app, BOB, salaries=week.file())
    assert lineups(app).data["projections"] == "upload"
    lineups(app, forget_projections=True)
    assert lineups(app).data["projections"] == "store"


def test_choosing_among_slates(app, week, clock):
    lineups(app, salaries=week.file())
    clock.now += timedelta(minutes=1)
    lineups(app, BOB, salaries=week.file("fd-classic"))
    assert [lineups(app, who).data["site"] for who in (ANN, BOB)] == ["DraftKings", "FanDuel"]
    [offered] = complete_slates(Context(app, ANN), "fan")
    assert lineups(app, slate=offered).data["site"] == lineups(app).data["site"] == "FanDuel"
    with pytest.raises(InputError, match="fits several slates"):
        lineups(app, slate="classic")
    one, other = [p.name for p in week.slate().players if p.position == "WR"][:2]
    typed = complete_players(Context(app, ANN), f"{one}, {other[:-1]}")[0]
    assert {one, other} <= set(names(lineups(app, lock=typed)))


def test_fanduels_bonuses_are_a_setting(app, week, clock):
    with_bonuses = lineups(app, salaries=week.file("fd-classic")).data["lineups"][0]["points"]
    with App(app.settings.model_copy(update={"fanduel_bonuses": False}), clock=clock) as other:
        assert lineups(other).data["lineups"][0]["points"] < with_bonuses - 1


def test_the_demo_slate_lasts_and_never_displaces_a_real_one(demo_app, week, clock, server):
    remember_demo_slate(Context(demo_app, ANN))
    demo = lineups(demo_app)
    assert "invented" in text_of(demo)
    assert demo.data["lineups"][0]["salary"] > 49_000
    assert server.requests == []
    lineups(demo_app, BOB, salaries=week.file())
    remember_demo_slate(Context(demo_app, ANN))
    assert "invented" not in text_of(lineups(demo_app))
    clock.now += timedelta(days=400)
    assert lineups(demo_app).data == demo.data


@needs_recordings
def test_the_known_best_lineups_of_a_real_slate(app):
    path = DATA / "dfs/salaries/dk-nfl-upload-salaries.csv"
    found = lineups(app, salaries=File(path.name, path.read_bytes()), count=150).data["lineups"]
    assert [found[rank]["points"] for rank in (0, 19, 149)] == [167.40, 166.35, 165.16]


@pytest.mark.parametrize(
    "edit",
    [lambda players: players[5:], lambda players: [replace(p, average=77.7) for p in players]],
)
def test_an_edited_copy_of_the_salary_file_stays_its_uploaders(app, service, edit):
    service.faults["projections"] = None
    week = ThisWeek(service)
    before = lineups(app, BOB, salaries=week.file())
    edited = replace(week.slate(), players=tuple(edit(week.slate().players)))
    lineups(app, ANN, salaries=as_file(salary_rows(edited, week.when)))
    assert lineups(app, BOB).data == before.data
    assert len(complete_slates(Context(app, BOB), "")) == 1


def test_a_short_list_of_projections_forces_nobody_in(app, service):
    week = ThisWeek(service)
    passer = next(player.name for player in week.slate().players if player.position == "QB")
    own = as_file([["Name", "Points"], [passer, "2"]])
    assert passer not in names(lineups(app, salaries=week.file(), projections=own))


def test_bans_are_repeated_and_an_exposure_of_1_is_refused(app, service):
    week = ThisWeek(service)
    name = week.slate().players[0].name
    assert f"Banned: {name}." in lineups(app, salaries=week.file(), ban=name).facts
    with pytest.raises(InputError, match="1% or all"):
        lineups(app, count=5, exposure=1)


@pytest.mark.parametrize("as_entries", [False, True])
def test_unproven_lineups_are_declared(app, monkeypatch, as_entries):
    slate = invent_slate()
    rows = entries_rows(slate, [[""] * 9] * 4) if as_entries else salary_rows(slate)
    asked = {"salaries": as_file(rows), "count": 4, "overlap": 3}
    assert "short of the best" not in text_of(lineups(app, **asked))
    monkeypatch.setitem(Solver.best.__kwdefaults__, "proving", 0)
    assert "3 lineups may be a few points short of the best" in text_of(lineups(app, **asked))
