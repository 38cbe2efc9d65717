"""Salary and projection files as sites, vendors and members really send them."""

import io
import zipfile
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.replies.reply import File
from testbed.asking import ANN, BOB, text_of
from testbed.slates import as_csv, as_file, entries_rows, invent_slate, salary_rows
from tests.bot.commands.test_dfs import ThisWeek, lineups, names, salaries

CAT = replace(BOB, member="cat")


@pytest.fixture
def week(service):
    """This week with no stored projections, so that the files' averages decide."""
    service.faults["projections"] = 404
    return ThisWeek(service)


def real_players(week):
    return [replace(player, average=player.salary / 400) for player in week.slate().players]


def file_of(week, players, marks=None):
    header, *rows = salary_rows(replace(week.slate(), players=tuple(players)), week.when)
    return as_file([[*header, "Status"], *([*row, (marks or {}).get(row[2], "")] for row in rows)])


def with_star(kind):
    slate = invent_slate(kind)
    star = replace(slate.players[0], average=99.0)
    return replace(slate, players=(star, *slate.players[1:])), star


@pytest.mark.parametrize(
    ("kind", "column", "mark"),
    [
        ("dk-classic", "Status", "OUT"),
        ("dk-classic", "Status", "IR"),
        ("dk-classic", "Injury Status", "Out (knee)"),
        ("dk-showdown", "Status", "SUSP"),
        ("fd-classic", "Status", "Inactive"),
        ("fd-classic", "Status", "PUP-R"),
    ],
)
def test_a_player_whom_any_status_column_marks_out_is_left_out(app, kind, column, mark):
    slate, star = with_star(kind)
    header, *rows = salary_rows(slate)
    marked = [[*row[: len(header)], mark if star.name in row else ""] for row in rows]
    reply = lineups(app, salaries=as_file([[*header, column], *marked]))
    assert star.name not in names(reply)
    assert f"injured or inactive: {star.name}" in text_of(reply)


def test_marks_after_a_name_and_in_projections_count_too(app):
    slate, star = with_star("dk-classic")
    tagged = replace(slate, players=(replace(star, name=f"{star.name} (O)"), *slate.players[1:]))
    assert not any(star.name in name for name in names(lineups(app, salaries=salaries(tagged))))
    rows = [[p.name, p.average, "O" if p is star else ""] for p in slate.players]
    own = as_file([["Name", "Proj", "Inj"], *rows])
    assert star.name not in names(lineups(app, salaries=salaries(slate), projections=own))


@pytest.mark.parametrize("deleted", [0, 5])
@pytest.mark.parametrize("order", [(ANN, BOB), (BOB, ANN)])
def test_each_members_own_copy_decides_and_no_edit_reaches_another(app, week, order, deleted):
    real = real_players(week)
    backup = min((p for p in real if p.position == "QB"), key=lambda p: p.salary)
    edited = [replace(p, average=77.0) if p is backup else p for p in real]
    edited = [p for i, p in enumerate(edited) if i >= deleted or p.position == "QB"]
    files = {ANN: file_of(week, edited), BOB: file_of(week, real)}
    sent = {who: lineups(app, who, salaries=files[who]).data for who in order}
    assert sent[ANN] != sent[BOB]
    assert lineups(app, BOB).data == sent[BOB]
    assert lineups(app, ANN).data == sent[ANN]
    assert lineups(app, CAT).data == sent[BOB]


def test_a_fresh_download_is_remembered_though_an_average_has_moved(app, week):
    real = real_players(week)
    passer = names(lineups(app, salaries=file_of(week, real)))[0]
    real[7] = replace(real[7], average=real[7].average + 0.1)
    header, *rows = salary_rows(replace(week.slate(), players=tuple(real)), week.when)
    for row in rows:
        if row[2] == passer:
            row[6] = "Postponed"
    assert passer not in names(lineups(app, salaries=as_file([header, *rows])))
    assert passer not in names(lineups(app))
    assert passer not in names(lineups(app, CAT))


@pytest.mark.parametrize(
    "header", ["DK Large Ownership", "pOwn%", "Proj. Own", "ProjectedOwnership", "Rst%"]
)
def test_vendors_ownership_headers_are_read_named_and_kept(app, week, header):
    players = real_players(week)
    rows = [[p.name, p.average, 1, 900 / len(players), 2] for p in players]
    own = as_file([["Name", "Points", "FD Ownership", header, "Touchdowns"], *rows])
    text = text_of(lineups(app, salaries=file_of(week, players), projections=own))
    assert f"Columns used: Name, Points and {header}." in text
    assert "not used: FD Ownership and Touchdowns" in text
    if header == "Rst%":
        assert "your projected ownership" in text_of(lineups(app, goal="double-up"))


def test_the_reply_names_what_it_did_not_read(app):
    slate = invent_slate()
    header, *rows = salary_rows(slate)
    rows = [[*row, "ZZ" if line == 0 else "", "x"] for line, row in enumerate(rows)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        points = [[p.name, "" if line == 3 else 9] for line, p in enumerate(slate.players, 2)]
        archive.writestr("all.csv", as_csv([["Name", "Points"], *points]))
        archive.writestr("odd.csv", as_csv([["Name", "Guess"], ["Al", 1]]))
    file = as_file([[*header, "Status", "Weather"], *rows, ["", "", "Half Row", "", "", 4000]])
    text = text_of(lineups(app, salaries=file, projections=File("p.zip", packed.getvalue())))
    assert "Read 78 salaries. Columns not used: Weather." in text
    for part in ('the status "ZZ"', "Lines skipped: 80", "all.csv: 3", "odd.csv"):
        assert part in text


def test_projections_that_their_own_figures_contradict_are_not_kept(app, week):
    players = real_players(week)
    lineups(app, salaries=file_of(week, players))
    for rows, problem in (
        ([[p.name, 17 * p.average, p.opponent] for p in players], "season totals"),
        ([[p.name, p.average, f"@{p.team}"] for p in players], "opponents"),
    ):
        with pytest.raises(InputError, match=problem):
            lineups(app, projections=as_file([["Name", "Points", "Opp"], *rows]))
    assert lineups(app).data["projections"] == "averages"


def test_an_entry_whose_ids_a_spreadsheet_has_rounded_is_refused(app):
    rows = entries_rows(invent_slate(), [["3.65E+07"] * 9])
    with pytest.raises(InputError, match="Spreadsheets damage ids"):
        lineups(app, salaries=as_file(rows))


def test_a_member_is_told_when_the_only_copy_is_anothers_and_whom_it_rules_out(app, week):
    players = real_players(week)
    own = lineups(app, ANN, salaries=file_of(week, players, {players[0].name: "OUT"}))
    assert "another member's" not in text_of(own) + text_of(lineups(app, ANN))
    shown = " ".join(lineups(app, BOB).notes)
    assert "Salaries and averages are from another member's file, which may be edited" in shown
    assert f"That file rules out {players[0].name}." in shown
