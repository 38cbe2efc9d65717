"""Tables at a phone's width."""

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from bot.replies.grid import PHONE_CELLS, grid
from bot.replies.reply import Table


def lines_of(table):
    return [line for lines in grid(table) for line in lines]


def test_a_defence_is_cut_to_its_nickname_and_a_bye_lines_up_with_figures():
    rows = [["San Francisco 49ers (DEF)", "bye", "100%"], ["Dallas Goedert-Smithson", "10.5", "9%"]]
    assert lines_of(Table("", rows, ["Player", "Pts", "Win"], player_column=0))[1:] == [
        "49ers (DEF)             bye 100%",
        "D. Goedert-Smithson    10.5   9%",
    ]


def test_names_give_way_to_figures_and_keep_their_tag():
    rows = [
        ["RB", "Christian McCaffrey (Q)", "21.5", "58%", "limited on Friday, and a late kickoff"],
        ["WR", "Marquez Valdes-Scantling (IR)", "0.0", "<1%"],
        ["TE", "Al Ace", "9.0", ">99%"],
        ["QB", "Jordyn Tyson (out until week 12)", "0.0", "1%"],
    ]
    assert lines_of(Table("", rows, ["", "Player", "Pts", "Win"], player_column=1)) == [
        "   Player               Pts  Win",
        "RB C. McCaffrey (Q)    21.5  58%",
        "  limited on Friday, and a late",
        "  kickoff",
        "WR M. Valdes-Sca… (IR)  0.0  <1%",
        "TE Al Ace               9.0 >99%",
        "QB Jordyn Tyson         0.0   1%",
        "  out until week 12",
    ]


def test_names_that_would_be_cut_alike_are_also_given_in_full():
    names = [f"The Most Excellent Football {which}" for which in "AB"]
    lines = lines_of(Table("", [[name, "100.5"] for name in names], ["Team", "Pts"]))
    assert [line.strip() for line in lines[2::2]] == names


names = st.text("ab Ñ🔥漢\u0301\n\u202eא", max_size=40).map("x{}".format)
figures = st.integers(0, 99_999).map(str)


@settings(max_examples=80, derandomize=True)
@given(st.lists(st.tuples(names, figures, figures), min_size=1, max_size=6))
def test_rows_of_any_names_end_in_the_same_column(rows):
    lines = [first for first, *_ in grid(Table("", rows, ["Team", "For", "Agst"]))]
    (width,) = set(map(cell_len, lines))
    assert width <= PHONE_CELLS
    assert [line.split()[-2:] for line in lines[1:]] == [list(row[1:]) for row in rows]


@settings(max_examples=40, derandomize=True)
@given(names, st.lists(figures, min_size=1, max_size=9))
def test_columns_that_cannot_fit_go_under_the_row(name, numbers):
    lines = lines_of(Table("", [[name, *numbers]], ["Team", *["Pts"] * len(numbers)]))
    assert max(map(cell_len, lines)) <= PHONE_CELLS
    assert [word for word in " ".join(lines).replace(",", "").split() if word.isdigit()] == numbers
