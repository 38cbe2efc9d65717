from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Team
from analytics.league.names import without_notes
from analytics.league.nfl import Player
from analytics.trades.deal import Package, two_sides
from analytics.trades.text import MOST_PLAYERS, Names, check_once, names_only_picks, parse_package
from tests.support.picks import league, season

PLAYERS = {
    p.id: p
    for p in (
        Player("wr", "Sam Reed", ("WR",), "KC"),
        Player("rb", "Sam Reed", ("RB",), "LV"),
        Player("jr", "Sam Reed Jr.", ("WR",), "KC"),
        Player("chase", "Ja'Marr Chase", ("WR",), "CIN"),
        Player("free", "Chase Lake", ("RB",), "NE"),
        Player("amon", "Amon-Ra St. Brown", ("WR",), "DET"),
        Player("SF", "San Francisco 49ers", ("DEF",), "SF"),
        Player("old", "Tom Gone", ("RB",)),
    )
}
TEAMS = (
    Team(1, "One", players=("wr", "chase")),
    Team(2, "Two", players=("amon", "SF", "jr")),
    Team(3, "Three", players=("rb",)),
)
DRAFT = Draft("d", 2026, "snake", "pre_draft", 12, 15)
RULES = {"slots": ("RB", "WR", "DEF"), "faab_budget": 1000}
LEAGUE = league(replace(season(2026, DRAFT, status="pre_draft", **RULES), teams=TEAMS))
NAMES = Names(LEAGUE.current, PLAYERS)


def parse(text):
    return parse_package(text, LEAGUE, NAMES)


def test_players_picks_and_faab_come_in_any_order():
    found = parse("$5; jamarr chase + 2027 2nd, 49ers and amon ra st brown & 4.09, 10 FAAB")
    assert (found.players, found.faab) == (("chase", "SF", "amon"), 15)
    assert [pick.label for pick in found.picks] == ["2027 2nd (any slot)", "2026 4.09 (pick 45)"]


@pytest.mark.parametrize(
    "text", ["$20", "20$", "$ 20 faab", "FAAB: 20", "20 dollars", "$20 in FAB"]
)
def test_faab_as_people_type_it(text):
    assert parse(text) == Package(faab=20)


def test_a_comma_within_an_item_does_not_split_it():
    assert parse("$1,000, Sam Reed, Jr.") == Package(("jr",), faab=1000)


def test_a_part_of_a_name_means_a_rostered_player_first():
    assert parse("chase, lake, Tom Gone").players == ("chase", "free", "old")


def test_namesakes_are_asked_about_and_each_answer_is_understood():
    with pytest.raises(InputError, match="Which one") as error:
        parse("Sam Reed")
    options = {"Sam Reed (WR KC)": "wr", "Sam Reed (RB LV)": "rb", "Sam Reed Jr. (WR KC)": "jr"}
    for text, player in options.items():
        assert text in str(error.value)
        assert parse(text).players == (player,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Jamar Chace", "Did you mean Ja'Marr Chase"),
        ("-3", "nor read it as a pick"),
        ("$0", "no amount"),
        ("$999999", "no amount"),
        (",", "up to 10 players"),
        (",".join(["chase"] * (MOST_PLAYERS + 1)), "too large"),
        (",".join(map(str, range(1, 22))), "too large"),
        ("x" * 900, "too long"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_league_without_faab_refuses_it():
    with pytest.raises(InputError, match="no FAAB"):
        parse_package("$5", league(season(2026, DRAFT)), NAMES)


@pytest.mark.parametrize(("give", "get"), [("chase, chase", "1"), ("chase", "Ja'Marr Chase")])
def test_no_player_moves_twice(give, get):
    with pytest.raises(InputError, match="Name each player once"):
        check_once(parse(give), parse(get), PLAYERS)


def test_picks_alone_need_no_list_of_players():
    assert names_only_picks("45, 2027 1st") and not names_only_picks("45, $10")
    assert parse_package("45, 2027 1st", LEAGUE, Names(LEAGUE.current, {})).picks


def test_suggestions_complete_the_last_name_and_keep_the_rest():
    def suggested(typed, team, own):
        return [*map(without_notes, NAMES.suggest(typed, team, own=own))]

    (amon,) = NAMES.suggest("2027 1st, $5,amon", 1, own=False)
    assert amon == "2027 1st, $5, Amon-Ra St. Brown (WR DET · Two)"
    assert suggested(f"{amon}, chase", 1, True)[0].startswith("2027 1st, $5, Amon-Ra St. Brown, ")
    assert suggested("chase + jamar chace", 1, True)[0] == "chase + Ja'Marr Chase (WR CIN)"
    assert suggested("reed", 3, True)[0] == "Sam Reed (RB LV)"
    assert suggested("reed", 3, False)[-1] == "Sam Reed (RB LV)"
    assert all(text.count("Ja'Marr") == 1 for text in suggested("Ja'Marr Chase, ", 1, True))
    assert NAMES.suggest("2027 1", 1, own=True) == ["2027 1"]


def test_every_suggestion_reads_back_as_another_player():
    found = [parse(text).players for text in NAMES.suggest("", None, own=True)]
    assert sorted(found) == sorted((player,) for team in TEAMS for player in team.players)


@pytest.mark.parametrize(
    ("give", "get", "asker", "teams"),
    [
        ("chase", "amon", None, (1, 2)),
        ("2027 1st", "amon", None, (None, 2)),
        ("chase", "2027 1st", None, (1, None)),
        ("chase", "amon", 3, (3, 2)),
        ("amon", "chase", 1, (1, 2)),
        ("amon", "49ers", None, (2, None)),
        ("chase, amon", "49ers", None, (1, 2)),
        ("amon, chase", "49ers", None, (1, 2)),
    ],
)
def test_teams_follow_from_who_owns_what(give, get, asker, teams):
    sides = two_sides(LEAGUE, parse(give), parse(get), asker, None)
    assert tuple(side.team for side in sides) == teams


WORDS = st.sampled_from(
    [*"019.,;+&$#'( \n", " and ", "faab", "2027 ", "th", "sam ", "reed", "jr", "chase", "٣", "🔥"]
)


@given(st.lists(WORDS, max_size=10).map("".join) | st.text(max_size=30))
def test_any_text_gives_real_assets_or_a_message(text):
    assert len(NAMES.suggest(text, 1, own=True)) <= 25
    with suppress(InputError):
        found = parse(text)
        assert found != Package()
        assert set(found.players) <= set(PLAYERS)
        assert all(1 <= number <= DRAFT.size for pick in found.picks for number in pick.numbers)


ITEMS = st.sampled_from(["chase", "Sam Reed (RB LV)", "49ers", "4.09", "2027 2nd", "$7"])


@given(st.lists(ITEMS, min_size=1, unique=True), st.sampled_from([",", " + ", " AND ", ";\n"]))
def test_a_list_is_the_sum_of_its_items(items, separator):
    whole, parts = parse(separator.join(items).upper()), [parse(item) for item in items]
    assert whole.players == sum((part.players for part in parts), ())
    assert whole.picks == sum((part.picks for part in parts), ())
    assert whole.faab == sum(part.faab for part in parts)
