import pytest

from analytics.errors import InputError
from analytics.league.names import NameIndex, describe
from analytics.league.nfl import Player

PLAYERS = [
    Player("1", "Ja'Kob Smith-Ngata Jr.", ("WR",), "SEA"),
    Player("2", "Sam Reed", ("WR",), "KC"),
    Player("3", "Sam Reed", ("RB",), "JAX"),
    Player("4", "Sam Reed Jr.", ("WR",), "NO"),
    Player("5", "D.J. Muñoz", ("TE",), "CHI"),
    Player("6", "Mitchell Trask", ("QB",), "CHI"),
    Player("CHI", "Bears", ("DEF",), "CHI"),
    Player("LV", "Las Vegas Raiders", ("DEF",), "LV"),
]
NAMES = NameIndex(PLAYERS)


@pytest.mark.parametrize(
    ("row", "ids"),
    [
        (["JaKob Smith Ngata"], ["1"]),
        (["ja\u2019kob smithngata jr"], ["1"]),
        (["Smith-Ngata, Ja'Kob"], ["1"]),
        (["DJ Munoz"], ["5"]),
        (["D. J. Munoz III", "chi", "WR"], ["5"]),
        (["Sam Reed"], ["2", "3", "4"]),
        (["Sam Reed, Jr."], ["4"]),
        (["Sam Reed", "JAC"], ["3"]),
        (["Sam Reed", None, "rb2"], ["3"]),
        (["Sam Reed", "MIA", "WR"], []),
        (["Mitch Trask", "CHI"], ["6"]),
        (["Mitch Trask"], []),
        (["Mitchel Trask", "CHI"], []),
        (["Mitchell Trusk", "CHI", "QB"], []),
        *(([name], ["CHI"]) for name in ("Chicago Bears", "Bears D/ST", "CHI", "Chicago Defense")),
        (["Oakland Raiders"], ["LV"]),
        (["Anything", "OAK", "DST"], ["LV"]),
    ],
)
def test_whom_a_row_means(row, ids):
    assert [player.id for player in NAMES.matches(*row)] == ids


def test_a_traded_player_matches_only_where_no_namesake_can_be_missing():
    assert NAMES.matches("DJ Munoz", "MIA", "TE") == []
    assert NAMES.matches("DJ Munoz", "MIA", "TE", may_have_moved=True) == [PLAYERS[4]]


def test_typed_names():
    assert NAMES.find("trask").id == "6"
    assert NAMES.find("reed rb").id == "3"
    assert [NAMES.find(describe(player)) for player in PLAYERS] == PLAYERS


def test_namesakes_are_asked_about():
    with pytest.raises(InputError, match=r"Sam Reed \(WR KC\), Sam Reed \(RB JAX\) or Sam Reed Jr"):
        NAMES.find("Sam Reed")


def test_a_typo_gets_a_suggestion_and_no_guess():
    with pytest.raises(InputError, match="Did you mean Mitchell Trask"):
        NAMES.find("Mitchell Trusk")
