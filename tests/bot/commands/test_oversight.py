import csv
import io
import zipfile
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from bot.background.private import send_privately
from bot.commands.context import ClosedChannel, Context, Member, Role
from bot.discord.sharing import with_share_button
from bot.jobs.sync import sync_league
from bot.replies.reply import Reply
from testbed.asking import ADMIN, ANN, BOB, GENERAL, SERVER, ask, press, text_of
from testbed.generated import LEAGUE, LEAGUE_ID

DEPUTIES = Role("50", "Deputies")
DEPUTY = replace(ANN, roles=frozenset({"50"}))


def exported(app):
    (file,) = ask(app, "admin export").files
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        return {
            name: list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"))))
            for name in archive.namelist()
        }


def test_deputies_run_the_league_but_appoint_nobody(demo_app):
    with pytest.raises(InputError, match="Manage Server"):
        ask(demo_app, "admin log", DEPUTY)
    ask(demo_app, "admin role", role=DEPUTIES)
    assert "Deputies can now use" in text_of(ask(demo_app, "admin log", DEPUTY))
    for command, options in (
        ("admin role", {"role": Role("51", "Pals")}),
        ("admin disconnect", {}),
    ):
        with pytest.raises(InputError, match="Only somebody with Manage Server"):
            ask(demo_app, command, DEPUTY, **options)
    assert not Context(demo_app, replace(DEPUTY, server="2")).caller.is_admin
    ask(demo_app, "admin role", role=DEPUTIES, remove=True)
    assert not Context(demo_app, DEPUTY).caller.is_admin


def test_everyone_cannot_be_a_deputy(app):
    with pytest.raises(InputError, match="everyone"):
        ask(app, "admin role", role=Role(SERVER, "@everyone"))


def test_an_admin_adds_a_co_owner_or_replaces_an_owner(demo_app):
    def teams():
        return [getattr(Context(demo_app, c).find_my_team(), "id", None) for c in (ANN, BOB)]

    bob = Member(BOB.member, "Bob")
    ask(demo_app, "team link", ANN, team="2")
    ask(demo_app, "admin link", member=bob, team="2")
    assert teams() == [2, 2]
    ask(demo_app, "admin link", member=bob, team="2", replace=True)
    assert teams() == [None, 2]
    ask(demo_app, "admin link", member=bob)
    assert teams() == [None, None]
    assert "Commish, just now: Unlinked Ann." in text_of(ask(demo_app, "admin log"))


def test_status_names_what_needs_the_commissioner(league_app, clock):
    def status(channel):
        return ask(league_app, "admin status", replace(ADMIN, find_channel=lambda _: channel))

    assert "no channel yet" in text_of(status(GENERAL))
    ask(league_app, "admin schedule", channel=GENERAL)
    ask(league_app, "team link", ANN, team="2")
    clock.now += timedelta(hours=5)

    well = status(GENERAL)
    assert (well.data["problems"], len(well.data["unlinked"])) == ([], 11)
    assert "League 5 hours ago" in text_of(well) and "Next up: the" in text_of(well)
    assert status(ClosedChannel("10", "general", "Allow me.")).data["problems"] == ["Allow me."]
    assert "#general is gone" in text_of(status(None))


def test_the_export_is_whole_and_keeps_text_as_text(league_app, service):
    service.replies[f"{LEAGUE}/users"][0]["metadata"]["team_name"] = "=1+1 🔥"
    ask(league_app, "admin sync")
    sheets = exported(league_app)
    assert len(sheets["drafts.csv"]) == 5 * 312
    assert {row["season"] for row in sheets["drafts.csv"]}.isdisjoint({"2027"})
    assert sheets["teams.csv"][-12]["team"] == "'=1+1 🔥"
    assert sum(row["season"] == "2026" for row in sheets["matchups.csv"]) == 9 * 6


def test_the_export_does_not_change_with_keeper_choices(league_app, service):
    before = exported(league_app)
    service.replies[f"{LEAGUE}/rosters"][0]["keepers"] = []
    ask(league_app, "admin sync")
    assert exported(league_app) == before


def test_disconnect_confirms_then_deletes_that_league_alone(league_app, clock):
    ask(league_app, "admin connect", league="demo")
    ask(league_app, "team link", ANN, team="2")
    ask(league_app, "admin schedule", channel=GENERAL)
    entry = Context(league_app, ANN).entry
    (stale,) = ask(league_app, "admin disconnect").actions
    clock.now += timedelta(minutes=6)
    (confirm,) = ask(league_app, "admin disconnect").actions
    for button, presser in ((stale, ADMIN), (confirm, replace(ADMIN, member="7")), (confirm, ANN)):
        with pytest.raises(InputError):
            press(league_app, button, presser)

    press(league_app, confirm)

    assert Context(league_app, ANN).entry.platform == "demo"
    for table in league_app.store.db.tables:
        if "league" in table.columns_dict:
            assert table.count_where("league = ?", [entry.id]) == 0, table.name
    with pytest.raises(InputError, match="disconnected"):
        sync_league(league_app, entry).wait()


def test_disconnect_leaves_nothing_in_any_table(league_app):
    context = Context(league_app, ANN)
    with_share_button(context, ask(league_app, "team link", ANN, team="2"))
    ask(league_app, "admin schedule", channel=GENERAL)
    ask(league_app, "team alerts", ANN, lineup="on")
    send_privately(
        context.app, context.entry.id, ANN.member, "a warning", Reply("Check it."), context.now
    )

    ask(league_app, "admin disconnect", confirm="Test League")

    db = league_app.store.db
    filled = {table.name for table in db.tables if table.count}
    shared = {"nfl_feeds", "player_rows", "rank_lists", "later_projections", "nfl_revision"}
    assert filled == {*shared, "sqlite_sequence", "_sqlite_migrations"}
    for table in (table for table in db.tables if "league" in table.columns_dict):
        (rule,) = db.execute(
            "SELECT on_delete FROM pragma_foreign_key_list(?) WHERE \"table\" = 'leagues'",
            [table.name],
        )
        assert rule == ("CASCADE",), table.name


def test_the_terminal_confirms_by_name(league_app):
    terminal = replace(ADMIN, in_terminal=True, league=LEAGUE_ID)
    with pytest.raises(InputError, match='--confirm "Test League"'):
        ask(league_app, "admin disconnect", terminal)
    assert (
        "deleted" in ask(league_app, "admin disconnect", terminal, confirm="test league").headline
    )
