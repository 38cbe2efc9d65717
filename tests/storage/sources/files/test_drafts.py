import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from storage.sources.files.drafts import read_drafts
from storage.sources.files.rosters import read_rosters
from storage.sources.files.tables import write_csv

HEADER = "season,pick,player,position,points,keeper\n"
PICKS = "2024,1,Al Ace,RB,200.5,no\n2024,2,Bo Bell,WR,0,yes\n"


def read(text, **options):
    return read_drafts("d.csv", text.encode(), 2026, **options).drafts


@given(
    st.integers(2, 16),
    st.integers(2, 6),
    st.sampled_from(["overall", "in round", "dotted", "dotted by a spreadsheet"]),
    st.randoms(use_true_random=False),
)
def test_every_way_of_numbering_picks_gives_the_same_draft(teams, rounds, form, random):
    rows = []
    for number in range(1, teams * rounds + 1):
        round_, place = (number - 1) // teams + 1, (number - 1) % teams + 1
        dotted = f"{round_}.{place:02}"
        pick = {"overall": number, "in round": place, "dotted": dotted}.get(form, float(dotted))
        rows.append([2024, round_, pick, f"Player {number}", "WR"])
    random.shuffle(rows)
    content = write_csv([["Year", "Rd", "Pick", "Name", "Pos"], *rows])
    (draft,) = read_drafts("d.csv", content, 2026).drafts
    assert (draft.teams, draft.assumes_teams) == (teams, False)
    assert [(p.number, p.player.name) for p in draft.picks] == [
        (n, f"Player {n}") for n in range(1, teams * rounds + 1)
    ]


@pytest.mark.parametrize(
    ("picks", "option", "teams", "assumed"),
    [(24, None, 12, True), (30, None, 10, True), (23, None, 12, True), (24, 8, 8, False)],
)
def test_bare_pick_numbers_leave_the_size_to_an_option(picks, option, teams, assumed):
    rows = "".join(f"2024,{n},P {n},RB,1,\n" for n in range(1, picks + 1))
    (draft,) = read(HEADER + rows, teams=option)
    assert (draft.teams, draft.assumes_teams) == (teams, assumed)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2024,x,Cy Cole,RB,1,no", '"x" is not a number'),
        ("2024,0,Cy Cole,RB,1,no", '"0" is not a pick'),
        ("2024,,Cy Cole,RB,1,no", "the pick is missing"),
        ("2024,2,Cy Cole,RB,1,no", "pick 2 of 2024 is also on line 3"),
        ("2024,900,Cy Cole,RB,1,no", "past the limit of 60 rounds"),
        ("24,3,Cy Cole,RB,1,no", '"24" is not a season'),
        ("2042,3,Cy Cole,RB,1,no", '"2042" is not a season'),
        ("2024,3,Cy Cole,ZZ,1,no", '"ZZ" is not a position'),
        ("2024,3,Cy Cole,,1,no", "has no position"),
        ("2024,3,Cy Cole,RB,lots,no", '"lots" is not a number'),
        ("2024,3,Cy Cole,RB,,no", "has no points"),
        ("2024,3,,RB,9,no", "points but no player"),
        ("2024,3,Cy Cole,RB,1,maybe", '"maybe" is not a keeper mark'),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, problem):
    with pytest.raises(InputError, match=f"^d.csv, line 4: .*{problem}"):
        read(HEADER + PICKS + row)


def test_a_mistyped_pick_adds_no_rounds_but_a_file_may_have_gaps():
    def rows(*numbers):
        return HEADER + "".join(f"2024,{n},P {n},RB,1,\n" for n in numbers)

    with pytest.raises(InputError, match=r"line 21: pick 200 is far past .* end at 30"):
        read(rows(*range(1, 20), 200, *range(21, 31)), teams=10)
    for numbers in ((1, 50, 150), (*range(1, 21), 40), range(1, 400, 30)):
        assert len(read(rows(*numbers), teams=10)[0].picks) == len(numbers)


def test_titles_totals_and_another_separator_change_nothing():
    messy = (HEADER.upper() + "\nRound 1\n" + PICKS).replace(",", ";").replace(".", ",")
    assert read(f"Our drafts\n\n{messy}Total;;;;200,5;\n") == read(HEADER + PICKS)


def test_a_workbook_may_give_each_season_a_sheet():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for year in (2023, 2024):
        sheet = book.create_sheet(f"Draft {year}")
        sheet.append(["Pick", "Player", "Position", "Points", "Keeper"])
        sheet.append([1, "Al Ace", "D/ST", 99.5, True])
    book.save(saved)
    drafts = read_drafts("d.xlsx", saved.getvalue(), 2026).drafts
    picks = [(d.season, p.player.position, p.points, p.keeper) for d in drafts for p in d.picks]
    assert picks == [(2023, "DEF", 99.5, True), (2024, "DEF", 99.5, True)]


def test_a_missing_season_is_asked_for():
    text = "pick,player,position\n1,Al Ace,RB\n"
    with pytest.raises(InputError, match="set season"):
        read(text)
    assert read(text, season=2023)[0].season == 2023


@pytest.mark.parametrize("header", ["Team,Player,Pos,NFL Team", "Manager,Player,Pos,Team"])
def test_rosters_tell_fantasy_teams_from_the_nfls(header):
    text = f"{header}\nOwls,Al Ace,RB,KC\nBats,Bo Bell,WR,JAC\nowls,Cy Cole,CB,\n"
    rosters = read_rosters("r.csv", text.encode())
    assert {
        team: [(m.position, m.team) for _, m in rows] for team, rows in rosters.by_team.items()
    } == {
        "Owls": [("RB", "KC"), ("DB", "")],
        "Bats": [("WR", "JAX")],
    }
