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


STARS = {
    "Christian McCaffrey": 300,
    "Cole McCoy": 20,
    "Jaxon Smith-Njigba": 300,
    "Amon-Ra St. Brown": 300,
    "A.J. Brown": 250,
    "Marvin Harrison": 200,
    "Patrick Mahomes": 300,
    "Tetairoa McMillan": 200,
    "Trevor Lawrence": 250,
    "Justin Jefferson": 280,
    "Van Jefferson": 40,
    "Jonathan Taylor": 280,
    "Jake Tonges": 30,
    "DK Metcalf": 150,
    "Dalton Kincaid": 150,
    "Chicago Bears": 100,
}
FANS = NameIndex(
    (Player(name, name, ("DEF" if "Bears" in name else "WR",), "CHI") for name in sorted(STARS)),
    lambda player: STARS[player.name],
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("CMC", "Christian McCaffrey"),
        ("jsn", "Jaxon Smith-Njigba"),
        ("ARSB", "Amon-Ra St. Brown"),
        ("Sun God", "Amon-Ra St. Brown"),
        ("AJB", "A.J. Brown"),
        ("MHJ", "Marvin Harrison"),
        ("Pat Mahomes", "Patrick Mahomes"),
        ("P. Mahomes", "Patrick Mahomes"),
        ("T-Mac", "Tetairoa McMillan"),
        ("TLaw", "Trevor Lawrence"),
        ("JT", "Jonathan Taylor"),
        ("DK", "DK Metcalf"),
        ("Jefferson", "Justin Jefferson"),
        ("Van Jefferson (WR, IR)", "Van Jefferson"),
    ],
)
def test_nicknames_find_the_notable_player(typed, name):
    assert FANS.find(typed).name == name
    assert name in [player.name for player in FANS.like(typed)[:2]]


def test_a_file_has_no_nicknames():
    assert FANS.matches("CMC") == []


def test_two_notable_players_are_asked_about():
    with pytest.raises(InputError, match="fits several"):
        FANS.find("Brown")


@pytest.mark.parametrize("typed", ["ARS", "BEA", "Chris Olave", "Jordan Love", "xyz"])
def test_nothing_unlike_the_text_is_suggested(typed):
    with pytest.raises(InputError, match="Check the spelling"):
        FANS.find(typed)
