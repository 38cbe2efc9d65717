import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.dfs.contest_kinds import preset_named
from analytics.dfs.rules_text import RuleBook
from analytics.errors import InputError
from testbed.slates import invent_slate

CLASSIC, SHOWDOWN = invent_slate(), invent_slate("dk-showdown")


def understood(text, slate=SHOWDOWN):
    book = RuleBook(slate, 10)
    book.read(text)
    book.wishes()
    return "; ".join(book.understood())


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    [
        ("captain CPT Det Qba", ["captain det qba", "CPT: 101", "mvp 1101.", "Det Qba as captain"]),
        ("captain CPT Det Qba or CPT Det Rbc", ["captain Det Qba or Det Rbc", "captain 101, 103"]),
        (
            "Det Qba in 2 to 5 lineups",
            ["Det Qba 20-50%", "det qba: 20% to 50%", "101 min 20%, max 50%", "Det Qba 0.2-0.5"],
        ),
        ("Det Qba in 0 to 4 lineups", ["Det Qba 40%", "Det Qba <= 40", "Det Qba at most 40 %"]),
        ("Det Qba in 3 to 10 lineups", ["Det Qba min 25", "Det Qba>=25%", "Det Qba at least 30%"]),
        ("CPT Det Qba in 0 to 1 lineup", ["cpt Det Qba max 10%", "1101 10%", "Det Qba CPT 10%"]),
        (
            "at most 1 of Det Rbc and Det Rbd",
            ["at most one of Det Rbc, Det Rbd", "max 1 of 103 and 104", "only 1 of: 103, or 104"],
        ),
        ("if Det Qba then Det Wrf", ["if Det Qba then Det Wrf", "If 101, then 106", "101 -> 106"]),
        (
            "if Det Qba then Det Wrf or Det Wrg",
            ["if 101 then 106 or 107", "if 101 then one of 106, 107"],
        ),
        ("if CPT Det Qba then none of Det Rbc", ["if CPT Det Qba then not Det Rbc"]),
        ("FLEX only RB or WR", ["flex RB, WR", "FLEX: rb/wr", "only RBs or WRs in the flex"]),
        (
            "no defence against your own players",
            ["no defence against my own players", "No DST vs offense", "avoid opposing defense"],
        ),
        (
            "at most 1 of Det Rbc and Det Rbd; Det Qba in 0 to 4 lineups;"
            " Kc Qba in 2 to 10 lineups",
            [
                "Det Qba 40%, Kc Qba min 20%, at most 1 of 103, 104",
                "101 40\nmax 1 of 103,104;115>20",
            ],
        ),
    ],
)
def test_a_rule_may_be_spelt_in_many_ways(meaning, spellings):
    assert [understood(text) for text in spellings] == [meaning] * len(spellings)


def test_a_classic_flex_can_refuse_a_position_and_a_group_can_be_a_team():
    assert understood("no TE in flex", CLASSIC) == "FLEX only RB or WR"
    assert understood("min 3 from kc", CLASSIC) == "at least 3 from KC"


@pytest.mark.parametrize(
    ("text", "slate", "problem"),
    [
        ("play well", CLASSIC, 'understand the rule "play well"'),
        ("captain Det Qba", CLASSIC, "Only a single game"),
        ("Det Qba 50-20%", CLASSIC, "smaller share first"),
        ("Det Qba 120%", CLASSIC, "more than all"),
        ("Det Qba max 1", CLASSIC, "1% or all"),
        ("Det Qbx 20%", CLASSIC, "Did you mean"),
        ("at least 3 of 101, 103", CLASSIC, "more players than it can have"),
        ("flex QB", CLASSIC, "leaves nobody"),
        ("lock 101; 101 max 50%", CLASSIC, "both locked and limited"),
        ("if 101 and 103 then 106", CLASSIC, "name one player"),
        ("lock 1101, 1103", SHOWDOWN, "one captain"),
        ("captain 101; ban 1101", SHOWDOWN, "both locked and banned"),
    ],
)
def test_a_rule_that_cannot_hold_is_named(text, slate, problem):
    with pytest.raises(InputError, match=problem):
        understood(text, slate)


_WORDS = "if then not or of from at most least one 2 CPT flex no TE 101 1103 20% - 50 , ; KC min ."


@given(st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=3), max_size=8))
def test_any_text_is_understood_or_refused(words):
    try:
        said = understood(" ".join(words))
    except InputError as error:
        said = str(error)
    assert len(said) < 2000


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        ("NFL GIANT $25 Double Up [Single Entry]", "double-up"),
        ("NFL $50K Double-Up", "double-up"),
        ("NFL $5 50-50! (Top 50% Win)", "fifty-fifty"),
        ("NFL $10 Head-to-Head vs. annplays", "head-to-head"),
        ("NFL $3 Triple Up [Top 9 Win $9]", "triple-up"),
        ("NFL $600K Play-Action [20 Entry Max]", "tournament"),
        ("NFL $20K Double Bubble", "tournament"),
        ("$1.5M Sun NFL Million ($250K to 1st)", "tournament"),
        ("Ann's league", None),
    ],
)
def test_a_contests_name_tells_its_kind(name, preset):
    assert preset_named(name) == preset
