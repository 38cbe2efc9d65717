from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from analytics.league.draft import Draft, TradedPick
from analytics.picks.assets import check_distinct, narrow_to_team, parse_pick
from analytics.trades.text import Names, parse_package
from analytics.words import listing
from tests.support.picks import league, season

DRAFT = Draft("d", 2026, "snake", "pre_draft", 12, 15, order={n: n for n in range(1, 13)})


def parse_picks(text, whole):
    return parse_package(text, whole, Names(whole.current, {})).picks


def league_with(draft=DRAFT, traded=()):
    return league(season(2026, draft, status="pre_draft", teams=12, traded=traded))


LEAGUE = league_with()


def labels(picks):
    return [pick.label for pick in picks]


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("2026 4.09 (pick 45)", ["45", "#45", "Pick 45", "45th overall", "45th pick", "no. 45"]),
        ("2026 4.09 (pick 45)", ["4.09", "4.9", "2026 4.09", "R4P9", "round 4 pick 9", "4-09"]),
        ("2026 4.10 (pick 46)", ["4.10", "2026 pick 46", "26 4.10"]),
        ("2026 4th (any slot)", ["4th", "4TH", "my fourth", "a 4th-round pick", "R4", "round 4"]),
        ("2026 3rd (any slot)", ["3rd", "3rd rd", "rd 3", "third rounder"]),
        ("2027 2nd (any slot)", ["2027 2nd", "'27 2nd", "\u201927 second", "27 2nd", "2nd 2027"]),
        ("2027 2nd (any slot)", ["2027 round 2", "2nd in 2027", "2nd (2027)", "2027 2nd pick"]),
        ("2027 1st (early)", ["2027 early 1st", "Early 2027 first"]),
    ],
)
def test_picks_are_read_as_people_say_them(label, spellings):
    assert {text: parse_pick(text, LEAGUE).label for text in spellings} == dict.fromkeys(
        spellings, label
    )


def test_parts_of_a_round():
    assert [parse_pick(f"{part} 2nd", LEAGUE).numbers for part in ("early", "mid", "late")] == [
        *((13, 14, 15, 16), (17, 18, 19, 20), (21, 22, 23, 24))
    ]


@pytest.mark.parametrize("text", ["45,113", "45, 113,", "45 + 113", "45 and 113", "4.09 10.05"])
def test_lists(text):
    assert [pick.number for pick in parse_picks(text, LEAGUE)] == [45, 113]


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("2027 1st; 2027 2nd", ["2027 1st and 2nd", "2027 1st, 2nd", "'27 first & second"]),
        ("2027 1st; 2027 2nd", ["1st and 2nd in 2027", "2027 1st and 2nd round picks"]),
        ("2027 1st; 2027 2nd", ["2027 round 1 and 2", "2027 rounds 1, 2", "2027-1st/2nd"]),
        ("2027 1st; 2027 2nd; 2028 3rd; 2028 4th", ["2027 1st, 2nd, 2028 3rd plus 4th"]),
        ("2026 1st; 2026 2nd; 2026 3rd", ["rounds 1, 2, and 3"]),
        ("2026 1st; 2027 2nd", ["1st, 2027 2nd", "1st and 2027 2nd", "2026 1st and 2nd in 2027"]),
        ("2027 1st; 2026 1.05", ["2027 1st, 1.05", "2027 1st and 5"]),
        ("2027 1.05; 2027 2.05", ["2027 1.05 and 2.05", "2027 picks 5, 17"]),
        ("2026 4.09", ["round 4, pick 9", "4th round, pick 9", "Fourth round, ninth pick"]),
        ("2026 4th; 2026 1.09", ["4th, pick 9", "round 4 and pick 9", "round 4, 9"]),
        ("2026 4.09; 2026 4.10", ["picks 45, 46", "Picks 45 46", "picks 4.09 and 4.10"]),
        ("2026 1.01; 2026 1.02", ["1st and 2nd overall"]),
    ],
)
def test_neighbours_in_a_list_share_their_words(meant, spellings):
    for text in spellings:
        read = [label.partition(" (")[0] for label in labels(parse_picks(text, LEAGUE))]
        assert "; ".join(read) == meant, text


def test_the_bots_own_list_reads_back():
    picks = parse_picks("45, 2027 2nd, 2026 3rd, 2028 early 1st, 2027 pick 3", LEAGUE)
    assert parse_picks(listing(labels(picks)), LEAGUE) == picks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "picks 1 to 180"),
        ("181", "picks 1 to 180"),
        ("4.13", "each round has picks 1 to 12"),
        ("16th", "rounds 1 to 15"),
        ("2025 1st", "2025 draft is over"),
        ("2040 1st", "too far off"),
        ("2027", "only a year"),
        ("2027 2", "a round or a pick"),
        ("4,09", "as in 4.09"),
        ("2026 4.09 (pick 39)", "4.09 is pick 45 here"),
        ("picks 4-9", "nor read it as a pick"),
        ("-3", "nor read it as a pick"),
        ("Sam Reed", "nor read it as a pick"),
        (",", "20 picks"),
        (",".join(map(str, range(1, 22))), "20 picks"),
    ],
)
def test_impossible_picks_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_picks(text, LEAGUE)


def test_a_name_is_no_pick_even_in_an_auction_league():
    auction = league_with(replace(DRAFT, style="auction"))
    assert parse_pick("Sam Reed", auction) is None
    with pytest.raises(InputError, match="auction, so it has no picks to value"):
        parse_pick("2027 1st", auction)


@pytest.mark.parametrize(
    ("give", "get", "cause"),
    [
        ("45", "4.09", "both sides"),
        ("45, 4.09", "1", "listed 2 times"),
        ("2027 1st", "2027 1st", "both sides"),
        (",".join(["2027 1st"] * 13), "1", "only 12 picks"),
    ],
)
def test_no_pick_moves_twice(give, get, cause):
    with pytest.raises(InputError, match=cause):
        check_distinct(parse_picks(give, LEAGUE), parse_picks(get, LEAGUE))


def narrowed(whole, give, get):
    return narrow_to_team(whole, 3, parse_picks(give, whole), parse_picks(get, whole))


def test_a_round_given_is_my_pick_and_a_round_got_is_not():
    give, (got,) = narrowed(LEAGUE, "4th, 2027 4th", "4th")
    assert labels(give) == ["2026 4.10 (pick 46)", "2027 4th (any slot)"]
    assert set(got.numbers) == set(range(37, 49)) - {46}


def test_traded_picks_decide_which_is_mine():
    whole = league_with(traded=(TradedPick(2026, 4, 12, 3), TradedPick(2026, 5, 3, 12)))
    give, _ = narrowed(whole, "4th, 4th, 5th", "1")
    assert [pick.number for pick in give] == [46, 37, None]


def test_until_the_order_is_drawn_a_round_is_any_slot():
    give, _ = narrowed(league_with(replace(DRAFT, order={})), "4th", "1")
    assert labels(give) == ["2026 4th (any slot)"]


@given(st.integers(1, DRAFT.size))
def test_a_label_reads_back_as_its_pick(number):
    assert parse_pick(DRAFT.label(number), LEAGUE).number == number


WORDS = st.sampled_from([*"0123456789., #'-r", "th", "pick ", "2027 ", "late ", "٣", "²", "first"])


@given(st.lists(WORDS, max_size=8).map("".join) | st.text(max_size=20))
def test_any_text_gives_real_picks_or_a_message(text):
    with suppress(InputError):
        assert all(1 <= n <= DRAFT.size for p in parse_picks(text, LEAGUE) for n in p.numbers)
