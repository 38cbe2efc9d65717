import pytest

from analytics.errors import InputError
from storage.sources.files.rosters import read_rosters


def sizes(text, encoding="utf-8"):
    rosters = read_rosters("r.csv", f"Owner,Player,Pos\n{text}".encode(encoding))
    return {team: len(players) for team, players in rosters.by_team.items()}


@pytest.mark.parametrize(("name", "again"), [("Ann's", "Ann\u2019s"), ("Zoë", "Zoe\u0308")])
def test_another_keyboards_spelling_makes_no_second_team(name, again):
    assert sizes(f"{name},Al Ace\n{again},Bo Bell\nBob,Cy Cole") == {name: 2, "Bob": 1}


def test_a_team_may_be_called_average():
    assert sizes("Average,Al Ace,QB\nBob,Cy Cole,RB\nTotal,2") == {"Average": 1, "Bob": 1}


def test_a_garbled_team_name_is_never_stored():
    assert sizes("Ann,Al Piñeiro\nLos Niños,Cy Cole", "cp1252") == {"Ann": 1, "Los Niños": 1}
    with pytest.raises(InputError, match=r"line 3: .*CSV UTF-8"):
        sizes("Ann,Al Ace\nLos Ni\N{REPLACEMENT CHARACTER}os,Cy Cole")
