"""An import says what it read and what it did not, and stores nothing that contradicts itself."""

import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from bot.replies.reply import File
from testbed.asking import ADMIN, ask, text_of
from testbed.contests import invent_market, lineups_of, sampler_for, standings_rows
from tests.support.imports import OTHER, everything_in, table

ROSTER = ("Team", "Player", "Pos")


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return File("book.xlsx", saved.getvalue())


def zipped(**sheets):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for title, rows in sheets.items():
            archive.writestr(f"{title}.csv", table("", *rows).content)
    return File("files.zip", saved.getvalue())


def season_points(app):
    context = Context(app, ADMIN)
    return context.nfl.projections(2026).points(context.league.current.rules.scoring)


def best(app, position, count=12):
    players, points = Context(app, ADMIN).nfl.players(), season_points(app)
    ranked = sorted(points, key=lambda player: (-points[player], player))
    return [players[p] for p in ranked if players[p].position == position][:count]


def roster_rows(app, *teams, skip=0):
    players = best(app, "WR")[skip:]
    return [(team, p.name, "WR") for team, p in zip(teams, players, strict=False)]


def picks(year):
    return [(year, n, f"Player {n}", "RB", 300 - n) for n in range(1, 25)]


def refused(app, message, caller=ADMIN, **options):
    before = everything_in(app)
    with pytest.raises(InputError, match=message):
        ask(app, "admin import", caller, **options)
    assert everything_in(app) == before


def receivers(app, *header):
    rows = ((p.name, 100, 1300, 10, 290) for p in best(app, "WR"))
    return table("wr.csv", ("Player", *header), *rows)


@pytest.mark.parametrize(
    "catches", ["RECEIVING_REC", "Receiving Receptions", "Recs", "Proj Rec", "rec_rec"]
)
def test_usual_spellings_of_a_stat_are_read(league_app, catches):
    star = best(league_app, "WR")[0]
    file = receivers(league_app, catches, "RECEIVING_YDS", "RECEIVING_TDS", "FPTS")
    ask(league_app, "admin import", file=file)
    assert Context(league_app, ADMIN).nfl.projections(2026).column("rec")[star.id] == 100


def test_stats_that_fall_short_of_the_files_points_are_refused(league_app):
    file = receivers(league_app, "Grabs", "Rec Yds", "Rec TD", "FPTS")
    refused(league_app, 'short of its own points at WR.*"Grabs"', file=file)
    header = ("Player", "Pass Yds", "Pass TD", "Legs", "FPTS")
    rows = [
        (p.name, 4000, 28, 90 * n, 272 + 9 * n) for n, p in enumerate(best(league_app, "QB"), 1)
    ]
    refused(league_app, 'at QB.*"Legs"', file=table("qb.csv", header, *rows))


def test_receptions_are_not_taken_for_none_where_the_league_scores_them(league_app):
    file = receivers(league_app, "Grabs", "Rec Yds", "Rec TD", "Other")
    refused(league_app, 'scores receptions.*"Grabs"', file=file)


def test_the_reply_names_the_columns_and_lines_that_it_left(league_app):
    star, other, *_ = best(league_app, "RB")
    rows = [("Player", "Tier", "Points"), (star.name, 1, 300), (other.name, 2, "")]
    text = text_of(ask(league_app, "admin import", file=table("a.csv", *rows)))
    assert "Columns used: Player and Points.\nColumns not used: Tier.\nLines skipped: 3." in text


def part_of_season(app, share):
    points = season_points(app)
    rows = ((p.name, share * points[p.id]) for p in best(app, "RB"))
    return table("mine.csv", ("Player", "Points"), *rows)


@pytest.mark.parametrize(
    ("share", "options"), [(0.55, {}), (0.55, {"week": 0}), (0.3, {"week": 10}), (0.12, {})]
)
def test_the_rest_of_a_season_is_taken_for_neither_a_season_nor_a_week(league_app, share, options):
    refused(league_app, "set span to rest", file=part_of_season(league_app, share), **options)


def test_the_rest_of_a_season_is_read_at_its_own_rate(league_app):
    star, before = best(league_app, "RB")[0], season_points(league_app)
    whole, half = part_of_season(league_app, 0.95), part_of_season(league_app, 0.5)
    refused(league_app, "are left", file=whole, span="rest")
    ask(league_app, "admin import", file=half, span="rest")
    assert season_points(league_app)[star.id] == pytest.approx(before[star.id], rel=0.07)
    ask(league_app, "admin import", file=half, span="season")
    assert season_points(league_app)[star.id] == pytest.approx(before[star.id] / 2, abs=0.01)
    assert ask(league_app, "admin import", file=whole).data["week"] is None


@pytest.mark.parametrize("pack", [workbook, zipped])
def test_every_divisions_rosters_are_read(league_app, pack):
    east = [ROSTER, *roster_rows(league_app, "Owls", "Bats")]
    west = [("Owner", "Name", "Pos"), *roster_rows(league_app, "Cats", "Dogs", "FA", skip=2)]
    reply = ask(league_app, "admin import", OTHER, file=pack(East=east, West=west, Dues=[["$5"]]))
    assert [team["name"] for team in reply.data["teams"]] == ["Owls", "Bats", "Cats", "Dogs"]
    assert "Not read" in reply.facts[0] and "Dues" in reply.facts[0]
    again = [ROSTER, *roster_rows(league_app, "Cats", "Dogs")]
    refused(league_app, "also on line 2 of .*East", OTHER, file=pack(East=east, West=again))


@pytest.mark.parametrize("pack", [workbook, zipped])
def test_a_draft_sheet_is_read_or_named(app, pack):
    sheets = {
        title: [("season", pick, "player", "position", "points"), *picks(year)]
        for title, pick, year in (("A", "Selection", 2023), ("B", "pick", 2024), ("Odd", "?", 2025))
    }
    reply = ask(app, "admin import", file=pack(**sheets), kind="drafts")
    assert reply.data["seasons"] == [2023, 2024]
    assert "Not read" in reply.facts[0] and "Odd" in reply.facts[0]


def test_a_packed_file_of_another_format_is_named(league_app):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("rb.csv", part_of_season(league_app, 1).content)
        archive.writestr("wr.xls", b"\xd0\xcf")
        archive.writestr("__MACOSX/._rb.csv", b"\0")
    reply = ask(league_app, "admin import", file=File("all.zip", saved.getvalue()))
    assert reply.facts[0].endswith("there: wr.xls.")


def test_a_sheet_beside_a_contests_standings_is_named(app):
    market = invent_market()
    lineups = lineups_of(market, sampler_for(market).draw(50))
    rows = standings_rows(market.slate, lineups, market.points.tolist())
    reply = ask(app, "dfs results", standings=zipped(notes=[["mine"]], standings=rows))
    assert reply.facts[0].endswith("there: notes.csv.")


def test_tables_side_by_side_are_not_half_read(league_app):
    a, b, c, d = roster_rows(league_app, "Owls", "Bats", "Cats", "Dogs")
    file = table("r.csv", ROSTER * 2, a + c, b + d)
    refused(league_app, 'two "Player" columns', OTHER, file=file)


@pytest.mark.parametrize("second", ["Owner", "Overall"])
def test_a_file_that_could_be_two_things_is_asked_about(league_app, second):
    rows = ((p.name, "RB", 1 + n % 2, 300) for n, p in enumerate(best(league_app, "RB")))
    file = table("a.csv", ("Player", "Pos", second, "Projected Points"), *rows)
    refused(league_app, "could be (rosters|drafts) or projections", file=file)
    assert ask(league_app, "admin import", file=file, kind="projections").data["players"] == 12


def test_a_workbook_of_two_kinds_is_asked_about_and_each_is_read_alone(league_app):
    rosters = roster_rows(league_app, "Owls", "Bats")
    draft = [("Season", "Pick", *ROSTER), *((2026, n, *row) for n, row in enumerate(rosters, 1))]
    file = workbook(Draft=draft, Now=[ROSTER, *rosters])
    refused(league_app, "could be drafts or rosters", OTHER, file=file)
    assert "(Draft)" in ask(league_app, "admin import", OTHER, file=file, kind="rosters").facts[0]


def test_an_import_displaces_no_league_unasked(league_app):
    connected = Context(league_app, ADMIN).entry
    file = table("r.csv", ROSTER, *roster_rows(league_app, "Owls", "Bats"))
    reply = ask(league_app, "admin import", file=file)
    assert Context(league_app, ADMIN).entry == connected
    assert f"still answer for {connected.name}" in text_of(reply)
    ask(league_app, "admin import", file=file, default=True)
    assert Context(league_app, replace(ADMIN, channel=None)).entry.platform == "files"


@pytest.mark.parametrize("teams", [("Owls", "Bats"), ("Ants", "Bees", "Cods")])
def test_other_teams_rosters_replace_a_leagues_only_by_name(league_app, teams):
    first = table("r.csv", ROSTER, *roster_rows(league_app, "Owls", "Bats", "Cats"))
    ask(league_app, "admin import", OTHER, file=first, name="Office")
    file = table("r.csv", ROSTER, *roster_rows(league_app, *teams))
    refused(league_app, "of the 3 teams of Office", OTHER, file=file)
    reply = ask(league_app, "admin import", OTHER, file=file, name="Office")
    assert len(reply.data["teams"]) == len(teams)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_rosters_as_excel_saves_them(league_app, encoding):
    text = table("", ROSTER, *roster_rows(league_app, "Dave\u2019s Team", "Niños")).content.decode()
    reply = ask(league_app, "admin import", OTHER, file=File("r.csv", text.encode(encoding)))
    assert [team["name"] for team in reply.data["teams"]] == ["Dave's Team", "Niños"]
