from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.dfs.points import match_projections
from analytics.dfs.sites import FORMATS
from analytics.errors import InputError
from storage.sources.files.projections import read_projections
from storage.sources.files.salaries import read_salaries
from testbed.recordings import DATA, needs_recordings
from testbed.slates import as_csv, entries_rows, invent_slate, salary_rows


@settings(max_examples=30)
@given(st.sampled_from(sorted(FORMATS)), st.integers(0, 99), st.sampled_from(",;\t"), st.booleans())
def test_a_slate_survives_its_file(kind, seed, separator, with_entries):
    slate = invent_slate(kind, seed=seed)
    cells = [slate.players[3].id_in(slate.format.slots[0]), *[""] * (slate.format.size - 1)]
    rows = entries_rows(slate, [cells] * 5) if with_entries else salary_rows(slate)
    read = read_salaries("a.csv", as_csv(rows, delimiter=separator))
    assert read.slate.kind == kind
    assert [replace(p, kickoff=None) for p in read.slate.players] == list(slate.players)
    assert [entry.players[:2] for entry in read.entries] == [(3, None)] * (5 * with_entries)


@pytest.mark.parametrize(
    "when", ["11/03/2019 01:00PM ET", "2019-11-03 13:00", "Nov 3, 2019 1:00 pm"]
)
def test_kickoffs_are_eastern(when):
    slate = read_salaries("a.csv", as_csv(salary_rows(invent_slate(), lambda _: when))).slate
    assert slate.kickoffs == [datetime(2019, 11, 3, 18, tzinfo=UTC)]


def test_fanduel_dates_its_files_by_name():
    content = as_csv(salary_rows(invent_slate("fd-classic")))
    name = "FanDuel-NFL-2025_EST-12_EST-14_EST-124136-players-list.csv"
    assert read_salaries(name, content).named_day == date(2025, 12, 14)


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        (5, "", "needs a name, a team and a salary"),
        (5, "-100", "not a salary"),
        (7, "MIA", "plays for MIA, but his game is DET@KC"),
        (6, "soon", "not a game"),
        (6, "DET@KC 13/45/2019", "no date"),
        (1, "Al (101)", "on an earlier line"),
    ],
)
def test_a_bad_line_is_named(column, cell, message):
    rows = salary_rows(invent_slate())
    rows[4][column] = cell
    with pytest.raises(InputError, match=f"line 5: .*{message}"):
        read_salaries("a.csv", as_csv(rows))


def test_an_entrys_ids_go_back_whole_or_not_at_all():
    rows = entries_rows(invent_slate(), [[""] * 9] * 2)
    rows[1][0], rows[1][2] = "4947044232.0", "184735698.0"
    first, _ = read_salaries("a.csv", as_csv([*rows, ["My notes"], ["Total"]])).entries
    assert (first.details[0], first.details[2]) == ("4947044232", "184735698")
    rows[1][2] = "1.85E+08"
    with pytest.raises(InputError, match=r'line 2: "1.85E\+08" is no Contest ID'):
        read_salaries("a.csv", as_csv(rows))


def test_teams_stand_for_names_only_in_a_list_of_defences():
    assert len(read_projections("a.csv", b"Team,Points\nKC,8\nDET,7", "DraftKings")) == 2
    with pytest.raises(InputError, match='no "Name" column'):
        read_projections("a.csv", b"Athlete,Team,Points\nAl,KC,28\nBo,KC,7", "DraftKings")


def test_projections_use_the_column_of_the_site():
    content = b"First Name,Last Name,FD Points,DK Points\nAl,Ace,10,12\nBo,Bye,NA,\n"
    for site, points in (("DraftKings", 12), ("FanDuel", 10)):
        [row] = read_projections("a.csv", content, site)
        assert (row.name, row.points) == ("Al Ace", points)


@pytest.mark.parametrize("stated", [14, 17, 20])
def test_fantasypros_receptions_are_counted_as_the_site_does(stated):
    content = f"Player,REC,YDS,TDS,ATT,YDS,TDS,FPTS\nAl Ace,6,70,1,1,10,0,{stated}\n".encode()
    assert read_projections("a.csv", content, "DraftKings")[0].points == 20
    assert read_projections("a.csv", content, "FanDuel")[0].points == 17


@needs_recordings
def test_every_recorded_salary_file_reads():
    exports = DATA / "nfl/raw/exports"
    paths = [*DATA.glob("dfs/salaries/*"), *DATA.glob("dfs/slates/*/salaries.csv")]
    for path in [*paths, *exports.glob("DKSal*"), *exports.glob("FanDuel*")]:
        read = read_salaries(path.name, path.read_bytes())
        rules = read.slate.format
        assert (rules.site == "FanDuel") == path.name.startswith(("fd", "FanDuel")), path
        assert rules.has_captain == ("showdown" in path.name or "single" in path.name), path
        assert bool(read.entries) == ("entries" in path.name), path


@needs_recordings
def test_the_vendors_project_the_best_paid_players():
    for path in DATA.glob("dfs/slates/*/salaries.csv"):
        slate = read_salaries(path.name, path.read_bytes()).slate
        dearest = [index for index, player in enumerate(slate.players) if player.salary >= 6000]
        defences = [index for index, p in enumerate(slate.players) if p.position == "DEF"]
        for vendor in {file.stem.split("-")[1] for file in path.parent.glob("projections-*")}:
            rows = [
                row
                for file in path.parent.glob(f"projections-{vendor}*")
                for row in read_projections(file.name, file.read_bytes(), "DraftKings")
            ]
            points = match_projections(slate, rows).points
            for group in (dearest, defences):
                assert sum(index in points for index in group) > 0.6 * len(group), (path, vendor)
